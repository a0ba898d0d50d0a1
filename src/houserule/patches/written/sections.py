"""The keys of a patch file's sections, as people type them."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

from houserule.engine.errors import HouseruleError, unknown
from houserule.engine.rules import Setting
from houserule.patches.written.phrases import LONGEST_PHRASE, as_word

MOST_IN_LIST = 100


@contextmanager
def within(place: str) -> Iterator[None]:
    """Gives a place to the bad input that is met inside."""
    try:
        yield
    except HouseruleError as error:
        if error.file:
            raise
        raise HouseruleError(error.cause, place=" > ".join(filter(None, (place, error.place)))) from None


class Section:
    """A table of TOML whose keys may be in any case, with spaces or underscores, and singular or plural."""

    def __init__(self, table: object, keys: Sequence[str], other_names: Mapping[str, str] = {}) -> None:
        if not isinstance(table, Mapping):
            raise HouseruleError(f"this should be a section with keys such as `{keys[0]}`, not {_shown(table)}.")
        known = {key.removesuffix("s"): key for key in keys} | {key: key for key in keys} | dict(other_names)
        self._values: dict[str, Any] = {}
        for typed, value in table.items():
            word = as_word(str(typed))
            key = known.get(word) or known.get(word.removesuffix("s"))
            if key is None:
                raise unknown("key", str(typed), keys)
            if key in self._values:
                raise HouseruleError(f"`{key}` is given twice.")
            self._values[key] = value

    def __contains__(self, key: str) -> bool:
        return key in self._values

    def raw(self, key: str) -> Any:
        return self._values.get(key)

    def text(self, key: str, usual: str = "", longest: int = LONGEST_PHRASE) -> str:
        return _text(self._values.get(key, usual), key, longest)

    def items(self, key: str) -> list[Any]:
        """One thing or a list of them."""
        value = self._values.get(key, [])
        items = value if isinstance(value, list) else [value]
        if len(items) > MOST_IN_LIST:
            raise HouseruleError(f"there may be at most {MOST_IN_LIST}.", place=key)
        return items

    def texts(self, key: str) -> list[str]:
        return [_text(item, key, LONGEST_PHRASE) for item in self.items(key)]

    def words(self, key: str) -> list[str]:
        """Of a list, or of one text with commas."""
        return [as_word(word) for text in self.texts(key) for word in text.split(",") if word.strip()]

    def truth(self, key: str, usual: bool = False) -> bool:
        word = str(self._values.get(key, usual)).strip().casefold()
        if word not in ("true", "yes", "false", "no"):
            raise unknown("value", word, ("true", "false"), place=key)
        return word in ("true", "yes")

    def number(self, key: str, usual: float, least: float, most: float) -> float:
        return read_number(self._values.get(key, usual), least, most, key)

    def table(self, key: str) -> Mapping[str, Any]:
        value = self._values.get(key, {})
        if not isinstance(value, Mapping):
            raise HouseruleError(f"this should be a section, not {_shown(value)}.", place=key)
        if len(value) > MOST_IN_LIST:
            raise HouseruleError(f"there may be at most {MOST_IN_LIST}.", place=key)
        return value


def read_number(value: object, least: float, most: float, place: str) -> float:
    try:
        number = float(str(value).strip().rstrip('"+'))
    except ValueError:
        number = float("nan")
    if not least <= number <= most:
        raise HouseruleError(f"must be a number from {least:g} to {most:g}, not {_shown(value)}.", place=place)
    return number


def read_id(section: Section, example: str) -> str:
    if not (name := re.sub(r"[^\w-]", "", "-".join(section.text("id").casefold().split())).strip("-_")):
        raise HouseruleError(f'it needs an id, such as id = "{example}".')
    return name


def read_settings(table: Mapping[str, Any], path: tuple[str, ...] = ()) -> Iterator[tuple[str, str, Setting]]:
    """`rule.name = 3` is a table within a table, and `"rule.name" = 3` is not."""
    for key, value in table.items():
        rule, _, name = ".".join((*path, key)).rpartition(".")
        if isinstance(value, Mapping) and not path:
            yield from read_settings(value, (key,))
        elif rule and isinstance(value, bool | int | float | str):
            yield rule, name, value
        else:
            raise HouseruleError("a setting reads rule-id.name = value.", place=f"settings > {key}")


def _text(value: object, key: str, longest: int) -> str:
    if isinstance(value, bool | Mapping | list):
        raise HouseruleError(f"this should be text in quotes, not {_shown(value)}.", place=key)
    if len(text := str(value).strip()) > longest:
        raise HouseruleError(f"this is over the limit of {longest} letters.", place=key)
    return text


def _shown(value: object) -> str:
    return "a section" if isinstance(value, Mapping) else "a list" if isinstance(value, list) else repr(value)[:60]
