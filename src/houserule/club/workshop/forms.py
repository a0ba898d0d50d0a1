"""A phrase with blanks in it, which menus fill."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, Literal, NamedTuple

from houserule.club.workshop.desk import spoken

_BLANK = re.compile(r"\{([\w-]+)\}")


class Choice(NamedTuple):
    value: str
    """As the file has it."""
    label: str
    meaning: str = ""


@dataclass(frozen=True)
class Blank:
    """A name is the last blank of its phrase, and follows the word `named`."""

    label: str
    kind: Literal["choice", "number", "name"]
    usual: str
    choices: Sequence[Choice] = ()
    least: int = 0
    most: int = 0

    def said(self, value: str) -> str:
        return next((each.label for each in self.choices if each.value == value), value)


def one_of(label: str, choices: Iterable[Choice | str], usual: str = "") -> Blank:
    """A bare word is its own label."""
    unique = {each.value: each for each in (Choice(it, spoken(it)) if isinstance(it, str) else it for it in choices)}
    return Blank(label, "choice", usual if usual in unique else next(iter(unique), ""), list(unique.values()))


def as_written(label: str, values: Iterable[str], usual: str = "") -> Blank:
    return one_of(label, [Choice(each, each) for each in values], usual)


def explained(entries: Mapping[str, Any]) -> list[Choice]:
    """From one of a glossary's tables."""
    return [Choice(word, spoken(word), entry.meaning) for word, entry in entries.items()]


def number(label: str, usual: int, least: int, most: int) -> Blank:
    return Blank(label, "number", str(usual), least=least, most=most)


@dataclass(frozen=True)
class Form:
    """`writes` is the phrase for the file. `says` is the same for people, where that differs."""

    title: str
    writes: str
    blanks: Mapping[str, Blank] = field(default_factory=dict)
    says: str = ""

    @property
    def can_be_filled(self) -> bool:
        return all(blank.choices for blank in self.blanks.values() if blank.kind == "choice")

    def written(self, values: Mapping[str, str] = {}) -> str:
        return " ".join(_BLANK.sub(lambda it: values.get(it[1], self.blanks[it[1]].usual), self.writes).split())

    def said(self, values: Mapping[str, str]) -> str:
        said = _BLANK.sub(lambda it: self.blanks[it[1]].said(values[it[1]]), self.says or self.writes)
        return re.sub(r"(?<= 1 )(hit|(?:mortal )?wound|model|point)s\b", r"\1", said)

    def read(self, phrase: str) -> dict[str, str] | None:
        """What fills the blanks of a phrase that has this form."""
        return self._read(_BLANK.split(self.writes), _words(phrase), phrase)

    def _read(self, pieces: Sequence[str], words: tuple[str, ...], phrase: str) -> dict[str, str] | None:
        """`pieces` are fixed words and names of blanks, by turns."""
        fixed = _words(pieces[0])
        if words[: len(fixed)] != fixed:
            return None
        words = words[len(fixed) :]
        if len(pieces) == 1:
            return None if words else {}
        blank = self.blanks[pieces[1]]
        if blank.kind == "name":
            name = re.search(r"\bnamed\s+(.+)", phrase, re.IGNORECASE)
            return {pieces[1]: name[1]} if name else None
        values = [each.value for each in blank.choices] or [
            each for each in words[:1] if each.isdecimal() and blank.least <= int(each) <= blank.most
        ]
        for value in values:
            own = _words(value)
            if words[: len(own)] == own and (rest := self._read(pieces[2:], words[len(own) :], phrase)) is not None:
                return {pieces[1]: value} | rest
        return None

    def to_json(self) -> dict[str, Any]:
        blanks = {name: vars(blank) for name, blank in self.blanks.items()}
        return {"title": self.title, "writes": self.writes, "says": self.says or self.writes, "blanks": blanks}


@lru_cache(maxsize=4096)
def _words(text: str) -> tuple[str, ...]:
    words = re.sub(r'(?<=[a-z])-(?=[a-z])|"', " ", text.casefold()).split()
    return tuple(word for word in words if word not in ("the", "a", "an"))


class Reading(NamedTuple):
    form: Form
    values: dict[str, str]


def read_by(forms: Iterable[Form], phrase: str) -> Reading | None:
    """None for a phrase that no menu gives, which may be sound for all that."""
    return next((Reading(form, values) for form in forms if (values := form.read(phrase)) is not None), None)
