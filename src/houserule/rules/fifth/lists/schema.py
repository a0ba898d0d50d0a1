"""The keys of an army file, and the values that each takes."""

import re
from collections.abc import Mapping
from typing import Annotated, ClassVar, NamedTuple

from pydantic import BeforeValidator, Field, PlainValidator

from houserule.armies import spellings
from houserule.armies.forms import Form, Name, Names, Notes, Words, as_list
from houserule.armies.schema import MOST_MODELS_IN_UNIT, Count, Heading, Points, Text, one_of, saves
from houserule.engine.adding import sum
from houserule.engine.amounts import Amount
from houserule.engine.errors import unknown
from houserule.rules.fifth.profiles import NO_SAVE, Armour, Role

GAME = "fifth"

MOST_STAT = 10
MOST_ARMOUR = 15
MOST_SHOTS = 50
MOST_WEAPONS = 20
LEAST_SIZE, MOST_SIZE = 0.25, 12.0

ROLES: dict[str, Role] = {
    "HQ": "hq",
    "Troops": "troops",
    "Elites": "elites",
    "Fast Attack": "fast",
    "Heavy Support": "heavy",
    "Dedicated Transport": "transport",
}
DOORS = {"front": 0, "left": 90, "rear": 180, "right": 270}


class Toughness(NamedTuple):
    value: int
    mounted: bool = False
    """Written as `4(5)`."""


class Saves(NamedTuple):
    armour: int
    invulnerable: int = NO_SAVE


def _unbracketed(written: object) -> str:
    """In `2(3)` and `6(10)` the brackets show what wargear adds, and the rules add that themselves."""
    return re.sub(r"(?<=\d) ?\(\d+\)$", "", spellings.plain(written))


def _toughness(written: object) -> Toughness:
    text = spellings.plain(written).replace(" ", "")
    value = spellings.whole(_unbracketed(written), 1, MOST_STAT)
    if "(" in text and text != f"{value}({value + 1})":
        raise ValueError(f'brackets are for the +1 of a bike, as in "4(5)", not {text!r}.')
    return Toughness(value, "(" in text)


def _roll(written: object) -> int:
    return spellings.target(written) or NO_SAVE


def _saves(written: object) -> Saves:
    return Saves(*(save or NO_SAVE for save in saves(written)))


def _facing(written: object) -> int:
    return spellings.whole(written, 1, MOST_ARMOUR)


