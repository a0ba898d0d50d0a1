"""What a roster's selections give to models: weapons with their modes, and wargear. Knows no game's rules."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from houserule.armies import spellings
from houserule.armies.battlescribe import Listing
from houserule.armies.roster import Selection

GUN, PISTOL, GRENADE, MELEE = "gun", "pistol", "grenade", "melee"


class Columns(NamedTuple):
    """How a game tells its kinds of profile apart."""

    is_stat_line: Callable[[Listing], bool]
    weapon_kind: Callable[[Listing], str]
    """GUN, PISTOL, GRENADE or MELEE; "" for what is no weapon."""


@dataclass(frozen=True, eq=False)
class Gear:
    """One weapon, whose listings are its modes; or, with no `kind`, a selection's abilities and categories."""

    name: str
    kind: str
    listings: tuple[Listing, ...]
    categories: tuple[str, ...] = ()


class Stock(NamedTuple):
    gear: Gear
    number: int
    points: float


@lru_cache(maxsize=4096)
def words(name: str) -> frozenset[str]:
    return frozenset(spellings.singular(word) for word in re.findall(r"[\w']+", name))


def multiple(name: str) -> tuple[int, str]:
    """The count and the name in "2x Flamer" or "Two flamers"."""
    try:
        return spellings.copies(name)
    except ValueError:
        return 1, name


def written_on(selection: Selection, columns: Columns) -> list[Gear]:
    """The weapons and abilities among the profiles of a model or a unit itself."""
    weapons, others = _sorted(selection, columns)
    return [*_by_stem(weapons, columns), *([Gear(selection.name, "", others)] if others else [])]


def stock(selection: Selection, holders: int, columns: Columns, times: int = 1) -> Iterator[Stock]:
    """All that a wargear selection holds, in totals for its `holders`."""
    if not selection.number:
        return
    weapons, others = _sorted(selection, columns)
    # "2x Flamer" is one selection with one profile, unless its number or its content already counts both.
    named = multiple(selection.name)[0] if selection.number <= holders else 1
    arms = _arms(selection.name, weapons, columns)
    for arm in arms:
        copies = named if len(arms) == 1 and multiple(arm.name)[0] == 1 else 1
        yield Stock(arm, selection.number * max(times, copies), selection.points)
    if others or selection.categories or not (weapons or selection.selections):
        yield Stock(Gear(selection.name, "", others, tuple(selection.categories)), selection.number, selection.points)
    for child in selection.selections:
        uncounted = not weapons and len(selection.selections) == 1 and child.number == selection.number
        yield from stock(child, holders, columns, named if uncounted else 1)


def _sorted(selection: Selection, columns: Columns) -> tuple[list[Listing], tuple[Listing, ...]]:
    # A profile that is linked twice is still one weapon.
    listings = {(each.name, each.kind, each.prose): each for each in selection.listings}.values()
    others = tuple(each for each in listings if not columns.weapon_kind(each) and not columns.is_stat_line(each))
    return [each for each in listings if columns.weapon_kind(each)], others


def _arms(name: str, weapons: Sequence[Listing], columns: Columns) -> list[Gear]:
    """Several profiles in one selection are one weapon's modes, unless its name lists them, as "Frag & krak" does."""
    stems = _by_stem(weapons, columns)
    if len(stems) < 2 or re.search(r"[&/+,]|\b(and|with)\b", name, re.IGNORECASE):
        return stems
    if all(each.kind == GRENADE for each in stems):
        return stems
    return [_weapon(name, weapons, columns)]


def _by_stem(weapons: Sequence[Listing], columns: Columns) -> list[Gear]:
    modes: dict[str, list[Listing]] = {}
    for weapon in weapons:
        modes.setdefault(spellings.fold(_stem(weapon.name)), []).append(weapon)
    return [_weapon(_stem(each[0].name) if each[1:] else each[0].name, each, columns) for each in modes.values()]


def _stem(name: str) -> str:
    return re.split(r" ?[(\[:]|, | - ", spellings.plain(name))[0] or name


def _weapon(name: str, modes: Sequence[Listing], columns: Columns) -> Gear:
    kinds = [columns.weapon_kind(mode) for mode in modes]
    return Gear(name, min(kinds, key=(GUN, PISTOL, GRENADE, MELEE).index), tuple(modes))
