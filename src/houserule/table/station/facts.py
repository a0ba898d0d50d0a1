"""What a station is asked, and what it answers. Lengths are in inches, and facings in degrees from +x towards +y."""

from typing import Literal, NamedTuple

Pose = tuple[float, float, float, int]
"""The middle of a base (x, y), the height that it stands at, and its facing."""
Light = Literal["lit", "dim", "dark"]

BASE_RADIUS = 0.4
MODEL_HEIGHT = 1.0
FAR = 1e9
"""The distance to what is not there, or cannot be reached."""


class Line(NamedTuple):
    """From a watcher to a target. Models hide nothing. Whether a line is clear is the same from both ends."""

    distance: float
    """Between the bases' middles in three dimensions, less both radii, and never below 0."""
    is_clear: bool
    cover: float
    """From the target's base to the nearest piece that hides part of it: FAR in full view, or on a blocked line."""
    crosses_fog: bool
    """Standing in fog counts. False on a blocked line."""
    is_lit: bool
    """A lamp or a carried light shines on the target. The general light is `Station.light`."""
    bearing: int
    """The facing that would look straight at the target."""
    off_facing: float
    """From the watcher's facing to the target, 0 to 180. It is whole only when exact: 90 is on the line, 89.5 ahead."""
    off_target_facing: float
    """The same, from the target's facing to the watcher."""

    @property
    def is_partly_hidden(self) -> bool:
        return self.cover < FAR


class Limits(NamedTuple):
    """What a model may try. Every climb is risky, as is a drop or a jump that is over the free size."""

    climb: float = 1.0
    drop: float = 4.0
    jump: float = 2.0
    free_drop: float = 2.0
    free_jump: float = 1.0
    toll: float = 2.0
    """The inches that a risky leg must save to be worth taking, when routes are compared."""
    climb_pace: float = 0.5
    """The share of its reach that a survey allows a move with a climb in it."""


class Leg(NamedTuple):
    """A straight stretch of a path. Ladders, climbs and drops are upright, at the very edge of a surface."""

    kind: Literal["walk", "ladder", "climb", "drop", "jump"]
    start: Pose
    end: Pose
    length: float
    """The inches of movement that it uses: its size, but nothing for a drop."""
    size: float
    """How long, high or wide it is."""
    fall: float
    """How far a model that slips here falls: 0 on a walk."""
    landing: Pose
    """Where it then lies. `Station.settle` finds it room."""


class Glimpse(NamedTuple):
    """A point of a path to which a watcher has a clear line."""

    along: float
    """The inches of movement used so far."""
    pose: Pose
    """The mover has room to stop here, and faces the way that it is going."""
    line: Line


class View(NamedTuple):
    """A clear line between a place and an enemy."""

    enemy: int
    out: Line
    """From the place to the enemy."""
    back: Line


class Place(NamedTuple):
    """Somewhere that a model could end its move."""

    why: Literal["stay", "goal", "cover", "dark", "high", "contact", "away", "mates"]
    pose: Pose
    """It faces the nearest enemy in view, or else the way on to the first goal, or else the nearest enemy."""
    path: list[Pose]
    """From the model's pose to `pose`."""
    length: float
    is_risky: bool
    climb: float
    """The highest climb on the way, or 0."""
    drop: float
    jump: float
    fall: float
    """The worst fall that a risky leg threatens."""
    is_lit: bool
    cover: float
    """To the nearest piece that could hide part of a model here."""
    to_goals: tuple[float, ...]
    """The route that is left to each goal, tolls included."""
    nearest_enemy: float
    """As the crow flies, seen or not."""
    nearest_mate: float
    farthest_mate: float
    views: list[View]
    """Of the nearest few enemies that have a clear line, nearest first."""
