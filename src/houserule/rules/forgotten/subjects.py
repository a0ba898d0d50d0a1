"""What the rules are asked about. None of it holds a position.

Those that are made for a single question are dataclasses, which are quicker to make and to read than named tuples.
"""

from dataclasses import dataclass
from typing import NamedTuple

from houserule.rules.forgotten.profiles import Weapon
from houserule.rules.forgotten.state import STATIONARY, Model, Pace
from houserule.table.station import Light

FIRE, AIM_TO_HIT, AIM_TO_HARM, BLIND_FIRE = "fire", "aim-to-hit", "aim-to-harm", "blind-fire"
GRENADE, CLOSE_QUARTERS, FALL = "grenade", "close-quarters", "fall"
"""The ways of attacking. They are also the kinds of their options."""
HAZARD = "hazard"
"""Hits that a patch's rule inflicts."""

ACTIVATES, MOVES, SHOOTS, WEAPON_FIRES, FIGHTS = "activates", "moves", "shoots", "weapon-fires", "fights"
"""The game's cues. The subject of the first is a team, of the second a `Stance`, and of the rest an `Intent`."""


@dataclass(slots=True)
class Stance:
    """How a model is acting."""

    model: Model
    pace: Pace = STATIONARY
    held: bool = False


@dataclass(slots=True)
class Wielding:
    """A weapon that a model might use."""

    model: Model
    weapon: Weapon
    pace: Pace = STATIONARY
    held: bool = False


@dataclass(slots=True)
class Intent:
    """A weapon that a model would use on a target."""

    stance: Stance
    weapon: Weapon
    target: Model
    range: float
    in_cover: bool


@dataclass(slots=True)
class Pair:
    """One model, looking at another."""

    watcher: Model
    target: Model


@dataclass(slots=True)
class Sighting:
    """How a target shows along a clear line."""

    watcher: Model
    target: Model
    light: Light
    """The map's own."""
    is_lit: bool
    """A lamp or a carried light shines on the target."""
    crosses_fog: bool
    stands_in_fog: bool
    in_cover: bool
    pace: Pace
    has_fired: bool


class Situation(NamedTuple):
    """All that an attack takes from the map, frozen when it is declared."""

    range: float = 12.0
    in_cover: bool = False
    from_behind: bool = False
    """The attacker is in the target's rear half."""
    unseen: bool = False
    """The target has not detected the attacker."""
    pace: Pace = STATIONARY
    held: bool = False
    target_is_down: bool = False
    out_of_contact: bool = False
    """Said of the target."""


class Attack(NamedTuple):
    """The subject of every roll to hit, to throw, at close quarters and for damage."""

    attacker: Model
    target: Model
    weapon: Weapon
    way: str
    shots: int
    """For a fall, its attacks."""
    situation: Situation


class Nerve(NamedTuple):
    """The subject of a shock test. It has no `attack` when a team-mate has gone out."""

    model: Model
    out_of_contact: bool
    attack: Attack | None = None


class Exchange(NamedTuple):
    """How far the resolution of an attack has come."""

    attack: Attack
    harm: int
    """The target's: UP, DOWN or OUT."""
    hits: int = 0
    near_misses: int = 0
    harmless_hits: int = 0
    is_shocked: bool = False
    is_repulsed: bool = False
    """The attacker has lost at close quarters."""
    own_harm: int = 0
    strays: float | None = 0.0
    """How far from the target a grenade lands. None if it comes to nothing."""
