# cython: cdivision=True, infer_types=True, wraparound=False
"""Lines of sight, in three dimensions.

Two models see each other if a ray joins their eyes, or joins them when both lean to the same side. From that eye, any
piece in the way of the target's head, knees or shoulders hides part of it.
"""

from collections.abc import Iterable

import cython

from houserule.table.station.facts import MODEL_HEIGHT, Line, Pose

if not cython.compiled:
    from houserule.table.compass import bearing_of, cosine, norm, sine, wrap
    from houserule.table.station.boxes import NOWHERE, RADIUS, Spot, Structure, spot_at

EYE = 0.9 * MODEL_HEIGHT
KNEE = 0.25 * MODEL_HEIGHT
LEAN = 0.3

BLOCKED = 1
STRAIGHT = 2
LEFT = 3
RIGHT = 4

_new = tuple.__new__


def _leftwards(watcher: Spot, target: Spot) -> tuple[float, float]:
    dx = target.x - watcher.x
    dy = target.y - watcher.y
    length = norm(dx, dy)
    if length < 1e-9:
        return 0.0, 0.0
    return -dy * LEAN / length, dx * LEAN / length


def _look(structure: Structure, watcher: Spot, target: Spot) -> cython.int:
    az = watcher.z + EYE
    bz = target.z + EYE
    if structure.is_open(watcher.x, watcher.y, az, target.x, target.y, bz):
        return STRAIGHT
    x, y = _leftwards(watcher, target)
    if structure.is_open(watcher.x + x, watcher.y + y, az, target.x + x, target.y + y, bz):
        return LEFT
    if structure.is_open(watcher.x - x, watcher.y - y, az, target.x - x, target.y - y, bz):
        return RIGHT
    return BLOCKED


def outlook(structure: Structure, watcher: Spot, target: Spot) -> cython.int:
    """How the watcher must lean to see the target. Between nodes, it is worked out once for the process."""
    if watcher.node < 0 or target.node < 0:
        return _look(structure, watcher, target)
    pair = watcher.node * len(structure.numbers) + target.node
    if structure.outlooks[pair] == 0:
        structure.outlooks[pair] = _look(structure, watcher, target)
    return structure.outlooks[pair]


def _nearest_screen(structure: Structure, watcher: Spot, target: Spot) -> cython.int:
    """The number of the nearest solid that hides part of the target, or -1."""
    x, y = _leftwards(watcher, target)
    way = outlook(structure, watcher, target)
    lean = 1.0 if way == LEFT else -1.0 if way == RIGHT else 0.0
    ax = watcher.x + lean * x
    ay = watcher.y + lean * y
    az = watcher.z + EYE
    head = target.z + EYE
    low = min(az, target.z + KNEE)
    nearest = NOWHERE
    screen: cython.int = -1
    number: cython.int
    for number in range(len(structure.solids)):
        box = structure.solids[number]
        if box.z1 < low:
            continue
        first, last = box.span(watcher.x, watcher.y, target.x, target.y, LEAN + 0.01)
        if first > last or box.gap(target.x, target.y, target.z) >= nearest:
            continue
        if (
            box.cuts(ax, ay, az, target.x, target.y, target.z + KNEE)
            or box.cuts(ax, ay, az, target.x, target.y, head)
            or box.cuts(ax, ay, az, target.x + x, target.y + y, head)
            or box.cuts(ax, ay, az, target.x - x, target.y - y, head)
        ):
            nearest = box.gap(target.x, target.y, target.z)
            screen = number
    return screen


def cover_from(structure: Structure, watcher: Spot, target: Spot) -> float:
    """For a clear line: from the target to the nearest piece that hides part of it."""
    screen: cython.int
    pair = watcher.node * len(structure.numbers) + target.node
    is_kept: cython.bint = watcher.node >= 0 and target.node >= 0
    if is_kept and structure.covers[pair]:
        screen = structure.covers[pair] - 2
    else:
        screen = _nearest_screen(structure, watcher, target)
        if is_kept and screen + 2 < 256:
            structure.covers[pair] = screen + 2
    return NOWHERE if screen < 0 else structure.solids[screen].gap(target.x, target.y, target.z)


def heading(watcher: Spot, target: Spot, bearing: cython.int) -> float:
    """`bearing` if that is exact, and otherwise half a degree nearer to the truth."""
    aside = cosine(bearing) * (target.y - watcher.y) - sine(bearing) * (target.x - watcher.x)
    return bearing + (0.0 if abs(aside) <= 1e-9 else 0.5 if aside > 0 else -0.5)


def angle_between(direction: float, facing: cython.int) -> float:
    turn = abs(direction - wrap(facing))
    return abs(360 - turn) if turn > 180 else turn


def off_facing(watcher: Spot, target: Spot) -> float:
    bearing = bearing_of(target.x - watcher.x, target.y - watcher.y, watcher.facing)
    return angle_between(heading(watcher, target, bearing), watcher.facing)


def is_lit(structure: Structure, crew: list[Spot], target: Spot) -> cython.bint:
    """By a lamp, its own light or another model's."""
    if target.is_under_lamp or target.glow > 0:
        return True
    for other in crew:
        if other.glow > 0 and other.model != target.model and structure.shines(other, target.x, target.y, target.z):
            return True
    return False


def line(structure: Structure, crew: list[Spot], watcher: Spot, target: Spot) -> Line:
    is_clear: cython.bint = outlook(structure, watcher, target) != BLOCKED
    is_foggy: cython.bint = False
    if is_clear:
        for fog in structure.fogs:
            if fog.cuts(watcher.x, watcher.y, watcher.z + EYE, target.x, target.y, target.z + EYE):
                is_foggy = True
    bearing = bearing_of(target.x - watcher.x, target.y - watcher.y, watcher.facing)
    direction = heading(watcher, target, bearing)
    is_overhead: cython.bint = abs(target.x - watcher.x) + abs(target.y - watcher.y) < 1e-9
    facts = (
        watcher.distance(target),
        is_clear,
        cover_from(structure, watcher, target) if is_clear else NOWHERE,
        is_foggy,
        is_lit(structure, crew, target),
        bearing,
        angle_between(direction, watcher.facing),
        0.0 if is_overhead else 180 - angle_between(direction, target.facing),
    )
    return _new(Line, facts)


def gaps(pose: Pose, spots: list[Spot], models: Iterable[int]) -> list[float]:
    here = spot_at(pose[0], pose[1], pose[2], 0, spots[0])
    found: list[float] = []
    for model in models:
        found.append(here.distance(spots[model]))
    return found


def in_view(
    structure: Structure, crew: list[Spot], watcher: Spot, spots: list[Spot], targets: Iterable[int]
) -> list[tuple[int, Line]]:
    found: list[tuple[float, int, Line]] = []
    for model in targets:
        target: Spot = spots[model]
        if outlook(structure, watcher, target) != BLOCKED:
            found.append((watcher.distance(target), model, line(structure, crew, watcher, target)))
    found.sort()
    return [entry[1:] for entry in found]


def within(structure: Structure, crew: list[Spot], burst: Spot, radius: float) -> list[int]:
    """The models with any of their base within `radius` of a point, and a line to it."""
    return [
        spot.model
        for spot in crew
        if norm(norm(spot.x - burst.x, spot.y - burst.y), spot.z - burst.z) <= radius + RADIUS + 1e-9
        and outlook(structure, burst, spot) != BLOCKED
    ]
