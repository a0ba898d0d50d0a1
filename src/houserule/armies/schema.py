"""What the army files of every rule set have in common: their heading, their limits, and a few kinds of value."""

import re
from collections.abc import Mapping, Sequence
from typing import Annotated, ClassVar, TypeVar

from pydantic import PlainValidator

from houserule.armies import spellings
from houserule.armies.forms import Form, Name, Notes
from houserule.engine.adding import sum
from houserule.engine.errors import HouseruleError, unknown

Choice = TypeVar("Choice", bound=str)

FORMAT = 1

MOST_MODELS_IN_UNIT = 200
MOST_MODELS = 2000
MOST_UNITS = 200
MOST_POINTS = 100_000


def _format(written: object) -> int:
    if spellings.whole(written, 1, 1_000_000) > FORMAT:
        raise ValueError("this army was saved by a newer version of houserule.")
    return FORMAT


def whole_number(least: int, most: int) -> PlainValidator:
    return PlainValidator(lambda written: spellings.whole(written, least, most))


Count = Annotated[int | None, whole_number(1, MOST_MODELS_IN_UNIT)]
Points = Annotated[float, PlainValidator(lambda points: spellings.points(points, MOST_POINTS))]
Text = Annotated[str | None, PlainValidator(spellings.plain)]


class Heading(Form):
    """The keys at the top of an army file."""

    synonyms: ClassVar[Mapping[str, str]] = {"unmodeled": "unmodelled"}

    format: Annotated[int, PlainValidator(_format)] = FORMAT
    game: Name | None = None
    name: Name | None = None
    unmodelled: Notes = ()
    notices: Notes = ()


def one_of(what: str, written: object, titles: Mapping[str, Choice]) -> Choice:
    """The choice that was written, by its title or as itself."""
    choices = dict(titles) | {choice: choice for choice in titles.values()}
    known = spellings.match(spellings.plain(written), choices)
    if not known:
        raise ValueError(unknown(what, spellings.plain(written), titles).cause)
    return choices[known]


def saves(written: object) -> tuple[int | None, int | None]:
    """The armour save and the invulnerable save in `3+`, `4++` or `2+/5++`."""
    text = spellings.plain(written).casefold().replace(" ", "")
    word = r"(?:\+\+|\+?inv(?:ulnerable)?\.?(?:save)?)"
    if found := re.fullmatch(rf"\(?(\d){word}\)?", text):
        return None, spellings.target(found[1])
    if found := re.fullmatch(rf"(\d\+?|-)[/,(](\d)(?:{word}|\+)?\)?", text):
        return spellings.target(found[1]), spellings.target(found[2])
    return spellings.target(written), None


def check_numbers(model_counts: Sequence[int]) -> None:
    """Refuses an army, given as the size of each of its units, that is empty or over the limits."""
    if not model_counts:
        raise HouseruleError("the army has no units. Start each with a line that reads [[unit]].")
    if len(model_counts) > MOST_UNITS or sum(model_counts) > MOST_MODELS:
        raise HouseruleError(f"an army has at most {MOST_UNITS} units and {MOST_MODELS:,} models.")
