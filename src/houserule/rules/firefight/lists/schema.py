"""The keys of a Firefight army file."""

import re
from collections.abc import Mapping
from typing import Annotated, ClassVar

from pydantic import BeforeValidator, Field, PlainValidator

from houserule.armies import spellings
from houserule.armies.forms import Form, Name, Names, Words, as_list
from houserule.armies.schema import Count, Heading, Points, whole_number
from houserule.rules.firefight.profiles import HALF, Rates

MOST_RATE = 20
MOST_LEVELS = 10
_ONE_HALF = "1\u20442"
"""What `spellings.plain` makes of the single character for a half."""


def _rate(text: str) -> float:
    return HALF if text in (".5", "0.5", ",5", "0,5", _ONE_HALF) else spellings.whole(text, 0, MOST_RATE)


def read_rates(written: object) -> Rates:
    text = "/".join(map(spellings.plain, written)) if isinstance(written, list) else spellings.plain(written)
    try:
        stationary, moving, suppressed = map(_rate, re.split(r" ?/ ?", text))
    except ValueError:
        raise ValueError(
            f'expected three rates (stationary, moving, suppressed) such as "2/1/1" or "1/.5/.5", '
            f"each .5 or a whole number up to {MOST_RATE}, not {text[:40]!r}."
        ) from None
    return Rates(stationary, moving, suppressed)


def _inches(written: object, furthest: float) -> float:
    if spellings.is_blank(written) or spellings.plain(written).casefold().rstrip('"') in ("0", "melee"):
        return 0.0
    try:
        least, most = spellings.reach(written, furthest)
    except ValueError:
        least = most = furthest
    if least or most > furthest:
        raise ValueError(f"expected one distance of up to {furthest:g} inches, not {str(written)[:40]!r}.")
    return most


def read_needed(written: object) -> int:
    try:
        needs = spellings.target(written)
    except ValueError:
        needs = None
    if needs is None:
        raise ValueError(f'expected a roll from "2+" to "6+", not {str(written)[:40]!r}.')
    return needs


def _base(written: object) -> tuple[float, ...]:
    lengths = spellings.lengths(written, 0.5, 10)
    if len(lengths) > 2:
        raise ValueError('expected a round base such as "32mm", or a hull such as "4 x 2.5".')
    return lengths


Level = Annotated[int, whole_number(0, MOST_LEVELS)]
Needed = Annotated[int, PlainValidator(read_needed)]


class WeaponForm(Form):
    synonyms: ClassVar[Mapping[str, str]] = dict.fromkeys(("RoF", "RoA", "rate of fire", "rate of attacks"), "rate")

    range: Annotated[float, PlainValidator(lambda inches: _inches(inches, spellings.UNLIMITED))]
    rate: Annotated[Rates, PlainValidator(read_rates)]
    ap: Level = Field(0, alias="AP")
    massive: Level = 0
    qualities: Words = ()


class ModelForm(Form):
    """What a line leaves out is taken from its unit."""

    synonyms: ClassVar[Mapping[str, str]] = {"armour": "armor", "T": "toughness", "W": "wounds", "M": "move"}

    name: Name
    count: Count = None
    move: Annotated[float, PlainValidator(lambda inches: _inches(inches, 36))] | None = None
    shoot: Needed | None = None
    melee: Needed | None = None
    nerve: Needed | None = None
    toughness: Level = 0
    armor: Level = 0
    wounds: Annotated[int, whole_number(1, 20)] = 1
    weapons: Names = ()
    qualities: Words = ()
    base: Annotated[tuple[float, ...], PlainValidator(_base)] = ()


class UnitForm(ModelForm):
    points: Points
    models: Annotated[list[ModelForm], BeforeValidator(as_list)] = Field([], alias="model")


class ArmyForm(Heading):
    weapons: dict[Name, WeaponForm] = Field({})
    units: Annotated[list[UnitForm], BeforeValidator(as_list)] = Field([], alias="unit")
