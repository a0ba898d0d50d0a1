"""A bias to plant in any rule set."""

from houserule.engine.dice import SeededDice
from houserule.engine.rolls import Roll, Tally
from houserule.engine.ruleset import Setup


class LoadedDice(SeededDice):
    """The units of seat 0 throw each handful twice, and keep the one with more passes."""

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup.seed)
        self._favoured = range(len(setup.armies[0].units))

    def tally(self, roll: Roll, count: int, unit: int) -> Tally:
        tally = super().tally(roll, count, unit)
        if unit not in self._favoured:
            return tally
        return max(tally, super().tally(roll, count, unit), key=lambda each: each.passed)
