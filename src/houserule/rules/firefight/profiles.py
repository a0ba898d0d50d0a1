"""Weapons, models and units as an army list gives them."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from houserule.rules.common.sizes import Size

HALF = 0.5
VEHICLE = "vehicle"


class Rates(NamedTuple):
    """Shots or attacks for each model. HALF is one for every other model."""

    stationary: float
    moving: float
    suppressed: float

    def __str__(self) -> str:
        return "/".join(".5" if rate == HALF else f"{rate:g}" for rate in self)


@dataclass(frozen=True, eq=False, slots=True)
class Weapon:
    """A weapon's profile."""

    name: str
    rates: Rates
    range: float = 0.0
    """0 for a melee weapon."""
    ap: int = 0
    massive: int = 0
    qualities: frozenset[str] = frozenset()

    def __str__(self) -> str:
        levels = [f"{word} {level}" for word, level in (("AP", self.ap), ("Massive", self.massive)) if level]
        reach = f'{self.range:g}"' if self.range else "melee"
        return f"{self.name}: " + ", ".join([reach, str(self.rates), *levels, *sorted(self.qualities)])


BARE_HANDS = Weapon("Bare hands", Rates(1, 1, HALF))


class Stats(NamedTuple):
    """A model's stat line."""

    move: float
    shoot: int
    melee: int
    nerve: int
    toughness: int = 0
    armor: int = 0


@dataclass(frozen=True, eq=False, slots=True)
class Profile:
    """A kind of model. `points` is its share of its unit's, by Wounds."""

    name: str
    stats: Stats
    wounds: int
    points: float
    guns: tuple[Weapon, ...]
    melee_weapons: tuple[Weapon, ...]
    size: Size
    qualities: frozenset[str] = frozenset()

    @property
    def weapons(self) -> list[Weapon]:
        return [weapon for weapon in (*self.guns, *self.melee_weapons) if weapon is not BARE_HANDS]

    def __str__(self) -> str:
        move, shoot, melee, nerve, toughness, armor = self.stats
        line = (
            f'{self.name}: Move {move:g}", Shoot {shoot}+, Melee {melee}+, Nerve {nerve}+, '
            f"Toughness {toughness}, Armor {armor}, Wounds {self.wounds}"
        )
        return "; ".join([line, *sorted(self.qualities), *(weapon.name for weapon in self.weapons)])


@dataclass(frozen=True, eq=False)
class UnitProfile:
    name: str
    points: float
    models: tuple[Profile, ...]

    @property
    def model_count(self) -> int:
        return len(self.models)

    @property
    def weapon_counts(self) -> Mapping[str, int]:
        return Counter(weapon.name for model in self.models for weapon in model.weapons)

    def describe(self) -> list[str]:
        weapons = dict.fromkeys(weapon for model in self.models for weapon in model.weapons)
        return [*(f"{count} x {model}" for model, count in Counter(self.models).items()), *map(str, weapons)]