def _armour(written: object) -> Armour:
    values = written if isinstance(written, list) else re.split(r"[/, -]+", spellings.plain(written))
    if len(values) not in (1, 3):
        raise ValueError('armour is front, side and rear, as in "13/11/10".')
    return Armour(*map(_facing, values * (3 // len(values))))


def _doors(written: object) -> tuple[int, ...]:
    words = written if isinstance(written, list) else re.split(r",| and ", spellings.plain(written))
    choices = {word: [bearing] for word, bearing in DOORS.items()} | {"sides": [90, 270], "back": [180]}
    bearings = set()
    for word in map(spellings.plain, words):
        known = spellings.match(word, choices)
        if not known:
            raise ValueError(unknown("door", word, choices).cause)
        bearings.update(choices[known])
    if not bearings:
        raise ValueError("a transport needs a door.")
    return tuple(sorted(bearings))


def _base(written: object) -> tuple[float, ...]:
    sides = spellings.lengths(written, LEAST_SIZE, MOST_SIZE)
    if len(sides) > 3:
        raise ValueError('a base is "40mm" across, and a hull is length, width and height, as in "4.5 x 3 x 2".')
    return sides


def _height(written: object) -> float:
    height, *others = spellings.lengths(written, LEAST_SIZE, MOST_SIZE)
    if others:
        raise ValueError('a height is one length, such as 2 or "50mm".')
    return height


def _whole(least: int, most: int) -> PlainValidator:
    return PlainValidator(lambda written: spellings.whole(_unbracketed(written), least, most))


Stat = Annotated[int | None, _whole(0, MOST_STAT)]
Facing = Annotated[int | None, PlainValidator(_facing)]


class WeaponForm(Form):
    """Range and Strength stay text here, since what they may say depends on the type."""

    synonyms: ClassVar[Mapping[str, str]] = {
        "Str": "S",
        "special rules": "rules",
        "abilities": "rules",
        "unmodeled": "unmodelled",
    }

    range: Text = None
    strength: Text = Field(default=None, alias="S")
    ap: Annotated[Amount | None, PlainValidator(lambda ap: spellings.amount(ap, 0, 6))] = Field(
        default=None, alias="AP"
    )
    type: Words = ()
    rules: Words = ()
    modes: Names = ()
    profile: Name | None = None
    """The weapon whose line this one starts from."""
    unmodelled: Notes = ()


class ProfileForm(Form):
    """What may be said of a model: in its profile, in its unit's entry or in its own."""

    synonyms: ClassVar[Mapping[str, str]] = {
        "Str": "S",
        "AV": "armour",
        "armor": "armour",
        "inv": "invulnerable",
        "invulnerable save": "invulnerable",
        "unit type": "type",
        "special rules": "rules",
        "abilities": "rules",
        "access points": "doors",
        "transport capacity": "capacity",
        "size": "base",
        "unmodeled": "unmodelled",
        "dedicated transport": "transport",
        "rides in": "transport",
    }

    profile: Name | None = None
    weapon_skill: Stat = Field(default=None, alias="WS")
    ballistic_skill: Stat = Field(default=None, alias="BS")
    strength: Stat = Field(default=None, alias="S")
    toughness: Annotated[Toughness | None, PlainValidator(_toughness)] = Field(default=None, alias="T")
    wounds: Annotated[int | None, _whole(1, MOST_STAT)] = Field(default=None, alias="W")
    initiative: Stat = Field(default=None, alias="I")
    attacks: Annotated[Amount | None, PlainValidator(lambda a: spellings.amount(_unbracketed(a), 0, MOST_STAT))] = (
        Field(default=None, alias="A")
    )
    leadership: Annotated[int | None, _whole(1, MOST_STAT)] = Field(default=None, alias="Ld")
    save: Annotated[Saves | None, PlainValidator(_saves)] = Field(default=None, alias="Sv")
    invulnerable: Annotated[int | None, PlainValidator(_roll)] = None
    armour: Annotated[Armour | None, PlainValidator(_armour)] = None
    front: Facing = None
    side: Facing = None
    rear: Facing = None
    capacity: Annotated[int | None, _whole(0, MOST_MODELS_IN_UNIT)] = None
    fire_points: Annotated[int | None, _whole(0, MOST_MODELS_IN_UNIT)] = Field(default=None, alias="fire-points")
    doors: Annotated[tuple[int, ...] | None, PlainValidator(_doors)] = None
    base: Annotated[tuple[float, ...] | None, PlainValidator(_base)] = None
    height: Annotated[float | None, PlainValidator(_height)] = None
    type: Words = ()
    rules: Words = ()
    wargear: Names = ()
    weapons: Names = ()
    turret: Names = ()
    hull: Names = ()
    sponsons: Names = ()
    left_sponson: Names = Field(default=(), alias="left-sponson")
    right_sponson: Names = Field(default=(), alias="right-sponson")
    without: Names = ()
    unmodelled: Notes = ()


class ModelForm(ProfileForm):
    name: Name | None = None
    count: Count = None


class UnitForm(ProfileForm):
    name: Name
    role: Annotated[Role, PlainValidator(lambda role: one_of("role", role, ROLES))]
    points: Points
    count: Count = None
    transport: Name | None = None
    joins: Name | None = None
    entry: Name | None = None
    """The catalogue's name for this unit."""
    models: Annotated[list[ModelForm], BeforeValidator(as_list)] = Field(default=[], alias="model")

    @property
    def model_count(self) -> int:
        return sum(model.count or 1 for model in self.models) or self.count or 1


class ArmyForm(Heading):
    synonyms: ClassVar[Mapping[str, str]] = {"catalog": "catalogue", "unmodeled": "unmodelled"}

    catalogue: str | None = None
    game_system: str | None = Field(default=None, alias="game-system")
    weapons: dict[Name, WeaponForm] = Field(default={})
    profiles: dict[Name, ProfileForm] = Field(default={})
    units: Annotated[list[UnitForm], BeforeValidator(as_list)] = Field(default=[], alias="unit")
