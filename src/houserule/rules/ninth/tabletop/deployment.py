"""The battlefield, its zones, and who goes first."""

from collections.abc import Callable
from functools import partial
from typing import Literal

from houserule.engine.decisions import Choose, Option, Pose, Step
from houserule.engine.missions import DEFENDER
from houserule.engine.prospects import Odds, Prospect
from houserule.engine.rules import Inches, Rule, rule
from houserule.rules.common.events import Announced
from houserule.rules.common.mission_scores import announce
from houserule.rules.common.phases import Phase
from houserule.rules.common.placing import check_room, choose_spot, points_in
from houserule.rules.ninth import qualities as q
from houserule.rules.ninth import rolls
from houserule.rules.ninth.casualties import destroy
from houserule.rules.ninth.hooks import Battle, Phases
from houserule.rules.ninth.state import Unit
from houserule.rules.ninth.tabletop.ground import HAIR, Ground, ground_of
from houserule.rules.ninth.tabletop.hiding import fearing_dead_ends, fearing_first_blow, hideouts
from houserule.rules.ninth.tabletop.outlook import Outlook
from houserule.rules.ninth.turns import owner_picks
from houserule.table.table import Move
from houserule.table.terrain import Area, Point

PRIZE_PULL = 4.0
"""How much more than a usual marker an objective of outstanding worth draws a unit as it deploys."""


@rule("layout", origin="ours", needs="measure", essential=True)
class Layout(Rule):
    """A table of 60" by 44", with zones 10" deep on the long edges and five objective markers in a cross.

    It is 90" wide if an army has over 2,000 points.
    """

    zone_depth: Inches = 10


def zone_depth(ground: Ground) -> float:
    return min(ground.depth / 2, ground.game.rules[Layout].zone_depth)


def zone_of(ground: Ground, side: int) -> Area:
    return ground.written.zone(side) if ground.written else ground.own_area(side, 0, ground.width, zone_depth(ground))


def formation(ground: Ground, unit: Unit, point: Point, area: Area) -> Move | None:
    return ground.table.plan_formation(
        unit.ids, *point, ground.forwards(unit.side), area, ground.spacing, ground.mates(unit)
    )


def fault_in(ground: Ground, unit: Unit, area: Area) -> Callable[[list[Pose]], str | None]:
    beyond = area._replace(keep_off=area.keep_off + HAIR) if area.keep_off else area
    return lambda poses: ground.table.check_placement(
        unit.ids, poses, beyond, ground.gait(unit).coherency, ground.mates(unit)
    )


def _by_bulk(units: list[Unit]) -> list[Unit]:
    """The biggest bases first, while there is room for them, and characters last, to stand by the rest."""
    return sorted(
        units,
        key=lambda unit: (
            q.CHARACTER in unit.keywords and not unit.is_big,
            -unit.models[0].profile.size.footprint,
            -len(unit.ids),
        ),
    )


def _overflow(ground: Ground, unit: Unit, point: Point) -> Move | None:
    """An army that would fit its zone if packed may still leave no room for its last units."""
    depths = range(int(zone_depth(ground)) + 1, int(ground.depth) + 1)
    deeper = (ground.own_area(unit.side, 0, ground.width, depth) for depth in depths)
    for area in ground.written.widened_zones(unit.side) if ground.written else deeper:
        if move := formation(ground, unit, point, area):
            return move
    return None


def check_deployment(ground: Ground) -> None:
    may_ride = ground.game.rules.entries["embark"].in_force
    for side, army in enumerate(ground.game.state.armies):
        afoot = _by_bulk([unit for unit in army if not (may_ride and unit.profile.rides_in)])
        check_room(ground, ground.game.setup.armies[side].name, afoot, zone_of(ground, side), "deployment")


def _prizes(ground: Ground, side: int) -> list[Point]:
    """The objectives of a user's mission that are worth far more than its others. The whole army sets up for those."""
    mission = ground.game.setup.written
    worths = [objective.worths[side] for objective in mission.objectives] if mission else []
    best = [at for at, worth in zip(ground.objectives, worths, strict=False) if 2 * worth >= max(worths)]
    return best if len(best) < len(worths) else []


