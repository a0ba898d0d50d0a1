"""Weapons, models and fire teams as a force lists them."""

from collections import Counter
from typing import Literal, NamedTuple

from houserule.engine.adding import sum

Quality = Literal["skilled", "regular", "green"]

POSSESSED, DRONE, FLASHLESS = "possessed", "drone", "flashless"
MODEL_QUALITIES = (POSSESSED, DRONE)
WEAPON_QUALITIES = (FLASHLESS,)
STATS = ("Move", "Shoot", "CQC", "Physique", "Will", "Defence", "Quality", "Attack", "Rate", "Range")


class Weapon(NamedTuple):
    name: str
    kind: Literal["gun", "grenade", "melee"]
    attack: int
    range: float = 0.0
    rate: int = 1
    blast: float = 0.0
    qualities: frozenset[str] = frozenset()

    def describe(self) -> str:
        own = {"gun": f'{self.range:g}", rate {self.rate}', "grenade": f'grenade, {self.blast:g}" blast'}
        return ", ".join(
            [f"{self.name}: {own.get(self.kind, 'melee')}", f"Attack {self.attack}", *sorted(self.qualities)]
        )


UNARMED = Weapon("Bare hands", "melee", 0)
"""Its Attack is a setting of `close-quarters`."""


class Profile(NamedTuple):
    """One model. Shoot, CQC and Will are what a d10 needs; Physique and Defence are ratings."""

    name: str
    points: float
    move: float
    shoot: int
    cqc: int
    physique: int
    will: int
    defence: int
    weapons: tuple[Weapon, ...] = ()
    """A grenade is listed once for each that it carries."""
    light: float = 0.0
    """The radius of the light that it carries."""
    qualities: frozenset[str] = frozenset()

    @property
    def melee(self) -> Weapon:
        """Its best weapon at close quarters."""
        return max(
            (each for each in self.weapons if each.kind == "melee"), key=lambda each: each.attack, default=UNARMED
        )

    def describe(self) -> str:
        stats = (
            f'Move {self.move:g}", Shoot {self.shoot}+, CQC {self.cqc}+, Physique {self.physique}, '
            f"Will {self.will}+, Defence {self.defence}"
        )
        light = [f'a {self.light:g}" light'] if self.light else []
        return ", ".join([f"{self.name}: {stats}", *light, *sorted(self.qualities)])


class ListedTeam(NamedTuple):
    name: str
    quality: Quality
    models: tuple[Profile, ...]

    @property
    def points(self) -> float:
        return sum(model.points for model in self.models)

    @property
    def model_count(self) -> int:
        return len(self.models)

    @property
    def weapon_counts(self) -> dict[str, int]:
        return dict(Counter(weapon.name for model in self.models for weapon in model.weapons))

    def describe(self) -> list[str]:
        weapons = dict.fromkeys(weapon for model in self.models for weapon in model.weapons)
        return [
            f"{self.quality} fire team",
            *(f"{count}x {model.describe()}" for model, count in Counter(self.models).items()),
            *(weapon.describe() for weapon in weapons),
        ]
