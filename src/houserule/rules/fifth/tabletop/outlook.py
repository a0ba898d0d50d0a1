"""Prospects for standing at one place or another: what a squad could deal and suffer there, and the objectives."""

from array import array
from itertools import chain

from houserule.engine.prospects import Odds, Prospect
from houserule.rules.common import reach
from houserule.rules.common.field import distance
from houserule.rules.common.mission_field import Marcher
from houserule.rules.common.mission_scores import most_turns
from houserule.rules.common.prospecting import Lookout, objective_of
from houserule.rules.fifth import statuses as st
from houserule.rules.fifth.advice import threat
from houserule.rules.fifth.hooks import Battle
from houserule.rules.fifth.state import Unit
from houserule.rules.fifth.subjects import Encounter, Pace
from houserule.rules.fifth.tabletop.ground import Ground
from houserule.rules.fifth.turns import GameLength, sure_turns
from houserule.table.terrain import Point

OBJECTIVES_WORTH = 0.65
"""Of an army's points, for all the objectives together."""
RUN_AND_REACH = 8.0
"""Inches that a lucky run, a charge and the spread of a squad may add to its last move."""
PROMISE_KEPT = 0.55
"""The share of a better place for later turns that outlasts the enemy's own moves."""
Surveyed = tuple["array[float]", "array[int]", "array[int]"]
_OUT_OF_ACTION = frozenset((st.GONE_TO_GROUND, st.FALLING_BACK))


def scores(game: Battle, unit: Unit) -> bool:
    """Whether a squad, or the one inside it, can hold an objective."""
    for member in unit.members:
        if game.ask.is_scoring(member, False):
            return True
    return unit.passengers is not None and scores(game, unit.passengers)


def objective_worth(ground: Ground) -> float:
    return OBJECTIVES_WORTH * ground.points / len(ground.objectives) if ground.objectives else 0.0


def turns_to_come(game: Battle) -> int:
    """The turns after this one that are sure to be played. It is negative in the extra turns."""
    return sure_turns(game) - game.state.turn


def importance(ground: Ground, unit: Unit) -> float:
    if ground.written and unit.where == "field":
        return ground.written.importance(unit) * (1.0 if scores(ground.game, unit) else 0.5)
    if not ground.objectives or unit.where != "field":
        return 0.0
    holding = 0.0
    for x, y in ground.objectives:
        if ground.table.gap_to(unit.ids, x, y) <= 4:
            holding = 0.6 if turns_to_come(ground.game) <= 1 else 0.1
            break
    is_scorer = unit.sketch.scores if unit.sketch and not unit.passengers else scores(ground.game, unit)
    return objective_worth(ground) * (holding + 0.1 if is_scorer else holding / 2)


def danger(ground: Ground, odds: Odds, unit: Unit) -> float:
    return Outlook(ground, odds, unit).here().risks


def _line_up(ground: Ground, odds: Odds, unit: Unit) -> tuple[list[list[int]], list[reach.Threat], float]:
    """The enemy's bodies and threats, and the share of their fire that one squad can expect."""
    game, side, groups, threats = ground.game, unit.side, [], []
    may_keep = not game.rules.has_circumstances or (side == game.state.active and game.state.tick > 0)
    for enemy in game.state.armies[1 - side]:
        if enemy.where == "field" and enemy.lead is enemy:
            sketch = (may_keep and enemy.sketch) or threat(game, odds, enemy)
            sketch.is_target = not enemy.is_locked or game.ask.shoots_into_melee(Encounter(unit, enemy), False)
            if enemy.is_locked or enemy.models[0].statuses:
                sketch.activity = 0.35
            else:
                sketch.activity = 0.35 if enemy.statuses and not _OUT_OF_ACTION.isdisjoint(enemy.statuses) else 1.0
            groups.append(enemy.ids)
            threats.append(sketch)
    friends = [friend.where for friend in game.state.armies[side]].count("field")
    return groups, threats, 2.2 / friends if friends > 2 else 1.0


