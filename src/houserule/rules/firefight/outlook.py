"""Prospects for standing at one place or another: what a unit could deal and suffer there, and the objectives."""

from array import array
from itertools import chain

from houserule.engine.adding import sum
from houserule.engine.prospects import Odds, Prospect
from houserule.rules.common import reach
from houserule.rules.common.mission_field import Marcher
from houserule.rules.common.prospecting import RESTLESSNESS, Lookout
from houserule.rules.firefight.appraisal import threat
from houserule.rules.firefight.ground import Ground
from houserule.rules.firefight.hooks import Battle
from houserule.rules.firefight.plans import errand, turns_left, waits
from houserule.rules.firefight.state import Unit
from houserule.table.terrain import Point

NOWHERE = 1e3
WAITING = 0.2
"""The share of its later attacks that a unit with nothing to attack yet loses by a turn's delay."""
DUG_IN = 2.0
"""The further turns that a unit expects to spend at a place that suits it."""
TRUST = 0.7
"""How much of the delay ahead counts. If all of it did, a step into the only way through would gain nothing."""


def _readied(game: Battle, odds: Odds, unit: Unit, is_enemy: bool) -> reach.Threat:
    sketch = threat(game, odds, unit)
    sketch.row = sketch.row & ~1 | unit.is_down
    is_held = bool(unit.foes)
    sketch.is_target, sketch.activity = not is_held, 0.5 if is_held else 1.0
    # An enemy that is suppressed now still is in its own Melee phase.
    is_stopped = is_enemy and unit.is_suppressed and not game.ask.may_charge(next(iter(unit.figures)), True)
    sketch.longest_charge = 0.0 if is_stopped or not sketch.sure_charge else sketch.sure_charge + 1.0
    return sketch


def spared_by_cover(game: Battle, odds: Odds, side: int) -> float:
    """The share of the enemy army's fire that cover would spare a side's units, by the rules in force."""
    units = [unit for unit in game.state.units if unit.models]
    rows = [threat(game, odds, unit).row & ~1 for unit in units if unit.side == side]
    guns = [threat(game, odds, unit) for unit in units if unit.side != side]
    clear, covered = (
        sum([gun.fire(row, reach.STILL, look, reach.BAND) for gun in guns for row in rows])
        for look in (reach.CLEAR, reach.IN_COVER)
    )
    return 1 - covered / clear if clear else 0.0


