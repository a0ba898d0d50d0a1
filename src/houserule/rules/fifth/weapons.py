"""The rules of hitting and wounding, and of each type of ranged weapon."""

from dataclasses import replace
from typing import Annotated

from houserule.engine.rolls import Roll
from houserule.engine.rules import Between, Count, DiceCount, Inches, Modifier, Rule, Sides, Target, rule
from houserule.rules.fifth import qualities as q
from houserule.rules.fifth import rolls
from houserule.rules.fifth.hooks import Battle
from houserule.rules.fifth.muster import granting
from houserule.rules.fifth.profiles import NO_SAVE, Profile, Weapon
from houserule.rules.fifth.state import STATIONARY, Unit
from houserule.rules.fifth.subjects import Blow, Shot, Strike

TEMPLATE_LENGTH = 8.25


@rule("to-hit", essential=True)
class ToHit(Rule):
    """A shot hits on 7 less Ballistic Skill, and a 1 misses. Above BS5 a miss is re-rolled, needing 12 less BS."""

    base: Target = 7
    """What Ballistic Skill is taken from."""

    def hit_roll(self, game: Battle, strike: Strike, usual: Roll) -> Roll:
        needs = self.base - game.ask.ballistic_skill(strike, strike.profile.ballistic_skill)
        if needs < 2:
            return usual.but(needs=2, reroll="failures", reroll_needs=max(2, needs + 5))
        return usual.needing(needs)


@rule("to-wound", essential=True)
class ToWound(Rule):
    """A hit wounds on 4+ if Strength equals Toughness, a point easier or harder for each point between them."""

    even: Annotated[int, Between(3, 5)] = 4
    """What it needs when the two are equal."""
    hopeless: Count = 4
    """A Toughness this far above the Strength cannot be wounded."""


@rule("rapid-fire")
class RapidFire(Rule):
    """Two shots at close range or, from a model that has not moved, one at full range. No assault afterwards."""

    close_range: Inches = 12
    close_shots: Count = 2

    def bursts(self, game: Battle, shot: Shot, usual: int) -> int:
        if shot.weapon.type != "rapid-fire":
            return usual
        return usual * self.close_shots if shot.range <= self.close_range else 0 if shot.moved else usual

    def bars_assault(self, game: Battle, shot: Shot, usual: bool) -> bool:
        return usual or shot.weapon.type == "rapid-fire"


@rule("weapon-types")
class WeaponTypes(Rule):
    """Assault weapons and pistols fire on the move. Heavy weapons do not, and no assault follows them."""

    def bursts(self, game: Battle, shot: Shot, usual: int) -> int:
        return 0 if shot.moved and shot.weapon.type in ("heavy", "ordnance") else usual

    def bars_assault(self, game: Battle, shot: Shot, usual: bool) -> bool:
        return usual or shot.weapon.type in ("heavy", "ordnance")


@rule("ordnance")
class Ordnance(Rule):
    """Fired alone, with the higher of two dice against armour. As a barrage it cannot move, and pins more easily."""

    dice: DiceCount = 2
    pinning_penalty: Modifier = 1

    def fires_alone(self, game: Battle, shot: Shot, usual: bool) -> bool:
        return usual or shot.weapon.type == "ordnance"

    def bursts(self, game: Battle, shot: Shot, usual: int) -> int:
        return 0 if is_ordnance_barrage(shot.weapon) and shot.unit.band != STATIONARY else usual

    def penetration_roll(self, game: Battle, strike: Strike, usual: Roll) -> Roll:
        return usual.but(dice=self.dice, keep=1) if strike.weapon.type == "ordnance" else usual


def is_ordnance_barrage(weapon: Weapon) -> bool:
    return weapon.type == "ordnance" and q.BARRAGE in weapon.qualities


@rule("blast", needs="tabletop", essential=True)
class Blast(Rule):
    """No roll to hit: the marker stays one time in three, or else scatters 2D6 less BS. It hits all it touches."""

    diameter: Inches = 3
    large_diameter: Inches = 5
    stays_on: Target = 5
    """An ordinary die stands in for the scatter die."""
    scatter_dice: DiceCount = 2


@rule("template", essential=True)
class Template(Rule):
    """A teardrop laid over as much of the target as it can cover, and no friends. It hits all, and allows no cover."""

    length: Annotated[float, Between(1, 120)] = TEMPLATE_LENGTH
    width: Inches = 2.5

    def weapon_profile(self, game: Battle, model: Profile, usual: Weapon) -> Weapon:
        return replace(usual, range=self.length) if q.TEMPLATE in usual.qualities and not usual.range else usual


@rule("barrage")
class Barrage(Rule):
    """A pinning blast that needs no sight, takes cover from its centre and hits side armour. Further shots abut it."""

    def weapon_profile(self, game: Battle, model: Profile, usual: Weapon) -> Weapon:
        return granting(usual, q.BARRAGE, q.PINNING)

    def needs_sight(self, game: Battle, weapon: Weapon, usual: bool) -> bool:
        return usual and q.BARRAGE not in weapon.qualities


