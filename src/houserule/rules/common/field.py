"""A table with two armies on it, a long edge for each, and objectives."""

from collections.abc import Iterable, Sequence
from math import inf, sqrt
from operator import attrgetter, itemgetter
from typing import TYPE_CHECKING, Any, Protocol, TypeVar

from houserule.engine.adding import sum
from houserule.engine.events import Moved
from houserule.engine.game import Game
from houserule.engine.scene import Shape, Token
from houserule.rules.common.mission_map import MissionMap, clear_of
from houserule.rules.common.sizes import Size
from houserule.table.layouts import STYLES, lay_out, read_table
from houserule.table.table import Move, Table
from houserule.table.terrain import AREA, DANGEROUS, IMPASSABLE, Area, Body, Layout, Point

if TYPE_CHECKING:
    from houserule.rules.common.mission_field import MissionField

_GAP, _ID, _IDS = itemgetter(0), attrgetter("id"), attrgetter("ids")


class Squad(Protocol):
    """Models that move together. `ids` are their bodies on the table."""

    id: int
    side: int
    ids: list[int]

    @property
    def name(self) -> str: ...


S = TypeVar("S", bound=Squad)


def ids_of(models: Iterable[Any]) -> list[int]:
    return list(map(_ID, models))


def distance(one: Point, other: Point) -> float:
    across, along = one[0] - other[0], one[1] - other[1]
    return sqrt(across * across + along * along)


def nearest_to(point: Point, others: Sequence[Point]) -> Point:
    """The first of the nearest."""
    nearest, least = others[0], inf
    for other in others:
        across, along = point[0] - other[0], point[1] - other[1]
        if (away := sqrt(across * across + along * along)) < least:
            nearest, least = other, away
    return nearest


def towards(start: Point, aim: Point, inches: float) -> Point:
    """So many inches on the way to a point, but not past it. Negative inches lead away."""
    share = min(1.0, inches / max(0.1, distance(start, aim)))
    return start[0] + (aim[0] - start[0]) * share, start[1] + (aim[1] - start[1]) * share


def layout_of(game: Game[Any, Any], width: float, depth: float) -> Layout:
    layout = lay_out(dict(game.setup.table or read_table(STYLES[1])), game.setup.seed, width, depth)
    mission = game.setup.written
    return clear_of(layout, MissionMap(mission, layout.width, layout.depth).objectives) if mission else layout


