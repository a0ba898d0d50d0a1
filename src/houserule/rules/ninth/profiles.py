"""Weapons, models and units as an army list gives them. Nothing here changes during a game."""

from collections import Counter
from dataclasses import dataclass
from typing import Literal, NamedTuple

from houserule.engine.amounts import Amount
from houserule.rules.common.sizes import Size

Role = Literal["hq", "troops", "elites", "fast", "heavy", "flyer", "transport", "lord-of-war", "fortification", "other"]
WeaponType = Literal["assault", "heavy", "rapid-fire", "pistol", "grenade", "melee"]

NEVER = 7
"""A skill or a save of "-"."""
NONE = Amount(0)
ONE = Amount(1)


@dataclass(frozen=True, eq=False, slots=True)
class Weapon:
    """One profile of a weapon."""

    name: str
    type: WeaponType
    range: float = 0.0
    least_range: float = 0.0
    shots: Amount = ONE
    strength: Amount = NONE
    """0 for the user's own, which is then multiplied by `times` before `plus` is added."""
    times: int = 1
    plus: int = 0
    ap: int = 0
    """0 or less."""
    damage: Amount = ONE
    qualities: frozenset[str] = frozenset()
    to_hit: int = 0
    """Its own modifier, such as -1 for an unwieldy weapon."""
    extra_attacks: int = 0
    """Further attacks that the bearer makes with this melee weapon, each time that it fights."""
    hit_rolls: int = 1
    """For each attack, as when a sweep makes two."""
    extra_hits: int = 0
    """For each natural 6 to hit."""
    mortal_on_six: Amount = NONE
    """Mortal wounds for each natural 6 to wound, as well as its damage."""
    ap_on_six: int = 0
    """What a natural 6 to wound adds to its AP: 0 or less."""

    def strength_of(self, user: "Bracket") -> int:
        """A Strength that is rolled for counts as its mean until the attack is resolved."""
        return round(self.strength.mean) or user.strength * self.times + self.plus

    def describe(self) -> str:
        own = (f"x{self.times}" if self.times != 1 else "") + (f"{self.plus:+}" if self.plus else "")
        strength = str(self.strength) if self.strength != NONE else own or " user"
        least = f"{self.least_range:g}-" if self.least_range else ""
        kind = "melee" if self.type == "melee" else f'{least}{self.range:g}" {self.type} {self.shots}'
        numbers = (
            (self.to_hit, f"{self.to_hit:+} to hit"),
            (self.extra_attacks, f"{self.extra_attacks} extra attack{'s' * (self.extra_attacks != 1)}"),
            (self.hit_rolls > 1, f"{self.hit_rolls} hit rolls an attack"),
            (self.extra_hits, f"{self.extra_hits} extra hits on a 6"),
            (
                self.mortal_on_six != NONE,
                f"{self.mortal_on_six} mortal wound{'s' * (self.mortal_on_six != ONE)} on a 6",
            ),
            (self.ap_on_six, f"AP{self.ap_on_six} more on a 6"),
        )
        extras = [*sorted(self.qualities), *(words for has, words in numbers if has)]
        return ", ".join(
            [f"{self.name}: {kind} S{strength} AP{self.ap} D{'=' * bool(self.damage.dice)}{self.damage}", *extras]
        )


BARE_HANDS = Weapon("Close combat weapon", "melee")


@dataclass(frozen=True, eq=False, slots=True)
class Arm:
    """One weapon that a model carries. It is used in one of its modes, which may be ranged or melee."""

    name: str
    modes: tuple[Weapon, ...]


class Bracket(NamedTuple):
    """The stats of a model that has at least `least_wounds` left."""

    least_wounds: int
    move: float
    weapon_skill: int
    ballistic_skill: int
    strength: int
    attacks: Amount
    least_move: float = 0.0
    """Of an aircraft."""

    def describe(self) -> str:
        move = f'{f"{self.least_move:g}-" if self.least_move else ""}{self.move:g}"'
        skills = f"WS{as_target(self.weapon_skill)} BS{as_target(self.ballistic_skill)}"
        return f"M{move} {skills} S{self.strength} A{self.attacks}"


