"""A base for a small game. Its writer gives stats, armies, an attack and a turn; bots, odds and reports follow."""

from houserule.kit.small.deeds import attack, move, strike_home
from houserule.kit.small.guide import SmallGuide
from houserule.kit.small.pieces import Battle, Squad, Strike, Unit
from houserule.kit.small.system import SmallGame

__all__ = ["Battle", "SmallGame", "SmallGuide", "Squad", "Strike", "Unit", "attack", "move", "strike_home"]