class Field:
    keep_off = 1.0
    """The least gap to an enemy, except in an assault."""
    moving = "movement"
    """The rule that forbids what no move may do."""
    cohering = "coherency"
    """The rule that keeps a unit together."""
    written: "MissionField | None" = None
    """A user's mission, if that is what is played."""

    def __init__(self, game: Game[Any, Any], layout: Layout, bodies: list[Body], marks: list[int]) -> None:
        self._game = game
        self.table = Table(layout, bodies, marks)
        self.width, self.depth = layout.width, layout.depth
        self.points = max(army.points for army in game.setup.armies)
        self.objectives: list[Point] = []
        self.waypoints: list[Point] = []
        """Other places that a mission gives bots reason to go to."""
        self.facings: Sequence[int] = ()
        """Each seat's way forwards, where a mission fixes that."""
        self.south = 0
        """The seat whose table edge is at y = 0."""
        self.claims = [-1] * len(game.setup.unit_sides)
        """The objective that each unit is best placed to take, which prospects go by."""
        outlines = [piece.outline for piece in layout.terrain if piece.marks & (AREA | DANGEROUS) == AREA]
        self.shelters = [(sum([x for x, _ in at]) / len(at), sum([y for _, y in at]) / len(at)) for at in outlines]
        """The middle of each piece of area terrain that is safe to stand in."""
        impassable = [zip(*piece.outline, strict=True) for piece in layout.terrain if piece.marks & IMPASSABLE]
        self._boxes = [(min(xs) - 0.5, min(ys) - 0.5, max(xs) + 0.5, max(ys) + 0.5) for xs, ys in impassable]

    def save(self) -> dict[str, Any]:
        objectives = [list(objective) for objective in self.objectives]
        return {"table": self.table.save(), "objectives": objectives, "south": self.south, "claims": list(self.claims)}

    def load(self, saved: dict[str, Any]) -> None:
        self.table.load(saved["table"])
        self.objectives = [(x, y) for x, y in saved["objectives"]]
        self.south, self.claims = saved["south"], list(saved["claims"])

    def seen_by(self, side: int, x: float, y: float) -> Point:
        """Turns a point on the table into one as measured from a side's own left corner, or back again."""
        return (x, y) if side == self.south else (self.width - x, self.depth - y)

    def forwards(self, side: int) -> int:
        return self.facings[side] if self.facings else 90 if side == self.south else 270

    def from_own_edge(self, side: int, x: float, y: float) -> Point:
        """A point on the table, as how far along a side's own edge it is and how far from it."""
        facing = self.forwards(side)
        x, y = (x, y) if facing < 180 else (self.width - x, self.depth - y)
        return (x, y) if facing % 180 else (y, x)

    def on_table(self, side: int, along: float, ahead: float) -> Point:
        """The reverse of `from_own_edge`."""
        facing = self.forwards(side)
        x, y = (along, ahead) if facing % 180 else (ahead, along)
        return (x, y) if facing < 180 else (self.width - x, self.depth - y)

    def frontage(self, side: int) -> float:
        """The length of a side's own edge."""
        return self.width if self.forwards(side) % 180 else self.depth

    @property
    def aims(self) -> list[Point]:
        """What `claims` number."""
        return self.objectives + self.waypoints if self.waypoints else self.objectives

    def own_area(self, side: int, left: float, right: float, depth: float) -> Area:
        """An area that runs from a side's own edge, measured as that side sees it."""
        (x0, y0), (x1, y1) = self.seen_by(side, left, 0), self.seen_by(side, right, depth)
        return Area(min(x0, x1), min(y0, y1), max(x0, x1), max(y0, y1), self.keep_off)

    def is_clear_ground(self, x: float, y: float) -> bool:
        """Whether a point is on the table, and not in or hard by the box round any impassable piece."""
        for left, low, right, top in self._boxes:
            if left < x < right and low < y < top:
                return False
        return 0 < x < self.width and 0 < y < self.depth

    def settle(self, rule: str, unit: Squad, move: Move, how: str, inches: float | None = None) -> None:
        """Carries out a planned move."""
        self.table.apply(move)
        inches = move.longest if inches is None else inches
        self._game.emit(Moved(rule, unit.id, how, round(inches, 2), tuple(move.ids), tuple(move.poses)))

    def report(self, rule: str, unit: Squad, how: str, inches: float = 0.0) -> None:
        """Records where a squad stands after the table has shifted it by other means."""
        poses = tuple(map(self.table.pose, unit.ids))
        self._game.emit(Moved(rule, unit.id, how, round(inches, 2), tuple(unit.ids), poses))

    def nearest_first(self, ids: list[int], others: Sequence[S]) -> list[tuple[float, S]]:
        return sorted(zip(self.table.group_gaps(ids, list(map(_IDS, others))), others, strict=True), key=_GAP)

    def gap(self, models: list[Any], others: list[Any]) -> float:
        return self.table.gap(ids_of(models), ids_of(others))

    def remove(self, model: Any) -> None:
        self.table.remove(model.id)

    def misplaced(self, models: Iterable[Any]) -> list[str]:
        """The table's own faults, and the models that are on it or off it when they should not be."""
        wrong = [m for m in models if self.table.is_placed(m.id) != (m.wounds > 0 and m.unit.where == "field")]
        return self.table.faults() + [f"a model of {model.unit.name} is wrongly on or off the table" for model in wrong]

    def shapes(self) -> tuple[Shape, ...]:
        return tuple(Shape(piece.kind, piece.outline, height=piece.height) for piece in self.table.terrain)

    def token(self, unit: Squad, body: int, size: Size, statuses: Iterable[str]) -> Token:
        x, y, _, facing = self.table.pose(body)
        outline = self.table.outline(body) if size.length else ()
        radius = (size.length or size.diameter) / 2
        return Token(unit.side, unit.id, unit.name, x, y, radius, facing, outline, tuple(statuses))
