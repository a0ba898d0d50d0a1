"""Setting up a battle on the table: mission, sides, deployment, infiltrators, scouts and seizing the initiative."""

from functools import partial

from houserule.engine.adding import sum
from houserule.engine.decisions import Choose, Option, Pose, Step
from houserule.engine.errors import HouseruleError
from houserule.engine.prospects import Odds, Prospect
from houserule.engine.rules import Inches, Rule, Target, rule
from houserule.rules.common.actions import Action, choose_action
from houserule.rules.common.events import Announced
from houserule.rules.common.field import distance
from houserule.rules.common.phases import Phase
from houserule.rules.common.placing import check_room, choose_spot, points_in
from houserule.rules.fifth import cues, rolls
from houserule.rules.fifth import qualities as q
from houserule.rules.fifth.advice import cover_worth, fighting_range
from houserule.rules.fifth.hooks import Actions, Battle
from houserule.rules.fifth.reserves import FROM_EDGE, Reserves, hold_back
from houserule.rules.fifth.state import Unit
from houserule.rules.fifth.subjects import Trip
from houserule.rules.fifth.tabletop.arrivals import enter
from houserule.rules.fifth.tabletop.ground import Ground, ground_of
from houserule.rules.fifth.tabletop.movement import count_as_moved, open_paces
from houserule.rules.fifth.tabletop.outlook import Outlook, scores
from houserule.rules.fifth.tabletop.rough_ground import peril_of
from houserule.rules.fifth.tabletop.second_looks import look_again
from houserule.rules.fifth.tabletop.walking import Walk
from houserule.rules.fifth.tabletop.zones import FIRST_TURN, DawnOfWar, Deployment, fault_in, formation, zone_of
from houserule.rules.fifth.transports import Transports
from houserule.rules.fifth.turns import next_squad
from houserule.table.table import Move
from houserule.table.terrain import DANGEROUS, DIFFICULT, Area, Point

INFILTRATING = "infiltrate"
USUAL_COVER_WORTH = 0.25


@rule("setup", needs="tabletop", essential=True)
class Setup(Rule):
    """Roll for mission and deployment. The winner of a roll-off says who picks an edge,
    deploys first and goes first.
    """

    def setup_phases(self, game: Battle, nothing: None, usual: tuple[Phase, ...]) -> tuple[Phase, ...]:
        return (
            *usual,
            Phase(10, "mission", self._roll_mission),
            Phase(20, "sides", self._take_sides),
            Phase(30, "first-deploys", partial(self._to_deploy, 0), self._deploy),
            Phase(35, "second-deploys", partial(self._to_deploy, 1), self._deploy),
        )

    def turn_phases(self, game: Battle, nothing: None, usual: tuple[Phase, ...]) -> tuple[Phase, ...]:
        return (*usual, Phase(9, "walking-on", self._late_comers, self._walk_on))

    def _late_comers(self, game: Battle) -> list[int]:
        return [unit.id for unit in game.state.squads(game.state.active, "reserve") if unit.entry == FIRST_TURN]

    def _walk_on(self, game: Battle, queue: list[int]) -> Step[None]:
        if unit := (yield from next_squad(game, self.id, queue)):
            yield from enter(ground_of(game), unit, self.id)
            if unit.where == "field":
                yield from game.cue(cues.ARRIVES, unit)

    def _roll_mission(self, game: Battle) -> None:
        state = game.state
        if game.setup.written:
            return
        with game.supposing:
            missions, deployments = game.ask.missions(None, ()), game.ask.deployments(None, ())
        if not state.mission:
            state.mission = missions[game.roll(rolls.MISSION.but(sides=len(missions)), None).total - 1]
        state.deployment = deployments[game.roll(rolls.DEPLOYMENT.but(sides=len(deployments)), None).total - 1].name
        for name in (state.mission, state.deployment):
            game.emit(
                Announced(name, f"{'Mission' if name == state.mission else 'Deployment'}: {name.replace('-', ' ')}")
            )

    def _take_sides(self, game: Battle) -> Step[None]:
        ground, mission = ground_of(game), game.setup.written
        if (first := mission.first if mission else None) is None:
            winner = game.roll_off(rolls.ROLL_OFF)
            turns = [Option("go-first", winner, "Go first"), Option("go-second", 1 - winner, "Go second")]
            first = yield from Choose(self.id, winner, "first-turn", turns)
        game.state.first = game.state.active = first
        corners = [
            Option("edge", (south, corner), f"{'South' if south == first else 'North'}, {('left', 'right')[corner]}")
            for south in (first, 1 - first)
            for corner in (0, 1)
        ]

        def foresight(odds: Odds) -> list[Prospect]:
            homes = [(ground.width * (0.25 + corner / 2), ground.depth / 8) for corner in (0, 1)]
            homes += [(ground.width - x, ground.depth - y) for x, y in homes]
            return [Prospect(progress=-sum(distance(home, each) for each in ground.objectives)) for home in homes]

        if not mission:
            ground.south, ground.corner = yield from Choose(self.id, first, "edge", corners, foresight=foresight)
        game.emit(Announced(self.id, "{side} deploys first", first))

    def _to_deploy(self, place: int, game: Battle) -> list[int]:
        """By default the biggest go down first, while there is room for them."""
        side = game.state.active ^ place
        return [unit.id for unit in sorted(game.state.squads(side, "waiting"), key=_footprint, reverse=True)]

    def ways_to_deploy(self, game: Battle, unit: Unit, usual: Actions) -> Actions:
        return (
            Action("deploy", "Deploy", lambda: self._set_up(ground_of(game), unit), lambda _: Prospect(distance=1)),
            *usual,
        )

    def _deploy(self, game: Battle, queue: list[int]) -> Step[None]:
        if unit := (yield from next_squad(game, self.id, queue)):
            with game.supposing:
                actions = game.ask.ways_to_deploy(unit, ())
            yield from choose_action(self.id, unit.side, "deploy", unit.id, actions)

    def _set_up(self, ground: Ground, unit: Unit) -> Step[None]:
        zone = zone_of(ground, unit.side)
        points = points_in(ground, unit.side, zone)
        plan, foresight = partial(formation, ground, unit, area=zone), partial(_weigh_positions, ground, unit, points)
        move = yield from choose_spot(
            ground, self.id, unit, points, plan, fault_in(ground, unit, zone), foresight, zone
        )
        _take_position(ground, self.id, unit, move, "deploys")


