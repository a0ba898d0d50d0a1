"""The station: it owns every position, and answers questions about them."""

from collections.abc import Iterable, Sequence
from copy import copy
from functools import lru_cache
from itertools import combinations, compress
from typing import Any, Self

from houserule.engine.adding import sum
from houserule.engine.scene import Scene
from houserule.table.compass import cosine, sine
from houserule.table.station import drawing, paths, sight
from houserule.table.station.boxes import Spot, someone
from houserule.table.station.deck import Plan, deck_of
from houserule.table.station.facts import BASE_RADIUS, FAR, MODEL_HEIGHT, Glimpse, Leg, Light, Limits, Line, Place, Pose
from houserule.table.station.scouting import Scout
from houserule.table.station.ways import Wayfinder, surfaces

_USUAL = Limits()
_DEPLOYMENTS = 5


@lru_cache(maxsize=1000)
def _huddles(starts: tuple[Pose, ...], free: tuple[Pose, ...], count: int) -> list[list[Pose]]:
    """Kept, since game after game deploys alike."""
    if len(free) < count:
        return []
    axis = 0 if starts[0][3] % 180 == 0 else 1
    front = [pose for pose in starts if pose[axis] == starts[0][axis]]
    ways: list[list[Pose]] = []
    # The middle comes first, and then either hand.
    for share in sorted(range(_DEPLOYMENTS), key=lambda share: abs(2 * share + 1 - _DEPLOYMENTS)):
        x, y, _, _ = front[len(front) * (2 * share + 1) // (2 * _DEPLOYMENTS)]
        x, y, _, _ = min(free, key=lambda pose: abs(pose[0] - x) + abs(pose[1] - y))
        team = sorted(free, key=lambda pose: abs(pose[0] - x) + abs(pose[1] - y))[:count]
        if team not in ways:
            ways.append(team)
    return ways


class Station:
    """Models are numbered by their place in `sides`. A path is a list of poses that starts at the model's."""

    def __init__(self, plan: Plan, sides: Sequence[int]) -> None:
        """`sides` has the seat of each model. All start off the board."""
        self.plan = plan
        self.light: Light = plan["light"]
        self.width: float = plan["width"]
        self.depth: float = plan["depth"]
        self._deck = deck_of(plan)
        self.objectives = self._deck.objectives
        self._network = self._deck.network
        self._structure = self._network.structure
        self._spots = [someone(model, side) for model, side in enumerate(sides)]
        # Those on the board, in order. The list is replaced and never changed, so copies share it.
        self._crew: list[Spot] = []
        self._placed = [False] * len(sides)

    def _muster(self) -> None:
        self._crew = list(compress(self._spots, self._placed))

    def _of(self, models: Iterable[int]) -> list[Spot]:
        return [self._spots[model] for model in models]

    def place(self, model: int, pose: Pose) -> None:
        self._spots[model] = self._structure.spot(pose, self._spots[model])
        self._placed[model] = True
        self._muster()

    def remove(self, model: int) -> None:
        """It keeps its last pose."""
        self._placed[model] = False
        self._muster()

    def pose(self, model: int) -> Pose:
        return self._spots[model].pose()

    def is_placed(self, model: int) -> bool:
        return self._placed[model]

    def carry_light(self, model: int, radius: float) -> None:
        """A radius of 0 puts it out."""
        old = self._spots[model]
        self._spots[model] = self._structure.spot(old.pose(), someone(model, old.side, float(radius)))
        self._muster()

    def copy(self) -> Self:
        twin = copy(self)
        twin._spots = self._spots.copy()
        twin._placed = self._placed.copy()
        return twin

    def save(self) -> dict[str, Any]:
        """All that play has changed, ready for JSON."""
        return {
            "poses": [list(spot.pose()) for spot in self._spots],
            "lights": [spot.glow for spot in self._spots],
            "placed": [spot.model for spot in self._crew],
        }

    def load(self, data: dict[str, Any]) -> None:
        """Restores what `save` gave, on a station with the same plan and sides."""
        if len(data["poses"]) != len(self._spots):
            raise ValueError(f"the save has {len(data['poses'])} models, and the station {len(self._spots)}")
        self._spots = [
            self._structure.spot(pose, someone(old.model, old.side, glow))
            for old, pose, glow in zip(self._spots, data["poses"], data["lights"], strict=True)
        ]
        self._placed = [spot.model in data["placed"] for spot in self._spots]
        self._muster()

    def faults(self) -> list[str]:
        """Models that stand where none can."""
        return [
            f"model {spot.model} {fault} at {spot.pose()}"
            for spot in self._crew
            for fault, is_fine in (
                ("has no room to stand", self._structure.has_room(spot.x, spot.y, spot.z)),
                ("is on another's base", paths.is_free(self._crew, spot.model, spot.x, spot.y, spot.z)),
            )
            if not is_fine
        ]

    def scene(self) -> Scene:
        """The map and all its lights, with no tokens."""
        carried = [(spot.x, spot.y, spot.z, spot.glow) for spot in self._crew if spot.glow > 0]
        return drawing.scene_of(self.plan, self._structure, carried)

    def line(self, watcher: Pose, target: Pose) -> Line:
        return sight.line(self._structure, self._crew, self._structure.spot(watcher), self._structure.spot(target))

    def line_between(self, watcher: int, target: int) -> Line:
        return sight.line(self._structure, self._crew, self._spots[watcher], self._spots[target])

    def lines(self, pose: Pose, targets: Iterable[int]) -> list[Line]:
        watcher = self._structure.spot(pose)
        return [sight.line(self._structure, self._crew, watcher, self._spots[target]) for target in targets]

    def lines_to(self, watchers: Iterable[int], pose: Pose) -> list[Line]:
        target = self._structure.spot(pose)
        return [sight.line(self._structure, self._crew, self._spots[watcher], target) for watcher in watchers]

    def in_view(self, pose: Pose, targets: Iterable[int]) -> list[tuple[int, Line]]:
        """Only the targets with a clear line, nearest first."""
        return sight.in_view(self._structure, self._crew, self._structure.spot(pose), self._spots, targets)

    def distance(self, model: int, other: int) -> float:
        return self._spots[model].distance(self._spots[other])

    def distances(self, pose: Pose, models: Iterable[int]) -> list[float]:
        return sight.gaps(pose, self._spots, models) if self._spots else []

    def is_lit(self, pose: Pose) -> bool:
        """By a lamp or a carried light."""
        return sight.is_lit(self._structure, self._crew, self._structure.spot(pose))

    def is_in_fog(self, pose: Pose) -> bool:
        return self._structure.is_in_fog(*pose[:3])

    def cover_near(self, pose: Pose) -> float:
        """The inches to the nearest piece that could hide part of a model there."""
        return self._structure.cover_near(*pose[:3])

    def objection(self, model: int, path: Sequence[Pose], limits: Limits = _USUAL) -> str | None:
        """Why the model cannot take this path. Its length is for the rules to judge."""
        return paths.objection(self._structure, self._crew, self._spots[model], path, limits)

    def legs(self, path: Sequence[Pose]) -> list[Leg]:
        return paths.legs(self._structure, path)

    def length(self, path: Sequence[Pose]) -> float:
        return sum(leg.length for leg in self.legs(path))

    def split(self, model: int, path: Sequence[Pose], inches: float) -> tuple[list[Pose], list[Pose]]:
        """The path up to the last point within `inches` that has room to stop, and the rest from that point on."""
        return paths.split(self._structure, self._crew, self._spots[model], path, inches)

    def glimpses(
        self, model: int, path: Sequence[Pose], watcher: int, reach: float = FAR, arc: float = 360
    ) -> list[Glimpse]:
        """Each half inch of the path, after its start, that is in the watcher's view, reach and arc."""
        spots = self._spots
        return paths.glimpses(self._structure, self._crew, spots[model], path, spots[watcher], reach, arc, True)

    def settle(self, model: int, pose: Pose) -> Pose:
        """The nearest pose with room for the model, as after a fall or at the top of a climb."""
        return paths.settle(self._network, self._crew, model, pose)

    def route_length(self, start: Pose, goal: Pose, limits: Limits = _USUAL) -> float:
        """With the toll of each risky leg, and as if no model were in the way. FAR if there is no route."""
        return self._network.route_length(self._structure.spot(start), self._structure.spot(goal), limits)

    def surfaces(self, x: float, y: float) -> list[float]:
        """The heights at which a model has room to stand over a point, from the top."""
        return surfaces(self._structure, x, y)

    def way_to(self, model: int, goal: Pose, limits: Limits = _USUAL) -> list[Pose] | None:
        """The best path, however long. It ends short if enemies bar the way, and is None if the map has no way."""
        return Wayfinder(self._network, self._crew, self._spots[model], limits).to(goal)

    def survey(
        self,
        model: int,
        reaches: Sequence[float],
        goals: Sequence[Pose],
        enemies: Iterable[int] = (),
        mates: Iterable[int] = (),
        limits: Limits = _USUAL,
        together: float = 4.0,
        most_views: int = 3,
    ) -> list[Place]:
        """Staying put, then some places for each reach. The first goal guides those that are sought for their cover,
        darkness or height, or for being within `together` of a mate."""
        return Scout(
            self._network,
            self._crew,
            self._spots[model],
            [self._structure.spot(goal) for goal in goals],
            self._of(enemies),
            self._of(mates),
            limits,
            together,
            self.light != "lit",
            most_views,
        ).survey(reaches)

    def room(self, side: int) -> int:
        """How many models the side's zone holds."""
        return len(self._deck.starts[side])

    def ways_into(self, side: int) -> list[Pose]:
        """A few places to stand in a side's zone: those nearest to points along its middle."""
        x0, y0, x1, y1 = self._deck.zones[side]
        wide, deep = x1 - x0, y1 - y0
        shares = [(share, 0.5) if wide > deep else (0.5, share) for share in (0.2, 0.5, 0.8)]
        return [
            min(self._deck.starts[side], key=lambda at: abs(at[0] - x0 - wide * a) + abs(at[1] - y0 - deep * b))
            for a, b in shares
        ]

    def deployments(self, side: int, count: int) -> list[list[Pose]]:
        """A few ways to set a team down together, along the front of its zone: none if the zone is too full."""
        starts = self._deck.starts[side]
        free = [pose for pose in starts if paths.is_free(self._crew, -1, pose[0], pose[1], pose[2])]
        return [list(team) for team in _huddles(starts, tuple(free), count)]

    def deployment_objection(self, side: int, poses: Sequence[Pose]) -> str | None:
        x0, y0, x1, y1 = self._deck.zones[side]
        for x, y, z, _ in poses:
            if not (x0 <= x <= x1 and y0 <= y <= y1):
                return "a model would be outside the zone."
            if not self._structure.has_room(x, y, z):
                return "there is no room for a base there."
            if not paths.is_free(self._crew, -1, x, y, z):
                return "another model stands there."
        for one, other in combinations(poses, 2):
            if not paths.is_free([self._structure.spot(one, someone(0))], -1, other[0], other[1], other[2]):
                return "two of the bases overlap."
        return None

    def scatter(self, pose: Pose, bearing: int, inches: float) -> Pose:
        """Where a thing comes to rest that flies on at head height: short of a wall, and on the surface below."""
        x, y, z, facing = pose
        to_x = min(max(x + inches * cosine(bearing), BASE_RADIUS), self.width - BASE_RADIUS)
        to_y = min(max(y + inches * sine(bearing), BASE_RADIUS), self.depth - BASE_RADIUS)
        share = self._structure.share_before_wall(x, y, to_x, to_y, z + 0.9 * MODEL_HEIGHT)
        if share < 1:
            share = max(share - BASE_RADIUS / inches, 0.0)
        x, y = x + share * (to_x - x), y + share * (to_y - y)
        return (x, y, self._structure.surface_under(x, y, z + 0.9 * MODEL_HEIGHT), facing)

    def within(self, pose: Pose, radius: float) -> list[int]:
        """The models with any of their base within `radius` of a point. Walls and decks shelter them."""
        return sight.within(self._structure, self._crew, self._structure.spot(pose), radius)
