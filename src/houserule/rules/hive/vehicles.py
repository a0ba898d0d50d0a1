"""Vehicles in a corridor: which way they face, their doors, and tanks that force a way out."""

from functools import partial

from houserule.engine.adding import sum
from houserule.engine.decisions import Choose, Option, Step
from houserule.engine.prospects import Odds, Prospect
from houserule.engine.rules import Count, Rule, rule
from houserule.rules.common import reach
from houserule.rules.common.actions import NEVER_WORTH_IT, Action
from houserule.rules.common.events import Did
from houserule.rules.fifth import qualities as q
from houserule.rules.fifth import statuses as st
from houserule.rules.fifth.advice import threat
from houserule.rules.fifth.appraisal import hit_worth
from houserule.rules.fifth.hooks import Actions, Battle
from houserule.rules.fifth.state import Model, Unit
from houserule.rules.fifth.subjects import FRONT, REAR, SIDE, Shock
from houserule.rules.fifth.tabletop.tank_shock import chance_of_fleeing, desperate_blows, stands_firm
from houserule.rules.fifth.transports import Transports, embark, is_open
from houserule.rules.fifth.vehicle_damage import is_stuck
from houserule.rules.hive.duels import prize, weigh_fight
from houserule.rules.hive.lineup import Lineup
from houserule.rules.hive.locations import NOWHERE, Hive, hive_of
from houserule.rules.hive.movement import journey, travel
from houserule.rules.hive.ranks import in_reach
from houserule.rules.hive.widths import foremost

AHEAD, BEHIND = "ahead of", "behind"
FLIGHT_COSTS = 0.5
"""The share of a squad that is lost, on average, once it flees through a hive."""


@rule("hive-facing", needs="hive-setup")
class HiveFacing(Rule):
    """A vehicle faces the enemy that it first meets. It needs a spare point of width to turn or to use side doors,
    and without one those who leave by the rear are stuck behind it.
    """

    spare_width: Count = 1

    def after_moving(self, game: Battle, unit: Unit) -> Step[None]:
        """Turning on the spot is no move. It cannot follow one, since the vehicle has only just met its enemy."""
        if not unit.is_vehicle or game.setup.stated or st.MOVED in unit.statuses or any(map(is_stuck, unit.models)):
            return
        hive = hive_of(game)
        lineup = hive.lineup_of(unit)
        if not lineup or unit.is_locked or not _has_spare_width(hive, lineup, unit):
            return
        enemies = lineup.facing_it(unit)
        ways = {lineup.bearing(unit, enemy): enemy for enemy in reversed(enemies)}
        ways.pop(hive.facings[unit.id], None)
        options = [Option("keep-facing", hive.facings[unit.id], "Keep this facing")]
        options += [Option("turn", way, f"Face {enemy.name}") for way, enemy in ways.items()]

        def foresight(odds: Odds) -> list[Prospect]:
            row = threat(game, odds, unit).row

            def fire(enemy: Unit, way: int) -> float:
                struck = _struck(way, lineup.bearing(unit, enemy))
                return threat(game, odds, enemy).fire(row + struck, reach.STILL, reach.CLEAR, 0.0)

            return [Prospect(risks=sum([fire(enemy, option.value) for enemy in enemies])) for option in options]

        way = yield from Choose(self.id, unit.side, "facing", options, unit=unit.id, foresight=foresight)
        if way in ways:
            hive.facings[unit.id] = way
            game.emit(Did(self.id, unit.id, "turns to face", ways[way].id))


def _has_spare_width(hive: Hive, lineup: Lineup, unit: Unit) -> bool:
    return lineup.width >= hive.widest(unit) + hive.game.rules[HiveFacing].spare_width