def _footprint(unit: Unit) -> float:
    return sum([model.profile.size.footprint for model in unit.squad])


def _take_position(ground: Ground, rule_id: str, unit: Unit, move: Move | None, how: str) -> None:
    """A squad for which the terrain, the enemy and its friends leave no room waits in reserve.

    At dawn, or in a game with no reserves, it walks on in turn 1.
    """
    game = ground.game
    if move:
        ground.settle(rule_id, unit, move, how, 0.0)
        unit.send("field")
        unit.entry = ""
    else:
        waits = Reserves in game.rules and game.state.deployment != DawnOfWar.id
        hold_back(game, rule_id, unit, FROM_EDGE if waits else FIRST_TURN)


def _weigh_positions(ground: Ground, unit: Unit, points: list[Point], odds: Odds) -> list[Prospect]:
    game = ground.game
    holders = [body for each in game.state.squads(unit.side) if scores(game, each) for body in each.ids]
    unheld = [at for at in ground.objectives if ground.table.gap_to(holders, *at) > 9]
    wants = (unheld or ground.objectives) if scores(game, unit) else []
    theirs, wanted = zone_of(ground, 1 - unit.side), fighting_range(game, odds, unit)
    hides = 0.0 if unit.is_big else cover_worth(game, odds, unit) / USUAL_COVER_WORTH
    outlook = Outlook(ground, odds, unit)
    prospects = outlook.deployed_at(points, theirs, wanted, wants, hides)
    if unit.is_hull:
        bogging = peril_of(game, odds, unit, game.ask.paces(unit, ())[0]) * outlook.at_stake

        def set_down(at: int) -> Prospect:
            """A vehicle that starts in terrain risks bogging down as it first moves."""
            move = formation(ground, unit, points[at], zone_of(ground, unit.side))
            is_in_terrain = move and any(marks & (DIFFICULT | DANGEROUS) for marks in move.end_marks)
            return prospects[at]._replace(spends=bogging) if is_in_terrain else prospects[at]

        look_again(prospects, set_down, len(points))
    return prospects


def check_deployment(ground: Ground) -> None:
    """Raises HouseruleError unless each army fits in each zone. Passengers ride."""
    game = ground.game
    deployments = (Deployment("deployment", zone_of),) if ground.written else game.ask.deployments(None, ())
    if not deployments:
        raise HouseruleError("every deployment is switched off.", place=game.rules.name)
    for side, army in enumerate(game.state.armies):
        afoot = [unit for unit in army if not unit.profile.rides_in or Transports not in game.rules]
        afoot.sort(key=_footprint, reverse=True)
        for deployment in deployments:
            check_room(ground, game.setup.armies[side].name, afoot, deployment.zone(ground, side), deployment.name)


