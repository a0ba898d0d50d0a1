"""What the rules are asked about. None of it holds a position."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from houserule.engine.rolls import Roll
from houserule.rules.fifth.profiles import NO_SAVE, Profile, Weapon
from houserule.rules.fifth.state import COMBAT_SPEED, Model, Unit

FRONT, SIDE, REAR = range(3)

# Qualities of the harm that rules, and no army's weapons, inflict.
HAZARD = "hazard"
WOUNDS_AUTOMATICALLY = "wounds-automatically"
IGNORES_ARMOUR = "ignores-armour"
GRENADE = "grenade"
TWO_DICE_AGAINST_ARMOUR = "two-dice-against-armour"


class Gunner(NamedTuple):
    """A model about to shoot or fight, in its squad."""

    unit: Unit
    model: Model


class Shot(NamedTuple):
    """One weapon of one model, at a range. `moved` is whether the model counts as having moved."""

    unit: Unit
    model: Model
    weapon: Weapon
    range: float
    moved: bool
    target: Unit | None = None
    cover: int = NO_SAVE
    """The target's. It is worked out only when a house rule may ask."""


class Encounter(NamedTuple):
    """A squad and the one that it would shoot at, charge or fight."""

    unit: Unit
    target: Unit
    melee: bool = False
    cover: int | None = None
    range: float | None = None
    """Where it is already known."""


@dataclass(slots=True, eq=False)
class Strike:
    """Identical attacks by `models` of the squad `attacker` on `target`: in melee a unit, and otherwise a squad."""

    attacker: Unit
    models: list[Model]
    weapon: Weapon
    target: Unit
    count: int = 1
    strength: int = 0
    ap: int = 0
    """0 for "-"."""
    range: float = 0.0
    automatic: bool = False
    """`count` is of hits, with no roll to hit."""
    melee: bool = False
    cover: int = NO_SAVE
    facing: int = FRONT
    glimpsed: bool = False
    """The firers cannot see the facing that they stand in, and shoot at another."""

    @property
    def profile(self) -> Profile:
        return self.models[0].profile

    @property
    def is_hazard(self) -> bool:
        """Harm from a rule, such as an explosion, and no attack of the attacker's own."""
        return HAZARD in self.weapon.qualities

    @property
    def is_close(self) -> bool:
        return 2 * self.range <= self.weapon.range


class Situation(NamedTuple):
    """An attack as declared: strikes that land together, on `victims` of `target`."""

    rule: str
    target: Unit
    strikes: list[Strike]
    victims: dict[Profile, list[Model]]


class Blow(NamedTuple):
    """One wound on a model or, on a vehicle, one glancing or penetrating hit."""

    strike: Strike
    victim: Profile
    telling: bool = False
    """A wound that rends, or a hit that penetrates."""
    overwhelming: bool = False
    """Of the sort that kills outright."""


class Outcome(NamedTuple):
    """What an attack did, strike by strike."""

    situation: Situation
    unsaved: tuple[int, ...]
    slain: tuple[int, ...]
    jolts: tuple[tuple[Model, Strike], ...] = ()
    """Each roll on the damage table."""
    scars: tuple[tuple[Model, Strike], ...] = ()
    """Each model that a blow in melee has wounded and not killed."""

    def jolted_by(self, quality: str) -> list[Model]:
        return [model for model, strike in self.jolts if model.wounds and quality in strike.weapon.qualities]

    def strikes_that_wounded(self, quality: str) -> list[tuple[Strike, int]]:
        pairs = zip(self.situation.strikes, self.unsaved, strict=True)
        return [(strike, count) for strike, count in pairs if count and quality in strike.weapon.qualities]


class Shelter(NamedTuple):
    """For each model of a squad, the save of whatever covers it, or NO_SAVE."""

    unit: Unit
    saves: list[int]


class Damage(NamedTuple):
    """A result on the damage table, about to be suffered by a vehicle."""

    model: Model
    result: int
    by: Unit
    melee: bool = False


class Wreckage(NamedTuple):
    """A destroyed vehicle, and the squad that was inside it."""

    model: Model
    exploded: bool
    by: Unit
    melee: bool
    passengers: Unit | None


class Nerve(NamedTuple):
    """A Leadership test."""

    unit: Unit
    cause: Literal["casualties", "combat", "tank-shock", "shooting", "transport", "turn", "charged"]


class Pace(NamedTuple):
    """One way in which a unit may move."""

    kind: str
    inches: float
    flies: bool = False
    is_slowed: bool = True
    """Difficult terrain shortens it."""
    finds_difficult_dangerous: bool = False
    shuns_terrain: bool = False
    """It may not touch difficult terrain at all."""
    ignores_terrain: bool = False
    """No rule slows it."""
    needs_road: bool = False
    band: int = COMBAT_SPEED
    silent: bool = False
    """No shooting or assault can follow it."""


class Going(NamedTuple):
    """A move at some pace, by models that all have `qualities`."""

    unit: Unit
    pace: Pace
    qualities: frozenset[str]


class Slowing(NamedTuple):
    """How far a move through difficult terrain goes: `inches`, or with a roll, `inches` for each pip."""

    inches: float
    roll: Roll | None = None


class Trip(NamedTuple):
    """A move that has been made in the Movement phase, or that counts as made."""

    unit: Unit
    pace: Pace
    inches: float


class Charge(NamedTuple):
    """A charge that has struck home. `unready` are those of its targets that were not already locked."""

    unit: Unit
    targets: list[Unit]
    unready: list[Unit]


class Defeat(NamedTuple):
    """A squad that has lost a melee by `margin`."""

    unit: Unit
    margin: int


class Shock(NamedTuple):
    """A tank driving at a squad, with the models that stand in its path."""

    tank: Model
    unit: Unit
    in_path: list[Model]
