"""The rules of every attack, and the abilities that many datasheets share."""

from houserule.engine.amounts import Amount
from houserule.engine.decisions import Step
from houserule.engine.rolls import Roll
from houserule.engine.rules import Count, Modifier, Rule, rule
from houserule.rules.common.events import Did
from houserule.rules.ninth import qualities as q
from houserule.rules.ninth import rolls
from houserule.rules.ninth.casualties import inflict_mortal_wounds
from houserule.rules.ninth.hooks import Battle
from houserule.rules.ninth.profiles import NEVER, NONE, Aura, Bracket, Profile
from houserule.rules.ninth.state import Model, Unit, bracket_of
from houserule.rules.ninth.subjects import Blow, Strike, Victim


@rule("profiles", essential=True)
class Profiles(Rule):
    """A weapon's Strength is its own or the user's, multiplied before anything is added."""


@rule("keywords", essential=True)
class Keywords(Rule):
    """Rules test keywords such as INFANTRY, VEHICLE, CHARACTER and FLY. A unit has those of all its models."""


@rule("brackets")
class Brackets(Rule):
    """The wounds that a big model has left select a row of its profile."""

    def bracket(self, game: Battle, model: Model, usual: Bracket) -> Bracket:
        return bracket_of(model)


def stats_of(game: Battle, model: Model) -> Bracket:
    brackets = model.profile.brackets
    return game.ask.bracket(model, brackets[0]) if len(brackets) > 1 else brackets[0]


def move_of(game: Battle, unit: Unit) -> float:
    """The slowest model's."""
    return game.ask.move(unit, min([stats_of(game, models[0]).move for models in unit.groups.values()]))


@rule("re-rolls", essential=True)
class ReRolls(Rule):
    """No die is re-rolled twice. Re-rolls come before modifiers, and a roll of two dice is re-rolled whole."""


@rule("hit", essential=True)
class Hit(Rule):
    """A die at or above the skill hits. A natural 1 misses, a natural 6 hits, and modifiers come to at most 1."""

    cap: Count = 1

    def hit_roll(self, game: Battle, strike: Strike, usual: Roll) -> Roll:
        roll = usual if self.cap == usual.cap else usual.but(cap=self.cap)
        return roll.plus(strike.weapon.to_hit) if strike.weapon.to_hit else roll


@rule("wound", essential=True)
class Wound(Rule):
    """4+ if Strength equals Toughness, 3+ above and 5+ below, and 2+ or 6+ at double or half."""

    cap: Count = 1

    def wound_roll(self, game: Battle, strike: Strike, usual: Roll) -> Roll:
        return usual if self.cap == usual.cap else usual.but(cap=self.cap)


@rule("allocate", essential=True)
class Allocate(Rule):
    """The defender picks the model, but one that is hurt, or was picked earlier in the phase, must take the wound."""


@rule("save", essential=True)
class Save(Rule):
    """A die, with AP and cover, at or above the Save. A natural 1 fails, and a 6 is not always enough."""


@rule("invulnerable")
class Invulnerable(Rule):
    """A save that AP and cover do not change, taken in place of armour when it is better."""

    def invulnerable(self, game: Battle, blow: Blow, usual: int) -> int:
        victim = blow.victim
        save = victim.invulnerable_melee if blow.strike.weapon.type == "melee" else victim.invulnerable_ranged
        save = game.ask.invulnerable_save(blow, save)
        return save if save < usual and save < NEVER else usual


@rule("damage", essential=True)
class Damage(Rule):
    """A model loses wounds equal to the Damage, one attack at a time, and any excess is lost."""


@rule("mortal-wounds", essential=True)
class MortalWounds(Rule):
    """One damage each, with no save, spilling to the next model. They follow an attack's normal damage."""


@rule("ignore-wounds")
class IgnoreWounds(Rule):
    """A die for each wound that a model would lose, mortal wounds too, may keep it."""

    def ignore_roll(self, game: Battle, victim: Victim, usual: Roll) -> Roll:
        needs = victim.model.profile.ignores_wounds
        return usual.but(needs=needs, certain=None) if needs < NEVER else usual


