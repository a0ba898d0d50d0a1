"""The table of one battle: its terrain, its models, its objectives, and whose edge is whose."""

from abc import ABC
from collections.abc import Iterable
from operator import attrgetter, itemgetter
from typing import Any

from houserule.engine.events import Moved
from houserule.rules.fifth.hooks import Battle
from houserule.rules.fifth.profiles import NO_SAVE, Profile
from houserule.rules.fifth.saves import BEST_SAVE, Cover
from houserule.rules.fifth.space import Space
from houserule.rules.fifth.state import Model, Unit
from houserule.table.layouts import STYLES, lay_out, read_table
from houserule.table.table import Move, Table
from houserule.table.terrain import BODY, FIRST_FREE_MARK, HULL, IMPASSABLE, Body, Point, Terrain

WIDTH, DEPTH = 72.0, 48.0
_GAP, _ID, _IDS = itemgetter(0), attrgetter("id"), attrgetter("ids")

FAULTS = {
    "too-far": "{rule}: a model would move further than it may.",
    "off-table": "movement: a model would leave the table.",
    "impassable": "movement: a model would enter impassable terrain, or stop on a wall.",
    "through-model": "movement: a model would pass through another.",
    "overlap": "movement: two bases would overlap.",
    "near-enemy": "{rule}: a model would come too near to an enemy.",
    "coherency": "coherency: the unit would be split.",
    "barred": "{rule}: this move may not enter that terrain.",
    "outside-area": "{rule}: a model would be outside the area allowed.",
}


def in_words(fault: str | None, rule: str) -> str | None:
    """Why the table finds a move illegal, led by the rule that forbids it."""
    return fault and FAULTS[fault].format(rule=rule)


def _body(side: int, profile: Profile) -> Body:
    size = profile.size
    return Body(side, size.diameter / 2, size.height, size.length, size.width, blocks_sight=size.length > 0)


def ids_of(models: Iterable[Model]) -> list[int]:
    return list(map(_ID, models))


class Ground(Space, ABC):
    def __init__(self, game: Battle, units: list[Unit]) -> None:
        super().__init__(game)
        self._cover = game.rules[Cover]
        layout = lay_out(dict(game.setup.table or read_table(STYLES[1])), game.setup.seed, WIDTH, DEPTH)
        bodies = [_body(unit.side, model.profile) for unit in units for model in unit.roster]
        self.table = Table(layout, bodies, [self.marks_of(piece) for piece in layout.terrain])
        self.width, self.depth = layout.width, layout.depth
        self.points = max(army.points for army in game.setup.armies)
        self.objectives: list[Point] = []
        self.south = 0
        """The seat whose table edge is at y = 0."""
        self.corner = 0
        """Of a side's two corners, as it faces the enemy: 0 for the left and 1 for the right."""
        self.claims = [-1] * len(units)
        """The objective that each unit is best placed to take, which prospects go by."""
        with game.supposing:
            self.margin = game.ask.terrain_margin(None, 0.0)
        self._saves: dict[int, int] = {0: NO_SAVE}

    def save(self) -> dict[str, Any]:
        objectives = [list(objective) for objective in self.objectives]
        own = {"objectives": objectives, "south": self.south, "corner": self.corner, "claims": list(self.claims)}
        return {"table": self.table.save()} | own

    def load(self, saved: dict[str, Any]) -> None:
        self.table.load(saved["table"])
        self.objectives = [(x, y) for x, y in saved["objectives"]]
        self.south, self.corner, self.claims = saved["south"], saved["corner"], list(saved["claims"])

    # The save that terrain gives rides along with its marks, as one bit for each number.

    def marks_of(self, piece: Terrain) -> int:
        save = piece.cover or self._cover.saves.get(piece.kind, self._cover.usual_cover)
        return piece.marks | (FIRST_FREE_MARK << max(save, BEST_SAVE) if save < NO_SAVE else 0)

    def save_from(self, marks: int) -> int:
        """The best save among the things with these marks."""
        if marks not in self._saves:
            saves = [save for save in range(BEST_SAVE, NO_SAVE) if marks & FIRST_FREE_MARK << save]
            self._saves[marks] = min([*saves, self._cover.usual_cover if marks & (BODY | HULL) else NO_SAVE])
        return self._saves[marks]

    def seen_by(self, side: int, x: float, y: float) -> Point:
        """Turns a point on the table into one as measured from a side's own left corner, or back again."""
        return (x, y) if side == self.south else (self.width - x, self.depth - y)

    def forwards(self, side: int) -> int:
        return 90 if side == self.south else 270

    def is_clear_ground(self, x: float, y: float) -> bool:
        """Whether a point is on the table, and not in or hard by the box round any impassable piece."""
        if not (0 < x < self.width and 0 < y < self.depth):
            return False
        for piece in self.table.layout.terrain:
            if piece.marks & IMPASSABLE:
                xs, ys = zip(*piece.outline, strict=True)
                if min(xs) - 0.5 < x < max(xs) + 0.5 and min(ys) - 0.5 < y < max(ys) + 0.5:
                    return False
        return True

    def settle(self, rule: str, unit: Unit, move: Move, how: str, inches: float | None = None) -> None:
        """Carries out a planned move."""
        self.table.apply(move)
        inches = move.longest if inches is None else inches
        self.game.emit(Moved(rule, unit.id, how, round(inches, 2), tuple(move.ids), tuple(move.poses)))

    def report(self, rule: str, unit: Unit, how: str, inches: float = 0.0) -> None:
        """Records where a squad stands after the table has shifted it by other means."""
        poses = tuple(map(self.table.pose, unit.ids))
        self.game.emit(Moved(rule, unit.id, how, round(inches, 2), tuple(unit.ids), poses))

    def eyes(self, unit: Unit) -> list[int]:
        """The bodies that a squad sees and shoots from."""
        return unit.transport.ids if unit.transport else unit.ids

    def squads_among(self, ids: list[int]) -> dict[Unit, list[int]]:
        models = self.game.state.models
        squads: dict[Unit, list[int]] = {}
        for each in ids:
            squads.setdefault(models[each].unit.lead, []).append(each)
        return squads

    def by_distance(self, unit: Unit, others: list[Unit]) -> list[tuple[float, Unit]]:
        gaps = self.table.group_gaps(self.eyes(unit), list(map(_IDS, others)))
        return sorted(zip(gaps, others, strict=True), key=_GAP)

    def gap(self, models: list[Model], others: list[Model]) -> float:
        return self.table.gap(ids_of(models), ids_of(others))

    def remove(self, model: Model) -> None:
        self.table.remove(model.id)


def ground_of(game: Battle) -> Ground:
    """For rules that need the table, and so are asked only when there is one."""
    return game.state.space  # type: ignore[return-value]
