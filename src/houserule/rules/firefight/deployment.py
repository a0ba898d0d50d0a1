"""Placing objectives and armies, and who goes first."""

from functools import partial
from itertools import chain, zip_longest

from houserule.engine.adding import sum
from houserule.engine.decisions import Drawn, Option, Place, Pose, Step
from houserule.engine.errors import HouseruleError
from houserule.engine.prospects import Odds, Prospect
from houserule.engine.rules import Inches, Rule, rule
from houserule.rules.common.actions import whether
from houserule.rules.common.events import Announced
from houserule.rules.common.field import distance, nearest_to
from houserule.rules.common.leeway import Marker
from houserule.rules.common.mission_scores import announce
from houserule.rules.common.phases import Phase
from houserule.rules.common.placing import check_room, choose_spot, middle_of, points_in, why_aloft
from houserule.rules.firefight import rolls
from houserule.rules.firefight.ground import Battlefield, toll_of
from houserule.rules.firefight.hooks import Battle, Phases
from houserule.rules.firefight.orders import lie_down
from houserule.rules.firefight.outlook import TRUST, Outlook, spared_by_cover
from houserule.rules.firefight.plans import softest_objective, strength_near
from houserule.rules.firefight.scenarios import ASSAULT, ATTACKER, DEFENDER, Scenarios
from houserule.rules.firefight.state import Unit
from houserule.rules.firefight.turns import next_unit
from houserule.table.table import Move
from houserule.table.terrain import Area, Point

_FILES = 12
_CLEAR_OF_CONTACT = 0.1
STAYING, PASSING = 6.0, 2.5
"""How much a unit that will stay where it deploys, and one that will march, care for the fire that cover spares."""


def zone_of(game: Battle, side: int) -> Area:
    scenario, ground = game.rules[Scenarios], game.state.ground
    if ground.written:
        return ground.written.zone(side)
    depths = (scenario.attacker_depth, scenario.defender_depth)
    depth = depths[side] if game.state.mission == ASSAULT else scenario.meeting_depth
    return ground.own_area(side, 0, ground.width, min(depth, ground.depth / 2))


def _waiting(game: Battle, side: int) -> list[Unit]:
    """The biggest bases first, while there is room for them."""
    units = [unit for unit in game.state.units if unit.side == side and unit.where == "waiting"]
    return sorted(units, key=lambda unit: -unit.roster[0].profile.size.footprint)


def check_deployment(game: Battle) -> None:
    scenario, ground = game.rules[Scenarios], game.state.ground
    if not scenario.objectives_from <= scenario.objectives_to < ground.depth:
        raise HouseruleError("objectives-to must be at least objectives-from, and on the table.", place=scenario.id)
    for side, army in enumerate(game.setup.armies):
        check_room(ground, army.name, _waiting(game, side), zone_of(game, side), "deployment")


