"""What an option is expected to bring. Rule sets work these out from the rules in force, and bots weigh them."""

from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol, TypeVar

from houserule.engine.rolls import Roll

if TYPE_CHECKING:
    from houserule.engine.game import Game

P = TypeVar("P")


class Prospect(NamedTuple):
    """Gains and costs are in army points. Gains come only with `chance`; costs are paid either way."""

    deals: float = 0.0
    """Damage from the attacks that the option makes, or enables this turn."""
    risks: float = 0.0
    """Damage from the attacks and hazards that it lays the unit open to."""
    progress: float = 0.0
    """Progress in the mission."""
    later: float = 0.0
    """Damage that it sets up for later turns."""
    statuses: float = 0.0
    """What the statuses that it inflicts cost the enemy."""
    spends: float = 0.0
    """Resources and opportunities that it uses up."""
    distance: float = 0.0
    """Not in points: how far off the target is or, after a move, the nearest objective or enemy."""
    chance: float = 1.0


class Odds(Protocol):
    """The calculator that a bot lends to a rule set when it asks for prospects."""

    def chance(self, roll: Roll) -> float:
        """The chance that a test is passed."""

    def totals(self, roll: Roll) -> Mapping[int, float]:
        """The chance of each total of an amount."""

    def outcomes(
        self, game: "Game[Any, Any]", stages: Sequence[Callable[[Any, P], Any]], start: P
    ) -> Mapping[P, float]:
        """The chance of each way in which a chain of stages can end, with every decision at its default."""


Foresight = Callable[[Odds], Sequence[Prospect]]
"""Works out one prospect for each option of a decision."""
