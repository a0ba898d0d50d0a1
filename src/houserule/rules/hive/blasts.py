"""Blasts, templates and explosions, which hit units as wholes."""

from houserule.engine.adding import sum
from houserule.engine.rolls import Roll
from houserule.engine.rules import Count, DiceCount, Rule, rule
from houserule.rules.fifth import qualities as q
from houserule.rules.fifth.hooks import Battle
from houserule.rules.fifth.profiles import Weapon
from houserule.rules.fifth.space import Aim, Splash
from houserule.rules.fifth.state import Model, Unit
from houserule.rules.fifth.subjects import Strike
from houserule.rules.hive import rolls
from houserule.rules.hive.locations import Hive

FACES = 6


@rule("hive-blasts", needs="hive-setup")
class HiveBlasts(Rule):
    """A blast hits its firer's unit on 1-2, both on 3-4 and the target on 5-6, for 2D6 hits or 4D6 if it is large.
    A template or an exploding vehicle causes 2D6. A vehicle takes one hit.
    """

    firer_up_to: Count = 2
    both_up_to: Count = 4
    small_dice: DiceCount = 2
    large_dice: DiceCount = 4
    template_dice: DiceCount = 2
    explosion_dice: DiceCount = 2
    cap_at_unit_size: bool = False
    one_hit_on_vehicles: bool = True

    def land_markers(self, game: Battle, strike: Strike, firers: list[tuple[Model, Aim]], blind: bool) -> list[Splash]:
        """Passengers' blasts come back on their transport. A twin-linked one re-rolls if it would come back at all."""
        unit, target, roll = strike.attacker, strike.target, self._hits_roll(strike.weapon)
        own, splashes = unit.transport or unit, []
        for _, aim in firers:
            on_target, on_firer = True, False
            if q.TEMPLATE not in strike.weapon.qualities:
                face = game.roll(rolls.DEVIATION, strike, unit.id).total
                if face <= max(self.firer_up_to, self.both_up_to) and game.ask.rerolls_scatter(strike, False):
                    face = game.roll(rolls.DEVIATION, strike, unit.id).total
                on_target, on_firer = self._falls_on(face)
            if on_target:
                splashes.append(Splash(target, _hits(game, roll, strike, unit, target), aim.facing))
            if on_firer:
                splashes.append(Splash(own, _hits(game, roll, strike, unit, own)))
        return splashes

    def stated_markers(self, game: Battle, nothing: None, usual: str) -> str:
        return "Blasts and templates roll for their hits. Those that come back on the firers are only counted."

    def marker_hits(self, game: Battle, strike: Strike, usual: float) -> float:
        chance = 1.0 if q.TEMPLATE in strike.weapon.qualities else self._chances(game, strike)[0]
        return chance * self._mean_hits(strike.weapon, strike.target)

    def marker_hits_on_firer(self, game: Battle, strike: Strike, usual: float) -> float:
        if q.BLAST not in strike.weapon.qualities:
            return usual
        own = strike.attacker.transport or strike.attacker
        return self._chances(game, strike)[1] * self._mean_hits(strike.weapon, own)

    def _falls_on(self, face: int) -> tuple[bool, bool]:
        """Whether it hits the target, and whether it hits the firer."""
        return face > self.firer_up_to, face <= max(self.firer_up_to, self.both_up_to)

    def _chances(self, game: Battle, strike: Strike) -> tuple[float, float]:
        falls = [self._falls_on(face) for face in range(1, FACES + 1)]
        on_target, on_firer = (sum(each) / FACES for each in zip(*falls, strict=True))
        if game.ask.rerolls_scatter(strike, False):
            return 1 - on_firer + on_firer * on_target, on_firer * on_firer
        return on_target, on_firer

    def _hits_roll(self, weapon: Weapon) -> Roll:
        if q.TEMPLATE in weapon.qualities:
            return rolls.MARKER_HITS.but(dice=self.template_dice)
        return rolls.MARKER_HITS.but(dice=self.large_dice if q.LARGE_BLAST in weapon.qualities else self.small_dice)

    def _mean_hits(self, weapon: Weapon, victim: Unit) -> float:
        mean = 1.0 if victim.is_vehicle and self.one_hit_on_vehicles else self._hits_roll(weapon).dice * (FACES + 1) / 2
        return min(mean, len(victim.squad)) if self.cap_at_unit_size else mean


def _hits(game: Battle, roll: Roll, subject: object, source: Unit, victim: Unit) -> int:
    if victim.is_vehicle and game.rules[HiveBlasts].one_hit_on_vehicles:
        return 1
    hits = max(0, game.roll(roll, subject, source.id).total)
    return min(hits, len(victim.squad)) if game.rules[HiveBlasts].cap_at_unit_size else hits


def markers(hive: Hive, strike: Strike, firers: list[tuple[Model, Aim]], blind: bool = False) -> list[Splash]:
    return hive.game.rules[HiveBlasts].land_markers(hive.game, strike, firers, blind)


def explosion(hive: Hive, model: Model) -> list[Splash]:
    """It catches the enemies that face the vehicle, and the friends just ahead of it and just behind."""
    game, unit, lineup = hive.game, model.unit, hive.lineup_of(model.unit)
    if not lineup:
        return []
    queue = lineup.queues[lineup.lane_of[unit]]
    place = queue.index(unit)
    caught = [*lineup.facing_it(unit), *queue[max(0, place - 1) : place + 2]]
    roll = rolls.EXPLOSION_HITS.but(dice=game.rules[HiveBlasts].explosion_dice)
    return [Splash(each, _hits(game, roll, model, unit, each)) for each in caught if not each.is_vehicle]
