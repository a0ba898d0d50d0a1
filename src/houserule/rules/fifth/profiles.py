"""Weapons, models and units as an army list gives them. Nothing here changes during a game."""

from collections import Counter
from dataclasses import dataclass
from typing import Literal, NamedTuple

from houserule.engine.amounts import Amount
from houserule.rules.common.sizes import Size
from houserule.rules.fifth import qualities as q

Role = Literal["hq", "troops", "elites", "fast", "heavy", "transport"]
WeaponType = Literal["assault", "pistol", "rapid-fire", "heavy", "ordnance", "melee"]

NO_SAVE = 7
NONE = Amount(0)
ONE = Amount(1)


@dataclass(frozen=True, eq=False, slots=True)
class Weapon:
    """A weapon's profile."""

    name: str
    type: WeaponType
    range: float = 0.0
    """0 for a template or a melee weapon."""
    least_range: float = 0.0
    strength: Amount = NONE
    """0 for "X"; for a melee weapon, the wielder's own."""
    ap: Amount = NONE
    """0 for "-"."""
    shots: Amount = ONE
    qualities: frozenset[str] = frozenset()
    poison: int = 4
    """What it wounds on, if it is poisoned."""
    strength_bonus: int = 0
    """What a melee weapon adds to its wielder's Strength."""

    def describe(self) -> str:
        extras = sorted(f"{each} {self.poison}+" if each == q.POISONED else each for each in self.qualities)
        if self.type == "melee":
            strength = f"S{self.strength}" if self.strength != NONE else f"S+{self.strength_bonus}"
            return f"{self.name}: " + ", ".join(["melee", *([strength] if strength != "S+0" else []), *extras])
        reach = (
            "Template" if not self.range else f'{f"{self.least_range:g}-" if self.least_range else ""}{self.range:g}"'
        )
        stats = f"{reach} S{self.strength if self.strength != NONE else ' X'} AP{self.ap if self.ap != NONE else '-'}"
        counted = self.type not in ("pistol", "rapid-fire") or self.shots != ONE
        kind = f"{self.type} {self.shots}" if counted else self.type
        return f"{self.name}: {stats} " + ", ".join([kind, *(each for each in extras if each != q.TEMPLATE)])


@dataclass(frozen=True, eq=False, slots=True)
class Gun:
    """One ranged weapon on a model. It fires in one of its modes, such as frag or krak."""

    name: str
    modes: tuple[Weapon, ...]
    arc: int = 360
    bearing: int = 0
    """The middle of its arc, anticlockwise from straight ahead: 90 for a left sponson."""


class Armour(NamedTuple):
    front: int
    side: int
    rear: int


class Hold(NamedTuple):
    """What a transport carries. Doors are bearings, as for guns."""

    capacity: int
    fire_points: int = 0
    doors: tuple[int, ...] = (90, 180, 270)


@dataclass(frozen=True, eq=False, slots=True)
class Profile:
    """A model. Its type and special rules are all qualities, so a character may differ from its unit in any of them.

    A model with `armour` is a vehicle, a walker (with both qualities) or an artillery gun (with only that one).
    Its Toughness is the one that instant death looks at: the bonus for a bike comes from the rules.
    """

    name: str
    size: Size
    weapon_skill: int = 0
    ballistic_skill: int = 0
    strength: int = 0
    toughness: int = 0
    wounds: int = 1
    initiative: int = 0
    attacks: Amount = NONE
    leadership: int = 10
    save: int = NO_SAVE
    invulnerable: int = NO_SAVE
    armour: Armour | None = None
    hold: Hold | None = None
    qualities: frozenset[str] = frozenset()
    guns: tuple[Gun, ...] = ()
    melee: tuple[Weapon, ...] = ()
    """Pistols are among the guns, and count as melee weapons by rule."""

    def describe(self) -> str:
        skills = f"WS{self.weapon_skill} BS{self.ballistic_skill} S{self.strength}"
        pace = f"I{self.initiative} A{self.attacks}"
        if self.armour:
            armour = "AV{}/{}/{}".format(*self.armour)
            stats = f"{skills} {armour} {pace}" if q.WALKER in self.qualities else f"BS{self.ballistic_skill} {armour}"
        else:
            save = f"{self.save}+" if self.save < NO_SAVE else "-"
            stats = f"{skills} T{self.toughness} W{self.wounds} {pace} Ld{self.leadership} Sv{save}"
        extras = [f"invulnerable {self.invulnerable}+"] if self.invulnerable < NO_SAVE else []
        extras += [f"carries {self.hold.capacity}"] if self.hold else []
        return f"{self.name}: " + ", ".join([stats, *extras, *sorted(self.qualities)])


@dataclass(frozen=True, eq=False, slots=True)
class UnitProfile:
    """A unit. Identical models share one Profile object, which is what makes them a group for saves."""

    name: str
    """Unique in its army."""
    role: Role
    points: float
    models: tuple[Profile, ...]
    rides_in: str = ""
    """The name of the transport that was bought for it."""
    joins: str = ""
    """For an independent character, the name of the unit that it usually starts with."""

    @property
    def model_count(self) -> int:
        return len(self.models)

    @property
    def weapon_counts(self) -> dict[str, int]:
        return dict(
            Counter([gun.name for model in self.models for gun in model.guns])
            + Counter([weapon.name for model in self.models for weapon in model.melee])
        )

    def describe(self) -> list[str]:
        lines = [
            self.role + "".join(f", {v} {n}" for v, n in (("rides in", self.rides_in), ("joins", self.joins)) if n)
        ]
        for model, count in Counter(self.models).items():
            lines.append(f"{count} x {model.describe()}")
            weapons = [*(mode for gun in model.guns for mode in gun.modes), *model.melee]
            lines += [f"    {weapon.describe()}" for weapon in weapons]
        return lines