def _struck(facing: int, bearing: int) -> int:
    return (FRONT, SIDE, REAR, SIDE)[(bearing - facing) % 360 // 90]


def facing_struck(hive: Hive, lineup: Lineup, target: Unit, firer: Unit) -> int:
    if not target.is_vehicle or HiveFacing not in hive.game.rules:
        return FRONT
    return _struck(hive.facings[target.id], lineup.bearing(target, firer))


def _exits(hive: Hive, lineup: Lineup, transport: Unit) -> list[str]:
    """Where passengers can get to. With room to pass the hull, any door leads to either end of it."""
    game, hold = hive.game, transport.models[0].profile.hold
    assert hold
    if HiveFacing not in game.rules or is_open(game, transport) or _has_spare_width(hive, lineup, transport):
        return [AHEAD, BEHIND]
    return [end for end, door in ((AHEAD, 0), (BEHIND, 180)) if door in hold.doors]


def offer_exit(hive: Hive, transport: Unit, acts_freely: bool, may_charge: bool) -> Step[bool]:
    game, unit, lineup = hive.game, transport.passengers, hive.lineup_of(transport)
    assert unit
    if hive.at[transport.id] == NOWHERE:
        return False
    ends = _exits(hive, lineup, transport) if lineup else ["of"]

    def foresee(odds: Odds, end: str) -> Prospect:
        """On foot it is one more squad to roll for the depths, and the only way on from an immobilised transport."""
        is_stranded = transport.models[0].immobilised
        if not lineup:
            return Prospect(progress=0.05 * unit.worth * (1 if is_stranded or game.state.turn > 3 else -1), distance=1)
        room = lineup.room[transport] - (hive.widest(transport) if end == BEHIND else 0)
        fights = [weigh_fight(hive, odds, unit, each, room, True) for each in lineup.facing_it(transport) if room > 0]
        best = max(fights, key=lambda fight: fight.deals - fight.risks, default=Prospect())
        return best._replace(risks=best.risks - 0.1 * prize(hive, unit) * (1 + is_stranded))

    options = [Option("stay-aboard", "", "Stay aboard")]
    options += [Option("disembark", end, f"Disembark {end} {transport.name}", end == AHEAD) for end in ends]
    end = yield from Choose(
        Transports.id,
        unit.side,
        "disembark",
        options,
        unit=unit.id,
        foresight=lambda odds: [Prospect(), *[foresee(odds, end) for end in ends]],
    )
    if not end:
        return False
    if lineup:
        lane = lineup.lane_of[transport]
        hive.queue_up(unit, lane, lane.members.index(transport.id) + (end == BEHIND))
    game.emit(Did(HiveFacing.id if ends == [BEHIND] else Transports.id, unit.id, f"gets out {end}", transport.id))
    return True


def bail_out(hive: Hive, passengers: Unit, hull: Model, exploded: bool) -> Step[list[Model]]:
    """They take the vehicle's place in its lane, whatever doors it had."""
    yield from ()
    meeting = hive.meetings.get(hive.at[passengers.id])
    for lane in meeting.lanes if meeting else ():
        if hull.unit.id in lane.members:
            hive.queue_up(passengers, lane, lane.members.index(hull.unit.id))
        elif lane.onto == hull.unit.id:
            lane.onto = passengers.id
    hive.game.emit(Did("transport-destroyed", passengers.id, "climbs out of", hull.unit.id))
    return []


def ways_to_board(hive: Hive, unit: Unit, transports: list[Unit]) -> Actions:
    lineup = hive.lineup_of(unit)
    return tuple(
        [
            Action("embark", f"Embark on {each.name}", partial(embark, hive.game, unit, each), lambda _: NEVER_WORTH_IT)
            for each in transports
            if hive.are_together(unit, each)
            and (not lineup or _end_of(lineup, each, unit) in _exits(hive, lineup, each))
        ]
    )


def _end_of(lineup: Lineup, transport: Unit, unit: Unit) -> str:
    queue = lineup.queues[lineup.lane_of[unit]]
    return AHEAD if queue.index(unit) < queue.index(transport) else BEHIND


@rule("leaving-tank-shock", needs="location-roll", replaces="tank-shock")
class LeavingTankShock(Rule):
    """On its way out of an engagement a tank may drive down an enemy lane, and tank shock each unit in turn."""

    def instead_of_moving(self, game: Battle, unit: Unit, usual: Actions) -> Actions:
        if not unit.is_hull or q.TANK not in unit.own or len(unit.models) > 1 or st.BOARDED in unit.statuses:
            return usual
        hive = hive_of(game)
        lineup = hive.lineup_of(unit)
        for enemy in in_reach(hive, unit, lineup.facing_it(unit)) if lineup else ():
            if lineup and (path := _path(lineup, enemy)):
                shock, foresee = partial(self._shock, hive, unit, path), partial(self._weigh, hive, unit, path)
                usual += (Action("tank-shock", f"Leave by tank shocking {enemy.name}", shock, foresee),)
        return usual

    def _weigh(self, hive: Hive, unit: Unit, path: list[tuple[Unit, list[Model]]], odds: Odds) -> Prospect:
        game, routed, glory = hive.game, 0.0, 0.0
        for enemy, rank in path:
            routed += chance_of_fleeing(game, odds, enemy) * FLIGHT_COSTS * prize(hive, enemy)
            blows = desperate_blows(game, Shock(unit.models[0], enemy, rank))
            glory += max([hit_worth(game, odds, strike) for strike in blows], default=0.0)
        leaving = journey(hive, self.id, unit, "").over_staying(odds)
        return leaving._replace(statuses=routed, spends=leaving.spends + 0.6 * glory)

    def _shock(self, hive: Hive, unit: Unit, path: list[tuple[Unit, list[Model]]]) -> Step[None]:
        game, tank = hive.game, unit.models[0]
        for enemy, rank in path:
            game.emit(Did(self.id, unit.id, "tank shocks", enemy.id))
            stops = yield from game.ask.meet_tank(shock := Shock(tank, enemy, rank))
            if stops is None:
                yield from stands_firm(game, shock)
            if stops or not tank.wounds:
                return
        yield from travel(journey(hive, self.id, unit, "drives on to"))


def _path(lineup: Lineup, first: Unit) -> list[tuple[Unit, list[Model]]]:
    """A squad and those behind it, each with its front rank, as far as the first vehicle or melee."""
    queue, path = lineup.queues[lineup.lane_of[first]], []
    for enemy in queue[queue.index(first) :]:
        if enemy.is_vehicle or enemy.is_locked:
            break
        path.append((enemy, lineup.abreast(foremost(enemy), lineup.width)))
    return path
