"""The author's two systems of wounding."""

from functools import lru_cache

from houserule.engine.rolls import Roll, least_face
from houserule.engine.rules import Rule, Target, rule
from houserule.rules.firefight import rolls
from houserule.rules.firefight.hooks import Battle
from houserule.rules.firefight.subjects import Strike


def _levels(game: Battle, strike: Strike, less: int = 0) -> int:
    ask, target = game.ask, strike.target
    stats, weapon = ask.protection(strike, ask.stats(target, target.profile.stats)), ask.piercing(strike, strike.weapon)
    return max(0, stats.toughness - less - weapon.massive) + max(0, stats.armor - less - weapon.ap)


def _needing(roll: Roll, rule_id: str, needs: int, six_always_wounds: bool) -> Roll:
    return roll.but(rule=rule_id, needs=min(needs, 6) if six_always_wounds else needs, certain=None)


def to_wound(game: Battle, strike: Strike) -> Roll:
    return _unless_foregone(game.shape(rolls.WOUND, strike))


@lru_cache(maxsize=1024)
def _unless_foregone(roll: Roll) -> Roll:
    """Nobody throws a die that must wound, or that cannot. That is judged last, since a patch may modify the roll."""
    if roll.certain is not None or roll.dice != 1 or roll.bonus or roll.reroll_needs:
        return roll
    least = least_face(roll)
    return roll.but(certain=least == 1) if least is None or (least == 1 and not roll.always_fails) else roll


@rule("wounding", origin="author")
class Wounding(Rule):
    """Toughness less Massive and Armor less AP are added. A die must beat the sum; at 0 a hit wounds with no roll."""

    six_always_wounds: bool = False

    def wound_roll(self, game: Battle, strike: Strike, usual: Roll) -> Roll:
        return _needing(usual, self.id, _levels(game, strike) + 1, self.six_always_wounds)


@rule("old-wounding", origin="author", replaces="wounding", optional=True)
class OldWounding(Rule):
    """The author's earlier way: every hit rolls, needing 2+ and one more for each level. Stats are one level lower."""

    convert_stats: bool = True
    needs_at_best: Target = 2
    six_always_wounds: bool = False

    def wound_roll(self, game: Battle, strike: Strike, usual: Roll) -> Roll:
        needs = self.needs_at_best + _levels(game, strike, int(self.convert_stats))
        return _needing(usual, self.id, needs, self.six_always_wounds)
