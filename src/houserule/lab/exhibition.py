"""One game, played in this process."""

from typing import Any

from houserule.engine.errors import HouseruleError
from houserule.engine.game import Game
from houserule.lab.commands import play_command
from houserule.lab.explaining import Explainer
from houserule.lab.explanations import Explanation
from houserule.lab.plan import Fixture, Steward
from houserule.patches.faults import describe_crash, is_users_fault


def play_one(steward: Steward, fixture: Fixture, notes: list[Explanation] | None = None) -> Game[Any, Any]:
    """A crash under a user's own rules is bad input, and says how to repeat it. `notes` gets bots' reasons."""
    try:
        if notes is None:
            return steward.play(fixture)
        game = steward.new_game(fixture).begin()
        return game.play([Explainer(player, game, notes) for player in steward.players(fixture)])
    except Exception as error:
        if not is_users_fault(error) and (isinstance(error, HouseruleError) or not steward.plan.files):
            raise
        raise HouseruleError(
            f"the game with seed {fixture.seed} failed: {describe_crash(error)}. "
            f"To repeat: {play_command(steward.plan, fixture)}"
        ) from error
