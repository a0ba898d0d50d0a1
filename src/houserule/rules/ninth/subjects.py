"""What the rules are asked about. None of it holds a position."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from houserule.engine.prospects import Odds
from houserule.engine.rolls import Roll
from houserule.rules.ninth.profiles import Aura, Profile, Weapon
from houserule.rules.ninth.state import Model, Unit
from houserule.rules.ninth.traits import HEAVY, LIGHT


def is_half_under(kind: int, unit: Unit, cover: Mapping[int, int]) -> bool:
    """Whether at least half of a unit has a kind of cover."""
    return bool(cover) and 2 * sum([bool(cover.get(body, 0) & kind) for body in unit.ids]) >= max(1, len(unit.ids))


class Shot(NamedTuple):
    """A weapon of a unit's, at a target. `close` is within half range. The rest is given where it is known."""

    unit: Unit
    weapon: Weapon
    target: Unit
    close: bool = False
    range: float | None = None
    model: Model | None = None
    cover: bool | None = None


class Clash(NamedTuple):
    """A unit and the one that it shoots at, charges or fights."""

    unit: Unit
    target: Unit
    melee: bool = False


class Targeting(NamedTuple):
    """A unit that could be shot at, among all the enemies within reach, nearest first."""

    unit: Unit
    target: Unit
    is_seen: bool
    candidates: list[Unit]


@dataclass(slots=True, eq=False)
class Strike:
    """Identical attacks as declared: all that is needed to resolve them but the target's own state."""

    attacker: Unit
    models: list[Model]
    weapon: Weapon
    target: Unit
    count: int
    """Of times that the weapon is fired, or of attacks in melee."""
    skill: int
    strength: int
    close: bool = False
    screened: bool = False
    """Every line to the target meets dense cover."""
    unseen: bool = False
    engaged: bool = False
    """The attacker was engaged."""
    overwatch: int = 0
    """The natural roll that hits, if this is Overwatch."""
    target_size: int = 1
    auras: tuple[Aura, ...] = ()
    cover: Mapping[int, int] = field(default_factory=dict)
    """The terrain traits of each target model that has any, by its number."""
    range: float = 0.0
    """From the nearest of the models."""
    listed: Weapon | None = None
    """The weapon as its army lists it, if rules have changed it in play."""

    @property
    def melee(self) -> bool:
        return self.weapon.type == "melee"

    @property
    def is_at_cover(self) -> bool:
        """Behind dense cover, or with at least half of the target in light cover or, in melee, heavy."""
        if self.screened or not self.cover:
            return self.screened
        return is_half_under(HEAVY if self.melee else LIGHT, self.target, self.cover)

    @property
    def shot(self) -> Shot:
        weapon = self.listed or self.weapon
        return Shot(self.attacker, weapon, self.target, self.close, self.range, self.models[0], self.is_at_cover)

    def keep(self, models: list[Model]) -> None:
        """Leaves only the attacks of these of its models."""
        self.count = self.count * len(models) // len(self.models)
        self.models = models


class Blow(NamedTuple):
    """One wound on a model with these terrain traits. It is `piercing` if it came from a natural 6."""

    strike: Strike
    victim: Profile
    traits: int = 0
    piercing: bool = False
    model: Model | None = None
    """One of those that have the profile `victim`."""


class Victim(NamedTuple):
    """One of a group of models that are alike, with the attack on it if there is one."""

    model: Model
    strike: Strike | None = None


class Setback(NamedTuple):
    """A roll that a player might want again, with what that is worth in points."""

    unit: Unit
    roll: Roll
    gain: Callable[[Odds], float]


@dataclass(slots=True, eq=False)
class Charge:
    """A declared charge and the targets that may still answer it. It is `settled` if an answer has dealt with it."""

    unit: Unit
    targets: list[Unit]
    settled: bool = False


class Bout(NamedTuple):
    """A unit's chance to fight, for the first time this phase or `again`."""

    unit: Unit
    again: bool = False
    cuts_in: bool = False
    """It goes out of turn."""


class Wreck(NamedTuple):
    """A destroyed transport, how far from it its passengers may be set down, and what each must roll to live."""

    model: Model
    reach: float
    survives_on: int


class Rout(NamedTuple):
    """How many of a unit's models are to flee."""

    unit: Unit
    fleeing: int