@rule("first-turn", needs="layout", essential=True)
class FirstTurn(Rule):
    """A roll-off decides who defends, picks a zone and places the first unit. Another then decides who starts.

    A unit that finds its zone full is set up as little beyond it as will do.
    """

    winner: Literal["chooses", "first"] = "chooses"

    def setup_phases(self, game: Battle, nothing: None, usual: Phases) -> Phases:
        return (
            *usual,
            Phase(20, "zones", self._take_zones),
            Phase(30, "deploying", self._to_deploy, self._deploy),
            Phase(60, self.id, self._start),
        )

    def _take_zones(self, game: Battle) -> Step[None]:
        if mission := game.setup.written:
            announce(game, Layout.id, mission)
            game.state.active = DEFENDER if mission.has_attacker else game.roll_off(rolls.ROLL_OFF)
            game.emit(Announced(Layout.id, "{side} deploys first", game.state.active))
            return
        winner = game.roll_off(rolls.ROLL_OFF)
        roles = [Option("attack", 1 - winner, "Attack"), Option("defend", winner, "Defend")]
        defender = game.state.active = yield from Choose(self.id, winner, "role", roles)
        edges = [Option("edge", defender, "South"), Option("edge", 1 - defender, "North")]
        ground_of(game).south = yield from Choose(self.id, defender, "edge", edges)
        game.emit(Announced(Layout.id, "{side} defends, and deploys first", defender))

    def _to_deploy(self, game: Battle) -> list[int]:
        return [unit.id for side in (0, 1) for unit in _by_bulk(game.state.fielded(side, "waiting"))]

    def _deploy(self, game: Battle, queue: list[int]) -> Step[None]:
        state, ground = game.state, ground_of(game)
        own = [each for each in queue if state.units[each].side == state.active]
        unit = yield from owner_picks(game, self.id, queue, own)
        assert unit
        state.active = 1 - unit.side
        zone, theirs = zone_of(ground, unit.side), zone_of(ground, 1 - unit.side)
        points = points_in(ground, unit.side, zone) + hideouts(ground, unit.side, zone, theirs)
        if is_escorted := q.CHARACTER in unit.keywords and not unit.is_big:
            points = [ground.table.centre(each.ids) for each in state.fielded(unit.side) if len(each.ids) > 2] or points

        plan = partial(formation, ground, unit, area=zone)

        def foresight(odds: Odds) -> list[Prospect]:
            outlook = Outlook(ground, odds, unit)
            holders = [body for each in state.fielded(unit.side) if each.is_foot for body in each.ids]
            wants = [at for at in ground.objectives if ground.table.gap_to(holders, *at) > 13] * outlook.own.scores
            wanted = outlook.own.fighting_range() * (not unit.passengers)
            prizes = _prizes(ground, unit.side)
            prospects = outlook.deployed_at(points, theirs, wanted, prizes or wants, hides=0.0)
            if prizes:
                prospects = [each._replace(progress=PRIZE_PULL * each.progress) for each in prospects]
            if is_escorted:
                return prospects
            prospects = fearing_first_blow(outlook, odds, points, theirs, prospects)
            must_go_forward = unit.is_big and wanted <= 30 and not game.ask.flies(unit, False)
            return fearing_dead_ends(ground, unit, points, plan, prospects) if must_go_forward else prospects

        move = yield from choose_spot(
            ground, self.id, unit, points, plan, fault_in(ground, unit, zone), foresight, zone
        )
        if move := move or _overflow(ground, unit, points[0]):
            ground.settle(self.id, unit, move, "deploys", 0.0)
            unit.where = "field"
        else:
            destroy(game, self.id, unit)

    def _start(self, game: Battle) -> Step[None]:
        if game.setup.written and (first := game.setup.written.first) is not None:
            game.state.first = game.state.active = first
            return
        winner = game.roll_off(rolls.ROLL_OFF)
        turns = [Option("go-first", winner, "Go first"), Option("go-second", 1 - winner, "Go second")]
        game.state.first = game.state.active = yield from Choose(
            self.id, winner, "first-turn", turns[: 1 + (self.winner == "chooses")]
        )