@rule("set-up", needs=("scenarios", "battlefield"), essential=True)
class SetUp(Rule):
    """A side places the objectives that it defends, 24" apart or more. In Assault the defender then deploys first.

    In Meeting the sides deploy a unit each in turn, and then roll off for the first turn.
    """

    objectives_apart: Inches = 24

    def setup_phases(self, game: Battle, nothing: None, usual: Phases) -> Phases:
        return (
            *usual,
            Phase(10, "objectives", self._place_objectives),
            Phase(20, "deploying", self._to_deploy, self._deploy),
            Phase(30, "first-turn", self._start),
        )

    def _place_objectives(self, game: Battle) -> Step[None]:
        game.note(Battlefield.id)
        if game.setup.written:
            announce(game, Scenarios.id, game.setup.written)
            return
        is_assault = game.state.mission == ASSAULT
        if is_assault:
            game.emit(Announced(Scenarios.id, "{side} defends two objectives", DEFENDER))
        for side in (DEFENDER, DEFENDER) if is_assault else (1, 1, 0, 0):
            game.state.ground.objectives.append((yield from _place_objective(game, side)))

    def _to_deploy(self, game: Battle) -> list[int]:
        if game.state.attacker is not None:
            return [unit.id for side in (DEFENDER, ATTACKER) for unit in _waiting(game, side)]
        first = game.roll_off(rolls.ROLL_OFF)
        return [unit.id for unit in chain(*zip_longest(_waiting(game, first), _waiting(game, 1 - first))) if unit]

    def _deploy(self, game: Battle, queue: list[int]) -> Step[None]:
        due = queue[0]
        picked = list(queue)
        unit = yield from next_unit(game, self.id, picked)
        # The unit that was passed over takes the other's place, so that the sides still take turns.
        queue[queue.index(unit.id)] = due
        del queue[0]
        yield from _deploy(game, unit)
        may_start_down = game.state.attacker is not None and game.rules[Scenarios].defender_may_lie_down
        if may_start_down and unit.side == DEFENDER:
            able = [
                at for figure, places in unit.figures.items() if game.ask.may_lie_down(figure, False) for at in places
            ]
            ask = whether(
                Scenarios.id, DEFENDER, unit.id, "start-down", "Start lying down", lambda _: Prospect(risks=-1)
            )
            if able and (yield from ask):
                lie_down(game, Scenarios.id, unit, [unit.models[at] for at in able])
                unit.expire(game.state.tick)

    def _start(self, game: Battle) -> None:
        state = game.state
        fixed = game.setup.written.first if game.setup.written else state.attacker
        state.first = game.roll_off(rolls.ROLL_OFF) if fixed is None else fixed
        game.emit(Announced(self.id, "{side} goes first", state.first))


def _place_objective(game: Battle, side: int) -> Step[Point]:
    ground, scenario = game.state.ground, game.rules[Scenarios]
    least, most = scenario.objectives_from, scenario.objectives_to
    apart = min(game.rules[SetUp].objectives_apart, ground.width / 3)
    others = [ground.objectives[at] for at in ground.objectives_of(side)]

    def why_not(point: Point) -> str | None:
        if not least - 1e-6 <= ground.seen_by(side, *point)[1] <= most + 1e-6:
            return f'{Scenarios.id}: an objective stands {least:g}" to {most:g}" from its own edge.'
        if any(distance(point, other) < apart - 1e-6 for other in others):
            return f'{SetUp.id}: objectives are at least {apart:g}" apart.'
        return None if ground.is_clear_ground(*point) else f"{SetUp.id}: an objective stands on passable ground."

    def foresight(odds: Odds) -> list[Prospect]:
        """A rule of thumb: near the middle, near each other, far back, and by cover if that is worth having."""
        hides = 2.5 * spared_by_cover(game, odds, side)
        anchor = others[0] if others else ground.seen_by(side, (ground.width - apart) / 2, least)
        covers = [distance(p, nearest_to(p, ground.shelters)) if ground.shelters else 0.0 for p in points]
        return [
            Prospect(risks=distance(point, anchor) + 0.3 * ground.seen_by(side, *point)[1] + hides * min(8.0, cover))
            for point, cover in zip(points, covers, strict=True)
        ]

    grid = [ground.seen_by(side, ground.width * file / _FILES, y) for file in range(1, _FILES) for y in (least, most)]
    points = [point for point in grid if not why_not(point)] or grid

    def objection(paths: list[list[Pose]]) -> str | None:
        return why_aloft(paths) or why_not(paths[0][0][:2])

    def marker() -> Marker:
        low, top = sorted(ground.seen_by(side, 0, inches)[1] for inches in (least, most))
        return Marker("Objective", area=Area(0, low, ground.width, top))

    options = [Option("objective", point) for point in points]
    choice = yield from Place(Scenarios.id, side, "objective", options, 1, objection, foresight=foresight, about=marker)
    return choice.paths[0][0][:2] if isinstance(choice, Drawn) else choice


