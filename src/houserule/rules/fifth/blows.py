"""The rules of striking in melee: hitting, attacks, special weapons and grenades."""

from functools import lru_cache

from houserule.engine.amounts import Amount
from houserule.engine.decisions import Step
from houserule.engine.prospects import Odds, Prospect
from houserule.engine.rolls import Roll
from houserule.engine.rules import Count, DiceCount, Inches, Modifier, Rule, Target, rule
from houserule.rules.common.actions import whether
from houserule.rules.common.groups import by_profile, majority
from houserule.rules.fifth import qualities as q
from houserule.rules.fifth import rolls
from houserule.rules.fifth import statuses as st
from houserule.rules.fifth.casualties import hurt
from houserule.rules.fifth.hooks import Battle
from houserule.rules.fifth.muster import requalified
from houserule.rules.fifth.profiles import Profile, Weapon
from houserule.rules.fifth.psykers import suffer_perils
from houserule.rules.fifth.state import Model, Unit
from houserule.rules.fifth.subjects import GRENADE, TWO_DICE_AGAINST_ARMOUR, Blow, Charge, Gunner, Outcome, Strike

BARE_HANDS = Weapon("Close combat", "melee")

_SLOW = frozenset((q.FIST, q.HAMMER))
_PAIRED = frozenset((q.FIST, q.HAMMER, q.CLAW))
_POWERED = frozenset((q.POWER, q.FIST, q.HAMMER, q.CLAW, q.FORCE))


def is_special(weapon: Weapon) -> bool:
    return bool(weapon.qualities or weapon.strength_bonus or weapon.strength.plus)


@lru_cache(maxsize=1024)
def own_weapons(profile: Profile) -> tuple[Weapon, ...]:
    """A model that has a special weapon must use one. All ordinary weapons strike alike."""
    special = {weapon.name: weapon for weapon in profile.melee if is_special(weapon)}
    return tuple(special.values()) or profile.melee[:1] or (BARE_HANDS,)


def melee_victims(target: Unit) -> dict[Profile, list[Model]]:
    """A character is a unit of its own, and of artillery only the crew fight."""
    if not target.characters and q.ARTILLERY not in target.anyone:
        return target.groups
    return by_profile([model for model in target.models if q.ARTILLERY not in model.profile.qualities])


def melee_strike(game: Battle, unit: Unit, models: list[Model], weapon: Weapon, target: Unit) -> Strike:
    """The blows of identical models of a squad, before the number of them is known."""
    strike = Strike(unit, models, weapon, target, melee=True)
    strike.weapon = weapon = requalified(game, strike, weapon)
    own = weapon.strength.plus or strike.profile.strength + weapon.strength_bonus
    strike.strength = min(10, game.ask.strength(strike, own))
    return strike


def initiative_of(game: Battle, strike: Strike) -> int:
    return (
        1 if game.ask.strikes_last(strike, False) else min(10, game.ask.initiative(strike, strike.profile.initiative))
    )


def attacks_each(game: Battle, strike: Strike, own: int) -> int:
    """Of each model, whose own Attacks are `own`."""
    return 1 if GRENADE in strike.weapon.qualities else game.ask.attacks(strike, own)


@rule("melee-to-hit", essential=True)
class MeleeToHit(Rule):
    """3+ with the higher Weapon Skill, 5+ against more than double one's own, and otherwise 4+."""

    better: Target = 3
    matched: Target = 4
    outclassed: Target = 5

    def melee_hit_roll(self, game: Battle, strike: Strike, usual: Roll) -> Roll:
        def skill(model: Model) -> int:
            return game.ask.weapon_skill(Gunner(model.unit.lead, model), model.profile.weapon_skill)

        own, fighters = skill(strike.models[0]), melee_victims(strike.target)
        theirs = majority(fighters, lambda profile: skill(fighters[profile][0])) if fighters else 0
        return usual.needing(self.better if own > theirs else self.outclassed if theirs > 2 * own else self.matched)


