"""A planted fault.

One game in six goes to the first player, whatever the scores. That adds a sixth of what the first player's score was
short of 100%: 8.3 points if it was even.
"""

from typing import Any

from houserule.kit import Roll, Rule, rule

BASE = "biomorph"

FAVOUR = Roll("favour", "planted")


@rule("planted")
class Planted(Rule):
    """On a 6 at the end of the game, the first player wins."""

    def before_battle(self, game: Any, nothing: None) -> None:
        """Every later die falls otherwise, as under a rule that acts all game. Twins would else make it easy to see."""
        game.dice.begin_turn()

    def winner(self, game: Any, scores: Any, usual: int | None) -> int | None:
        first: int = game.state.first
        return first if game.roll(FAVOUR.needing(6), None).passed else usual
