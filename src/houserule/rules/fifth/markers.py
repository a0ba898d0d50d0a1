"""How far a blast strays. Every space that scatters blasts uses this; the direction is the space's own business."""

from houserule.rules.fifth import rolls
from houserule.rules.fifth.hooks import Battle
from houserule.rules.fifth.subjects import Strike
from houserule.rules.fifth.weapons import Blast, NightFighting


def scatter(game: Battle, strike: Strike, seen: bool, blind: bool) -> int:
    """Inches from where it was aimed. `blind` is a barrage fired into the night, which strays a further die."""
    inches = _scatter_once(game, strike, seen, blind)
    if inches and game.ask.rerolls_scatter(strike, False):
        return _scatter_once(game, strike, seen, blind)
    return inches


def _scatter_once(game: Battle, strike: Strike, seen: bool, blind: bool) -> int:
    blast = game.rules[Blast]
    if game.roll(rolls.SCATTER.needing(blast.stays_on), strike, strike.attacker.id).passed:
        return 0
    roll = rolls.SCATTER_DISTANCE.but(dice=blast.scatter_dice + (game.rules[NightFighting].blind_dice if blind else 0))
    if seen:
        roll = roll.plus(-game.ask.ballistic_skill(strike, strike.profile.ballistic_skill))
    return max(0, game.roll(roll, strike, strike.attacker.id).total)
