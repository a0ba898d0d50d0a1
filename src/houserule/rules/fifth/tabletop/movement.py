"""The rules of moving on a table."""

from itertools import product
from typing import Annotated

from houserule.engine.adding import sum
from houserule.engine.cues import Forecast
from houserule.engine.decisions import Step
from houserule.engine.events import Moved
from houserule.engine.prospects import Odds, Prospect
from houserule.engine.rolls import Roll
from houserule.engine.rules import Between, DiceCount, Rule, Target, rule
from houserule.rules.common.actions import Action
from houserule.rules.fifth import cues, rolls
from houserule.rules.fifth import statuses as st
from houserule.rules.fifth.casualties import heir_of
from houserule.rules.fifth.hooks import Actions, Battle
from houserule.rules.fifth.state import Model, Unit
from houserule.rules.fifth.subjects import Going, Pace, Slowing, Trip
from houserule.rules.fifth.tabletop.facing import face_the_enemy
from houserule.rules.fifth.tabletop.ground import Ground, ground_of
from houserule.rules.fifth.tabletop.rough_ground import starts_rough
from houserule.rules.fifth.tabletop.walking import Walk
from houserule.rules.fifth.turns import is_let_move, is_let_run, may_run
from houserule.table.compass import cosine, sine
from houserule.table.terrain import Area

SIDES_OF_A_DIE = 6


@rule("movement", needs="tabletop", essential=True)
class Movement(Rule):
    """Not through models or impassable terrain, nor within 1" of an enemy. If one model moves, all count as moving."""

    from_enemy: Annotated[float, Between(0.1, 6)] = 1

    def take_move(self, game: Battle, unit: Unit) -> Step[None]:
        if game.setup.stated:
            return
        members = unit.members
        yield from game.ask.before_moving(unit)
        if (yield from is_let_move(game, unit)):
            with game.supposing:
                actions = game.ask.instead_of_moving(unit, ())
                may_charge = (
                    game.ask.lets_passengers_charge(unit, False) if unit.passengers else game.ask.may_charge(unit, True)
                )
            ground = ground_of(game)
            paces = open_paces(ground, unit)
            walk = Walk(ground, self.id, unit, paces, shoots=True, may_charge=may_charge)
            trip = yield from walk.choose(actions)
            if trip and (movers := heir_of(unit, members)):
                if trip.inches:
                    yield from count_as_moved(game, trip._replace(unit=movers))
                yield from face_the_enemy(ground, movers)
        if unit.where == "field":
            yield from game.ask.after_moving(unit)


def open_paces(ground: Ground, unit: Unit) -> tuple[Pace, ...]:
    """A pace that shuns difficult terrain cannot start in it."""
    paces = ground.game.ask.paces(unit, ())
    if paces[-1].shuns_terrain and starts_rough(ground, unit):
        return tuple([pace for pace in paces if not pace.shuns_terrain])
    return paces


def count_as_moved(game: Battle, trip: Trip) -> Step[None]:
    unit, state = trip.unit, game.state
    state.mark(unit, st.MOVED)
    state.unlock(unit)
    unit.stride = round(trip.inches, 3)
    if unit.is_vehicle:
        unit.band, unit.speed = trip.pace.band, round(trip.inches, 3)
        game.note("vehicle-speed")
    if trip.pace.silent:
        state.mark(unit, st.CANNOT_SHOOT, st.CANNOT_RUN, st.CANNOT_CHARGE)
    yield from game.ask.on_trip(trip)


@rule("difficult-terrain", needs="tabletop")
class DifficultTerrain(Rule):
    """A unit on foot that starts in it or enters it moves the higher of two dice, or twice that for a 12" assault."""

    dice: DiceCount = 2

    def slowing(self, game: Battle, going: Going, usual: Slowing | None) -> Slowing | None:
        if not going.pace.is_slowed:
            return usual
        roll = game.shape(rolls.DIFFICULT_TERRAIN.but(dice=self.dice), going)
        return Slowing(max(1, round(going.pace.inches / SIDES_OF_A_DIE)), roll)


