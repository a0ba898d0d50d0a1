"""The universal special rules."""

from typing import Annotated

from houserule.engine.decisions import Step
from houserule.engine.prospects import Odds, Prospect
from houserule.engine.rolls import Roll
from houserule.engine.rules import Between, DiceCount, Inches, Modifier, Rule, Target, rule
from houserule.rules.common.actions import whether
from houserule.rules.fifth import advice, rolls
from houserule.rules.fifth import qualities as q
from houserule.rules.fifth import statuses as st
from houserule.rules.fifth.casualties import afflict
from houserule.rules.fifth.combat import consolidate, pile_in, unit_initiative
from houserule.rules.fifth.hooks import Battle
from houserule.rules.fifth.morale import passes
from houserule.rules.fifth.muster import granting
from houserule.rules.fifth.profiles import NO_SAVE, Profile, UnitProfile
from houserule.rules.fifth.saves import BEST_SAVE, allows_cover
from houserule.rules.fifth.state import Unit
from houserule.rules.fifth.subjects import Blow, Going, Gunner, Nerve, Pace, Shot, Strike, Trip


@rule("counter-attack")
class CounterAttack(Rule):
    """Charged while not already locked, it takes a Leadership test for +1 Attack."""

    bonus: Modifier = 1

    def when_assaulted(self, game: Battle, unit: Unit) -> None:
        if q.COUNTER_ATTACK in unit.anyone and passes(game, rolls.COUNTER_ATTACK, Nerve(unit, "charged")):
            game.state.mark(unit, st.COUNTER_ATTACKING)

    def attacks(self, game: Battle, strike: Strike, usual: int) -> int:
        counters = st.COUNTER_ATTACKING in strike.attacker.statuses and q.COUNTER_ATTACK in strike.profile.qualities
        return usual + self.bonus if counters else usual


@rule("eternal-warrior")
class EternalWarrior(Rule):
    """Loses only one wound to a blow that would kill outright."""

    def wounds_lost(self, game: Battle, blow: Blow, usual: int) -> int:
        return 1 if blow.overwhelming and q.ETERNAL_WARRIOR in blow.victim.qualities else usual


def is_fearless(game: Battle, unit: Unit) -> bool:
    """A character is fearless if, and only if, the unit that it has joined is."""
    return Fearless in game.rules and any(q.FEARLESS in model.profile.qualities for model in unit.models)


def is_stubborn(game: Battle, unit: Unit) -> bool:
    """Whether any of its models is stubborn, with that rule in force."""
    return q.STUBBORN in unit.anyone and Stubborn in game.rules


@rule("fearless")
class Fearless(Rule):
    """Passes all morale and pinning tests."""

    def morale_roll(self, game: Battle, nerve: Nerve, usual: Roll) -> Roll:
        return usual.but(certain=True) if q.FEARLESS in nerve.unit.anyone and is_fearless(game, nerve.unit) else usual

    pinning_roll = morale_roll


@rule("fleet")
class Fleet(Rule):
    """May assault after running."""

    def charges_after_running(self, game: Battle, unit: Unit, usual: bool) -> bool:
        return usual or q.FLEET in unit.shared


@rule("furious-charge")
class FuriousCharge(Rule):
    """+1 Strength and +1 Initiative in the turn that it charges."""

    bonus: Modifier = 1

    def strength(self, game: Battle, strike: Strike, usual: int) -> int:
        if not strike.melee or not self._is_furious(strike):
            return usual
        weapon = strike.weapon
        is_fixed = weapon.strength.plus or (q.WITCHBLADE in weapon.qualities and strike.target.is_vehicle)
        return usual if is_fixed else usual + self.bonus

    def initiative(self, game: Battle, strike: Strike, usual: int) -> int:
        return usual + self.bonus if self._is_furious(strike) else usual

    def _is_furious(self, strike: Strike) -> bool:
        return q.FURIOUS_CHARGE in strike.profile.qualities and st.CHARGED in strike.attacker.statuses


@rule("hit-and-run")
class HitAndRun(Rule):
    """At the end of the Assault phase it may take an Initiative test to leave melee, 3D6" in a straight line."""

    dice: DiceCount = 3

    def break_off_roll(self, game: Battle, unit: Unit, usual: Roll) -> Roll:
        return usual.but(dice=self.dice)

    def after_assault(self, game: Battle, nothing: None) -> Step[None]:
        state = game.state
        for unit in (*state.squads(state.active), *state.squads(1 - state.active)):
            if q.HIT_AND_RUN in unit.shared and unit.is_locked:
                yield from self._try(game, unit)

    def _try(self, game: Battle, unit: Unit) -> Step[None]:
        test = game.shape(rolls.HIT_AND_RUN.needing(unit_initiative(unit)), unit)

        def foresee(odds: Odds) -> Prospect:
            return advice.weigh_breaking_off(game, odds, unit)._replace(chance=odds.chance(test))

        if (yield from whether(self.id, unit.side, unit.id, "hit-and-run", "Hit and run", foresee)):
            foes = list(unit.foes)
            if game.throw(test, unit.id).passed and (yield from game.state.space.break_off(unit)):
                game.state.unlock(unit)
                yield from pile_in(game, self.id, foes)
                for foe in foes:
                    if not foe.is_hull:
                        yield from consolidate(game, foe)


