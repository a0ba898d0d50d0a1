"""Exact chances for a part of an attack, which the tests of each rule set check against arithmetic."""

from fractions import Fraction

from houserule.odds.chains import run_chain
from houserule.odds.enumeration import EnumeratedDice


def exact_outcomes(game, stages, start):
    """The chance of each ending, with every decision at its default. The game is left as it was."""
    return run_chain(game, stages, {start: Fraction(1)}, EnumeratedDice(exact=True))
