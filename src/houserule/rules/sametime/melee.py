"""Charges that meet, and the fights and morale tests that follow."""

from functools import partial
from typing import Literal

from houserule.engine.adding import sum
from houserule.engine.decisions import Step
from houserule.engine.prospects import Odds, Prospect
from houserule.engine.rules import Rule, rule
from houserule.rules.common.actions import Action
from houserule.rules.common.events import Charged, Did
from houserule.rules.ninth import advice, rolls
from houserule.rules.ninth import qualities as q
from houserule.rules.ninth import statuses as st
from houserule.rules.ninth.charges import charge_targets, count_as_charging, roll_charge, second_chance
from houserule.rules.ninth.cues import cue_charge
from houserule.rules.ninth.fights import FIRST, fight_together
from houserule.rules.ninth.hooks import Actions, Battle
from houserule.rules.ninth.morale import take_test
from houserule.rules.ninth.state import Unit
from houserule.rules.ninth.subjects import Bout, Charge, Rout
from houserule.rules.sametime.meeting import meet


@rule("counter-charge", needs="shared-round")
class CounterCharge(Rule):
    """In place of Overwatch, a target that could charge may charge back. The two rolls together must close the gap."""

    overwatch: Literal["stratagem", "free"] = "stratagem"

    def overwatch_is_free(self, game: Battle, unit: Unit, usual: bool) -> bool:
        return usual or self.overwatch == "free"

    def ways_to_meet_charge(self, game: Battle, charge: Charge, usual: Actions) -> Actions:
        for unit in charge.targets:
            if st.SET_TO_DEFEND not in unit.statuses and charge.unit in charge_targets(game, unit):
                perform = partial(self._charge_back, game, charge, unit)
                foresee = partial(self._weigh, game, charge.unit, unit)
                usual += (Action(self.id, f"Counter-charge: {unit.name}", perform, foresee, True, charge.unit.id),)
        return usual

    def _weigh(self, game: Battle, charger: Unit, unit: Unit, odds: Odds) -> Prospect:
        """It strikes before its losses, and makes the fight likelier, which may or may not suit it."""
        own, enemy = advice.threat(game, odds, unit), advice.threat(game, odds, charger)
        needs = game.state.space.gap(unit.models, charger.models) - game.ask.engagement_range(None, 0.0)
        totals = odds.totals(game.shape(rolls.CHARGE, unit))
        alone = sum([chance for total, chance in totals.items() if total >= needs])
        together = sum(
            [one * other for mine, one in totals.items() for theirs, other in totals.items() if mine + theirs >= needs]
        )
        dealt, taken = own.blows(enemy, True), enemy.blows(own, True)
        struck_second = dealt * max(0.0, 1 - taken / (1 + own.worth))
        leaves_ground = 0.3 * game.state.space.importance(unit)
        return Prospect(
            together * dealt - alone * struck_second, (together - alone) * taken, spends=0.5 + leaves_ground
        )

    def _charge_back(self, game: Battle, charge: Charge, unit: Unit) -> Step[None]:
        """The charge's other targets are passed over. Both rolls are seen before either is bought again."""
        charger, space = charge.unit, game.state.space
        game.state.mark(unit, st.TRIED_TO_CHARGE)
        game.emit(Did(self.id, unit.id, "charges back at", charger.id))
        if (yield from cue_charge(game, unit, [charger])):
            charge.targets.remove(unit)
            return
        charge.settled = True
        needs = min(space.charge_needs(charger, [unit]), space.charge_needs(unit, [charger]))
        theirs, ours = roll_charge(game, charger), roll_charge(game, unit)
        theirs = yield from second_chance(game, charger, unit, theirs, needs - ours)
        ours = yield from second_chance(game, unit, charger, ours, needs - theirs)
        reached = theirs + ours >= needs and (yield from meet(game, (charger, unit), (theirs, ours)))
        for one, other in ((charger, unit), (unit, charger)):
            game.emit(Charged(self.id, one.id, other.id, reached))
            if reached:
                count_as_charging(game, one, [other])


def partner_of(game: Battle, unit: Unit) -> Unit | None:
    """The unit that it charged and that charged it, if that has yet to fight and may."""
    for other in [game.state.units[each] for each in unit.charged]:
        if unit.id in other.charged and other.models and other.statuses.keys().isdisjoint((st.FOUGHT, st.SPENT)):
            return other
    return None


def _quickness(game: Battle, unit: Unit) -> int:
    ask, qualities = game.ask, unit.qualities
    return ask.fights_first(unit, q.FIGHTS_FIRST in qualities) - ask.fights_last(unit, q.FIGHTS_LAST in qualities)


def strikes_with(game: Battle, bout: Bout) -> Unit | None:
    """The enemy that strikes at the same moment. A stratagem that lets a unit cut in has it strike alone."""
    partner = None if bout.again or bout.cuts_in else partner_of(game, bout.unit)
    return partner if partner and _quickness(game, partner) == _quickness(game, bout.unit) else None


@rule("simultaneous-fight", needs="shared-round")
class SimultaneousFight(Rule):
    """Units that charged each other strike together, unless one fights first or last. A roll-off says who picks."""

    def opens_rank(self, game: Battle, rank: int) -> int:
        return game.roll_off(rolls.ROLL_OFF.but(rule=self.id))

    def fight_rank(self, game: Battle, bout: Bout, usual: int) -> int:
        """The slower of the two waits for the other."""
        partner = None if bout.again else partner_of(game, bout.unit)
        return usual + 1 if partner and _quickness(game, partner) > _quickness(game, bout.unit) else usual

    def gains_by_cutting_in(self, game: Battle, bout: Bout, usual: bool) -> bool:
        partner = partner_of(game, bout.unit)
        return usual or (partner is not None and _quickness(game, partner) == _quickness(game, bout.unit))

    def fight(self, game: Battle, bout: Bout) -> Step[None]:
        if not (partner := strikes_with(game, bout)):
            return fight_together(game, [bout])
        game.note(self.id)
        return fight_together(game, [bout, Bout(partner)])


@rule("fight-twice-last", needs=("shared-round", "fight-twice"))
class FightTwiceLast(Rule):
    """A unit's second fight comes as soon as every charger has had its first."""

    def fight_rank(self, game: Battle, bout: Bout, usual: int) -> int:
        """Once the other units have begun to fight, it is one of its side's picks among them."""
        if not bout.again or any(_is_charger_to_fight(unit) for unit in game.state.units):
            return usual
        return max(FIRST + 1, game.state.fight_rank)


def _is_charger_to_fight(unit: Unit) -> bool:
    return st.CHARGED in unit.statuses and st.FOUGHT not in unit.statuses and unit.where == "field"


@rule("shared-morale", needs=("shared-round", "morale"))
class SharedMorale(Rule):
    """Both sides take all their morale tests, and only then do models flee."""

    def test_morale(self, game: Battle, units: list[Unit]) -> Step[list[Rout]]:
        routs = []
        for unit in units:
            routs.append((yield from take_test(game, unit)))
        if any(rout.fleeing for rout in routs[:-1]):
            game.note(self.id)
        return routs
