"""The points that users' rules give to a side, in a game that keeps them in `state.awards`."""

from typing import Any

from houserule.engine.game import Game
from houserule.rules.common.events import Announced


def award(game: Game[Any, Any], rule: str, side: int, points: int) -> None:
    game.state.awards[side] += points
    game.emit(Announced(rule, f"{{side}} scores {points}", side))
