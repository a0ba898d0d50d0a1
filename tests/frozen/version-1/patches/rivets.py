"""Rivets: scrap robots fight over a heap of spare parts.

A whole game, with stats of its own and ten-sided dice. Try:

    houserule play examples/rivets.py
    houserule playtest examples/rivets.py --against examples/rivets.py --set scrap-heap.worth=0
    houserule odds examples/rivets.py --attacker "models=4 zaps=2 aim=5" --target "models=6 plate=8"
"""

from typing import NamedTuple

from houserule.kit import Inches, Modifier, Roll, Rule, rule
from houserule.kit.small import SmallGame, Squad, attack, move

ZAP = Roll("zap", "attacks", sides=10, always_fails=(1,))
CLANG = Roll("clang", "attacks", sides=10)


class Stats(NamedTuple):
    speed: int = 6
    reach: int = 12
    zaps: int = 1
    aim: int = 6
    plate: int = 8


class Rivets(SmallGame):
    stats = Stats
    length = 36
    lists = {
        "tinkers": [
            Squad("Welders", models=6, points=60, stats=Stats(aim=5)),
            Squad("Lamp Posts", models=3, points=50, stats=Stats(speed=4, reach=20, zaps=2)),
            Squad("Old Boiler", models=1, points=40, stats=Stats(zaps=4, plate=6), wounds=4),
        ],
        "scuttlers": [
            Squad("Tin Rats", models=10, points=55, stats=Stats(speed=9, reach=6, plate=10)),
            Squad("Bolt Hounds", models=4, points=55, stats=Stats(speed=9, reach=6, zaps=3)),
            Squad("Crane", models=1, points=40, stats=Stats(reach=18, zaps=3, plate=6), wounds=4),
        ],
    }

    def attack(self, game, strike):
        """Each zap that matches the attacker's aim is a wound, unless it clangs off the target's plate."""
        attacker, target = strike.attacker, strike.target
        hits = strike.attacker_rolls(game, ZAP.needing(attacker.stats.aim), attacker.models * attacker.stats.zaps)
        return hits - strike.target_rolls(game, CLANG.needing(target.stats.plate), hits)

    def turn(self, game, side):
        for unit in game.state.living(side):
            yield from move(game, unit, unit.stats.speed)
            yield from attack(game, unit)


@rule("reach")
class Reach(Rule):
    """A unit zaps only what is within its reach."""

    def may_attack(self, game, strike, usual):
        return usual and strike.range <= strike.attacker.stats.reach


@rule("steady")
class Steady(Rule):
    """A unit that has stood still zaps at +1."""

    bonus: Modifier = 1

    def zap_roll(self, game, strike, usual):
        return usual if strike.attacker.moved else usual.plus(self.bonus)


@rule("scrap-heap")
class ScrapHeap(Rule):
    """A side scores the points that it wrecks, and 15 more for each unit within 6" of the heap in the middle."""

    within: Inches = 6
    worth: int = 15

    def scores(self, game, nothing, usual):
        middle = game.state.length / 2
        near = [sum(abs(unit.at - middle) <= self.within for unit in game.state.living(side)) for side in (0, 1)]
        return usual[0] + self.worth * near[0], usual[1] + self.worth * near[1]


GAME = Rivets()