class Outlook(Lookout):
    field: Ground

    def __init__(self, game: Battle, odds: Odds, unit: Unit) -> None:
        state = game.state
        self.game, self.unit, self.squad, self.field = game, unit, unit, state.ground
        self.own = _readied(game, odds, unit, False)
        enemies = state.fielded(1 - unit.side)
        self._odds, self._is_assaulting = odds, False
        self._objective: Point | None = None
        self._groups = [enemy.ids for enemy in enemies]
        self._enemies = [_readied(game, odds, enemy, True) for enemy in enemies]
        self._scales = reach.Scales(self.own, self.own, self._enemies)
        self._scales.attention = min(1.0, 2.0 / (1 + len(state.fielded(unit.side))))
        # A defender has less need to close the range: the attacker will do that for him.
        self._scales.horizon = min(0.4 if waits(game, unit.side) else 1.0, turns_left(game))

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
            objective, scales.near, scales.holding, scales.pull, scales.stakes, self._is_assaulting = task
            lengths = table.route_lengths(points, *objective)
            self._objective = objective
        surveyed = table.survey(self.unit.ids, points, self._groups)
        if self.unit.where == "field" and ways[0] == reach.STILL:
            self._look_again(*surveyed)
        if self._is_assaulting and self._gives_covering_fire(*surveyed[:2]):
            scales.pull = 0.0
        self._surveyed, self._lengths = surveyed, lengths
        costs = [RESTLESSNESS * (way != reach.STILL) for way in ways]
        own.row &= ~1
        prospects = scales.weigh(*surveyed, ways, lengths, costs, may_charge)
        if self.unit.where == "field" and not prospects[0].deals and not waits(self.game, self.unit.side):
            self._put_off_shots(prospects, *surveyed[:2])
        if self.unit.is_down and ways[0] == reach.STILL:
            own.row += 1
            [lying] = scales.weigh(*surveyed, ways[:1], lengths, costs, may_charge)
            prospects[0] = lying._replace(later=prospects[0].later)
        return prospects

    def _look_again(self, gaps: "array[float]", looks: "array[int]", looks_back: "array[int]") -> None:
        """Where it stands a unit need not guess at its lines of fire, and so does not wait for a shot that it lacks."""
        for at, enemy in enumerate(self._enemies):
            has_shot = self.own.fire(enemy.row, reach.STILL, looks[at], gaps[at])
            if has_shot and not self.field.table.can_see(self.unit.ids, self._groups[at]):
                looks[at] = looks_back[at] = reach.HIDDEN

    def _put_off_shots(self, prospects: list[Prospect], gaps: "array[float]", looks: "array[int]") -> None:
        """A place from which it could not fire next turn costs a whole move, however little it falls short by."""
        own, count = self.own, len(self._enemies)
        if own.fighting_range() <= own.sure_charge + own.speed:
            return
        for place, prospect in enumerate(prospects):
            for at, enemy in enumerate(self._enemies, place * count):
                if own.fire(enemy.row, reach.STILL, looks[at], gaps[at]):
                    break
            else:
                prospects[place] = Prospect(*prospect[:3], (1 - WAITING) * prospect.later, *prospect[4:])

    def _gives_covering_fire(self, gaps: "array[float]", looks: "array[int]") -> bool:
        """Guns that lose by moving, and have a target, leave a guarded objective to friends of shorter range."""
        own, unit, ground = self.own, self.unit, self.field
        claim = ground.claims[unit.id]
        still = moved = 0.0
        for at, enemy in enumerate(self._enemies):
            if enemy.is_target:
                still = max(still, own.fire(enemy.row, reach.STILL, looks[at], gaps[at]))
                moved = max(moved, own.fire(enemy.row, reach.MOVED, looks[at], gaps[at]))
        if moved >= still:
            return False
        side = self.game.state.fielded(unit.side)
        friends = [each for each in side if each is not unit and ground.claims[each.id] == claim]
        longest = own.fighting_range()
        return any(_readied(self.game, self._odds, each, False).fighting_range() < longest for each in friends)

    def add_lasting_cover(self, prospects: list[Prospect], sheltered: list[int]) -> None:
        """At a place that it would keep, to guard or to fire from, cover goes on paying as the enemy comes on."""
        own, (gaps, looks, _), count = self.own, self._surveyed, len(self._enemies)
        turns, row = min(DUG_IN, turns_left(self.game)) * self._scales.attention, own.row & ~1
        for place in sheltered:
            is_kept, saved = self._objective is not None and self._lengths[place] <= self._scales.near, 0.0
            for at, enemy in enumerate(self._enemies, place * count):
                is_kept = is_kept or own.fire(enemy.row, reach.STILL, looks[at], gaps[at]) > own.blows(enemy, True) / 2
                gap = gaps[at] - enemy.speed
                saved += enemy.fire(row, reach.STILL, reach.CLEAR, gap) - enemy.fire(
                    row, reach.STILL, reach.IN_COVER, gap
                )
            if is_kept and saved:
                prospects[place] = prospects[place]._replace(risks=prospects[place].risks - turns * saved)

    def allowing_for_ground(
        self, points: list[Point], prospects: list[Prospect], toll: float, enemy: Point
    ) -> list[Prospect]:
        """Counts the slow ground that lies beyond each point, where each inch of it loses `toll` more."""
        own, scales, unit, ground, toll = self.own, self._scales, self.unit, self.field, TRUST * toll
        to_objective = to_enemy = [0.0] * len(points)
        if self._objective and scales.pull:
            to_objective = ground.delays(unit, points, self._objective, scales.near, toll)
        if not prospects[0].deals:
            to_enemy = ground.delays(unit, points, enemy, max(own.sure_charge, own.fighting_range()), toll)
        pull, waiting = scales.pull, WAITING / own.speed
        return [
            Prospect(deals, risks, progress - pull * late, later / (1 + waiting * slower), 0.0, spends, distance)
            for (deals, risks, progress, later, _, spends, distance, _), late, slower in zip(
                prospects, to_objective, to_enemy, strict=True
            )
        ]

    def spared_by_lying_down(self) -> float:
        """What the enemy's next turn would cost the unit less, where it is."""
        own, table = self.own, self.field.table
        surveyed = table.survey(self.unit.ids, [table.centre(self.unit.ids)], self._groups)
        own.row &= ~1
        [standing] = self._scales.weigh(*surveyed, [reach.SILENT], [0.0], [0.0], False)
        own.row += 1
        [lying] = self._scales.weigh(*surveyed, [reach.SILENT], [0.0], [0.0], False)
        return standing.risks - lying.risks