@rule("power-weapons")
class PowerWeapons(Rule):
    """No armour saves. Fists and hammers double Strength and strike last; claws re-roll wounds; force weapons slay."""

    fist_strength: Count = 2
    witchblade_wounds_on: Target = 2
    witchblade_against_armour: Count = 9

    def allows_armour(self, game: Battle, strike: Strike, usual: bool) -> bool:
        return usual and _POWERED.isdisjoint(strike.weapon.qualities)

    def strength(self, game: Battle, strike: Strike, usual: int) -> int:
        qualities = strike.weapon.qualities
        if q.WITCHBLADE in qualities and strike.target.is_vehicle:
            return self.witchblade_against_armour
        return usual if _SLOW.isdisjoint(qualities) else usual * self.fist_strength

    def strikes_last(self, game: Battle, strike: Strike, usual: bool) -> bool:
        return usual or not _SLOW.isdisjoint(strike.weapon.qualities) or st.DAZED in strike.models[0].statuses

    def has_two_weapons(self, game: Battle, strike: Strike, usual: bool) -> bool:
        kind = strike.weapon.qualities & _PAIRED
        return usual and (not kind or sum([kind <= weapon.qualities for weapon in strike.profile.melee]) > 1)

    def wound_roll(self, game: Battle, strike: Strike, usual: Roll) -> Roll:
        qualities = strike.weapon.qualities
        if q.WITCHBLADE in qualities:
            return usual.but(needs=self.witchblade_wounds_on, certain=None)
        return usual.but(reroll="failures") if q.CLAW in qualities else usual

    def after_casualties(self, game: Battle, outcome: Outcome) -> Step[None]:
        if not outcome.situation.strikes[0].melee:
            return
        for model, strike in outcome.scars:
            if q.HAMMER in strike.weapon.qualities:
                model.statuses.grant(st.DAZED, game.state.tick + 1)
            if q.FORCE in strike.weapon.qualities and model.wounds and strike.models[0].wounds:
                yield from self._use_force(game, strike, model)
        for model in outcome.jolted_by(q.HAMMER):
            model.statuses.grant(st.SHAKEN, game.state.next_turn(model.unit.side))

    def _use_force(self, game: Battle, strike: Strike, victim: Model) -> Step[None]:
        """The wound that the blow has already cost is the first of those that an overwhelming one costs."""
        psyker = strike.models[0]
        blow = Blow(strike, victim.profile, overwhelming=True)
        with game.supposing:
            further = min(victim.wounds, game.ask.wounds_lost(blow, 1) - 1)
        if further <= 0 or st.HAS_CAST in psyker.statuses:
            return

        def foresee(odds: Odds) -> Prospect:
            chance = odds.chance(rolls.PSYCHIC.needing(psyker.profile.leadership))
            return Prospect(further * victim.unit.wound_points, psyker.unit.wound_points / 18, chance=chance)

        if (yield from whether(self.id, psyker.unit.side, psyker.unit.id, "force-weapon", "Slay", foresee, True)):
            works, perils = game.ask.manifests(psyker)
            if works:
                hurt(game, self.id, victim, game.ask.wounds_lost(blow, 1) - 1, psyker.unit)
            if perils:
                yield from suffer_perils(game, psyker, melee=True)


@lru_cache(maxsize=64)
def _grenade(name: str, strength: int, *qualities: str) -> Weapon:
    return Weapon(name, "melee", strength=Amount(strength), qualities=frozenset((GRENADE, *qualities)))


@rule("grenades")
class Grenades(Rule):
    """Defensive grenades deny chargers their extra attack. Against vehicles, any grenade makes one attack."""

    frag_strength: Count = 4
    krak_strength: Count = 6
    melta_bomb_strength: Count = 8
    melta_bomb_dice: DiceCount = 2

    def after_charge(self, game: Battle, charge: Charge) -> None:
        """A unit that is already locked, or has gone to ground, throws none."""
        throwers = [target for target in charge.unready if st.GONE_TO_GROUND not in target.statuses]
        if any(q.DEFENSIVE_GRENADES in target.anyone for target in throwers):
            game.note(self.id)
            game.state.mark(charge.unit, st.CHARGE_BLUNTED)

    def melee_weapons(self, game: Battle, strike: Strike, usual: tuple[Weapon, ...]) -> tuple[Weapon, ...]:
        if not strike.target.is_vehicle:
            return usual
        carried = strike.profile.qualities
        for name, qualities, strength, *extras in (
            ("Melta bomb", {q.MELTA_BOMBS}, self.melta_bomb_strength, TWO_DICE_AGAINST_ARMOUR),
            ("Krak grenade", {q.KRAK_GRENADES}, self.krak_strength),
            ("Grenade", {q.ASSAULT_GRENADES, q.DEFENSIVE_GRENADES}, self.frag_strength),
        ):
            if not carried.isdisjoint(qualities):
                return (*usual, _grenade(name, strength, *extras))
        return usual

    def penetration_roll(self, game: Battle, strike: Strike, usual: Roll) -> Roll:
        return usual.but(dice=self.melta_bomb_dice) if TWO_DICE_AGAINST_ARMOUR in strike.weapon.qualities else usual


@rule("melee", essential=True)
class Melee(Rule):
    """Engaged models strike in order of Initiative, with an extra attack for charging and one for two weapons."""

    charge_bonus: Modifier = 1
    two_weapon_bonus: Modifier = 1
    support_range: Inches = 2
    """A model this near to a unit-mate in contact is engaged too."""

    def attacks(self, game: Battle, strike: Strike, usual: int) -> int:
        statuses = strike.attacker.statuses
        if st.CHARGED in statuses and st.CHARGE_BLUNTED not in statuses:
            usual += self.charge_bonus
        return max(
            0,
            usual
            + self.two_weapon_bonus * game.ask.has_two_weapons(strike, _wields_two(strike.profile, strike.weapon)),
        )


@lru_cache(maxsize=1024)
def _wields_two(profile: Profile, used: Weapon) -> bool:
    """Pistols count. A two-handed weapon takes both hands, and two different special weapons give no bonus."""
    held = [weapon for weapon in profile.melee if q.TWO_HANDED not in weapon.qualities]
    pistols = sum([gun.modes[0].type == "pistol" for gun in profile.guns])
    kinds = {weapon.qualities for weapon in held if is_special(weapon)}
    return len(held) + pistols > 1 and len(kinds) < 2 and q.TWO_HANDED not in used.qualities
