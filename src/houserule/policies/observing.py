"""A game as the numbers that one player sees. It reads what the page shows to people, and never the dice or seed."""

from collections.abc import Sequence
from functools import lru_cache
from math import dist
from typing import Any

import numpy as np

from houserule.bots.players import ODDS
from houserule.engine.decisions import Assign, Choose, Decision, Offer, Option, Path, Place, Subset, aim_of
from houserule.engine.events import Damaged, Destroyed
from houserule.engine.game import Game
from houserule.engine.guide import guide_to
from houserule.engine.prospects import Prospect
from houserule.engine.scene import Point, middle_of
from houserule.policies.layout import BOUND, OBJECTIVES, SIZE, UNITS, Numbers, Observation, signs, split
from houserule.policies.picks import DONE, ROWS, Menu

FOOT = 12.0
_DONE = Option("done", None)


class Observer:
    """One for a game, and for both its players."""

    def __init__(self, game: Game[Any, Any], prospects: bool) -> None:
        self._game, self._guide, self._has_prospects = game, guide_to(game), prospects
        self._sides, self._names = game.setup.unit_sides, game.setup.names.units
        self._units = [unit for army in game.setup.armies for unit in army.units]
        self._usual_points = sum(unit.points for unit in self._units) / len(self._units) or 1.0
        self._weapons = [sum(unit.weapon_counts.values()) for unit in self._units]
        self._left = [1.0] * len(self._units)
        self._dealt = [0.0] * len(self._units)
        self._events = 0
        self._surveyed = -1

    def left(self, side: int) -> float:
        """The share of a side's points that it has not lost."""
        self._count_losses()
        own = [(unit.points, self._left[at]) for at, unit in enumerate(self._units) if self._sides[at] == side]
        points = sum(worth for worth, _ in own)
        return sum(worth * left for worth, left in own) / points if points else sum(x for _, x in own) / len(own)

    def observe(self, side: int, menu: Menu | None) -> Observation:
        """With no menu, it shows nothing of the decision in hand."""
        self._survey()
        game, state = self._game, self._game.state
        decision = game.decision if menu else None
        numbers, mask = np.zeros(SIZE, np.float32), np.zeros(ROWS, np.int8)
        parts = split(numbers)
        parts.game[:] = (
            *(state.turn / max(1, game.rules.system.usual_turns(game)), side, state.first == side),
            *(state.attacker == side, self._scores[side] / 10, self._scores[1 - side] / 10),
            *(self.left(side), self.left(1 - side), *signs(state.mission)),
        )
        acting = decision.unit if decision else -1
        for rows, shown in zip(parts.units, (side, 1 - side), strict=True):
            _fill(rows, [self._unit(unit, acting) for unit in self._shown(shown, acting)])
        markers = [(1, *self._scaled((a.x, a.y)), a.side == side, a.side == 1 - side) for a in self._objectives]
        _fill(parts.objectives, markers[:OBJECTIVES])
        if menu and decision:
            parts.decision[:] = _decision(decision, menu)
            _fill(parts.options, [self._option(decision, menu, row) for row in menu.rows])
            mask[: len(menu.rows)] = 1
        numbers[np.isnan(numbers)] = 0
        return {"observation": numbers.clip(-BOUND, BOUND), "action_mask": mask}

    def info(self, menu: Menu) -> dict[str, Any]:
        """The decision in hand, in words."""
        decision = self._game.decision
        assert decision
        options = [_option_of(decision, row) for row in menu.rows]
        return {
            "topic": decision.topic,
            "unit": self._names[decision.unit] if decision.unit >= 0 else "",
            "item": _item(decision, menu),
            "kinds": tuple(option.kind for option in options),
            "labels": tuple(option.label for option in options),
        }

    def _count_losses(self) -> None:
        for event in self._game.events[self._events :]:
            if isinstance(event, Destroyed):
                self._left[event.unit] = 0.0
            elif isinstance(event, Damaged) and (points := self._units[event.unit].points):
                lost = min(self._left[event.unit], event.points / points)
                self._left[event.unit] -= lost
                if event.by >= 0 and self._sides[event.by] != self._sides[event.unit]:
                    self._dealt[event.by] += lost * points
        self._events = len(self._game.events)

    def _survey(self) -> None:
        """Once for a decision, however many picks it takes."""
        if self._surveyed == len(self._game.inputs):
            return
        self._surveyed = len(self._game.inputs)
        self._count_losses()
        self._scene = scene = self._game.rules.system.scene(self._game)
        self._cards, self._scores = self._guide.cards(), self._guide.scores() or (0.0, 0.0)
        self._objectives = [arc for arc in scene.arcs if arc.kind == "objective"]
        points: dict[int, list[Point]] = {}
        for token in scene.tokens:
            points.setdefault(token.unit, []).append((token.x, token.y))
        self._places = {unit: middle for unit, each in points.items() if (middle := middle_of(each))}
        self._heights = {token.unit: token.z for token in scene.tokens}
        self._foreseen: tuple[Sequence[Prospect], Sequence[Point | None]] | None = None

    def _shown(self, side: int, acting: int) -> list[int]:
        """Of an army with too many units: the one that acts, and then the dearest that are left."""
        units = [unit for unit, each in enumerate(self._sides) if each == side]
        units.sort(key=lambda unit: (unit != acting, -self._units[unit].points * self._left[unit]))
        return sorted(units[:UNITS])

    def _unit(self, unit: int, acting: int) -> Sequence[float]:
        listed, card, place = self._units[unit], self._cards[unit], self._places.get(unit)
        return (
            *(1, unit == acting, listed.points / self._usual_points, self._left[unit], card.models / 10),
            *(self._weapons[unit] / 10, self._dealt[unit] / self._usual_points),
            *(bool(card.where and card.models), bool(place), *self._scaled(place), self._heights.get(unit, 0) / FOOT),
            _feet(place, [self._places.get(acting)]),
            *_sum_of_signs(card.statuses),
        )

    def _option(self, decision: Decision, menu: Menu, row: int) -> Sequence[float]:
        option, usual = _option_of(decision, row), decision.default
        if isinstance(decision, Assign):
            is_usual, count = row == usual[len(menu.picked)], len(decision.slots)
        else:
            assert isinstance(decision, Offer | Subset)
            wanted = {*usual} - {*menu.picked} or {DONE} if isinstance(decision, Subset) else {usual}
            is_usual, count = row in wanted, len(decision.options)
        unit, place, prospect = None, None, None
        if row != DONE and isinstance(decision, Offer | Subset):
            prospects, aims = self._foresee(decision)
            unit, prospect = self._guide.subject(decision, option), prospects[row] if prospects else None
            place = aims[row] or middle_of(self._guide.region(decision, option))
        worth = [0.0] * 9
        if prospect:
            points = (part / self._usual_points for part in prospect[:6])
            worth = [1, *points, prospect.distance / FOOT, prospect.chance]
        about = [0.0] * 4
        if unit is not None and unit >= 0:
            cost = self._units[unit].points / self._usual_points
            about = [1, self._sides[unit] != decision.owner, cost, self._left[unit]]
            place = place or self._places.get(unit)
        enemies = [at for each, at in self._places.items() if self._sides[each] != decision.owner] if place else []
        return (
            *(1, is_usual, row == DONE, option.attacks, max(0, row) / count, menu.picked.count(row), *worth, *about),
            *(bool(place), *self._scaled(place), _feet(place, [self._places.get(decision.unit)])),
            *(_feet(place, enemies), _feet(place, [(arc.x, arc.y) for arc in self._objectives])),
            *signs(option.kind),
            *signs(option.label),
        )

    def _foresee(self, decision: Offer[Any] | Subset[Any]) -> tuple[Sequence[Prospect], Sequence[Point | None]]:
        if self._foreseen is None:
            prospects = decision.prospects(ODDS) if self._has_prospects else None
            aims = self._aims(decision) if isinstance(decision, Path) else [None] * len(decision.options)
            self._foreseen = prospects or (), aims
        return self._foreseen

    def _aims(self, decision: Path[Any]) -> list[Point | None]:
        """Where each candidate heads for. Planning the moves is dear, and is done only if none names its point."""
        aims = [aim_of(option.value) for option in decision.options]
        if any(aims) or not (mover := self._guide.mover(decision)):
            return aims
        return [middle_of([path[-1][:2] for path in mover.candidate(at) or ()]) for at in range(len(aims))]

    def _scaled(self, point: Point | None) -> Point:
        return (point[0] / (self._scene.width or 1), point[1] / (self._scene.depth or 1)) if point else (0.0, 0.0)


