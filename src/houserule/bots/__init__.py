"""Players."""

from collections.abc import Callable

from houserule.bots.players import NaiveBot, RandomBot, StandardBot
from houserule.engine.errors import unknown
from houserule.engine.game import Player

BOTS: dict[str, Callable[[int], Player]] = {
    "standard": lambda _: StandardBot(),
    "naive": lambda _: NaiveBot(),
    "random": RandomBot,
}


def new_bot(name: str, seed: int, seat: int) -> Player:
    """A bot for one seat of the game with this seed."""
    if name not in BOTS:
        raise unknown("bot", name, BOTS)
    return BOTS[name](2 * seed + seat)
