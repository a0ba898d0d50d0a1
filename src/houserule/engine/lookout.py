"""What a game lends to a player that looks ahead: the record so far, and futures. Neither shows its dice or seed."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from houserule.engine import rolls
from houserule.engine.decisions import Decision
from houserule.engine.dice import SeededDice
from houserule.engine.events import Event
from houserule.engine.rolls import Roll, Tally
from houserule.engine.splitmix import mix

if TYPE_CHECKING:
    from houserule.engine.game import Game

_GRAINS = 5040
"""Steps of the offset within one face."""


class EvenDice(SeededDice):
    """Each die is fair, but a handful of tests is spread evenly over the faces: six shots that need a 4 hit thrice.

    So one future tells more than one with all its luck would. Rolls that are made singly are left to chance.
    """

    def tally(self, roll: Roll, count: int, unit: int) -> Tally:
        if roll.dice != 1 or roll.bonus:
            return super().tally(roll, count, unit)

        def draw(sides: int, dice: int) -> list[int]:
            offset = self.faces(roll.name, unit, sides * _GRAINS, 1)[0] - 1
            return [1 + (offset + die * sides * _GRAINS) // (dice * _GRAINS) for die in range(dice)]

        return rolls.tally(roll, count, draw)


class Future:
    """One way in which a game might go on. Playing it leaves the game as it was."""

    def __init__(self, twin: "Game[Any, Any]") -> None:
        self._twin = twin

    @property
    def decision(self) -> Decision | None:
        return self._twin.decision

    @property
    def events(self) -> Sequence[Event]:
        """The game's own so far, and then this future's."""
        return self._twin.events

    def answer(self, answer: Any) -> None:
        self._twin.answer(answer)


class Lookout:
    """`Game.seat` hands one to each player that has a method `borrow`. It costs nothing until a future is asked for."""

    def __init__(self, game: "Game[Any, Any]") -> None:
        self._game = game
        self.unit_sides = game.setup.unit_sides
        self.unit_points = [unit.points for army in game.setup.armies for unit in army.units]
        self.turns = game.rules.system.usual_turns(game)

    @property
    def events(self) -> Sequence[Event]:
        return self._game.events

    def future(self, number: int) -> Future:
        """The game at its decision, with fresh dice. At one decision, futures of the same number have the same dice."""
        return Future(self._game.fork(EvenDice(mix(len(self.events), number))))
