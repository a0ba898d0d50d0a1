"""Prospects for standing at one place or another: what a unit could deal and suffer there, and the objectives."""

from array import array
from collections.abc import Iterable, Sequence
from itertools import chain

from houserule.engine.adding import sum
from houserule.engine.prospects import Odds, Prospect
from houserule.rules.common import reach
from houserule.rules.common.field import distance
from houserule.rules.common.mission_field import Marcher
from houserule.rules.common.prospecting import Lookout, objective_of, roughly
from houserule.rules.ninth import qualities as q
from houserule.rules.ninth import rolls
from houserule.rules.ninth.advice import charge_chance, threat
from houserule.rules.ninth.appraisal import through_dense_cover
from houserule.rules.ninth.state import Unit
from houserule.rules.ninth.tabletop.control import can_hold, holding_range
from houserule.rules.ninth.tabletop.ground import Ground
from houserule.rules.ninth.tabletop.primary import Primary
from houserule.rules.ninth.traits import DENSE, LIGHT
from houserule.rules.ninth.weapons import is_small_character, shields_of
from houserule.table.terrain import Point, Pose

OBJECTIVE_WORTH = 0.05
"""Holding one for a round, as a share of an army's points."""
MOST_HEEDED = 20
"""In a huge battle a unit weighs only so many of the nearest enemies, and shares their fire with as many friends."""
_QUIET = 20.0
"""A marker with no enemy within so many inches needs no guard worth the name."""
_IN_COVER, _CLEAR = bytes([reach.IN_COVER]), bytes([reach.CLEAR])


def rounds_to_come(ground: Ground) -> int:
    return max(0, ground.game.state.rounds - ground.game.state.turn)


def scorings_to_come(ground: Ground, side: int) -> int:
    """A side's last turn counts too if markers are scored after it, whether by itself or by the enemy."""
    game = ground.game
    is_scored_late = Primary in game.rules and game.rules[Primary].last == "turn-end"
    dominates = "domination" in game.state.players[side].points
    return max(rounds_to_come(ground), is_scored_late or dominates or side == game.state.first)


def is_battery(unit: Unit) -> bool:
    """Most of its models fire indirectly, or are on foot with Heavy weapons."""
    crew = [
        len(models)
        for profile, models in unit.groups.items()
        if any(
            q.INDIRECT in mode.qualities or (unit.is_foot and mode.type == "heavy")
            for arm in profile.arms
            for mode in arm.modes
        )
    ]
    return 2 * sum(crew) > len(unit.models)


def _is_gun_platform(unit: Unit) -> bool:
    """A vehicle that has a long gun, and is no transport."""
    ranges = [mode.range for profile in unit.groups for arm in profile.arms for mode in arm.modes]
    return q.VEHICLE in unit.keywords and not unit.profile.models[0].capacity and max(ranges, default=0) > 30


