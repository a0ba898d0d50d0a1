"""Rates of fire and of attacks, pre-assault shooting, and the penalties that the rates replaced."""

from typing import Literal

from houserule.engine.rolls import Roll
from houserule.engine.rules import Modifier, Rule, rule
from houserule.rules.firefight.hooks import Battle
from houserule.rules.firefight.profiles import HALF
from houserule.rules.firefight.state import Figure
from houserule.rules.firefight.statuses import MOVED, PRE_ASSAULT, SUPPRESSED
from houserule.rules.firefight.subjects import Battery, Strike, Wielded


@rule("rate-of-fire", origin="author")
class RateOfFire(Rule):
    """A weapon has three rates: stationary, moving and suppressed. Moving while suppressed takes the lower of the two.

    Melee weapons too, and a charger has moved. A model has moved only for the rest of that player turn.
    """

    def rate_of_attack(self, game: Battle, wielded: Wielded, usual: float) -> float:
        statuses, rates = wielded.attacker.statuses, wielded.weapon.rates
        if SUPPRESSED in statuses:
            return min(rates.moving, rates.suppressed) if MOVED in statuses else rates.suppressed
        return rates.moving if MOVED in statuses else usual


@rule("half-rate", origin="author")
class HalfRate(Rule):
    """At a rate of .5, every other model of a unit with that weapon fires or attacks once, rounding up."""

    def attack_count(self, game: Battle, battery: Battery, usual: int) -> int:
        if battery.rate % 1 != HALF:
            return usual
        halves = (battery.earlier + battery.models + 1) // 2 - (battery.earlier + 1) // 2
        return battery.models * int(battery.rate) + halves


@rule("pre-assault-shooting", origin="author", needs=("firefight", "melee"))
class PreAssaultShooting(Rule):
    """In the Firefight phase a model may fire as if suppressed and moving, at -1 to hit, and still charge."""

    rate: Literal["lower", "suppressed"] = "lower"
    to_hit: Modifier = -1

    def may_fire_pre_assault(self, game: Battle, figure: Figure, usual: bool) -> bool:
        return usual or figure.unit.side == game.state.active

    def rate_of_attack(self, game: Battle, wielded: Wielded, usual: float) -> float:
        weapon = wielded.weapon
        if PRE_ASSAULT not in wielded.attacker.statuses or not weapon.range or RateOfFire not in game.rules:
            return usual
        return min(usual, weapon.rates.suppressed) if self.rate == "lower" else weapon.rates.suppressed

    def hit_roll(self, game: Battle, strike: Strike, usual: Roll) -> Roll:
        return usual.plus(self.to_hit) if PRE_ASSAULT in strike.attacker.statuses else usual


@rule("old-hit-penalties", origin="author", replaces="rate-of-fire", optional=True)
class OldHitPenalties(Rule):
    """The author's earlier way: always the stationary rate, at a penalty for moving and another for being suppressed.

    He gives no numbers, so these are ours.
    """

    moving: Modifier = -1
    suppressed: Modifier = -1
    charging: Modifier = 0

    def hit_roll(self, game: Battle, strike: Strike, usual: Roll) -> Roll:
        return self._penalised(strike, usual, self.moving)

    def melee_hit_roll(self, game: Battle, strike: Strike, usual: Roll) -> Roll:
        return self._penalised(strike, usual, self.charging)

    def _penalised(self, strike: Strike, roll: Roll, moving: int) -> Roll:
        statuses = strike.attacker.statuses
        return roll.plus(moving * (MOVED in statuses) + self.suppressed * (SUPPRESSED in statuses))
