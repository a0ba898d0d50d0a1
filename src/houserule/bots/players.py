"""The three bots. Each sees only the decision in front of it, and knows no rule set."""

from collections.abc import Sequence
from random import Random
from typing import Any, NamedTuple

from houserule.bots import scoring
from houserule.engine.decisions import Decision, Offer, Subset
from houserule.engine.prospects import Prospect
from houserule.odds.calculator import Calculator

ODDS = Calculator()


class RandomBot:
    """Any legal answer."""

    def __init__(self, seed: int) -> None:
        self._random = Random(seed)

    def decide(self, decision: Decision) -> Any:
        return decision.random_answer(self._random)


class NaiveBot:
    """Heads for the nearest objective or enemy, shoots the nearest, and charges when it can."""

    def decide(self, decision: Decision) -> Any:
        if not isinstance(decision, Offer) or not (prospects := decision.prospects(ODDS)):
            return decision.default
        options = decision.options
        return min(range(len(options)), key=lambda index: (not options[index].attacks, prospects[index].distance))


class Weights(NamedTuple):
    """What a point of each part of a prospect is worth."""

    deals: float = 1.0
    risks: float = 0.6
    progress: float = 1.0
    later: float = 0.7
    statuses: float = 1.0
    spends: float = 1.0

    def scores(self, prospects: Sequence[Prospect]) -> list[float]:
        return scoring.scores(prospects, *self)


class StandardBot:
    """Takes what the rules in force say is worth most, for the mission and in damage dealt and risked."""

    def __init__(self, weights: Weights = Weights()) -> None:  # noqa: B008
        self._weights = weights

    def decide(self, decision: Decision) -> Any:
        prospects = decision.foresight and decision.foresight(ODDS)
        if not prospects:
            return decision.default
        scores = self._weights.scores(prospects)
        if type(decision) is Subset:
            ranked = sorted(range(len(scores)), key=scores.__getitem__, reverse=True)
            return decision.fill(ranked, sum(score > 0 for score in scores))
        return scores.index(max(scores))
