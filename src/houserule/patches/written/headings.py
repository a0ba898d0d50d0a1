"""What every section of a patch file that becomes a rule has: its id, its text and its settings."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Any

from houserule.engine.errors import HouseruleError, unknown
from houserule.engine.rules import Between, Rule, rule
from houserule.patches.written import scripts
from houserule.patches.written.phrases import as_word
from houserule.patches.written.sections import Section, read_number, within
from houserule.patches.written.standing import Hook

HEADING = ("id", "name", "text", "off", "needs", "replaces", "removes", "settings")
OTHER_NAMES = scripts.OTHER_NAMES | {"summary": "text", "description": "text", "trigger": "when", "may": "optional"}
LONGEST_TEXT = 1000
_ANY_NUMBER = Between(-999, 999)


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
