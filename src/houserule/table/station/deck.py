"""A plan, made ready for play. It is built once for the process, and all three lights share it."""

import json
from collections.abc import Mapping
from functools import lru_cache
from typing import Any, NamedTuple

from houserule.table.station.boxes import Box, Structure
from houserule.table.station.facts import Pose
from houserule.table.station.network import Network

Plan = Mapping[str, Any]
Rectangle = tuple[float, float, float, float]

BOTTOM = -100.0
CEILING = 100.0


class Deck(NamedTuple):
    network: Network
    zones: tuple[Rectangle, ...]
    objectives: tuple[Pose, ...]
    starts: tuple[tuple[Pose, ...], ...]
    """For each side, the nodes of its zone, facing the other's."""


def _without(whole: Rectangle, hole: Rectangle) -> list[Rectangle]:
    x0, y0, x1, y1 = whole
    left, near, right, far = max(x0, hole[0]), max(y0, hole[1]), min(x1, hole[2]), min(y1, hole[3])
    if left >= right or near >= far:
        return [whole]
    parts = [(x0, y0, left, y1), (right, y0, x1, y1), (left, y0, right, near), (left, far, right, y1)]
    return [part for part in parts if part[0] < part[2] and part[1] < part[3]]


def structure_of(plan: Plan) -> Structure:
    floors: list[tuple[Rectangle, float]] = [((0, 0, plan["width"], plan["depth"]), 0.0)]
    walls, solids, fogs = [], [], []
    for piece in plan["pieces"]:
        x0, y0, z0, x1, y1, _ = extent = piece["extent"]
        if piece["kind"] == "gap":
            floors = [(part, top) for floor, top in floors for part in _without(floor, (x0, y0, x1, y1))]
            floors.append(((x0, y0, x1, y1), z0))
        elif piece["kind"] == "fog":
            fogs.append(Box(extent))
        elif piece["kind"] == "bulkhead":
            walls.append(Box(extent, is_wall=True))
        else:
            solids.append(Box(extent))
    solids += [Box((x0, y0, BOTTOM, x1, y1, top)) for (x0, y0, x1, y1), top in floors]
    # Walls come first, as they end most rays.
    return Structure(plan["width"], plan["depth"], walls + solids, fogs, plan["lamps"], plan["ladders"])


def _starts(poses: list[Pose], zone: Rectangle, other: Rectangle) -> tuple[Pose, ...]:
    """Listed as that side sees them, from front to back and right to left, so that twin zones give twin lists."""
    x0, y0, x1, y1 = zone
    dx, dy = other[0] + other[2] - x0 - x1, other[1] + other[3] - y0 - y1
    if abs(dx) >= abs(dy):
        facing, ux, uy = (0, 1, 0) if dx > 0 else (180, -1, 0)
    else:
        facing, ux, uy = (90, 0, 1) if dy > 0 else (270, 0, -1)
    inside = [(x, y, z, facing) for x, y, z, _ in poses if x0 <= x <= x1 and y0 <= y <= y1 and z == 0]
    return tuple(sorted(inside, key=lambda pose: (-pose[0] * ux - pose[1] * uy, pose[1] * ux - pose[0] * uy)))


@lru_cache(maxsize=8)
def _deck(geometry: str) -> Deck:
    plan = json.loads(geometry)
    network = Network(structure_of(plan))
    first, second = (tuple(zone) for zone in plan["zones"])
    poses = network.poses()
    objectives = tuple((x, y, z, 0) for x, y, z in plan["objectives"])
    return Deck(network, (first, second), objectives, (_starts(poses, first, second), _starts(poses, second, first)))


def deck_of(plan: Plan) -> Deck:
    keys = ("width", "depth", "pieces", "ladders", "lamps", "zones", "objectives")
    return _deck(json.dumps({key: plan[key] for key in keys}))
