"""The rules of moving, running and fleeing from one location to another."""

from functools import partial
from typing import Annotated

from houserule.engine.decisions import Step
from houserule.engine.prospects import Prospect
from houserule.engine.rolls import Roll
from houserule.engine.rules import Between, Rule, Sides, rule
from houserule.rules.common.actions import Action, choose_action
from houserule.rules.common.events import Did
from houserule.rules.fifth import qualities as q
from houserule.rules.fifth import statuses as st
from houserule.rules.fifth.hooks import Actions, Battle
from houserule.rules.fifth.state import Unit
from houserule.rules.fifth.subjects import Nerve, Trip
from houserule.rules.fifth.tabletop.movement import count_as_moved
from houserule.rules.fifth.turns import is_let_move, is_let_run, is_steady, may_run
from houserule.rules.fifth.unit_types import IndependentCharacters, may_join
from houserule.rules.hive.encounters import is_barred
from houserule.rules.hive.journeys import Journey
from houserule.rules.hive.locations import NOWHERE, Hive, hive_of
from houserule.rules.hive.widths import TooWide

STAY = Action("stay", "Stay", lambda: None)


@rule("location-roll", needs="hive-setup")
class LocationRoll(Rule):
    """A move is a D6 for a new location, which may be shifted a point for each turn so far. The engaged stay."""

    die: Sides = 6
    shift_per_turn: Annotated[int, Between(0, 3)] = 1
    may_leave: bool = False
    """Whether any unit that is not locked in melee may leave an engagement, as a tank may."""

    def location_roll(self, game: Battle, unit: Unit, usual: Roll) -> Roll:
        return usual.but(sides=self.die)

    def take_move(self, game: Battle, unit: Unit) -> Step[None]:
        if game.setup.stated:
            return
        hive = hive_of(game)
        # A squad that has just rallied rolls with all its speed, where on a table it would move 3".
        unit.statuses.pop(st.REGROUPED, None)
        if hive.at[unit.id] == NOWHERE:
            deploying = journey(hive, self.id, unit, "deploys at")
            deploying.scout_ahead()
            yield from travel(deploying)
        else:
            yield from game.ask.before_moving(unit)
            if (yield from is_let_move(game, unit)):
                yield from choose_action(self.id, unit.side, "move", unit.id, self._ways_to_move(hive, unit))
        if unit.where == "field":
            yield from game.ask.after_moving(unit)

    def _ways_to_move(self, hive: Hive, unit: Unit) -> Actions:
        game, lineup = hive.game, hive.lineup_of(unit)
        if is_barred(hive, unit, lineup):
            return (_moving(journey(hive, TooWide.id, unit, "backs out to")),)
        with game.supposing:
            others = (*game.ask.instead_of_moving(unit, ()), *_ways_to_join(hive, unit))
        if lineup and not self.may_leave and q.TANK not in unit.own:
            return (STAY, *others)
        return (STAY, _moving(journey(hive, self.id, unit, "leaves for" if lineup else "moves to")), *others)


def journey(
    hive: Hive, rule_id: str, unit: Unit, how: str, extra: int = 0, shoots: bool = True, may_shift: bool = True
) -> Journey:
    """A location roll with this turn's shift."""
    shift = hive.game.state.turn * hive.game.rules[LocationRoll].shift_per_turn
    return Journey(hive, rule_id, unit, how, shift + extra if may_shift else None, shoots)


def travel(way: Journey) -> Step[bool]:
    """A move in the Movement phase. A vehicle counts as having gone at combat speed."""
    game, unit = way.hive.game, way.unit
    if not (yield from way.make()):
        return False
    pace = game.ask.paces(unit, ())[0]
    yield from count_as_moved(game, Trip(unit, pace, pace.inches))
    return True


def _moving(way: Journey) -> Action:
    return Action("move", "Roll for a location", partial(travel, way), way.over_staying)


def _ways_to_join(hive: Hive, unit: Unit) -> list[Action]:
    """In place of moving, a lone character may join a unit that it is together with. Neither then moves."""
    game = hive.game
    if not unit.is_character or unit.characters or IndependentCharacters not in game.rules:
        return []

    def join(host: Unit) -> None:
        game.state.join(unit, host)
        game.state.mark(host, st.CANNOT_MOVE)
        unit.statuses.clear()
        game.emit(Did(IndependentCharacters.id, unit.id, "joins", host.id))

    sheltered = Prospect(risks=-0.15 * unit.worth, distance=1e6)
    return [
        Action("join", f"Join {host.name}", partial(join, host), lambda _: sheltered)
        for host in game.state.squads(unit.side)
        if may_join(unit, host) and hive.are_together(unit, host)
    ]


@rule("hive-run", needs="location-roll")
class HiveRun(Rule):
    """In place of shooting, a unit that is in no engagement may make another location roll."""

    def instead_of_shooting(self, game: Battle, unit: Unit, usual: Actions) -> Actions:
        is_opening_turn = game.state.tick == 1
        if game.setup.stated or is_opening_turn or st.FALLING_BACK in unit.statuses or not may_run(game, unit):
            return usual
        hive = hive_of(game)
        if hive.at[unit.id] == NOWHERE or hive.lineup_of(unit):
            return usual
        way = journey(hive, self.id, unit, "runs to", shoots=False)

        def run() -> Step[None]:
            if not game.rules.takes_cues or ((yield from is_let_run(game, unit)) and is_steady(unit)):
                game.state.mark(unit, st.RAN)
                yield from way.make()

        return (*usual, Action("run", "Run", run, way.over_staying))


@rule("hive-flight", needs="location-roll")
class HiveFlight(Rule):
    """A broken unit rolls for a location each turn, and is lost if nobody is there. It cannot rally while engaged."""

    may_shift: bool = True

    def regroup_roll(self, game: Battle, nerve: Nerve, usual: Roll) -> Roll:
        is_engaged = not game.setup.stated and hive_of(game).lineup_of(nerve.unit)
        return usual.but(certain=False) if is_engaged else usual


def fall_back(hive: Hive, unit: Unit, from_melee: bool) -> Step[bool]:
    """With no rule for flight, a broken unit cowers where it is."""
    game = hive.game
    if HiveFlight not in game.rules:
        return True
    yield from journey(hive, HiveFlight.id, unit, "flees to", may_shift=game.rules[HiveFlight].may_shift).make()
    if hive.at[unit.id] in hive.occupants(but=unit):
        return True
    game.emit(Did(HiveFlight.id, unit.id, "finds nobody there, and is lost in the hive"))
    return False
