"""The patch's changes to vehicles and their passengers."""

from houserule.engine.decisions import Step
from houserule.engine.prospects import Odds, Prospect
from houserule.engine.rolls import Roll
from houserule.engine.rules import Inches, Rule, Target, rule
from houserule.rules.biomorph.firepower import ENTANGLED, SUPPRESSED, HeadsDown
from houserule.rules.common.actions import whether
from houserule.rules.common.events import Did
from houserule.rules.fifth import statuses as st
from houserule.rules.fifth.advice import threat
from houserule.rules.fifth.casualties import afflict
from houserule.rules.fifth.combat import pile_in
from houserule.rules.fifth.hooks import Battle
from houserule.rules.fifth.state import Unit
from houserule.rules.fifth.subjects import Strike, Wreckage
from houserule.rules.fifth.vehicles import speed_of


@rule("entanglement", needs="transports")
class Entanglement(HeadsDown):
    """Passengers of a destroyed transport, however brave, suffer as if suppressed until their own turn ends."""

    def _holds(self, game: Battle, unit: Unit) -> bool:
        return ENTANGLED in unit.statuses and SUPPRESSED not in unit.statuses

    def after_bailing_out(self, game: Battle, wreckage: Wreckage) -> None:
        assert wreckage.passengers
        afflict(game, self.id, wreckage.passengers, ENTANGLED, game.state.own_turn(wreckage.passengers.side))


@rule("vehicle-melee")
class VehicleMelee(Rule):
    """Blows hit a stationary vehicle always, one that moved up to 6" on 3+, up to 12" on 5+, and further on a 6."""

    slow: Inches = 6
    slow_hit_on: Target = 3
    cruising: Inches = 12
    cruising_hit_on: Target = 5
    fast_hit_on: Target = 6

    def melee_hit_roll(self, game: Battle, strike: Strike, usual: Roll) -> Roll:
        speed = speed_of(strike.target) if strike.target.is_hull else 0
        if not speed:
            return usual
        return usual.needing(
            self.slow_hit_on
            if speed <= self.slow
            else self.cruising_hit_on
            if speed <= self.cruising
            else self.fast_hit_on
        )


@rule("overrun", needs="transports")
class Overrun(Rule):
    """Whoever destroys a transport in melee may engage its passengers. They fight next turn, with no bonuses."""

    def after_bailing_out(self, game: Battle, wreckage: Wreckage) -> Step[None]:
        unit, passengers = wreckage.by.lead, wreckage.passengers
        assert passengers
        is_assault = wreckage.melee and st.FOUGHT in unit.statuses
        if not is_assault or unit.where != "field" or unit.side == passengers.side:
            return

        def foresee(odds: Odds) -> Prospect:
            """Staying out of melee means standing in front of their guns."""
            ours, theirs = threat(game, odds, unit), threat(game, odds, passengers)
            shot = min(ours.worth, theirs.fire(ours.row, 1, 0, 3.0)) if game.state.active == unit.side else 0.0
            return Prospect(ours.blows(theirs, False), theirs.blows(ours, False) - shot)

        if (
            yield from whether(
                self.id, unit.side, unit.id, self.id, f"Overrun {passengers.name}", foresee, attacks=True
            )
        ):
            game.emit(Did(self.id, unit.id, "overruns", passengers.id))
            game.state.lock(unit, passengers)
            game.state.mark(passengers, st.FOUGHT)
            yield from pile_in(game, self.id, [unit, passengers])