def stake_claims(ground: Ground, side: int) -> None:
    """A rule of thumb for who goes where.

    Each objective goes to the free unit that can be there soonest, favouring those that secure it and those that have
    least else to do. A battery takes only one that is close by, and so frees others to go forward, and a gun tank only
    one within a move or so. One that no enemy is near goes to the cheapest unit that can be there this turn. Other
    units on foot back up the nearest claim that the enemy disputes, if there is time.
    """
    game, table, near = ground.game, ground.table, holding_range(ground)
    units = [
        unit
        for unit in game.state.fielded(side)
        if q.AIRCRAFT not in unit.keywords and not is_small_character(game, unit)
    ]
    enemies = [body for unit in game.state.fielded(1 - side) for body in unit.ids]
    if ground.written:
        marchers = [
            Marcher(
                unit,
                unit.worth * (1 + is_battery(unit)),
                can_hold(unit),
                2.0 + unit.models[0].profile.brackets[0].move,
            )
            for unit in units
        ]
        ground.written.stake_claims(side, marchers, enemies)
        for unit in game.state.armies[side]:
            ground.claims[unit.id] = (
                ground.claims[(unit.transport or unit).id] if (unit.transport or unit) in units else -1
            )
        return
    turns: dict[Unit, list[float]] = {}
    pairs, batteries = [], set()
    dangers = [table.gap_to(enemies, x, y) for x, y in ground.objectives]
    for at, unit in enumerate(units):
        stride = 2.0 + unit.models[0].profile.brackets[0].move
        turns[unit] = [max(0.0, table.gap_to(unit.ids, x, y) - near) / stride for x, y in ground.objectives]
        secures = any(game.ask.secures_objectives(each, False) for each in (unit, *unit.passengers))
        reluctance = 0.0 if secures else 0.5 + unit.worth / 300
        furthest: float = scorings_to_come(ground, side)
        is_tank = _is_gun_platform(unit)
        if furthest > 1 and is_battery(unit):
            reluctance, furthest = -0.2, 0.7
            batteries.add(unit)
        elif is_tank:
            furthest = min(furthest, 1.3)
        worth = unit.worth + sum([rider.worth for rider in unit.passengers])
        waste = reluctance if unit in batteries else 0.3 if is_tank else worth / 250 + 0.2 * (not secures)
        for marker, away in enumerate(turns[unit]):
            if away > furthest:
                continue
            if dangers[marker] < _QUIET:
                pairs.append((away + reluctance, at, marker))
            else:
                pairs.append((waste + (0.2 * away if away < 0.8 else away + reluctance), at, marker))
    claims: dict[Unit, int] = {}
    for _, at, objective in sorted(pairs):
        if units[at] not in claims and objective not in claims.values():
            claims[units[at]] = objective
    disputed = [at for at, gap in enumerate(dangers) if gap < 9]
    for unit in game.state.armies[side]:
        if unit in turns and unit not in claims and unit not in batteries and (unit.is_foot or unit.passengers):
            in_time = [at for at in disputed if turns[unit][at] <= scorings_to_come(ground, side) + 0.3]
            claims[unit] = min(in_time, key=turns[unit].__getitem__, default=-1)
    for unit in game.state.armies[side]:
        ground.claims[unit.id] = claims.get(unit.transport or unit, -1)


def importance(ground: Ground, unit: Unit) -> float:
    if ground.written:
        return ground.written.importance(unit) if unit.where == "field" else 0.0
    if unit.where != "field" or not scorings_to_come(ground, ground.game.state.active):
        return 0.0
    is_there = min([ground.table.gap_to(unit.ids, x, y) for x, y in ground.objectives]) <= holding_range(ground)
    return OBJECTIVE_WORTH * ground.points * is_there