class Aura(NamedTuple):
    """Friends within range that have all of `keywords` re-roll to hit or to wound."""

    roll: Literal["hit", "wound"]
    rerolls: Literal["ones", "all"] = "ones"
    range: float = 6.0
    keywords: frozenset[str] = frozenset()
    only: Literal["", "ranged", "melee"] = ""

    def describe(self) -> str:
        friends = " ".join([*sorted(self.keywords), "friends"])
        return f'{friends} within {self.range:g}" re-roll {self.rerolls} to {self.roll}' + (
            f" ({self.only})" if self.only else ""
        )


class Power(NamedTuple):
    """A psychic power that puts mortal wounds on a visible enemy of the caster's choice. Psykers know Smite too."""

    name: str
    charge: int
    range: float
    mortal_wounds: Amount


class Psyker(NamedTuple):
    casts: int = 1
    denials: int = 1
    bonus: int = 0
    """To cast."""
    powers: tuple[Power, ...] = ()


class Explosion(NamedTuple):
    on: int = 6
    range: float = 6.0
    mortal_wounds: Amount = Amount(0, 1, 3)


def as_target(number: int) -> str:
    return f"{number}+" if number < NEVER else "-"


@dataclass(frozen=True, eq=False, slots=True)
class Profile:
    """A model."""

    name: str
    size: Size
    brackets: tuple[Bracket, ...]
    """From the healthiest. The last has `least_wounds` 1."""
    toughness: int
    wounds: int
    leadership: int
    save: int
    keywords: frozenset[str] = frozenset()
    """Its own and its unit's, unknown ones too."""
    qualities: frozenset[str] = frozenset()
    arms: tuple[Arm, ...] = ()
    invulnerable_ranged: int = NEVER
    invulnerable_melee: int = NEVER
    ignores_wounds: int = NEVER
    auras: tuple[Aura, ...] = ()
    psyker: Psyker | None = None
    explosion: Explosion | None = None
    capacity: int = 0
    """The INFANTRY models that it can carry."""

    def describe(self) -> list[str]:
        first, *damaged = self.brackets
        stats = f"{first.describe()} T{self.toughness} W{self.wounds} Ld{self.leadership} Sv{as_target(self.save)}"
        ranged, melee = as_target(self.invulnerable_ranged), as_target(self.invulnerable_melee)
        invulnerable = ranged if ranged == melee else f"{ranged} ranged, {melee} melee"
        extras = [f"invulnerable {invulnerable}"] * (invulnerable != "-")
        extras += [f"ignores wounds on {self.ignores_wounds}+"] * (self.ignores_wounds < NEVER)
        extras += [f"carries {self.capacity}"] * (self.capacity > 0)
        if self.explosion:
            extras.append("explodes on {}+ ({:g} inches, {} mortal wounds)".format(*self.explosion))
        if self.psyker:
            powers = ", ".join(["Smite", *(power.name for power in self.psyker.powers)])
            extras.append(f"casts {self.psyker.casts} and denies {self.psyker.denials} ({powers})")
        lines = [", ".join([f"{self.name}: {stats}", *extras, *sorted(self.qualities)])]
        lines += [f"from {bracket.least_wounds} wounds left: {bracket.describe()}" for bracket in damaged]
        lines += [" ".join(f"[{keyword}]" for keyword in sorted(self.keywords))] * bool(self.keywords)
        return lines + [aura.describe() for aura in self.auras] + [w.describe() for arm in self.arms for w in arm.modes]


@dataclass(frozen=True, eq=False, slots=True)
class UnitProfile:
    """A unit. Identical models share one Profile object."""

    name: str
    """Unique in its army."""
    role: Role
    points: float
    models: tuple[Profile, ...]
    power: float | None = None
    """Its Power Rating, if the list gives one."""
    rides_in: str = ""
    """The name of the transport that it usually starts in."""

    @property
    def model_count(self) -> int:
        return len(self.models)

    @property
    def weapon_counts(self) -> dict[str, int]:
        return dict(Counter([arm.name for model in self.models for arm in model.arms]))

    def describe(self) -> list[str]:
        lines = [self.role + (f", rides in {self.rides_in}" if self.rides_in else "")]
        for model, count in Counter(self.models).items():
            first, *rest = model.describe()
            lines += [f"{count} x {first}", *(f"    {line}" for line in rest)]
        return lines
