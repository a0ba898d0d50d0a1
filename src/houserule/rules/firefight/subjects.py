"""What the rules are asked about. None of it has a position."""

from typing import Literal, NamedTuple

from houserule.rules.firefight.profiles import Profile, Weapon
from houserule.rules.firefight.state import Figure, Unit

Kind = Literal["shooting", "firefight", "melee"]
"""The phase of an attack, which is also the id of the rule that allows it."""


MOVES, SHOOTS, WEAPON_FIRES, CHARGES, FIGHTS = "moves", "shoots", "weapon-fires", "charges", "fights"
"""The game's cues. The subject of the first is a unit, and of the rest an `Aim`."""


class Situation(NamedTuple):
    """What the table says of an attack, or what is stated in its place."""

    kind: Kind = "shooting"
    range: float = 0.0
    in_cover: bool = False
    lying_down: bool = False


class Aim(NamedTuple):
    """Fire or a charge, or a unit's blows at one foe. Cover is known only once fire has been ordered."""

    unit: Unit
    target: Unit
    range: float = 0.0
    kind: Kind = "shooting"
    in_cover: bool | None = None
    weapon: Weapon | None = None


class Wielded(NamedTuple):
    """It has a target and a situation once an attack is declared."""

    attacker: Figure
    weapon: Weapon
    target: Unit | None = None
    situation: Situation | None = None


class Battery(NamedTuple):
    """`models` that use a weapon at one rate. `earlier` others of the unit use it at the same rate."""

    attacker: Figure
    weapon: Weapon
    rate: float
    models: int
    earlier: int


class Strike(NamedTuple):
    """The subject of a roll to hit or to wound."""

    attacker: Figure
    weapon: Weapon
    target: Figure
    situation: Situation


class Victim(NamedTuple):
    """A model under attack, with the wounds that it has left."""

    profile: Profile
    wounds: int


class NerveTest(NamedTuple):
    """A unit's test of nerve, with the hits and casualties that led to it."""

    unit: Unit
    hits: int = 0
    casualties: int = 0


class Journey(NamedTuple):
    """A unit's move or charge."""

    unit: Unit
    kind: Literal["move", "charge"]
    is_difficult: bool = False
