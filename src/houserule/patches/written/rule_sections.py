"""From a `[[rule]]` section to a rule like any other."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Any, NamedTuple

from houserule.engine.army import Army
from houserule.engine.errors import HouseruleError, unknown
from houserule.engine.glossary import NOBODY, Occasion
from houserule.engine.rolls import Roll
from houserule.engine.rules import Between, Rule, rule
from houserule.patches.written import scripts, tokens
from houserule.patches.written.conditions import all_of, told_to_bots
from houserule.patches.written.deeds import DEEDS
from houserule.patches.written.parties import is_named
from houserule.patches.written.phrases import as_word, not_understood, plain
from houserule.patches.written.sections import Section, read_number, within
from houserule.patches.written.shaping import SHAPERS, Shaper
from houserule.patches.written.standing import Hook, circumstances_hook, value_hooks
from houserule.patches.written.triggered import Limit, Triggered, read_cost, read_dice, read_limit
from houserule.patches.written.triggers import Trigger, read_trigger
from houserule.patches.written.wording import Battle, Check, Frame, Words

HEADING = ("id", "name", "text", "off", "needs", "replaces", "removes", "settings")
_OF_TRIGGERED = ("optional", "cost", "limit", "worth")
KEYS = (*HEADING, "units", "when", *scripts.KEYS, *_OF_TRIGGERED)
OTHER_NAMES = scripts.OTHER_NAMES | {"summary": "text", "description": "text", "trigger": "when", "may": "optional"}
LONGEST_TEXT = 1000
_ANY_NUMBER = Between(-999, 999)

Belongs = Callable[[Army[Any]], bool]
"""For an army's own rule: whether this is that army."""


class Made(NamedTuple):
    rule: type[Rule]
    rolls: list[Roll]
    label: str
    """What reports call its option; empty unless a player may choose to use it."""


@dataclass(frozen=True)
class Heading:
    """What every rule of a patch file has, whatever it does."""

    id: str
    name: str
    section: Section
    table: Mapping[str, Any]

    @classmethod
    def read(cls, table: Mapping[str, Any], section: Section, usual_id: str, prefix: str) -> "Heading":
        word = re.sub(r"[^\w-]", "", as_word(section.text("id") or section.text("name") or usual_id)).strip("-")
        if not word:
            raise HouseruleError('it needs an id, such as id = "steady-aim".')
        return cls(prefix + word, section.text("name") or word.replace("-", " "), section, table)

    @property
    def settings(self) -> dict[str, int | float]:
        numbers = {}
        for key, value in self.section.table("settings").items():
            name = as_word(key).replace("-", "_")
            if not re.fullmatch(r"[a-z][a-z0-9_]*", name) or hasattr(Rule, name) or name in Rule.__annotations__:
                raise HouseruleError(f"{key!r} cannot be the name of a setting.", place="settings")
            number = read_number(value, *_ANY_NUMBER, f"settings > {key}")
            numbers[name] = number if isinstance(value, float) or not number.is_integer() else int(number)
        return numbers

    def make(self, parts_of: Callable[[Mapping[str, Any]], Mapping[str, Hook]]) -> type[Rule]:
        """`parts_of` gives the methods for the section, once its settings are filled in, as here or by a user."""
        settings, table, rule_id = self.settings, self.table, self.id
        usual = _filled(table, settings)
        methods = parts_of(usual)

        def filled(self: Rule) -> Any:
            return _filled(table, {name: getattr(self, name) for name in settings})

        def parts(self: Rule) -> Mapping[str, Hook]:
            with within(rule_id):
                return methods if filled(self) == usual else parts_of(filled(self))

        def summary(self: Rule) -> str:
            text = next(
                (value for key, value in filled(self).items() if OTHER_NAMES.get(as_word(key), as_word(key)) == "text"),
                "",
            )
            return " ".join(str(text).split()) or "; ".join(self.wording)

        namespace: dict[str, Any] = {
            "__annotations__": {name: Annotated[type(value), _ANY_NUMBER] for name, value in settings.items()},
            "_parts": cached_property(parts),
            "summary": property(summary),
            "wording": property(lambda self: _wording(filled(self))),
            **settings,
        }
        if clash := settings.keys() & methods:
            raise HouseruleError(f"{clash.pop()!r} is what this rule changes, so a setting needs another name.")
        namespace |= {name: property(lambda self, name=name: self._parts[name]) for name in methods}  # type: ignore[misc]
        section = self.section
        section.text("text", longest=LONGEST_TEXT)
        needs, replaces, removes = (tuple(section.words(key)) for key in ("needs", "replaces", "removes"))
        declare = rule(self.id, needs=needs, replaces=replaces, removes=removes, optional=section.truth("off"))
        return declare(type("WrittenRule", (Rule,), namespace))


