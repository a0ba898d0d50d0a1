"""The settings that a sweep turns, and the values that it tries."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, fields
from itertools import product
from math import inf, prod
from typing import Any, Literal, get_args, get_origin, get_type_hints

from houserule.engine.errors import HouseruleError, nearest, unknown
from houserule.engine.rulebook import Rulebook
from houserule.engine.rules import Rule, Setting
from houserule.lab.sweep.ranges import MOST_CELLS, Span, read_numbers, read_words, round_steps, steps_over, tidy

Cell = tuple[Setting, ...]
"""A value for each dial."""
Accepts = Callable[[str, str, Setting], bool]
"""Whether the rules can be composed with this rule's setting at this value."""

_PLACE = "--vary"
_MOST_STEPS = {1: 13, 2: 6}
"""For a range that is given no step, by the number of dials. The present value may come on top."""


@dataclass(frozen=True)
class Dial:
    """A setting that a sweep turns, and the values that it tries."""

    rule: str
    name: str
    kind: Literal["whole", "continuous", "word"]
    values: tuple[Setting, ...]
    """Numbers rise."""
    present: Setting
    is_open: bool = False
    """Whether a goal may be met between its values. A list, or a step in whole numbers, is kept to."""
    summary: str = ""

    @property
    def key(self) -> str:
        return f"{self.rule}.{self.name}"

    def distance(self, value: Setting) -> float:
        """From the present value, where 1 is the whole range."""
        if self.kind == "word":
            return float(value != self.present)
        return abs(float(value) - float(self.present)) / (float(self.values[-1]) - float(self.values[0]))

    def to_json(self) -> dict[str, Any]:
        return {"setting": self.key, "kind": self.kind, "values": list(self.values), "present": self.present}


def spelt(value: Setting) -> str:
    """As `--set` takes it."""
    return f"{value:.12g}" if isinstance(value, float) else str(value).lower()


def cells_of(dials: Sequence[Dial]) -> list[Cell]:
    return list(product(*(dial.values for dial in dials)))


def lines_along(dials: Sequence[Dial], along: int) -> list[list[Cell]]:
    """The cells, in lines within which only one dial turns."""
    lines: dict[Cell, list[Cell]] = {}
    for cell in cells_of(dials):
        lines.setdefault(cell[:along] + cell[along + 1 :], []).append(cell)
    return list(lines.values())


def read_dials(typed: Sequence[str], rules: Rulebook, accepts: Accepts) -> tuple[Dial, ...]:
    """Each is `ID.name`, or `ID.name=values`."""
    if len(typed) not in _MOST_STEPS:
        example = [key for key in _keys(rules) if rules.entries[key.rpartition(".")[0]].in_force][-1:]
        raise HouseruleError(
            f"name one setting or two, as in --vary {(example or ['ID.name'])[0]}. "
            "`houserule rules RULES` lists them all.",
            place=_PLACE,
        )
    dials = tuple(_read_dial(each, rules, accepts, _MOST_STEPS[len(typed)]) for each in typed)
    if len({dial.key for dial in dials}) < len(dials):
        raise HouseruleError(f"{dials[0].key} is named twice. Give all its values at once, as in 1,2,4.", place=_PLACE)
    if (cells := prod(len(dial.values) for dial in dials)) > MOST_CELLS:
        counts = " by ".join(str(len(dial.values)) for dial in dials)
        raise HouseruleError(
            f"{counts} values make {cells:,} cells, and {MOST_CELLS} is the most. Narrow a range, or lengthen a step.",
            place=_PLACE,
        )
    return dials


def _keys(rules: Rulebook) -> list[str]:
    return [f"{rule_id}.{name}" for rule_id, entry in rules.entries.items() for name in entry.rule.settings]


