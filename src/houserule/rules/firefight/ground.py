"""The table of one battle, and what can be measured and seen on it."""

from dataclasses import dataclass
from typing import Annotated

from houserule.engine.rules import Between, Rule, rule
from houserule.rules.common.field import Field, layout_of
from houserule.rules.common.house_rules import is_patched
from houserule.rules.firefight.hooks import Battle
from houserule.rules.firefight.state import Model, Unit
from houserule.rules.firefight.subjects import Journey, Kind, Situation
from houserule.table import going
from houserule.table.table import Move
from houserule.table.terrain import AREA, DANGEROUS, DIFFICULT, IMPASSABLE, Body, Gait, Point, Terrain

UNBOUND = 1e3
"""Further than any table is wide."""


@rule("battlefield", essential=True)
class Battlefield(Rule):
    """A table of 72" by 48", measured from base to base. Only a charge comes within 1" of the enemy.

    A model is in cover in area terrain, or within 3" behind something solid. A unit is if half of its models are.
    """

    width: Annotated[float, Between(24, 120)] = 72
    depth: Annotated[float, Between(24, 120)] = 48
    keep_off: Annotated[float, Between(0.1, 6)] = 1


@dataclass(slots=True)
class Party:
    """Those of a unit's models that move."""

    id: int
    side: int
    ids: list[int]
    name: str


def _body(model: Model) -> Body:
    height, diameter, length, width = model.profile.size
    return Body(model.unit.side, diameter / 2, height, length, width, blocks_sight=model.unit.is_vehicle)


def _marks(piece: Terrain) -> int:
    """Wire is difficult, and no cover."""
    return piece.marks & ~AREA if piece.marks & DANGEROUS else piece.marks


def allowance(game: Battle, journey: Journey) -> float:
    ask, slowest = game.ask, UNBOUND
    for figure in journey.unit.figures:
        if (move := ask.stats(figure, figure.profile.stats).move) < slowest:
            slowest = move
    inches = ask.move_allowance(journey, slowest)
    return inches if journey.kind == "move" else ask.charge_range(journey.unit, inches)


def toll_of(game: Battle, unit: Unit) -> float:
    """The inches that a unit loses for each inch of difficult ground."""
    return toll_between(allowance(game, Journey(unit, "move")), allowance(game, Journey(unit, "move", True)))


def toll_between(inches: float, slowed: float) -> float:
    return max(0.0, inches / max(slowed, 0.25 * inches, 0.1) - 1)


class Ground(Field):
    """Seat 0 has the south edge. Seat 1's two objectives come first, then any of seat 0's."""

    cohering = "movement"

    def __init__(self, game: Battle, units: list[Unit]) -> None:
        self.game, measures = game, game.rules[Battlefield]
        self.keep_off = measures.keep_off
        layout = layout_of(game, measures.width, measures.depth)
        self._models = [model for unit in units for model in unit.roster]
        super().__init__(game, layout, list(map(_body, self._models)), list(map(_marks, layout.terrain)))
        self.gait = Gait(keep_off=self.keep_off, coherency=game.ask.coherency(None, UNBOUND))
        self.filing = self.gait._replace(barred=IMPASSABLE | DIFFICULT)
        """The gait of models that pick their way past difficult ground."""
        self.are_speeds_patched = is_patched(game.rules, "stats", "move_allowance", "charge_range")
        self._slow = going.boxes_of(each.outline for each in layout.terrain if each.marks & (DIFFICULT | IMPASSABLE))

    def objectives_of(self, side: int) -> range:
        """The places in `objectives` of those that a side defends in the game's own scenarios."""
        if self.written:
            return range(0)
        return range(min(2, len(self.objectives))) if side else range(2, len(self.objectives))

    def delays(self, unit: Unit, points: list[Point], goal: Point, near: float, toll: float) -> list[float]:
        """A guess at the inches that slow ground costs a unit, from each point to within `near` of a goal."""
        return going.delays(self._slow, points, goal, near, 0.5 + 0.2 * min(len(unit.ids), 15), toll)

    def enemies_of(self, unit: Unit) -> list[tuple[float, Unit]]:
        return self.nearest_first(unit.ids, self.game.state.fielded(1 - unit.side))

    def gaps_to(self, unit: Unit, foe: Unit) -> list[float]:
        return self.table.gaps(unit.ids, foe.ids)

    def ranges(self, unit: Unit, target: Unit) -> list[float]:
        """From each model to the nearest of the target's that it sees: vast if it sees none."""
        return self.table.gaps_in_sight(unit.ids, target.ids)

    def situation(self, kind: Kind, unit: Unit, target: Unit, ranges: list[float]) -> Situation:
        """Cover is judged from the nearest firer."""
        nearest = min(ranges)
        marks = self.table.lines([unit.ids[ranges.index(nearest)]], target.ids, 0)[2]
        return Situation(kind, nearest, 2 * marks.count(0) <= len(marks), target.is_down)

    def furthest_first(self, unit: Unit, attacker: Unit) -> list[Model]:
        x, y, _, _ = self.table.pose((attacker.models or attacker.roster)[0].id)
        return [self._models[body] for body in self.table.removal_order(unit.ids, x, y, self.gait.coherency)]

    def stirred_by(self, unit: Unit, move: Move) -> list[Model]:
        pose, models = self.table.pose, self._models
        return [
            models[body]
            for body, length, end in zip(move.ids, move.lengths, move.poses, strict=True)
            if length > 1e-9 or (unit.is_vehicle and end != pose(body))
        ]

    def shift(self, rule_id: str, unit: Unit, move: Move, how: str) -> None:
        """Carries out a move."""
        if moved := self.stirred_by(unit, move):
            self.settle(rule_id, unit, move, how)
            unit.stir(self.game.state.tick, moved)