def _filled(value: Any, settings: Mapping[str, float], depth: int = 0) -> Any:
    """With each `{setting}` replaced by its number."""
    if depth > 4 * scripts.DEEPEST:
        raise HouseruleError("this is nested too deeply.")
    if isinstance(value, Mapping):
        return {key: _filled(each, settings, depth + 1) for key, each in value.items()}
    if isinstance(value, list):
        return [_filled(each, settings, depth + 1) for each in value]

    def number(found: re.Match[str]) -> str:
        name = as_word(found[2]).replace("-", "_")
        if name not in settings:
            raise unknown("setting", found[2], [each.replace("_", "-") for each in settings])
        return f"{settings[name] * (-1 if found[1] == '-' else 1):+g}" if found[1] else f"{settings[name]:g}"

    return re.sub(r"([+-]?)\{([\w -]{1,40})\}", number, value) if isinstance(value, str) and settings else value


def _wording(table: Mapping[str, Any]) -> tuple[str, ...]:
    def told(value: Any) -> str:
        if isinstance(value, Mapping):
            return "(" + "; ".join(f"{key}: {told(each)}" for key, each in value.items()) + ")"
        return (
            ", ".join(map(told, value))
            if isinstance(value, list)
            else str(value).lower()
            if value is True
            else str(value)
        )

    untold = {*HEADING, "setting"} - {"replaces", "removes", "needs"}
    return tuple(
        f"{key}: {told(value)}"
        for key, value in table.items()
        if OTHER_NAMES.get(as_word(key), as_word(key)) not in untold
    )


def read_rule(words: Words, table: Any, prefix: str = "", belongs: Belongs | None = None) -> Made:
    heading = Heading.read(table, Section(table, KEYS, OTHER_NAMES), "", prefix)
    frames: list[Frame] = []

    def parts_of(filled: Mapping[str, Any]) -> dict[str, Hook]:
        frames.append(frame := Frame(words, heading.id))
        return _read_hooks(frame, Section(filled, KEYS, OTHER_NAMES), heading.name, belongs)

    made = heading.make(parts_of)
    is_optional = heading.section.truth("optional", "cost" in heading.section)
    return Made(made, list(frames[0].own_rolls.values()), f"Use {heading.name}" if is_optional else "")


def _scope(frame: Frame, section: Section, belongs: Belongs | None) -> list[Check]:
    """The checks that a rule is for this army and these units."""
    checks: list[Check] = []
    if belongs:

        def is_ours(game: Battle, occasion: Occasion) -> bool:
            side = tokens.acting_side(game, occasion)
            return side != NOBODY and belongs(game.setup.armies[side])

        checks.append(is_ours)
    if tests := [is_named(frame, plain(name)) for name in section.texts("units")]:
        frame.mention("unit")
        checks.append(lambda game, at: at.unit != NOBODY and any(test(game, at.unit, None) for test in tests))
    return checks