def _decision(decision: Decision, menu: Menu) -> Sequence[float]:
    least = most = len(decision.items) if isinstance(decision, Assign) else 1
    if isinstance(decision, Subset):
        least, most = decision.least, len(decision.options) if decision.most is None else decision.most
    shapes = (Choose, Subset, Assign, Place, Path)
    shape = next((shape for shape in shapes if isinstance(decision, shape)), Choose)
    return (
        *(1, *(each is shape for each in shapes), decision.routine),
        *(count / 10 for count in (len(menu.picked), least, most, menu.unseen)),
        *signs(decision.topic),
        *signs(_item(decision, menu)),
    )


@lru_cache(maxsize=1024)
def _sum_of_signs(words: tuple[str, ...]) -> tuple[float, ...]:
    return tuple(map(sum, zip(signs(""), *map(signs, set(words)), strict=True)))


def _item(decision: Decision, menu: Menu) -> str:
    return decision.items[len(menu.picked)] if isinstance(decision, Assign) else ""


def _option_of(decision: Decision, row: int) -> Option[Any]:
    if isinstance(decision, Assign):
        return Option("slot", row, decision.slots[row])
    assert isinstance(decision, Offer | Subset)
    return _DONE if row == DONE else decision.options[row]


def _feet(point: Point | None, others: Sequence[Point | None]) -> float:
    """To the nearest of the others."""
    return min((dist(point, other) for other in others if other), default=0.0) / FOOT if point else 0.0


def _fill(table: Numbers, rows: Sequence[Sequence[float]]) -> None:
    if rows:
        table[: len(rows)] = rows
