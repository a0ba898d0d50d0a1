"""Reserves and deep strikers coming into the hive."""

from functools import partial

from houserule.engine.decisions import Step
from houserule.engine.prospects import Odds, Prospect
from houserule.engine.rules import Count, Rule, rule
from houserule.rules.common.actions import Action
from houserule.rules.common.events import Did
from houserule.rules.fifth import qualities as q
from houserule.rules.fifth import rolls as fifth_rolls
from houserule.rules.fifth import statuses as st
from houserule.rules.fifth.casualties import destroy
from houserule.rules.fifth.events import DeepStruck
from houserule.rules.fifth.hooks import Actions, Battle
from houserule.rules.fifth.reserves import Reserves, hold_back
from houserule.rules.fifth.state import Unit
from houserule.rules.fifth.tabletop.deep_strike import MISHAP_COST, count_as_dropped
from houserule.rules.hive import rolls
from houserule.rules.hive.encounters import come_to, is_barred
from houserule.rules.hive.journeys import AGAIN, LOWEST, Journey
from houserule.rules.hive.locations import DEFENDER, Hive, hive_of
from houserule.rules.hive.movement import journey, travel
from houserule.rules.hive.outlook import weigh_waiting
from houserule.rules.hive.restrictions import HiveRestrictions, is_from_the_sky


@rule("hive-reserves", needs=("location-roll", "reserves"))
class HiveReserves(Rule):
    """Reserves arrive by a location roll, and the defender may shift theirs by one more."""

    defender_shift: Count = 1

    def ways_to_deploy(self, game: Battle, unit: Unit, usual: Actions) -> Actions:
        if not unit.is_vehicle or game.setup.stated:
            return usual
        weigh = partial(weigh_waiting, hive_of(game), unit)
        return tuple([way._replace(foresee=weigh) if way.kind == "reserve" else way for way in usual])


def enter(hive: Hive, unit: Unit) -> Step[None]:
    """One that is too wide for the engagement that it rolls stays in reserve."""
    game, rule_id, extra = hive.game, Reserves.id, 0
    if HiveReserves in game.rules:
        rule_id, extra = HiveReserves.id, game.rules[HiveReserves].defender_shift * (unit.side == DEFENDER)
    if (yield from travel(journey(hive, rule_id, unit, "arrives at", extra))):
        game.state.mark(unit, st.CANNOT_MOVE)


@rule("hive-deep-strike", needs=("location-roll", "reserves"))
class HiveDeepStrike(Rule):
    """A deep striker makes a location roll, and may re-roll it. The same number twice is a mishap."""

    destroyed_up_to: Count = 2
    misplaced_up_to: Count = 4

    def ways_to_deploy(self, game: Battle, unit: Unit, usual: Actions) -> Actions:
        if q.DEEP_STRIKE not in unit.shared:
            return usual
        if HiveRestrictions in game.rules and any(map(is_from_the_sky, unit.groups)):
            return usual
        # It misses the first turn, but nobody can catch it, and it comes with two rolls to pick its fight.
        late = Prospect(later=0.1 * unit.worth, spends=0.05 * unit.worth, distance=1e6)
        hold = partial(hold_back, game, self.id, unit, "deep-strike")
        return (*usual, Action("deep-strike", "Deep strike", hold, lambda _: late))

    def ways_to_arrive(self, game: Battle, unit: Unit, usual: Actions) -> Actions:
        if unit.entry != "deep-strike":
            return usual
        return (Action("drop", "Deep strike now", partial(self._strike, hive_of(game), unit)),)

    def _strike(self, hive: Hive, unit: Unit) -> Step[None]:
        game, way = hive.game, journey(hive, self.id, unit, "deep strikes into")
        first = way.roll()

        def again(odds: Odds) -> Prospect:
            mishap = odds.totals(game.shape(rolls.LOCATION, unit)).get(first, 0.0)
            return way.expected(odds, but=first)._replace(spends=mishap * MISHAP_COST * unit.worth, distance=1e6)

        location = yield from way.choose(first, again)
        if location == AGAIN and (second := way.roll()) != first:
            location = yield from way.choose(second)
        game.emit(DeepStruck(self.id, unit.id, location != AGAIN))
        if (yield from self._mishap(way) if location == AGAIN else way.go(location)):
            count_as_dropped(game, unit)

    def _mishap(self, way: Journey) -> Step[bool]:
        """Says whether the squad arrives after all. The enemy misplaces it anywhere that a roll could have put it."""
        hive, game, unit = way.hive, way.hive.game, way.unit
        result = game.roll(fifth_rolls.MISHAP.but(rule=self.id), unit, unit.id).total
        if result <= self.destroyed_up_to:
            destroy(game, self.id, unit)
            return False
        reached = range(LOWEST, game.shape(rolls.LOCATION, unit).sides + way.shift + 1)
        legal = [location for location in reached if not is_barred(hive, unit, hive.lineup_at(location))]
        if result > self.misplaced_up_to or not legal:
            game.emit(Did(self.id, unit.id, "is delayed"))
            return False
        location = yield from way.enemy_picks(self.id, "misplace", legal)
        return (yield from come_to(hive, self.id, unit, location, "is misplaced at"))
