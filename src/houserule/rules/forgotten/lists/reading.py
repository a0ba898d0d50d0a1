"""The schema of a force's file, and the fire teams that it makes."""

import re
from collections.abc import Collection, Mapping, Sequence
from pathlib import Path
from typing import Annotated, Any, ClassVar, get_args

from pydantic import BeforeValidator, Field, PlainValidator

from houserule.armies import spellings
from houserule.armies.forms import Form, Name, Names, Words, as_list, at
from houserule.armies.plain import PlainFiles
from houserule.armies.schema import Heading, Points, one_of, whole_number
from houserule.engine.errors import HouseruleError, unknown
from houserule.rules.forgotten.profiles import MODEL_QUALITIES, WEAPON_QUALITIES, ListedTeam, Profile, Quality, Weapon

LEAST_IN_TEAM, MOST_IN_TEAM = 2, 4
MOST_KINDS = 200


def read_d10(written: object) -> int:
    text = spellings.plain(written).replace(" ", "").removesuffix("+")
    if not re.fullmatch(r"[1-9]|10", text):
        raise ValueError(f'expected a d10 roll from "1+" to "10+", not {spellings.plain(written)[:40]!r}.')
    return int(text)


def _inches(most: float) -> PlainValidator:
    def read(written: object) -> float:
        if spellings.is_blank(written) or spellings.plain(written).rstrip('"') == "0":
            return 0.0
        try:
            reach = spellings.reach(written, most)
        except ValueError:
            reach = None
        if reach is None or reach.least or reach.most > most:
            raise ValueError(f"expected inches from 0 to {most:g}, not {spellings.plain(written)[:40]!r}.")
        return reach.most

    return PlainValidator(read)


def _choice(what: str, words: Sequence[str]) -> PlainValidator:
    return PlainValidator(lambda written: one_of(what, written, {word: word for word in words}))


Roll = Annotated[int, PlainValidator(read_d10)]
Rating = Annotated[int, whole_number(1, 20)]


class WeaponForm(Form):
    synonyms: ClassVar[Mapping[str, str]] = {"kind": "type", "rof": "rate", "qualities": "rules"}

    name: Name
    type: Annotated[Any, _choice("weapon type", ("gun", "grenade", "melee"))] = "gun"
    attack: Rating
    range: Annotated[float, _inches(spellings.UNLIMITED)] = 0.0
    rate: Annotated[int, whole_number(1, 10)] = 1
    blast: Annotated[float, _inches(12)] = 0.0
    rules: Words = ()


class ModelForm(Form):
    synonyms: ClassVar[Mapping[str, str]] = {"defense": "defence", "cost": "points", "qualities": "rules"}

    name: Name
    points: Points
    move: Annotated[float, _inches(24)]
    shoot: Roll
    cqc: Roll
    physique: Annotated[int, whole_number(1, 9)]
    will: Roll
    defence: Rating
    weapons: Names = ()
    light: Annotated[float, _inches(24)] = 0.0
    rules: Words = ()


class TeamForm(Form):
    synonyms: ClassVar[Mapping[str, str]] = {"members": "models"}

    name: Name
    quality: Annotated[Quality, _choice("quality", get_args(Quality))]
    models: Names


class ForceForm(Heading):
    synonyms: ClassVar[Mapping[str, str]] = {**Heading.synonyms, "team": "unit"}

    weapons: Annotated[list[WeaponForm], BeforeValidator(as_list)] = Field([], alias="weapon", max_length=MOST_KINDS)
    models: Annotated[list[ModelForm], BeforeValidator(as_list)] = Field([], alias="model", max_length=MOST_KINDS)
    units: Annotated[list[TeamForm], BeforeValidator(as_list)] = Field([], alias="unit")


def _known(what: str, written: str, names: Collection[str]) -> str:
    if found := spellings.match(written, names):
        return found
    if not names:
        raise HouseruleError(f"there is no {what} {written!r}. Describe it under a line that reads [[{what}]].")
    raise unknown(what, written, names)


def _listed(what: str, entries: Sequence[str], names: Collection[str]) -> list[str]:
    """The names in a list such as ["Rifle", "2x Grenade"], once for each copy."""
    found: list[str] = []
    for entry in entries:
        count, name = (1, entry) if spellings.match(entry, names) else spellings.copies(entry)
        found += [_known(what, name, names)] * count
        if len(found) > spellings.MOST_COPIES:
            raise HouseruleError(f"a list has at most {spellings.MOST_COPIES} {what}s.")
    return found


def _rules(words: Sequence[str], registered: Collection[str] | None, foreign: Collection[str]) -> frozenset[str]:
    if registered is None:
        return frozenset(
            spellings.match(word, (*MODEL_QUALITIES, *WEAPON_QUALITIES)) or "-".join(word.casefold().split())
            for word in words
        )
    return frozenset(_known("rule", word, [each for each in registered if each not in foreign]) for word in words)


def _weapon(form: WeaponForm, qualities: Collection[str] | None) -> Weapon:
    is_gun, is_grenade = form.type == "gun", form.type == "grenade"
    if is_gun and not form.range:
        raise HouseruleError('a gun needs a range. For another weapon, write type = "melee" or type = "grenade".')
    if not is_gun and (form.range or form.rate > 1):
        raise HouseruleError(f"only a gun has a range and a rate, and this is a {form.type} weapon.")
    if is_grenade != bool(form.blast):
        raise HouseruleError("a grenade needs a blast, in inches." if is_grenade else "only a grenade has a blast.")
    rules = _rules(form.rules, qualities, MODEL_QUALITIES)
    return Weapon(form.name, form.type, form.attack, form.range, form.rate, form.blast, rules)


def _profile(form: ModelForm, weapons: Mapping[str, Weapon], qualities: Collection[str] | None) -> Profile:
    stats = form.move, form.shoot, form.cqc, form.physique, form.will, form.defence
    carried = tuple(weapons[name] for name in _listed("weapon", form.weapons, weapons))
    return Profile(form.name, form.points, *stats, carried, form.light, _rules(form.rules, qualities, WEAPON_QUALITIES))


def _refuse_repeat(name: str, earlier: Collection[str]) -> None:
    if spellings.fold(name) in map(spellings.fold, earlier):
        raise HouseruleError("it is described twice. Give one of them another name.")


def muster(form: ForceForm, qualities: Collection[str] | None) -> list[ListedTeam]:
    weapons: dict[str, Weapon] = {}
    for weapon in form.weapons:
        with at(f'weapon "{weapon.name}"'):
            _refuse_repeat(weapon.name, weapons)
            weapons[weapon.name] = _weapon(weapon, qualities)
    profiles: dict[str, Profile] = {}
    for model in form.models:
        with at(f'model "{model.name}"'):
            _refuse_repeat(model.name, profiles)
            profiles[model.name] = _profile(model, weapons, qualities)
    teams = []
    for name, team in zip(spellings.unique_names(team.name for team in form.units), form.units, strict=True):
        with at(f'unit "{name}"'):
            members = tuple(profiles[member] for member in _listed("model", team.models, profiles))
            if not LEAST_IN_TEAM <= len(members) <= MOST_IN_TEAM:
                raise HouseruleError(
                    f"a fire team has {LEAST_IN_TEAM} to {MOST_IN_TEAM} models, not {len(members)}. "
                    "To play with single models, use --set activation.team-size=1."
                )
            teams.append(ListedTeam(name, team.quality, members))
    return teams


FILES = PlainFiles("forgotten", ForceForm, muster, Path(__file__).parent, marks=("CQC", "physique"))