@rule("dangerous-terrain", needs="tabletop")
class DangerousTerrain(Rule):
    """Each model that moves in it rolls a die, and a 1 is a wound with no armour or cover save.
    A vehicle is immobilised.
    """

    safe_on: Target = 2

    def tests_terrain(self, game: Battle, going: Going, usual: bool) -> bool:
        return True

    def dangerous_terrain_roll(self, game: Battle, going: Going, usual: Roll) -> Roll:
        return usual.needing(self.safe_on)


@rule("run", needs="tabletop")
class Run(Rule):
    """In place of shooting, a unit may move D6", which terrain does not slow. It cannot then assault."""

    dice: DiceCount = 1

    def run_roll(self, game: Battle, unit: Unit, usual: Roll) -> Roll:
        return usual if usual.dice == self.dice else usual.but(dice=self.dice)

    def instead_of_shooting(self, game: Battle, unit: Unit, usual: Actions) -> Actions:
        if not may_run(game, unit):
            return usual

        def foresee(odds: Odds) -> Prospect:
            if st.FALLING_BACK in unit.statuses:
                return Prospect(spends=1, distance=1e6)
            totals = odds.totals(game.shape(rolls.RUN, unit))
            mean = sum([total * chance for total, chance in totals.items()])
            prospect = self._walk(game, unit, mean).weigh(odds, (mean - min(totals), max(totals) - mean))
            return game.ask.foreseen(Forecast(odds, cues.RUNS, unit), prospect) if game.rules.takes_cues else prospect

        return (*usual, Action("run", "Run", lambda: self._run(game, unit), foresee))

    def _walk(self, game: Battle, unit: Unit, inches: float) -> Walk:
        with game.supposing:
            may_charge = game.ask.charges_after_running(unit, False) and game.ask.may_charge(unit, True)
        pace = Pace("move", inches, ignores_terrain=True)
        ground = ground_of(game)
        return Walk(ground, self.id, unit, (pace,), "runs", may_charge=may_charge)

    def _run(self, game: Battle, unit: Unit) -> Step[None]:
        if game.rules.takes_cues and not (yield from is_let_run(game, unit)):
            return
        inches = max(0, game.roll(rolls.RUN, unit, unit.id).total)
        walk = self._walk(game, unit, inches)
        game.state.mark(unit, st.RAN)
        if st.FALLING_BACK in unit.statuses:
            (x, y), facing = walk.ground.table.centre(unit.ids), walk.ground.forwards(unit.side)
            edge_x, edge_y = walk.ground.on_table(unit.side, 0, 0)
            yield from walk.head_for(walk.paces[0], *((x, edge_y) if facing % 180 else (edge_x, y)))
        else:
            yield from walk.choose()


def extra_move(ground: Ground, rule: str, unit: Unit, pace: Pace) -> Actions:
    walk = Walk(ground, rule, unit, (pace,))
    return (Action(pace.kind, "Move", walk.choose, lambda odds: walk.weigh(odds)._replace(distance=1e6)),)


def free_move(ground: Ground, rule: str, unit: Unit, inches: float) -> Step[None]:
    """At the unit's own gait. Terrain does not slow it, and may still be dangerous."""
    with ground.game.supposing:
        pace = ground.game.ask.paces(unit, ())[0]._replace(inches=inches, ignores_terrain=True)
    trip = yield from Walk(ground, rule, unit, (pace,)).choose()
    if trip and trip.inches:
        ground.game.state.unlock(unit)


def set_down(ground: Ground, rule: str, model: Model) -> bool:
    """Next to a living model of its squad, and clear of the enemy."""
    table, area = ground.table, Area(0, 0, ground.width, ground.depth, ground.keep_off)
    for mate in model.unit.lead.squad:
        x, y, _, facing = table.pose(mate.id)
        touching = sum([max(each.profile.size.diameter, each.profile.size.length) for each in (model, mate)]) / 2
        for inches, turn in product((touching + 0.2, touching + 1.2), range(0, 360, 30)):
            pose = (x + inches * cosine(turn), y + inches * sine(turn), 0.0, facing)
            if not table.check_placement([model.id], [pose], area, 1e3):
                table.put(model.id, pose)
                ground.game.emit(Moved(rule, model.unit.id, "", 0.0, (model.id,), (pose,)))
                return True
    return False
