# cython: cdivision=True, infer_types=True, wraparound=False
"""A model's path: its legs, whether it is legal, where it can be cut, and where it is seen."""

from collections.abc import Sequence

import cython

from houserule.table.station.facts import Glimpse, Leg, Limits, Pose

if not cython.compiled:
    from houserule.table.compass import cosine, norm, sine
    from houserule.table.station.boxes import HAIR, HEIGHT, NOWHERE, Spot, Structure
    from houserule.table.station.network import Network
    from houserule.table.station.sight import BLOCKED, line, off_facing, outlook
    from houserule.table.station.strides import Stride, stride

GLANCE = 0.5


def is_free(crew: list[Spot], model: cython.int, x: float, y: float, z: float) -> cython.bint:
    """Of every base but the model's own."""
    for other in crew:  # noqa: SIM110
        if other.model != model and other.overlaps(x, y, z):
            return False
    return True


def enemies_of(crew: list[Spot], mover: Spot) -> list[Spot]:
    return [other for other in crew if other.side != mover.side]


def is_barred(enemies: list[Spot], ax: float, ay: float, az: float, bx: float, by: float, bz: float) -> cython.bint:
    for enemy in enemies:  # noqa: SIM110
        if enemy.bars(ax, ay, az, bx, by, bz):
            return True
    return False


def _between(structure: Structure, start: Pose, end: Pose, legs: list[Leg] | None) -> Stride:
    return stride(structure, start[0], start[1], start[2], end[0], end[1], end[2], legs)


def legs(structure: Structure, path: Sequence[Pose]) -> list[Leg]:
    found: list[Leg] = []
    for place in range(1, len(path)):
        _between(structure, path[place - 1], path[place], found)
    return found


def _point(pose: Pose) -> str:
    return f"({pose[0]:.4g}, {pose[1]:.4g}, {pose[2]:.4g})"


def objection(structure: Structure, crew: list[Spot], mover: Spot, path: Sequence[Pose], limits: Limits) -> str | None:
    if not path or norm(norm(path[0][0] - mover.x, path[0][1] - mover.y), path[0][2] - mover.z) > HAIR:
        return f"the path must start where the model stands, at {_point(mover.pose())}."
    enemies = enemies_of(crew, mover)
    for place in range(1, len(path)):
        start = path[place - 1]
        end = path[place]
        step = _between(structure, start, end, None)
        if step.trouble is not None:
            why = step.trouble
        elif step.climb > limits.climb:
            why = f'a climb of {step.climb:g}" needs a ladder, as the most is {limits.climb:g}"'
        elif step.drop > limits.drop:
            why = f'the drop is {step.drop:g}", and the most is {limits.drop:g}"'
        elif step.jump > limits.jump:
            why = f'the gap is {step.jump:g}" wide, and the longest jump is {limits.jump:g}"'
        elif is_barred(enemies, start[0], start[1], start[2], end[0], end[1], end[2]):
            why = "an enemy is in the way"
        else:
            continue
        return f"from {_point(start)} to {_point(end)}, {why}."
    end = path[len(path) - 1]
    if not structure.has_room(end[0], end[1], end[2]):
        return f"there is no room for a base at {_point(end)}."
    if not is_free(crew, mover.model, end[0], end[1], end[2]):
        return f"the move ends on another model's base, at {_point(end)}."
    return None


def _partway(leg: Leg, inches: float) -> Pose:
    start = leg[1]
    end = leg[2]
    length: float = leg[3]
    if inches >= length - 1e-9:
        return end
    share = inches / length
    return (start[0] + share * (end[0] - start[0]), start[1] + share * (end[1] - start[1]), end[2], end[3])


def split(
    structure: Structure, crew: list[Spot], mover: Spot, path: Sequence[Pose], inches: float
) -> tuple[list[Pose], list[Pose]]:
    walks = []
    used = 0.0
    for place in range(1, len(path)):
        found: list[Leg] = []
        _between(structure, path[place - 1], path[place], found)
        for leg in found:
            if leg.kind == "walk" and used <= inches + 1e-9:
                walks.append((place, used, leg))
            used += leg.length
    if used <= inches + 1e-4:
        return list(path), [path[len(path) - 1]]
    for place, before, leg in reversed(walks):
        along: float = min(inches - before, leg.length)
        while True:
            stop = _partway(leg, max(along, 0.0))
            if structure.has_room(stop[0], stop[1], stop[2]) and is_free(crew, mover.model, stop[0], stop[1], stop[2]):
                return [*path[:place], stop], [stop, *path[place:]]
            if along <= 0:
                break
            along -= 0.05
    return [path[0]], list(path)


def glimpses(
    structure: Structure,
    crew: list[Spot],
    mover: Spot,
    path: Sequence[Pose],
    watcher: Spot,
    reach: float,
    arc: float,
    wants_all: cython.bint,
) -> list[Glimpse]:
    """Each walk is looked at every half inch and at its end."""
    found: list[Glimpse] = []
    used = 0.0
    for leg in legs(structure, path):
        length: float = leg[3]
        along = 0.0
        while leg[0] == "walk" and along < length - 1e-9:
            along = min(along + GLANCE, length)
            pose = _partway(leg, along)
            spot = structure.spot(pose, mover)
            if (
                watcher.distance(spot) <= reach
                and 2 * off_facing(watcher, spot) <= arc
                and outlook(structure, watcher, spot) != BLOCKED
                and structure.has_room(spot.x, spot.y, spot.z)
                and is_free(crew, mover.model, spot.x, spot.y, spot.z)
            ):
                found.append(Glimpse(used + along, pose, line(structure, crew, watcher, spot)))
                if not wants_all:
                    return found
        used += length
    return found


def settle(network: Network, crew: list[Spot], model: cython.int, pose: Pose) -> Pose:
    """The nearest room that is a walk away on the same surface, or failing that the nearest free node."""
    structure = network.structure
    x: float = pose[0]
    y: float = pose[1]
    z: float = pose[2]
    if not structure.supports(x, y, z):
        z = structure.surface_under(x, y, z + HEIGHT)
    ring: cython.int
    turn: cython.int
    for ring in range(25):
        for turn in range(24 if ring else 1):
            to_x = x + 0.1 * ring * cosine(pose[3] + 15 * turn)
            to_y = y + 0.1 * ring * sine(pose[3] + 15 * turn)
            if (
                structure.has_room(to_x, to_y, z)
                and is_free(crew, model, to_x, to_y, z)
                and stride(structure, x, y, z, to_x, to_y, z, None).is_plain()
            ):
                return (to_x, to_y, z, pose[3])
    nearest = NOWHERE
    best = pose
    for node in network.nodes:
        spot = node.spot
        away = norm(norm(spot.x - x, spot.y - y), spot.z - pose[2])
        if away < nearest and is_free(crew, model, spot.x, spot.y, spot.z):
            nearest = away
            best = (spot.x, spot.y, spot.z, pose[3])
    return best