def _read_hooks(frame: Frame, section: Section, name: str, belongs: Belongs | None) -> dict[str, Hook]:
    trigger = Trigger()
    if (when := plain(section.text("when"))) not in ("", "always"):
        with within(f"when `{section.text('when')}`"):
            trigger = read_trigger(frame, when)
    if not (trigger.at_cue or trigger.at_event):
        frame.rolls = trigger.rolls
        shapers = _read_standing(frame, section)
        frame.in_attack = any(shaper.in_attack for shaper in shapers)
        checks = [*_scope(frame, section, belongs), *scripts.read_checks(frame, section)]
        hooks = value_hooks(frame.glossary, [(shaper, all_of(checks) if checks else None) for shaper in shapers])
        hooks["telling_ranges"] = lambda game, nothing, usual: usual | frame.ranges
        return hooks | ({"circumstances": circumstances_hook(frame, frame.fleeting)} if frame.fleeting else {})
    frame.in_attack, frame.per_model = trigger.in_attack, trigger.per_model
    frame.in_cue = bool(trigger.at_cue) and not trigger.is_time
    frame.mentioned |= {"side"} if belongs else set()
    hooks = _read_triggered(frame, section, trigger, name, belongs).hooks()
    frame.fleeting = {}
    timed = [
        (shaper, told_to_bots(frame, status, scripts.is_bearing(frame, status), "" if shaper.is_against else "unit"))
        for shaper, status in frame.timed
    ]
    hooks |= value_hooks(frame.glossary, timed)
    hooks["telling_ranges"] = lambda game, nothing, usual: usual
    return hooks | ({"circumstances": circumstances_hook(frame, frame.fleeting)} if frame.fleeting else {})


def _read_standing(frame: Frame, section: Section) -> list[Shaper]:
    advice = 'a `when` that says what sets it off, such as when = "unit shoots"'
    for key in (*_OF_TRIGGERED, "for-each", "test", "pass", "fail", "roll", "table"):
        if key in section:
            raise HouseruleError(f"a rule with `{key}` needs {advice}.")
    shapers = []
    for text in section.texts("do"):
        with within(f"do `{text}`"):
            try:
                shaper = scripts.read_shaper(frame, plain(text))
            except HouseruleError:
                if not _is_deed(frame, text):
                    raise
                shaper = None
            if not shaper and _is_deed(frame, text):
                raise HouseruleError(f"this happens at one moment, so the rule needs {advice}.")
            if not shaper:
                raise not_understood("an effect", plain(text), [*SHAPERS.examples, *DEEDS.examples])
            shapers.append(shaper)
    if not shapers and "removes" not in section:
        raise HouseruleError('this does nothing. It needs a `do`, such as do = "+1 to hit rolls".')
    return shapers


def _is_deed(frame: Frame, text: str) -> bool:
    try:
        return DEEDS.match(Frame(frame.words, frame.rule, per_model=True, in_cue=True), plain(text)) is not None
    except HouseruleError:
        return False


def _read_triggered(frame: Frame, section: Section, trigger: Trigger, name: str, belongs: Belongs | None) -> Triggered:
    inner, spread, dice = frame, None, None
    if "for-each" in section:
        with within("for-each"):
            if dice := read_dice(text := plain(section.text("for-each"))):
                if not trigger.rolls:
                    raise HouseruleError('dice are gone through after a roll, as with when = "after hit rolls".')
            else:
                inner, spread = scripts.read_spread(frame, text)
    check = all_of([*_scope(inner, section, belongs), *scripts.read_checks(inner, section)])
    made = Triggered(frame, trigger, scripts.read_script(inner, section), check, name, spread, dice)
    made.is_optional = section.truth("optional", "cost" in section)
    if "cost" in section:
        with within("cost"):
            made.cost = read_cost(inner, plain(section.text("cost")))
        made.limit = Limit(1, "phase", is_for_side=True) if made.cost.is_from_purse else None
    if "limit" in section:
        with within("limit"):
            made.limit = read_limit(plain(section.text("limit")))
    if "worth" in section:
        made.worth = section.number("worth", 0, -9999, 9999)
    return made
