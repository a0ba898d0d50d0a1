"""How far a blast strays. Every space that scatters blasts uses this; the direction is the space's own business."""

from houserule.rules.fifth import rolls
from houserule.rules.fifth.hooks import Battle
from houserule.rules.fifth.subjects import Strike


def scatter(game: Battle, strike: Strike, seen: bool, blind: bool) -> int:
    """Inches from where it was aimed. `blind` is a barrage fired into the night, which strays a further die."""
    inches = _scatter_once(game, strike, seen, blind)
    if inches and game.ask.rerolls_scatter(strike, False):
        return _scatter_once(game, strike, seen, blind)
    return inches


def _scatter_once(game: Battle, strike: Strike, seen: bool, blind: bool) -> int:
    if game.roll(rolls.SCATTER, strike, strike.attacker.id).passed:
        return 0
    roll = rolls.SCATTER_DISTANCE.but(dice=3) if blind else rolls.SCATTER_DISTANCE
    if seen:
        roll = roll.plus(-game.ask.ballistic_skill(strike, strike.profile.ballistic_skill))
    return max(0, game.roll(roll, strike, strike.attacker.id).total)
