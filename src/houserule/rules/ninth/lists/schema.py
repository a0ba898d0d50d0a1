"""The keys of an army file, and the values that each takes."""

from collections.abc import Mapping
from typing import Annotated, ClassVar

from pydantic import BeforeValidator, Field, PlainValidator

from houserule.armies import spellings
from houserule.armies.forms import Form, Name, Names, Notes, Words, as_list
from houserule.armies.schema import (
    MOST_MODELS_IN_UNIT,
    MOST_POINTS,
    Count,
    Heading,
    Points,
    one_of,
    saves,
    whole_number,
)
from houserule.engine.adding import sum
from houserule.engine.amounts import Amount
from houserule.rules.ninth.lists import stats
from houserule.rules.ninth.profiles import Role

GAME = "ninth"
MOST_WEAPONS = 60

ROLES: dict[str, Role] = {
    "HQ": "hq",
    "Troops": "troops",
    "Elites": "elites",
    "Fast Attack": "fast",
    "Heavy Support": "heavy",
    "Flyer": "flyer",
    "Dedicated Transport": "transport",
    "Lord of War": "lord-of-war",
    "Fortification": "fortification",
    "Other": "other",
}


def _saves(written: object) -> tuple[int | None, int | None]:
    return (1, None) if spellings.plain(written) == "1+" else saves(written)


def _range(written: object) -> spellings.Reach | str:
    return "melee" if spellings.fold(spellings.plain(written)) == "melee" else stats.reach(written)


Stat = Annotated[int | None, PlainValidator(stats.stat)]
Roll = Annotated[int | None, PlainValidator(stats.roll)]
Skills = Annotated[tuple[int, ...] | None, PlainValidator(stats.by_bracket(stats.roll))]
Length = Annotated[float | None, PlainValidator(stats.length)]


class WeaponForm(Form):
    synonyms: ClassVar[Mapping[str, str]] = {
        "Str": "S",
        "Dmg": "D",
        "Rng": "range",
        "ability": "abilities",
        "rules": "abilities",
        "special rules": "abilities",
        "unmodeled": "unmodelled",
    }

    name: Name | None = Field(default=None, alias="shown-as")
    """What it is called, where two weapons of one name need a line each."""
    range: Annotated[spellings.Reach | str | None, PlainValidator(_range)] = None
    type: Words = ()
    strength: Annotated[stats.Strength | None, PlainValidator(stats.strength)] = Field(default=None, alias="S")
    ap: Annotated[int | None, PlainValidator(stats.armour_penetration)] = Field(default=None, alias="AP")
    damage: Annotated[Amount | None, PlainValidator(stats.amount)] = Field(default=None, alias="D")
    abilities: Words = ()
    modes: Names = ()
    unmodelled: Notes = ()


class ProfileForm(Form):
    """What may be said of a model: in its profile, in its unit's entry or in its own."""

    synonyms: ClassVar[Mapping[str, str]] = {
        "movement": "M",
        "Str": "S",
        "type": "keywords",
        "unit type": "keywords",
        "wounds left": "brackets",
        "inv": "invulnerable",
        "invuln": "invulnerable",
        "invulnerable save": "invulnerable",
        "ability": "abilities",
        "rules": "abilities",
        "special rules": "abilities",
        "wargear": "weapons",
        "denies": "denials",
        "psychic powers": "powers",
        "transport capacity": "capacity",
        "size": "base",
        "unmodeled": "unmodelled",
        "dedicated transport": "transport",
        "rides in": "transport",
        "power": "power-rating",
        "power level": "power-rating",
        "PL": "power-rating",
    }

    profile: Name | None = None
    move: Annotated[tuple[spellings.Reach, ...] | None, PlainValidator(stats.by_bracket(stats.reach))] = Field(
        default=None, alias="M"
    )
    weapon_skill: Skills = Field(default=None, alias="WS")
    ballistic_skill: Skills = Field(default=None, alias="BS")
    strength: Annotated[tuple[int, ...] | None, PlainValidator(stats.by_bracket(stats.stat))] = Field(
        default=None, alias="S"
    )
    toughness: Annotated[int | None, whole_number(1, stats.MOST_STAT)] = Field(default=None, alias="T")
    wounds: Annotated[int | None, whole_number(1, stats.MOST_WOUNDS)] = Field(default=None, alias="W")
    attacks: Annotated[tuple[Amount, ...] | None, PlainValidator(stats.by_bracket(stats.amount))] = Field(
        default=None, alias="A"
    )
    leadership: Stat = Field(default=None, alias="Ld")
    save: Annotated[tuple[int | None, int | None] | None, PlainValidator(_saves)] = Field(default=None, alias="Sv")
    invulnerable: Roll = None
    brackets: Annotated[tuple[int, ...] | None, PlainValidator(stats.by_bracket(stats.least_wounds))] = None
    keywords: Names = ()
    abilities: Words = ()
    weapons: Names = ()
    auras: Notes = ()
    casts: Stat = None
    denials: Stat = None
    cast_bonus: Annotated[int | None, PlainValidator(stats.signed)] = Field(default=None, alias="cast-bonus")
    powers: Notes = ()
    capacity: Annotated[int | None, whole_number(0, MOST_MODELS_IN_UNIT)] = None
    base: Length = None
    height: Length = None
    without: Names = ()
    unmodelled: Notes = ()


class ModelForm(ProfileForm):
    name: Name | None = None
    count: Count = None


class UnitForm(ProfileForm):
    name: Name
    role: Annotated[Role, PlainValidator(lambda role: one_of("role", role, ROLES))]
    points: Points
    power_rating: Annotated[float | None, PlainValidator(lambda power: spellings.points(power, MOST_POINTS))] = Field(
        default=None, alias="power-rating"
    )
    count: Count = None
    transport: Name | None = None
    models: Annotated[list[ModelForm], BeforeValidator(as_list)] = Field(default=[], alias="model")

    @property
    def model_count(self) -> int:
        return sum(model.count or 1 for model in self.models) or self.count or 1


class ArmyForm(Heading):
    keywords: Names = ()
    """Of every model, such as its faction's."""
    weapons: dict[Name, WeaponForm] = Field(default={})
    profiles: dict[Name, ProfileForm] = Field(default={})
    units: Annotated[list[UnitForm], BeforeValidator(as_list)] = Field(default=[], alias="unit")
