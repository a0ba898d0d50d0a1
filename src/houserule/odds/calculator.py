"""The odds that bots lend to rule sets: the same enumeration, in floating point."""

from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from typing import Any, TypeVar

from houserule.engine.adding import sum
from houserule.engine.game import Game
from houserule.engine.rolls import Roll
from houserule.odds.chains import run_chain
from houserule.odds.enumeration import EnumeratedDice, results

P = TypeVar("P")


class Calculator:
    """Meets the engine's `Odds` protocol."""

    @staticmethod
    @lru_cache(maxsize=4096)
    def chance(roll: Roll) -> float:
        return float(sum(chance for result, chance in results(roll, True) if result.passed))

    @staticmethod
    @lru_cache(maxsize=4096)
    def totals(roll: Roll) -> Mapping[int, float]:
        chances: dict[int, float] = {}
        for result, chance in results(roll, False):
            chances[result.total] = chances.get(result.total, 0.0) + chance
        return chances

    @staticmethod
    def outcomes(game: Game[Any, Any], stages: Sequence[Callable[[Any, P], Any]], start: P) -> Mapping[P, float]:
        return run_chain(game, stages, {start: 1.0}, EnumeratedDice(exact=False))
