"""From a `[[rule]]` section to a rule like any other."""

import re
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from houserule.engine.army import Army
from houserule.engine.errors import HouseruleError
from houserule.engine.events import Destroyed
from houserule.engine.glossary import NOBODY, Occasion
from houserule.engine.rolls import Roll
from houserule.engine.rules import Rule
from houserule.patches.written import scripts, tokens
from houserule.patches.written.conditions import all_of, read_condition, told_to_bots
from houserule.patches.written.deeds import DEEDS
from houserule.patches.written.doing import SPAN
from houserule.patches.written.headings import HEADING, OTHER_NAMES, Heading
from houserule.patches.written.idioms import advise_on_effect, as_effects, as_when
from houserule.patches.written.parties import is_named
from houserule.patches.written.phrases import not_understood, plain
from houserule.patches.written.sections import Section, within
from houserule.patches.written.shaping import SHAPERS, Shaper
from houserule.patches.written.standing import Hook, circumstances_hook, value_hooks
from houserule.patches.written.triggered import Dice, Limit, Triggered, read_cost, read_dice, read_limit
from houserule.patches.written.triggers import Trigger, read_trigger
from houserule.patches.written.wording import Battle, Check, Frame, Words

_OF_TRIGGERED = ("optional", "cost", "limit", "worth")
_A_WHEN = 'a `when` that says what sets it off, such as when = "unit shoots"'
KEYS = (*HEADING, "units", "when", *scripts.KEYS, *_OF_TRIGGERED)

Belongs = Callable[[Army[Any]], bool]
"""For an army's own rule: whether this is that army."""


class Made(NamedTuple):
    rule: type[Rule]
    rolls: list[Roll]
    label: str
    """What reports call its option; empty unless a player may choose to use it."""


def read_rule(words: Words, table: Any, prefix: str = "", belongs: Belongs | None = None) -> Made:
    heading = Heading.read(table, Section(table, KEYS, OTHER_NAMES), "", prefix)
    frames: list[Frame] = []

    def parts_of(filled: Mapping[str, Any]) -> dict[str, Hook]:
        frames.append(frame := Frame(words, heading.id))
        return _read_hooks(frame, Section(filled, KEYS, OTHER_NAMES), heading.name, belongs)

    made = heading.make(parts_of)
    is_optional = heading.section.truth("optional", "cost" in heading.section)
    return Made(made, list(frames[0].own_rolls.values()), f"Use {heading.name}" if is_optional else "")


def scope(frame: Frame, section: Section, belongs: Belongs | None) -> list[Check]:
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


def read_when(frame: Frame, section: Section) -> tuple[Trigger, Dice | None]:
    """With the dice that it speaks of, as `unit fails a morale test` does."""
    if (text := plain(section.text("when"))) in ("", "always"):
        return Trigger(), None
    with within(f"when `{section.text('when')}`"):
        when = as_when(text)
        trigger = read_trigger(frame, when.trigger)
        if when.condition:
            trigger = trigger.only_if(read_condition(frame.inner(per_model=trigger.per_model), when.condition))
    return trigger, read_dice(when.dice)


def read_for_each(frame: Frame, section: Section, trigger: Trigger) -> tuple[Frame, scripts.Spread | None, Dice | None]:
    """The frame of what is done for each, and the units or else the dice that are gone through."""
    if "for-each" not in section:
        return frame, None, None
    with within("for-each"):
        if not (dice := read_dice(text := plain(section.text("for-each")))):
            return (*scripts.read_spread(frame, text), None)
        if not trigger.rolls:
            raise HouseruleError('dice are gone through after a roll, as with when = "after hit rolls".')
    return frame, None, dice


def _read_hooks(frame: Frame, section: Section, name: str, belongs: Belongs | None) -> dict[str, Hook]:
    trigger, dice = read_when(frame, section)
    if not (trigger.at_cue or trigger.at_event):
        frame.rolls = trigger.rolls
        shapers = _read_standing(frame, section)
        frame.in_attack = any(shaper.in_attack for shaper in shapers)
        checks = [*scope(frame, section, belongs), *scripts.read_checks(frame, section)]
        hooks = value_hooks(frame.glossary, [(shaper, all_of(checks) if checks else None) for shaper in shapers])
        hooks["telling_ranges"] = lambda game, nothing, usual: usual | frame.ranges
        return hooks | ({"circumstances": circumstances_hook(frame, frame.fleeting)} if frame.fleeting else {})
    frame.in_attack, frame.per_model = trigger.in_attack, trigger.per_model
    frame.in_cue = bool(trigger.at_cue) and not trigger.is_time
    frame.lasts, frame.is_attacked = trigger.lasts, trigger.is_attacked
    frame.is_destroyed = trigger.kind is Destroyed
    frame.mentioned |= {"side"} if belongs else set()
    triggered = _read_triggered(frame, section, trigger, name, belongs)
    triggered.dice = triggered.dice or dice
    hooks = triggered.hooks()
    frame.fleeting = {}
    timed = [
        (shaper, told_to_bots(frame, status, scripts.is_bearing(frame, status), "" if shaper.is_against else "unit"))
        for shaper, status in frame.timed
    ]
    hooks |= value_hooks(frame.glossary, timed)
    hooks["telling_ranges"] = lambda game, nothing, usual: usual
    return hooks | ({"circumstances": circumstances_hook(frame, frame.fleeting)} if frame.fleeting else {})


def _read_standing(frame: Frame, section: Section) -> list[Shaper]:
    for key in (*_OF_TRIGGERED, "for-each", "test", "pass", "fail", "roll", "table"):
        if key in section:
            raise HouseruleError(f"a rule with `{key}` needs {_A_WHEN}.")
    shapers = []
    for text in section.texts("do"):
        with within(f"do `{text}`"):
            shapers += [_read_lasting(frame, effect) for effect in as_effects(plain(text))]
    if not shapers and "removes" not in section:
        raise HouseruleError('this does nothing. It needs a `do`, such as do = "+1 to hit rolls".')
    return shapers


def _read_lasting(frame: Frame, text: str) -> Shaper:
    if re.search(rf" {SPAN}$", text):
        raise HouseruleError(f"this lasts from some moment on, so the rule needs {_A_WHEN}.")
    try:
        if shaper := scripts.read_shaper(frame, text):
            return shaper
        raise not_understood("an effect", text, [*SHAPERS.examples, *DEEDS.examples])
    except HouseruleError:
        if _is_deed(frame, text):
            raise HouseruleError(f"this happens at one moment, so the rule needs {_A_WHEN}.") from None
        advise_on_effect(text)
        raise


def _is_deed(frame: Frame, text: str) -> bool:
    try:
        return DEEDS.match(Frame(frame.words, frame.rule, per_model=True, in_cue=True), text) is not None
    except HouseruleError:
        return False


def _read_triggered(frame: Frame, section: Section, trigger: Trigger, name: str, belongs: Belongs | None) -> Triggered:
    inner, spread, dice = read_for_each(frame, section, trigger)
    check = all_of([*scope(inner, section, belongs), *scripts.read_checks(inner, section)])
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