class Outlook(Lookout):
    def __init__(self, ground: Ground, odds: Odds, unit: Unit, luck: tuple[float, float] = (0.0, 0.0)) -> None:
        """`luck` is how far short of each place, and how far past it, a run that is yet to be rolled may end."""
        game, self._luck = ground.game, luck
        state = game.state
        self.ground = self.field = ground
        self.unit = self.squad = unit
        self.own = threat(game, odds, unit)
        self.cargo = threat(game, odds, unit.passengers) if unit.passengers else self.own
        self._groups, enemies, attention = _line_up(ground, odds, unit)
        self._enemies = enemies
        self._ahead = turns_to_come(game)
        self._scales = scales = reach.Scales(self.own, self.cargo, enemies)
        scales.attention = attention
        scales.stakes = 1.4 if state.mission == "kill-points" else 1.0
        turns = min(2.5, self._ahead + 0.7) if self._ahead >= 0 else 0.4 * (self._ahead == -1)
        self._horizon = PROMISE_KEPT * turns

    @property
    def at_stake(self) -> float:
        """The squad's worth, with that of any passengers who would have to walk."""
        return self.own.worth if self.cargo is self.own else self.own.worth + self.cargo.worth

    def at(
        self,
        points: list[Point],
        ways: list[int],
        shoots: bool = True,
        may_charge: bool = True,
        costs: list[float] | None = None,
        walks: bool = False,
    ) -> list[Prospect]:
        """One for each point, which the squad has reached in that way of moving and at that cost.

        A squad that `walks` is choosing among them now, from the first, and cannot fly over walls.
        """
        game, unit = self.ground.game, self.unit
        self.own.activity = float(shoots and st.SHAKEN not in unit.models[0].statuses)
        if shoots and game.ask.is_night(game.state.turn, False):
            self.own.activity *= 0.5
        surveyed = self.ground.table.survey(unit.ids, points, self._groups)
        own = self.own
        if walks and ways[0] == reach.STILL and own.activity:
            self._look_properly(*surveyed[:2])
        reaches = own.sure_charge, own.longest_charge
        if may_charge and not shoots and own.longest_charge:
            # These are places to run to, so the run is no longer part of the reach of a charge.
            inches = game.ask.charge_pace(unit, Pace("charge", 0)).inches
            own.sure_charge, own.longest_charge = inches - 0.5 - self._luck[0], inches + 0.5 + self._luck[1]
        prospects = self._scales.weigh(*surveyed, ways, self._aim(points), costs or [0.0] * len(points), may_charge)
        own.sure_charge, own.longest_charge = reaches
        if walks and unit.passengers and unit.profile.role != "transport":
            self._add_passengers(prospects, surveyed, ways)
        if walks and self._groups:
            gaps = surveyed[0][: len(self._groups)]
            nearest = gaps.index(min(gaps))
            if surveyed[1][nearest] == reach.HIDDEN:
                self._go_round(points, prospects, self._groups[nearest])
        return prospects

    def _look_properly(self, gaps: "array[float]", looks: "array[int]") -> None:
        """Judges sight of the best target as the rules do, lest a squad stand for ever waiting for a shot."""
        own, table = self.own, self.ground.table
        shots = [
            (own.fire(enemy.row, reach.STILL, looks[at], gaps[at]), at)
            for at, enemy in enumerate(self._enemies)
            if looks[at] != reach.HIDDEN and enemy.is_target
        ]
        for worth, at in sorted(shots, reverse=True):
            if not worth or table.can_see(self.unit.ids, self._groups[at]):
                return
            looks[at] = reach.HIDDEN

    def _add_passengers(self, prospects: list[Prospect], surveyed: Surveyed, ways: list[int]) -> None:
        """A battle tank's own guns promise as much from afar, which would keep those inside it out of the battle."""
        scales, nothing = reach.Scales(self.cargo, self.cargo, self._enemies), [0.0] * len(ways)
        scales.horizon = self._scales.horizon
        for at, theirs in enumerate(scales.weigh(*surveyed, ways, nothing, nothing, False)):
            prospects[at] = prospects[at]._replace(later=prospects[at].later + theirs.later)

    def _go_round(self, points: list[Point], prospects: list[Prospect], enemy: list[int]) -> None:
        """Gaps are straight lines, which would draw a squad up against a wall. The way round it takes longer."""
        table = self.ground.table
        goal = table.centre(enemy)
        for at, route in enumerate(table.route_lengths(points, *goal)):
            if (detour := route - distance(points[at], goal)) > 0.1:
                later = prospects[at].later / (1 + 0.4 * detour / self.own.speed)
                prospects[at] = prospects[at]._replace(later=later)

    def _aim(self, points: list[Point]) -> list[float]:
        """Sets the pull of the objective, which grows as time runs out, and gives the way to it from each point."""
        ground, unit, scales = self.ground, self.unit, self._scales
        scales.horizon = self._horizon
        if written := ground.written:
            marcher = Marcher(unit, self.own.worth, self.own.scores or self.cargo.scores, max(1.0, self.own.speed))
            spread, enemies = 1.5 if unit.is_hull else self.own.depth / 3, list(chain(*self._groups))
            lengths, scales.near, scales.holding, scales.pull = written.errand(marcher, points, spread, enemies)
            scales.stakes = written.stakes.caution
            return lengths
        if not ground.objectives:
            return [1e3] * len(points)
        objective = objective_of(ground, unit, points[0])
        lengths = ground.table.route_lengths(points, *objective)
        is_scorer = self.own.scores or self.cargo.scores
        if is_scorer or ground.claims[unit.id] >= 0 or unit.where != "field":
            worth = objective_worth(ground) * (1.0 if is_scorer else 0.5)
            ahead, stride = max(0, self._ahead), min(self.own.speed, 12.0)
            scales.near = 2.0 + (1.5 if unit.is_hull else self.own.depth / 3)
            if ahead <= 1 and unit.where == "field":
                # One model within reach is enough, which matters when the enemy leaves no room for the rest.
                lead = distance(ground.table.centre(unit.ids), objective) - ground.table.gap_to(unit.ids, *objective)
                scales.near = max(scales.near, 2.6 + 0.7 * lead)
            urgency = self._urgency(max(0.0, min(lengths) - scales.near), is_scorer)
            scales.pull = worth * urgency / stride
            scales.holding = worth * (0.9, 0.25, 0.03)[min(2, ahead)]
            if is_scorer and urgency > 0.1:
                scales.horizon *= 0.5
        return lengths

    def _urgency(self, inches: float, is_scorer: bool) -> float:
        """The share of an objective's worth that a turn's march earns, for a squad with so far still to go after it."""
        game, ahead = self.ground.game, max(0, self._ahead)
        turns_left = most_turns(game, game.rules[GameLength].most_turns) - game.state.turn
        if inches > self.own.speed * turns_left + RUN_AND_REACH:
            return 0.0
        marches = inches / (0.8 * self.own.speed)
        spare = ahead + 0.5 - marches
        if not is_scorer and min(ahead, spare) > 2:
            return 0.02
        # The objective is won only once, however many turns the march takes.
        pressing = min(0.4, 0.7 / (1 + marches))
        return 0.04 if spare > 3 else 0.12 if spare > 2 else pressing if spare > -1.5 else 0.05


def haste(ground: Ground, odds: Odds, unit: Unit) -> float:
    if not ground.aims or turns_to_come(ground.game) > 2:
        return 0.0
    return min(-min(0.0, Outlook(ground, odds, unit).here().progress), 0.4 * objective_worth(ground))
