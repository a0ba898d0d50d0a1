"""Correcting the rules for a moment."""

from contextlib import contextmanager
from unittest.mock import patch

from houserule.engine.game import Game


@contextmanager
def corrected(**changes):
    """Every roll of every game is changed so, as in `dice=3`."""
    shape = Game.shape
    with patch.object(Game, "shape", lambda game, roll, subject: shape(game, roll, subject).but(**changes)):
        yield
