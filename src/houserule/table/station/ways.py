"""The way to one point that a player has picked. Bots have `scouting`, which looks at many points at once."""

from heapq import heappop, heappush

from houserule.engine.adding import sum
from houserule.table.station import paths
from houserule.table.station.boxes import Spot, Structure
from houserule.table.station.facts import FAR, MODEL_HEIGHT, Limits, Pose
from houserule.table.station.network import Network

_STEPS = [(x, y) for x in range(-2, 3) for y in range(-2, 3) if x * x + y * y <= 5]
_STEPS += [(x * far, y * far) for far in (3, 4) for x, y in ((1, 0), (0, 1), (-1, 0), (0, -1))]
_MOST_TRIED = 150
"""Of nodes. Only enemies who block the way make it try more than a few."""
_ABOVE_ALL = 99.0


def surfaces(structure: Structure, x: float, y: float) -> list[float]:
    """The heights at which a model has room to stand over a point, from the top."""
    found, z = [], _ABOVE_ALL
    while -_ABOVE_ALL < (under := structure.surface_under(x, y, z)) <= z:
        if structure.has_room(x, y, under):
            found.append(under)
        z = under - MODEL_HEIGHT / 2
    return found


class Wayfinder:
    """It goes through friends, as a model may, and round enemies."""

    def __init__(self, network: Network, crew: list[Spot], mover: Spot, limits: Limits) -> None:
        self._network, self._structure, self._mover, self._limits = network, network.structure, mover, limits
        self._enemies = [spot for spot in crew if spot.side != mover.side]

    def to(self, goal: Pose) -> list[Pose] | None:
        """Where enemies bar every way, it ends as near as it could get. None if the map itself has no way."""
        start, structure = self._mover.pose(), self._structure
        if self._is_a_walk(start, goal):
            return [start, goal]
        aim = structure.spot(goal)
        trails, costs = {start: [start]}, {start: 0.0}
        lefts: dict[Pose, float] = {}
        queue, tried = [(0.0, start)], set[Pose]()
        while queue and len(tried) < _MOST_TRIED:
            _, here = heappop(queue)
            if here == goal:
                return self._straightened(trails[goal])
            if here in tried:
                continue
            tried.add(here)
            for there in self._around(here, goal):
                if there not in tried and (cost := costs[here] + self._cost(here, there)) < costs.get(there, FAR):
                    if there not in lefts:
                        lefts[there] = self._network.route_length(structure.spot(there), aim, self._limits)
                    if lefts[there] < FAR:
                        trails[there], costs[there] = [*trails[here], there], cost
                        # Leaning on what is left keeps it from trying every way that is as good.
                        heappush(queue, (cost + 1.02 * lefts[there], there))
        nearest = min(lefts, key=lefts.__getitem__, default=start)
        return self._straightened(trails[nearest]) if lefts.get(nearest, FAR) < FAR else None

    def _around(self, here: Pose, goal: Pose) -> list[Pose]:
        squares = [(int(here[0]) + x + 0.5, int(here[1]) + y + 0.5) for x, y in _STEPS]
        nodes = [(x, y, z, goal[3]) for x, y in squares for z in surfaces(self._structure, x, y)]
        return [*nodes, goal]

    def _is_barred(self, here: Pose, there: Pose) -> bool:
        mover = self._structure.spot(here, self._mover)
        return paths.objection(self._structure, self._enemies, mover, [here, there], self._limits) is not None

    def _cost(self, here: Pose, there: Pose) -> float:
        if self._is_barred(here, there):
            return FAR
        limits, legs = self._limits, paths.legs(self._structure, [here, there])
        free = {"climb": 0.0, "drop": limits.free_drop, "jump": limits.free_jump}
        is_risky = any(leg.size > free.get(leg.kind, FAR) for leg in legs)
        return sum(leg.length + 0.25 * (leg.kind == "jump") for leg in legs) + limits.toll * is_risky

    def _is_a_walk(self, here: Pose, there: Pose) -> bool:
        legs = paths.legs(self._structure, [here, there])
        return all(leg.kind == "walk" for leg in legs) and not self._is_barred(here, there)

    def _straightened(self, trail: list[Pose]) -> list[Pose]:
        kept, at = trail[:1], 0
        while at < len(trail) - 1:
            further = (to for to in range(len(trail) - 1, at + 1, -1) if self._is_a_walk(trail[at], trail[to]))
            at = next(further, at + 1)
            kept.append(trail[at])
        return kept
