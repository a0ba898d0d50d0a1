"""The ways of attacking, and what modifies them."""

from typing import Annotated

from houserule.engine.rolls import Roll
from houserule.engine.rules import Between, Count, Inches, Modifier, Rule, rule
from houserule.rules.forgotten.hooks import Battle
from houserule.rules.forgotten.profiles import UNARMED
from houserule.rules.forgotten.state import CAUTIOUS, STATIONARY
from houserule.rules.forgotten.stats import CLOSE, LONG, Factor
from houserule.rules.forgotten.subjects import (
    AIM_TO_HARM,
    AIM_TO_HIT,
    BLIND_FIRE,
    CLOSE_QUARTERS,
    FIRE,
    GRENADE,
    Attack,
    Wielding,
)


@rule("shooting")
class Shooting(Rule):
    """A shot hits on a d10 at or above Shoot: +1 if stationary, +1 at close range and -1 at long range."""

    stationary: Modifier = 1
    close: Modifier = 1
    long: Modifier = -1

    def ways(self, game: Battle, wielding: Wielding, usual: tuple[str, ...]) -> tuple[str, ...]:
        return (*usual, FIRE) if wielding.weapon.kind == "gun" else usual

    def hit_roll(self, game: Battle, attack: Attack, usual: Roll) -> Roll:
        band = game.ask.range_band(attack, 0)
        for_range = (self.close if band & CLOSE else 0) + (self.long if band & LONG else 0)
        return usual.plus(for_range + (self.stationary if attack.situation.pace == STATIONARY else 0))


@rule("cover")
class Cover(Rule):
    """A target within 1" of what hides part of it is at -2 to be shot, unless the firer is in its rear half."""

    within: Inches = 1.0
    modifier: Modifier = -2

    def hit_roll(self, game: Battle, attack: Attack, usual: Roll) -> Roll:
        situation = attack.situation
        has_cover = game.ask.has_cover(attack, situation.in_cover and not situation.from_behind)
        return usual.plus(self.modifier) if has_cover else usual


@rule("aimed-fire", needs="shooting")
class AimedFire(Rule):
    """A stationary or cautious model may fire one shot, at +1 to hit or +1 to damage."""

    rounds: Annotated[int, Between(1, 10)] = 1
    to_hit: Modifier = 1
    to_damage: Modifier = 1

    def ways(self, game: Battle, wielding: Wielding, usual: tuple[str, ...]) -> tuple[str, ...]:
        return (*usual, AIM_TO_HIT, AIM_TO_HARM) if FIRE in usual and wielding.pace in (STATIONARY, CAUTIOUS) else usual

    def shots(self, game: Battle, attack: Attack, usual: int) -> int:
        return min(usual, self.rounds) if attack.way in (AIM_TO_HIT, AIM_TO_HARM) else usual

    def hit_roll(self, game: Battle, attack: Attack, usual: Roll) -> Roll:
        return usual.plus(self.to_hit) if attack.way == AIM_TO_HIT else usual

    def damage_roll(self, game: Battle, attack: Attack, usual: Roll) -> Roll:
        return usual.plus(self.to_damage) if attack.way == AIM_TO_HARM else usual


@rule("blind-fire", needs="shooting")
class BlindFire(Rule):
    """Rate 3 or more may be shared at -1 among those within 3" (4" at rate 4) of a target that is not fully visible."""

    least_rate: Count = 3
    radius: Inches = 3.0
    wide_rate: Count = 4
    wide_radius: Inches = 4.0
    modifier: Modifier = -1

    def ways(self, game: Battle, wielding: Wielding, usual: tuple[str, ...]) -> tuple[str, ...]:
        is_rapid = FIRE in usual and game.ask.rate(wielding, wielding.weapon.rate) >= self.least_rate
        return (*usual, BLIND_FIRE) if is_rapid else usual

    def hit_roll(self, game: Battle, attack: Attack, usual: Roll) -> Roll:
        return usual.plus(self.modifier) if attack.way == BLIND_FIRE else usual


@rule("grenades")
class Grenades(Rule):
    """A grenade is thrown with CQC, up to twice Physique in inches, and hits everyone in its blast."""

    inches_per_physique: Factor = 2.0

    def ways(self, game: Battle, wielding: Wielding, usual: tuple[str, ...]) -> tuple[str, ...]:
        return (*usual, GRENADE) if wielding.weapon.kind == "grenade" else usual

    def reach(self, game: Battle, wielding: Wielding, usual: float) -> float:
        if wielding.weapon.kind != "grenade":
            return usual
        return self.inches_per_physique * game.ask.physique(wielding.model, wielding.model.profile.physique)


@rule("grenade-scatter", origin="ours", needs="grenades")
class GrenadeScatter(Rule):
    """A grenade that misses lands half a d10 inches away. Without this it comes to nothing."""

    inches_per_pip: Factor = 0.5


@rule("close-quarters", origin="ours")
class CloseQuarters(Rule):
    """Within 1", both roll a d10; the one further above its CQC rolls for damage. A downed target loses unrolled."""

    within: Inches = 1.0
    unarmed_attack: Annotated[int, Between(1, 20)] = 3

    def ways(self, game: Battle, wielding: Wielding, usual: tuple[str, ...]) -> tuple[str, ...]:
        return (*usual, CLOSE_QUARTERS) if wielding.weapon.kind == "melee" else usual

    def melee_reach(self, game: Battle, wielding: Wielding, usual: float) -> float:
        return self.within

    def attack_rating(self, game: Battle, attack: Attack, usual: int) -> int:
        return self.unarmed_attack if attack.weapon is UNARMED else usual
