"""Prospects for standing at one place or another: what a unit could deal and suffer there, and the objectives."""

from itertools import chain

from houserule.engine.prospects import Odds, Prospect
from houserule.rules.common import reach
from houserule.rules.common.mission_field import Marcher
from houserule.rules.common.prospecting import RESTLESSNESS, Lookout
from houserule.rules.firefight.appraisal import threat
from houserule.rules.firefight.hooks import Battle
from houserule.rules.firefight.plans import errand, turns_left
from houserule.rules.firefight.state import Unit
from houserule.table.terrain import Point

NOWHERE = 1e3


def _readied(game: Battle, odds: Odds, unit: Unit, is_enemy: bool) -> reach.Threat:
    sketch = threat(game, odds, unit)
    sketch.row = sketch.row & ~1 | unit.is_down
    is_held = bool(unit.foes)
    sketch.is_target, sketch.activity = not is_held, 0.5 if is_held else 1.0
    # An enemy that is suppressed now still is in its own Melee phase.
    is_stopped = is_enemy and unit.is_suppressed and not game.ask.may_charge(next(iter(unit.figures)), True)
    sketch.longest_charge = 0.0 if is_stopped or not sketch.sure_charge else sketch.sure_charge + 1.0
    return sketch


class Outlook(Lookout):
    def __init__(self, game: Battle, odds: Odds, unit: Unit) -> None:
        state = game.state
        self.game, self.unit, self.squad, self.field = game, unit, unit, state.ground
        self.own = _readied(game, odds, unit, False)
        enemies = state.fielded(1 - unit.side)
        self._groups = [enemy.ids for enemy in enemies]
        self._scales = reach.Scales(self.own, self.own, [_readied(game, odds, enemy, True) for enemy in enemies])
        self._scales.attention = min(1.0, 2.0 / (1 + len(state.fielded(unit.side))))
        # A defender has less need to close the range: the attacker will do that for him.
        self._scales.horizon = min(0.4 if state.attacker == 1 - unit.side else 1.0, turns_left(game))

    def at(self, points: list[Point], ways: list[int], shoots: bool = True, may_charge: bool = True) -> list[Prospect]:
        """A unit that stays, which only the first point may be for, stays lying down."""
        own, scales, table = self.own, self._scales, self.field.table
        own.activity = float(shoots)
        lengths = [NOWHERE] * len(points)
        if self.unit.where == "field" and (written := self.field.written):
            marcher, enemies = Marcher(self.unit, own.worth, True, max(1.0, own.speed)), list(chain(*self._groups))
            lengths, scales.near, scales.holding, scales.pull = written.errand(marcher, points, own.depth / 3, enemies)
            scales.stakes = written.stakes.caution
        elif self.unit.where == "field" and (task := errand(self.game, self.unit, own.speed)):
            objective, scales.near, scales.holding, scales.pull, scales.stakes = task
            lengths = table.route_lengths(points, *objective)
        surveyed = table.survey(self.unit.ids, points, self._groups)
        costs = [RESTLESSNESS * (way != reach.STILL) for way in ways]
        own.row &= ~1
        prospects = scales.weigh(*surveyed, ways, lengths, costs, may_charge)
        if self.unit.is_down and ways[0] == reach.STILL:
            own.row += 1
            prospects[0] = scales.weigh(*surveyed, ways[:1], lengths, costs, may_charge)[0]
        return prospects

    def spared_by_lying_down(self) -> float:
        """What the enemy's next turn would cost the unit less, where it is."""
        own, table = self.own, self.field.table
        surveyed = table.survey(self.unit.ids, [table.centre(self.unit.ids)], self._groups)
        own.row &= ~1
        [standing] = self._scales.weigh(*surveyed, [reach.SILENT], [0.0], [0.0], False)
        own.row += 1
        [lying] = self._scales.weigh(*surveyed, [reach.SILENT], [0.0], [0.0], False)
        return standing.risks - lying.risks
