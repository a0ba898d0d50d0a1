"""Prospects for standing at one place or another: what a squad could deal and suffer there, and the objectives."""

from collections.abc import Sequence

from houserule.engine.prospects import Odds, Prospect
from houserule.rules.common import reach
from houserule.rules.fifth import statuses as st
from houserule.rules.fifth.advice import threat
from houserule.rules.fifth.hooks import Battle
from houserule.rules.fifth.state import Unit
from houserule.rules.fifth.tabletop.ground import Ground
from houserule.rules.fifth.turns import GameLength
from houserule.table.terrain import Point

OBJECTIVE_WORTH = 0.12
"""Of an army's points."""
_OUT_OF_ACTION = frozenset((st.GONE_TO_GROUND, st.FALLING_BACK))


def scores(game: Battle, unit: Unit) -> bool:
    """Whether a squad, or the one inside it, can hold an objective."""
    inside = unit.passengers.members if unit.passengers else ()
    return any(game.ask.is_scoring(member, False) for member in (*unit.members, *inside))


def objective_worth(ground: Ground) -> float:
    return OBJECTIVE_WORTH * ground.game.setup.armies[0].points if ground.objectives else 0.0


def turns_to_come(game: Battle) -> int:
    """The turns after this one that are sure to be played. It is negative in the extra turns."""
    return game.rules[GameLength].least_turns - game.state.turn


def stake_claims(ground: Ground, side: int) -> None:
    """A rule of thumb: each objective goes to the nearest free scoring unit, and the other units go where the enemy is."""
    game, table = ground.game, ground.table
    squads = [unit for unit in game.state.squads(side) if st.FALLING_BACK not in unit.statuses]
    gaps = {unit: [table.gap_to(unit.ids, x, y) for x, y in ground.objectives] for unit in squads}
    scorers = [unit for unit in squads if scores(game, unit)]
    claims: dict[Unit, int] = {}
    for _, at, objective in sorted(
        [(gap, at, objective) for at, unit in enumerate(scorers) for objective, gap in enumerate(gaps[unit])]
    ):
        if scorers[at] not in claims and objective not in claims.values():
            claims[scorers[at]] = objective
    enemies = [unit for unit in game.state.squads(1 - side) if scores(game, unit)]
    threatened = [
        at
        for at, (x, y) in enumerate(ground.objectives)
        if any(table.gap_to(enemy.ids, x, y) < 10 for enemy in enemies)
    ]
    for unit in squads:
        wanted = threatened or (range(len(ground.objectives)) if unit in scorers else ())
        claim = claims.get(unit, min(wanted, key=gaps[unit].__getitem__, default=-1))
        for member in (*unit.members, *(unit.passengers.members if unit.passengers else ())):
            ground.claims[member.id] = claim


def importance(ground: Ground, unit: Unit) -> float:
    if not ground.objectives or unit.where != "field":
        return 0.0
    is_there = any(ground.table.gap_to(unit.ids, x, y) <= 4 for x, y in ground.objectives)
    is_late = turns_to_come(ground.game) <= 1
    holding = (0.7 if is_late else 0.15) if is_there else 0.0
    return objective_worth(ground) * (holding + 0.15 if scores(ground.game, unit) else holding / 2)


def danger(ground: Ground, odds: Odds, unit: Unit) -> float:
    return Outlook(ground, odds, unit).here().risks


