"""Counting a patch's rules as fired where all that they do is to give or take away an option."""

from collections.abc import Callable
from typing import Any

from houserule.engine.game import Game


def credit_patches(game: Game[Any, Any], ask: Callable[[], object]) -> None:
    """Puts again a question that was only supposed, for the sake of the patches that change its answer."""
    for rule in game.trace(ask)[1] if game.is_live else ():
        if rule in game.rules.patch_rules:
            game.note(rule)