def _find(typed: str, rules: Rulebook) -> tuple[Rule, str]:
    """A rule's id alone will do, if it has only one setting."""
    key, keys = typed.strip().casefold().replace("_", "-"), _keys(rules)
    if not keys:
        raise HouseruleError(f"no rule of {rules.name} has a setting.", place=_PLACE)
    rule_id, _, name = (key, "", "") if key in rules.entries else key.rpartition(".")
    if rule_id not in rules.entries:
        raise unknown("setting", typed, [each for each in keys if each.endswith(f".{key}")] or keys, place=_PLACE)
    entry = rules.entries[rule_id]
    own = [f"{rule_id}.{each}" for each in entry.rule.settings]
    if not own:
        raise HouseruleError(
            f"the rule {rule_id!r} has no settings. Did you mean {nearest(key, keys)!r}?", place=_PLACE
        )
    if not name and len(own) > 1:
        raise HouseruleError(f"{rule_id!r} has several settings. Choose from: {', '.join(own)}.", place=_PLACE)
    if name and key not in own:
        raise unknown("setting", typed, own, place=_PLACE)
    if not entry.in_force:
        why = entry.dormant if entry.enabled else f"it is switched off, so add --with {rule_id}"
        raise HouseruleError(f"the rule {rule_id!r} is not in force: {why}.", place=_PLACE)
    return entry.rule, name or next(iter(entry.rule.settings))


def _read_dial(typed: str, rules: Rulebook, accepts: Accepts, most: int) -> Dial:
    key, _, text = typed.partition("=")
    rule, name = _find(key, rules)
    place, present, text = f"{rule.id}.{name}", rule.settings[name], text.strip()
    # A summary may quote a number that a patch or a switch has since changed.
    is_as_written = all(getattr(rule, field.name) == field.default for field in fields(rule))
    summary = rule.summary if is_as_written else f"As first written: {rule.summary}"
    hint = get_type_hints(type(rule), include_extras=True)[name.replace("-", "_")]

    def checked(values: Sequence[Setting]) -> list[Setting]:
        """One value alone is compared with the present one."""
        read = list(dict.fromkeys(rule.with_setting(name, spelt(value)).settings[name] for value in values))
        if read in ([], [present]):
            raise HouseruleError(f"it is {spelt(present)} now. Give other values to compare with that.", place=place)
        return read if read[1:] else [present, *read]

    if hint in (bool, str) or get_origin(hint) is Literal:
        words = checked(read_words(text) or ((False, True) if hint is bool else get_args(hint)))
        return Dial(rule.id, name, "word", tuple(words), present, summary=summary)
    number_type, (least, greatest) = get_args(hint) or (hint, (-inf, inf))
    is_whole, now = number_type is int, float(present)
    asked = read_numbers(text, place) if text else None
    if asked is None:
        usual = _around(now, least, greatest, is_whole)
        numbers, is_open = [each for each in usual if accepts(rule.id, name, spelt(each))], True
    elif isinstance(asked, Span):
        for end in asked[:2]:
            rule.with_setting(name, spelt(end))
        numbers = steps_over(asked, is_whole=is_whole, most=most, place=place)
        numbers += [now] if asked.low <= now <= asked.high else []
        is_open = not (is_whole and asked.step)
    else:
        numbers, is_open = asked, False
    values = tuple(sorted(checked(numbers), key=float))
    return Dial(rule.id, name, "whole" if is_whole else "continuous", values, present, is_open, summary)


def _around(present: float, least: float, most: float, is_whole: bool) -> list[float]:
    """Five values, from about half the present one to half as much again. A bonus stays a bonus, and a penalty one."""
    if present:
        least, most = (max(least, 0), most) if present > 0 else (least, min(most, 0))
    if not is_whole and most - least <= 1:
        return [*(tidy(least + n * (most - least) / 4) for n in range(5)), present]
    step = next(round_steps(abs(present) / 4, (1, 2, 2.5, 3, 5))) if present else 1
    step = max(1, round(step)) if is_whole else step
    nearby = (tidy(present + n * step) for n in sorted(range(-4, 5), key=abs))
    return [value for value in nearby if least <= value <= most][:5]