@rule("aura")
class Auras(Rule):
    """Friends with a model in range re-roll 1s, or all failures, to hit or to wound. Auras do not add up."""

    def auras(self, game: Battle, unit: Unit, usual: tuple[Aura, ...]) -> tuple[Aura, ...]:
        for source in game.state.armies[unit.side]:
            for profile, models in source.groups.items() if source.where == "field" else ():
                if profile.auras and (auras := [aura for aura in profile.auras if aura.keywords <= unit.keywords]):
                    gap = game.state.space.gap(models, unit.models)
                    usual += tuple([aura for aura in auras if gap <= aura.range])
        return usual

    def hit_roll(self, game: Battle, strike: Strike, usual: Roll) -> Roll:
        return _rerolling(strike, usual) if strike.auras else usual

    wound_roll = hit_roll


def _rerolling(strike: Strike, roll: Roll) -> Roll:
    barred = "ranged" if strike.melee else "melee"
    rerolls = {aura.rerolls for aura in strike.auras if aura.roll == roll.name and aura.only != barred}
    if "all" in rerolls:
        return roll.but(reroll="failures")
    return roll.but(reroll="ones") if rerolls and roll.reroll == "nothing" else roll


@rule("exploding-sixes")
class ExplodingSixes(Rule):
    """A natural 6 to hit scores extra hits or wounds at once. One to wound adds a mortal wound or improves AP."""

    def hit_roll(self, game: Battle, strike: Strike, usual: Roll) -> Roll:
        weapon = strike.weapon
        return usual.triggering(6, rolls.SIX) if weapon.extra_hits or q.SIXES_WOUND in weapon.qualities else usual

    def wound_roll(self, game: Battle, strike: Strike, usual: Roll) -> Roll:
        weapon = strike.weapon
        return usual.triggering(6, rolls.SIX) if weapon.ap_on_six or weapon.mortal_on_six != NONE else usual

    def ap(self, game: Battle, blow: Blow, usual: int) -> int:
        return usual + blow.strike.weapon.ap_on_six if blow.piercing else usual


@rule("auto-hit")
class AutoHit(Rule):
    """The weapon makes no roll to hit, even in Overwatch."""

    def hit_roll(self, game: Battle, strike: Strike, usual: Roll) -> Roll:
        return usual.but(certain=True) if q.AUTO_HIT in strike.weapon.qualities else usual


@rule("overheat")
class Overheat(Rule):
    """A natural 1 to hit kills the firer, after it has shot."""

    def hit_roll(self, game: Battle, strike: Strike, usual: Roll) -> Roll:
        return usual.triggering(1, rolls.OVERHEATS) if q.OVERHEAT in strike.weapon.qualities else usual


@rule("melta")
class Melta(Rule):
    """Within half range it does 2 more damage or, for an older weapon, the better of two dice."""

    bonus: Modifier = 2

    def damage_roll(self, game: Battle, strike: Strike, usual: Roll) -> Roll:
        if strike.close and q.MELTA in strike.weapon.qualities:
            return usual.plus(self.bonus)
        is_old = strike.close and q.OLD_MELTA in strike.weapon.qualities and usual.dice
        return usual.but(dice=usual.dice + 1, keep=usual.dice) if is_old else usual


@rule("reduce-damage")
class ReduceDamage(Rule):
    """Each attack does 1 less damage, but at least 1. Mortal wounds are not reduced."""

    by: Count = 1

    def damage_taken(self, game: Battle, victim: Profile, usual: int) -> int:
        return max(1, usual - self.by) if usual > 1 and q.REDUCE_DAMAGE in victim.qualities else usual


def blast_around(game: Battle, rule_id: str, model: Model, inches: float, wounds: Amount) -> Step[None]:
    """Mortal wounds on every unit on the field within so many inches of a model."""
    state = game.state
    near = [unit for unit in state.units if unit.where == "field" and state.space.gap([model], unit.models) <= inches]
    for unit in near:
        count = game.roll_amount(rolls.MORTAL_WOUNDS, wounds, unit, unit.id)
        yield from inflict_mortal_wounds(game, rule_id, unit, count, model.unit)


@rule("explodes")
class Explodes(Rule):
    """When it dies, on a 6 the units within 6" take D3 mortal wounds, or as its datasheet says. That may chain."""

    def explode(self, game: Battle, model: Model) -> Step[None]:
        explosion = model.profile.explosion
        if explosion and game.roll(rolls.EXPLODES.needing(explosion.on), model.unit, model.unit.id).passed:
            game.emit(Did(self.id, model.unit.id, "explodes"))
            yield from blast_around(game, self.id, model, explosion.range, explosion.mortal_wounds)