class Outlook(Lookout):
    def __init__(self, ground: Ground, odds: Odds, unit: Unit) -> None:
        game = ground.game
        self.ground = self.field = ground
        self.unit = self.squad = unit
        self.own = threat(game, odds, unit)
        cargo = threat(game, odds, max(unit.passengers, key=lambda each: each.worth)) if unit.passengers else self.own
        enemies, self._groups = [], []
        heeded, friends = game.state.fielded(1 - unit.side), float(len(game.state.fielded(unit.side)))
        if len(heeded) > MOST_HEEDED and (unit.transport or unit).where == "field":
            friends *= MOST_HEEDED / len(heeded)
            heeded = [enemy for _, enemy in ground.by_distance(unit, heeded)[:MOST_HEEDED]]
        for enemy in heeded:
            sketch = threat(game, odds, enemy)
            sketch.is_target = not enemy.foes and (q.CHARACTER not in enemy.keywords or enemy.most_wounds > 9)
            sketch.activity = 0.5 if enemy.foes else 1.0
            enemies.append(sketch)
            self._groups.append(enemy.ids)
        self._scales = reach.Scales(self.own, cargo, enemies)
        self._scales.attention = min(1.0, 2.0 / (1 + friends))
        self._scales.horizon = min(2.0, rounds_to_come(ground))
        self.through_dense = through_dense_cover(game, odds, 1 - unit.side)[unit.index]
        self._enemies, self._stride = enemies, 0.0
        self._aim: Point | None = None
        self._sheltering = DENSE | LIGHT if unit.is_foot else DENSE

    def at(
        self,
        points: list[Point],
        ways: list[int],
        shoots: bool = True,
        may_charge: bool = True,
        costs: list[float] | None = None,
    ) -> list[Prospect]:
        self.own.activity = float(shoots)
        scales, (gaps, looks, exposures) = self._scales, self.ground.table.survey(self.unit.ids, points, self._groups)
        count, traits_at, nearest = len(self._groups), self.ground.shelter.traits_at, self._nearest(gaps)
        if self.unit.is_foot:
            # The survey gives cover for whatever lies between. Here a unit must be in it, or hard behind it.
            exposures = array("b", exposures.tobytes().replace(_IN_COVER, _CLEAR))
        lengths = self._ways_to_aim(points)
        prospects = scales.weigh(gaps, looks, exposures, ways, lengths, costs or [0.0] * len(points), may_charge)
        stride, taken = self._stride, dict[int, float]()
        for place, length in enumerate(lengths):
            if kind := traits_at(*points[place], nearest) & self._sheltering:
                if kind not in taken:
                    row = slice(place * count, (place + 1) * count)
                    taken[kind] = self._risk_left(kind, gaps[row], exposures[row])
                prospects[place] = prospects[place]._replace(risks=prospects[place].risks * taken[kind])
            if 0 < (short := length - scales.near) < stride:
                # Any place within a move of the objective will do to take it next turn, so other things may decide.
                prospects[place] = prospects[place]._replace(progress=-scales.pull * (0.7 * stride + 0.3 * short))
        return prospects

    def _nearest(self, gaps: Sequence[float]) -> Point | None:
        """The enemy that obstacles are judged against, if they shelter the unit."""
        if not self._groups or not gaps or not self.unit.is_foot:
            return None
        return self.ground.table.centre(self._groups[min(range(len(self._groups)), key=gaps.__getitem__)])

    def _risk_left(self, kind: int, gaps: Sequence[float], looks: Sequence[int]) -> float:
        """The share of a place's risk that its cover leaves. It counts against guns that have yet to find a line,
        or need none, and not against a charge.
        """
        own, whole, saved = self.own, 0.0, 0.0
        left = self.through_dense if kind & DENSE else 1.0
        for enemy, gap, look in zip(self._enemies, gaps, looks, strict=True):
            closest = gap - enemy.speed
            if fire := enemy.fire(own.row, reach.MOVED, reach.CLEAR, closest):
                covered = enemy.fire(own.row, reach.MOVED, reach.IN_COVER, closest) if kind & LIGHT else fire
                feared = min(own.worth, fire) * (0.35 if look == reach.HIDDEN else 1.0)
                whole, saved = whole + feared, saved + feared * (1 - left * covered / fire)
            if 2 * closest < enemy.sure_charge + enemy.longest_charge:
                whole += 2 * max(0.0, enemy.charge_gain(own))
        return 1 - saved / whole if whole else 1.0

    def with_true_charges(
        self, odds: Odds, points: list[Point], ways: list[int], prospects: list[Prospect]
    ) -> list[Prospect]:
        """A big model must go round walls to charge, so the best few places are judged again by the way there."""
        ground, unit, own = self.ground, self.unit, self.own
        game, table = ground.game, ground.table
        near = ground.by_distance(unit, game.state.fielded(1 - unit.side))[:3]
        gains = [(own.charge_gain(threat(game, odds, each)), each) for gap, each in near if gap < own.speed + 9]
        if not (gains := [(gain, enemy) for gain, enemy in gains if gain > 0.1 * own.worth]):
            return prospects
        shots, prospects = self.at(points, ways, True, False), list(prospects)
        trial, roll, gait, judged = table.copy(), game.shape(rolls.CHARGE, unit), ground.gait(unit), set[int]()
        while len(judged) < 5:
            at = max(range(len(points)), key=lambda place: roughly(prospects[place]))
            if at in judged or prospects[at].deals <= shots[at].deals:
                break
            judged.add(at)
            trial.put(unit.ids[0], (*points[at], *table.pose(unit.ids[0])[2:]))
            lengths = [trial.engage_length(unit.ids, enemy.ids, gait, ground.keep_off) for _, enemy in gains]
            best = max([gain * charge_chance(odds, roll, way) for (gain, _), way in zip(gains, lengths, strict=True)])
            deals = max(shots[at].deals, 0.3 * shots[at].deals + best)
            if deals > 0.8 * prospects[at].deals:
                break
            prospects[at] = prospects[at]._replace(deals=deals)
        return prospects

    def _ways_to_aim(self, points: list[Point]) -> list[float]:
        """From each point. The first time, it also sets the pull of the aim."""
        ground, unit, scales = self.ground, self.unit, self._scales
        if not self._aim and unit.where == "field" and is_small_character(ground.game, unit):
            self._follow_bodyguard()
        if not self._aim and (written := ground.written):
            marcher = Marcher(unit, self.own.worth, can_hold(unit), max(1.0, self.own.speed))
            spread, enemies = 1.5 if unit.is_big else self.own.depth / 3, list(chain(*self._groups))
            lengths, scales.near, scales.holding, scales.pull = written.errand(marcher, points, spread, enemies)
            scales.stakes = written.stakes.caution
            return lengths
        aim = self._aim or objective_of(ground, unit, points[0])
        if not self._aim and (ground.claims[unit.id] >= 0 or unit.where != "field"):
            self._make_for(aim)
        return ground.table.route_lengths(points, *aim)

    def _follow_bodyguard(self) -> None:
        ground, scales, shields = self.ground, self._scales, shields_of(self.ground.game, self.unit)
        for _, shield in ground.by_distance(self.unit, [each for each in shields if not each.is_big] or shields)[:1]:
            scales.attention, scales.near = 0.06, 3.0 + len(shield.ids) / 6
            scales.holding, scales.pull = 0.15 * self.own.worth, 0.02 * self.own.worth
            self._aim = ground.table.centre(shield.ids)

    def _make_for(self, marker: Point) -> None:
        ground, unit, scales = self.ground, self.unit, self._scales
        worth = OBJECTIVE_WORTH * ground.points * min(1.0, 0.2 + scorings_to_come(ground, unit.side))
        scales.near = holding_range(ground) - 0.8 + self._spread(marker)
        scales.holding, scales.pull = 0.6 * worth, 0.6 * worth / self.own.speed
        self._aim, self._stride = marker, self.own.speed - 2.5
        if unit.is_foot and unit.where == "field" and ground.table.gap_to(unit.ids, *marker) <= holding_range(ground):
            # A squad that is there to hold the marker will not be closing in later.
            scales.horizon = min(scales.horizon, 0.6)

    def _spread(self, aim: Point) -> float:
        """How far beyond a marker's range the unit's middle may be. A model or two hold one that nobody is near."""
        unit, table = self.unit, self.ground.table
        if unit.is_big:
            return 1.5
        if unit.where != "field" or table.gap_to(list(chain(*self._groups)), *aim) < 9:
            return self.own.depth / 3
        return 0.4 + 0.65 * self.own.depth

    def confirmed(self, prospect: Prospect, poses: Iterable[Pose]) -> Prospect:
        """A place at the edge of a marker's range earns nothing if no model would really stand within it."""
        if not self._stride or not self._aim or prospect.progress <= 0:
            return prospect
        size = self.unit.models[-1].profile.size
        within = holding_range(self.ground) + (size.diameter or size.width) / 2
        is_there = any(distance(pose[:2], self._aim) <= within for pose in poses)
        return prospect if is_there else prospect._replace(progress=0.0)