def _by_turns(game: Battle, units: list[Unit]) -> list[int]:
    """The sides alternate, starting with the winner of a roll-off."""
    first = game.roll_off(rolls.ROLL_OFF) if len({unit.side for unit in units}) > 1 else 0
    rank = {unit: [each for each in units if each.side == unit.side].index(unit) for unit in units}
    return [unit.id for unit in sorted(units, key=lambda unit: (rank[unit], unit.side != first))]


@rule("infiltrate", needs="setup")
class Infiltrate(Rule):
    """Deploys last, anywhere over 18" from the enemy, or over 12" where no enemy sees it."""

    seen: Inches = 18
    unseen: Inches = 12

    def ways_to_deploy(self, game: Battle, unit: Unit, usual: Actions) -> Actions:
        def wait() -> None:
            unit.entry = INFILTRATING

        if q.INFILTRATE not in unit.shared or unit.passengers:
            return usual
        return (*usual, Action("infiltrate", "Infiltrate", wait, lambda _: Prospect(later=0.1 * unit.worth)))

    def setup_phases(self, game: Battle, nothing: None, usual: tuple[Phase, ...]) -> tuple[Phase, ...]:
        def waiting(game: Battle) -> list[int]:
            return _by_turns(game, [unit for unit in game.state.units if unit.entry == INFILTRATING])

        return (*usual, Phase(40, "infiltrators", waiting, self._infiltrate))

    def _infiltrate(self, game: Battle, queue: list[int]) -> Step[None]:
        ground, unit = ground_of(game), game.state.units[queue.pop(0)]
        near, far = (
            Area(0, 0, ground.width, ground.depth, max(gap, ground.keep_off)) for gap in (self.unseen, self.seen)
        )
        enemies = game.state.squads(1 - unit.side)

        def is_seen(move: Move) -> bool:
            trial = ground.table.copy()
            trial.apply(move)
            return any(trial.can_see(enemy.ids, unit.ids) for enemy in enemies)

        def plan(point: Point) -> Move | None:
            move = formation(ground, unit, point, near)
            return move if move and not is_seen(move) else formation(ground, unit, point, far)

        def fault_of(poses: list[Pose]) -> str | None:
            seen = is_seen(ground.table.make_move(unit.ids, [[pose] for pose in poses]))
            return fault_in(ground, unit, far if seen else near)(poses)

        bodies = [body for enemy in enemies for body in enemy.ids]
        points = points_in(ground, unit.side, zone_of(ground, unit.side))[:4]
        points += [at for at in ground.shelters + ground.objectives if ground.table.gap_to(bodies, *at) > self.seen]
        move = yield from choose_spot(
            ground, self.id, unit, points, plan, fault_of, partial(_weigh_positions, ground, unit, points)
        )
        _take_position(ground, self.id, unit, move, "infiltrates")


@rule("scouts", needs="setup")
class Scouts(Rule):
    """Makes one move before the game, staying over 12" from the enemy."""

    from_enemy: Inches = 12

    def setup_phases(self, game: Battle, nothing: None, usual: tuple[Phase, ...]) -> tuple[Phase, ...]:
        def scouting(game: Battle) -> list[int]:
            return _by_turns(
                game, [unit for side in (0, 1) for unit in game.state.squads(side) if q.SCOUTS in unit.shared]
            )

        return (*usual, Phase(50, "scouts", scouting, self._scout))

    def _scout(self, game: Battle, queue: list[int]) -> Step[None]:
        ground, unit = ground_of(game), game.state.units[queue.pop(0)]
        keep_off = max(self.from_enemy, ground.keep_off)
        walk = Walk(ground, self.id, unit, open_paces(ground, unit), "scouts ahead", keep_off=keep_off)
        trip: Trip | None = yield from walk.choose()
        if trip and trip.inches and unit.where == "field":
            yield from count_as_moved(game, trip)


@rule("seize-the-initiative", needs="setup")
class SeizeTheInitiative(Rule):
    """The player who deployed second goes first on a 6."""

    seizes_on: Target = 6

    def setup_phases(self, game: Battle, nothing: None, usual: tuple[Phase, ...]) -> tuple[Phase, ...]:
        return (*usual, Phase(60, "seize", self._seize))

    def _seize(self, game: Battle) -> Step[None]:
        if game.setup.written and game.setup.written.first is not None:
            return
        second = 1 - game.state.active
        options = [Option("seize", True, "Try to seize the initiative"), Option("decline", False, "Go second")]
        if (yield from Choose(self.id, second, "seize", options)) and game.roll(
            rolls.SEIZE.needing(self.seizes_on), second
        ).passed:
            game.state.first = game.state.active = second
            game.emit(Announced(self.id, "{side} seizes the initiative", second))