class Outlook:
    """One squad's view of the enemy. The squad may be off the table, wondering where to come down."""

    def __init__(self, ground: Ground, odds: Odds, unit: Unit) -> None:
        game = ground.game
        self.ground, self.unit = ground, unit
        self.own = threat(game, odds, unit)
        self.cargo = threat(game, odds, unit.passengers) if unit.passengers else self.own
        squads = game.state.squads(1 - unit.side)
        self._groups = [enemy.ids for enemy in squads]
        self._enemies = [threat(game, odds, enemy) for enemy in squads]
        for enemy, sketch in zip(squads, self._enemies, strict=True):
            sketch.is_target = not enemy.foes or not enemy.is_locked
            is_ready = sketch.is_target and _OUT_OF_ACTION.isdisjoint(enemy.statuses) and not enemy.models[0].statuses
            sketch.activity = 1.0 if is_ready else 0.35
        self._attention = min(1.0, 2.2 / (1 + len(game.state.squads(unit.side))))

    def here(self, way: int = reach.STILL, may_charge: bool = True) -> Prospect:
        return self.at([self.ground.table.centre(self.unit.ids)], [way], may_charge=may_charge)[0]

    def at(self, points: list[Point], ways: list[int], shoots: bool = True, may_charge: bool = True) -> list[Prospect]:
        """One for each point, which the squad has reached in that way of moving."""
        game, unit = self.ground.game, self.unit
        self.own.activity = float(shoots and st.SHAKEN not in unit.models[0].statuses)
        if shoots and game.ask.is_night(game.state.turn, False):
            self.own.activity *= 0.5
        surveyed = self.ground.table.survey(unit.ids, points, self._groups)
        weighed = reach.weigh(self.own, self.cargo, self._enemies, *surveyed, ways, may_charge, self._attention)
        ahead = turns_to_come(game)
        horizon = min(2.5, ahead + 0.7) if ahead >= 0 else 0.4 * (game.state.turn < game.rules[GameLength].most_turns)
        stakes = 1.4 if game.state.mission == "kill-points" else 1.0
        progress, distances = self._objective(points)
        return [
            Prospect(
                deals, risks * stakes, gain, later * horizon, 0.0, 0.0, nearest if nearest < distance else distance
            )
            for (deals, risks, later, nearest), gain, distance in zip(weighed, progress, distances, strict=True)
        ]

    def _objective(self, points: list[Point]) -> tuple[Sequence[float], Sequence[float]]:
        """The pull of the squad's objective at each point, which grows as time runs out, and the way to it."""
        ground, unit = self.ground, self.unit
        claim = ground.claims[unit.id]
        if not ground.objectives:
            return [0.0] * len(points), [1e3] * len(points)
        if claim < 0:
            x, y = points[0]
            claim = min(
                range(len(ground.objectives)),
                key=lambda at: abs(ground.objectives[at][0] - x) + abs(ground.objectives[at][1] - y),
            )
        lengths = ground.table.route_lengths(points, *ground.objectives[claim])
        is_scorer = scores(ground.game, unit)
        if not is_scorer and ground.claims[unit.id] < 0 and unit.where == "field":
            return [0.0] * len(points), lengths
        worth = objective_worth(ground) * (1.0 if is_scorer else 0.45)
        near = 2.5 + (1.5 if unit.is_hull else self.own.depth / 3)
        ahead = max(0, turns_to_come(ground.game))
        spare_turns = ahead + 0.5 - max(0.0, min(lengths) - near) / self.own.speed
        urgency = 0.06 if spare_turns > 2.5 else 0.2 if spare_turns > 1.5 else 0.45 if spare_turns > -1 else 0.05
        if not is_scorer and ahead > 1:
            urgency = 0.02
        pull = worth * urgency / min(self.own.speed, 12.0)
        holding = worth * (0.6, 0.2, 0.03)[min(2, ahead)]
        return [holding if length <= near else pull * (near - length) for length in lengths], lengths


def gain(prospect: Prospect, over: Prospect) -> Prospect:
    """How much better one prospect is than another, part by part."""
    deals, risks, progress, later = (one - other for one, other in zip(prospect[:4], over[:4], strict=True))
    return Prospect(deals, risks, progress, later, distance=prospect.distance)


def roughly(prospect: Prospect) -> float:
    """For picking which of many places stands for an option. The bot still weighs the option itself."""
    return prospect.deals + prospect.progress + 0.7 * prospect.later - 0.6 * prospect.risks - prospect.spends
