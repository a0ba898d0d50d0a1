"""Keeping what has been worked out about a pair of armies."""

from collections.abc import Callable, Iterable
from typing import Any, TypeVar

from houserule.engine.army import Army
from houserule.engine.game import Game
from houserule.engine.prospects import Odds
from houserule.engine.rulebook import Rulebook
from houserule.rules.common import reach
from houserule.rules.common.house_rules import step_of

A = TypeVar("A")


def once_for_each_pair(
    appraise: Callable[[Rulebook, Odds, Army[Any], Army[Any]], A],
) -> Callable[[Game[Any, Any], Odds, int], A]:
    def appraisal(game: Game[Any, Any], odds: Odds, side: int) -> A:
        """Of one side's attacks on the other. It is kept with the rules, for every game between those armies."""
        key = appraise, game.setup.armies[side], game.setup.armies[1 - side]
        found: A | None = game.rules.cache.get(key)
        if found is None:
            found = game.rules.cache[key] = appraise(game.rules, odds, key[1], key[2])
        return found

    return appraisal


def new_bands(ranges: Iterable[float]) -> list[bool]:
    """For each band of distance, whether any of these ranges sets it apart from the one before."""
    steps = sorted(ranges)
    places = [step_of(steps, (band + 0.75) * reach.BAND) for band in range(reach.BANDS)]
    return [place != before for before, place in zip([-1, *places], places, strict=False)]