@rule("melta-lance")
class MeltaLance(Rule):
    """Melta rolls two dice against armour within half range. A lance counts no armour as more than 12."""

    melta_dice: DiceCount = 2
    lance_armour: Count = 12

    def penetration_roll(self, game: Battle, strike: Strike, usual: Roll) -> Roll:
        is_melta = q.MELTA in strike.weapon.qualities and strike.is_close
        return usual.but(dice=self.melta_dice, keep=0) if is_melta else usual

    def armour(self, game: Battle, strike: Strike, usual: int) -> int:
        return min(usual, self.lance_armour) if q.LANCE in strike.weapon.qualities else usual


@rule("rending")
class Rending(Rule):
    """A 6 to wound always wounds, at AP2. Against armour each 6 adds D3."""

    rends_on: Target = 6
    rending_ap: Count = 2
    bonus_on: Target = 6
    """The one face that adds a die against armour."""
    bonus_die: Sides = 3

    def wound_roll(self, game: Battle, strike: Strike, usual: Roll) -> Roll:
        if q.RENDING not in strike.weapon.qualities:
            return usual
        faces = tuple(range(self.rends_on, usual.sides + 1))
        return usual.but(certain=None, always_passes=faces, triggers=tuple((face, rolls.RENDS) for face in faces))

    def ap(self, game: Battle, blow: Blow, usual: int) -> int:
        return min(usual or NO_SAVE, self.rending_ap) if blow.telling and not blow.victim.armour else usual

    def penetration_roll(self, game: Battle, strike: Strike, usual: Roll) -> Roll:
        return usual.but(bonus=(self.bonus_on, self.bonus_die)) if q.RENDING in strike.weapon.qualities else usual


@rule("sniper")
class Sniper(Rule):
    """Wounds on 4+ whatever the Toughness, rends and pins. It is Strength 3 against armour."""

    wounds_on: Target = 4
    against_armour: Count = 3

    def weapon_profile(self, game: Battle, model: Profile, usual: Weapon) -> Weapon:
        return granting(usual, q.SNIPER, q.RENDING, q.PINNING)

    def wound_roll(self, game: Battle, strike: Strike, usual: Roll) -> Roll:
        return usual.but(needs=self.wounds_on, certain=None) if q.SNIPER in strike.weapon.qualities else usual

    def penetration_roll(self, game: Battle, strike: Strike, usual: Roll) -> Roll:
        return usual.plus(self.against_armour - strike.strength) if q.SNIPER in strike.weapon.qualities else usual


@rule("gets-hot")
class GetsHot(Rule):
    """Each 1 to hit wounds the firer, with saves. A blast rolls a die first, and a 1 stops the shot too.
    Vehicles are immune.
    """

    overheats_on: Annotated[int, Between(1, 6)] = 1
    """Or less."""

    def hit_roll(self, game: Battle, strike: Strike, usual: Roll) -> Roll:
        if self._is_hot(strike):
            for face in range(1, self.overheats_on + 1):
                usual = usual.triggering(face, rolls.OVERHEATS)
        return usual

    def overheat_roll(self, game: Battle, strike: Strike, usual: Roll) -> Roll:
        return usual.but(certain=None, needs=self.overheats_on + 1) if self._is_hot(strike) else usual

    def _is_hot(self, strike: Strike) -> bool:
        return q.GETS_HOT in strike.weapon.qualities and not strike.profile.armour


@rule("twin-linked")
class TwinLinked(Rule):
    """Re-rolls misses; a blast its scatter; a template its rolls to wound and to penetrate."""

    def hit_roll(self, game: Battle, strike: Strike, usual: Roll) -> Roll:
        return usual.but(reroll="failures", reroll_needs=None) if q.TWIN_LINKED in strike.weapon.qualities else usual

    def rerolls_scatter(self, game: Battle, strike: Strike, usual: bool) -> bool:
        return usual or q.TWIN_LINKED in strike.weapon.qualities

    def wound_roll(self, game: Battle, strike: Strike, usual: Roll) -> Roll:
        qualities = strike.weapon.qualities
        return usual.but(reroll="failures") if q.TEMPLATE in qualities and q.TWIN_LINKED in qualities else usual

    penetration_roll = wound_roll


@rule("poisoned")
class Poisoned(Rule):
    """Wounds on a fixed roll. In melee it re-rolls if the wielder's Strength is at least the Toughness."""

    def wound_roll(self, game: Battle, strike: Strike, usual: Roll) -> Roll:
        if q.POISONED not in strike.weapon.qualities:
            return usual
        overpowers = strike.melee and usual.needs is not None and usual.needs <= game.rules[ToWound].even
        return usual.but(needs=strike.weapon.poison, certain=None, reroll="failures" if overpowers else usual.reroll)


@rule("night-fighting", needs="tabletop")
class NightFighting(Rule):
    """At night a unit fires only if its target is within 2D6 x 3". A barrage may fire beyond, and scatters further."""

    dice: DiceCount = 2
    inches_per_pip: Annotated[float, Between(0.5, 120)] = 3
    blind_dice: Annotated[int, Between(0, 3)] = 1
    """What a barrage adds to its scatter when it fires beyond what it can see."""

    def night_roll(self, game: Battle, unit: Unit, usual: Roll) -> Roll:
        return usual.but(certain=None, dice=self.dice)