@rule("move-through-cover", needs="tabletop")
class MoveThroughCover(Rule):
    """Rolls one more die for difficult terrain."""

    extra_dice: Annotated[int, Between(0, 3)] = 1

    def difficult_terrain_roll(self, game: Battle, going: Going, usual: Roll) -> Roll:
        return usual.but(dice=usual.dice + self.extra_dice) if q.MOVE_THROUGH_COVER in going.qualities else usual


@rule("night-vision", needs="night-fighting")
class NightVision(Rule):
    """Night vision, or acute senses, re-rolls the distance that it sees at night."""

    def night_roll(self, game: Battle, unit: Unit, usual: Roll) -> Roll:
        return usual.but(reroll="failures") if q.NIGHT_VISION in unit.anyone else usual


@rule("preferred-enemy")
class PreferredEnemy(Rule):
    """Re-rolls misses in melee, against anything that has a Weapon Skill."""

    def melee_hit_roll(self, game: Battle, strike: Strike, usual: Roll) -> Roll:
        is_keen = q.PREFERRED_ENEMY in strike.profile.qualities
        return usual.but(reroll="failures") if is_keen and not strike.target.is_hull else usual


@rule("relentless")
class Relentless(Rule):
    """Fires as if it had not moved, and may still assault."""

    def counts_as_moved(self, game: Battle, gunner: Gunner, usual: bool) -> bool:
        return usual and q.RELENTLESS not in gunner.model.profile.qualities

    def bars_assault(self, game: Battle, shot: Shot, usual: bool) -> bool:
        return usual and q.RELENTLESS not in shot.model.profile.qualities


@rule("skilled-rider", needs="tabletop")
class SkilledRider(Rule):
    """Re-rolls dangerous terrain tests."""

    def dangerous_terrain_roll(self, game: Battle, going: Going, usual: Roll) -> Roll:
        is_skilled = q.SKILLED_RIDER in going.qualities and not going.qualities.isdisjoint((q.BIKE, q.BEAST))
        return usual.but(reroll="failures") if is_skilled else usual


@rule("slow-and-purposeful")
class SlowAndPurposeful(Rule):
    """Relentless, and always moves as if through difficult terrain."""

    def model_profile(self, game: Battle, unit: UnitProfile, usual: Profile) -> Profile:
        return granting(usual, q.SLOW_AND_PURPOSEFUL, q.RELENTLESS)

    def is_hampered(self, game: Battle, unit: Unit, usual: bool) -> bool:
        return usual or q.SLOW_AND_PURPOSEFUL in unit.anyone


@rule("stealth")
class Stealth(Rule):
    """Its cover saves are one better."""

    bonus: Modifier = 1

    def cover_save(self, game: Battle, strike: Strike, usual: int) -> int:
        return max(BEST_SAVE, usual - self.bonus) if usual < NO_SAVE and q.STEALTH in strike.target.own else usual


@rule("stubborn")
class Stubborn(Rule):
    """Takes morale tests with no penalty. A stubborn character makes its unit so."""

    def morale_roll(self, game: Battle, nerve: Nerve, usual: Roll) -> Roll:
        return usual.but(modifier=0) if usual.modifier > 0 and q.STUBBORN in nerve.unit.anyone else usual


@rule("tank-hunters")
class TankHunters(Rule):
    """+1 to penetrate armour, and passes the morale test for a tank shock."""

    bonus: Modifier = 1

    def penetration_roll(self, game: Battle, strike: Strike, usual: Roll) -> Roll:
        return usual.plus(self.bonus) if q.TANK_HUNTERS in strike.profile.qualities and not strike.is_hazard else usual

    def morale_roll(self, game: Battle, nerve: Nerve, usual: Roll) -> Roll:
        is_ready = nerve.cause == "tank-shock" and usual.certain is None
        return usual.but(certain=True) if is_ready and q.TANK_HUNTERS in nerve.unit.own else usual


@rule("turbo-boost", needs="tabletop")
class TurboBoost(Rule):
    """Moves 24", clear of difficult terrain, with no shooting or assault. Ending 18" away gives 3+ cover for a turn."""

    move: Inches = 24
    least_for_cover: Inches = 18
    cover: Target = 3

    def paces(self, game: Battle, unit: Unit, usual: tuple[Pace, ...]) -> tuple[Pace, ...]:
        if q.TURBO_BOOST not in unit.shared or game.ask.is_hampered(unit, False):
            return usual
        return (*usual, usual[-1]._replace(kind="turbo-boost", inches=self.move, shuns_terrain=True, silent=True))

    def on_trip(self, game: Battle, trip: Trip) -> None:
        if trip.pace.kind == "turbo-boost" and trip.inches >= self.least_for_cover:
            afflict(game, self.id, trip.unit, st.TURBO_BOOSTING, game.state.tick + 1)

    def cover_save(self, game: Battle, strike: Strike, usual: int) -> int:
        return min(usual, self.cover) if st.TURBO_BOOSTING in strike.target.statuses and allows_cover(strike) else usual