def _wanted_at(game: Battle, side: int, is_spare: bool) -> tuple[Point, float] | None:
    """Where the next unit is most wanted, and the share of its worth that each inch from there costs.

    A side that may attack keeps back as guards only units that are `is_spare`, since they can fight from there.
    """
    ground = game.state.ground
    if written := ground.written:
        home = middle_of(written.zone(side))
        needs = [
            sum(written.stakes.worth(side, at))
            / (0.05 * ground.points + 1 + strength_near(game, side, point))
            / (12 + distance(home, point))
            for at, point in enumerate(ground.objectives)
        ]
        # Of equals, the leftmost as the side sees them, so that the order in the file favours nobody.
        ranked = zip(needs, ground.objectives, strict=True)
        best = min(ranked, key=lambda each: (-round(each[0], 9), ground.from_own_edge(side, *each[1])), default=None)
        return (best[1], 0.012) if best else None
    own = [ground.objectives[at] for at in ground.objectives_of(side)]
    if own and game.ask.may_take_objectives(1 - side, False):
        weakest = min(own, key=lambda objective: strength_near(game, side, objective))
        if not game.ask.may_take_objectives(side, False):
            return weakest, 0.012
        if is_spare and all(ground.table.gap_to(unit.ids, *weakest) > 12 for unit in game.state.fielded(side)):
            return weakest, 0.012
    return (ground.objectives[softest_objective(game, side)], 0.015) if ground.objectives_of(1 - side) else None


def _deploy(game: Battle, unit: Unit) -> Step[None]:
    ground, side = game.state.ground, unit.side
    table, zone, coherency = ground.table, zone_of(game, side), ground.gait.coherency
    points = points_in(ground, side, zone)

    def foresight(odds: Odds) -> list[Prospect]:
        outlook = Outlook(game, odds, unit)
        gunshot = outlook.own.fighting_range()
        wanted = _wanted_at(game, side, gunshot >= ground.depth / 3 and not unit.is_vehicle)
        # A guard stays where it is set down, and so may a gun that reaches the middle of the table.
        is_guard = wanted is not None and wanted[0] in [ground.objectives[at] for at in ground.objectives_of(side)]
        stays = is_guard or gunshot >= ground.depth / 2
        hides = (STAYING if stays else PASSING) * spared_by_cover(game, odds, side)
        seen = outlook.deployed_at(points, zone_of(game, 1 - side), gunshot, (), hides * (not unit.is_vehicle))
        if not wanted:
            return seen
        goal, share = wanted
        short = max(outlook.own.fighting_range(), game.rules[Scenarios].holding_range)
        lost = ground.delays(unit, points, goal, short, TRUST * toll_of(game, unit))
        costs = [
            share * unit.worth * (max(5.0, distance(at, goal)) + late) for at, late in zip(points, lost, strict=True)
        ]
        return [prospect._replace(progress=-cost) for prospect, cost in zip(seen, costs, strict=True)]

    def plan(point: Point, area: Area = zone) -> Move | None:
        return table.plan_formation(unit.ids, *point, ground.forwards(side), area, min(0.6, coherency / 2))

    fault_of = partial(table.check_placement, unit.ids, area=zone, coherency=coherency)
    move = yield from choose_spot(ground, SetUp.id, unit, points, plan, fault_of, foresight, zone)
    # An army that fits its zone when packed may still leave no room for its last units.
    deeper = (ground.own_area(side, 0, ground.width, depth) for depth in range(6, int(ground.depth) + 6, 3))
    beyond = ground.written.widened_zones(side) if ground.written else deeper
    move = move or next(filter(None, (plan(points[0], area) for area in beyond)), None)
    # On a small table, the room that it was counted on to have may all be too near an enemy.
    move = move or plan(points[0], Area(0, 0, ground.width, ground.depth, _CLEAR_OF_CONTACT))
    if move is None:
        raise HouseruleError(f"the table has no room for {unit.name!r}.", place=game.setup.armies[side].name)
    ground.settle(SetUp.id, unit, move, "deploys", 0.0)
    game.state.put(unit, "field")
