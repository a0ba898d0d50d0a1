"""The three bots. Each sees only the decision in front of it, and knows no rule set."""

from random import Random
from typing import Any

from houserule.bots.reasons import Reasoned, Weighed
from houserule.bots.weights import Weights
from houserule.engine.decisions import Decision, Offer, Subset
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


class StandardBot:
    """Takes what the rules in force say is worth most, for the mission and in damage dealt and risked."""

    def __init__(self, weights: Weights = Weights()) -> None:  # noqa: B008
        self.weights = weights

    def decide(self, decision: Decision) -> Any:
        prospects = decision.foresight and decision.foresight(ODDS)
        if not prospects:
            return decision.default
        return _best(decision, self.weights.scores(prospects))

    def reason(self, decision: Decision) -> Reasoned:
        prospects = decision.prospects(ODDS)
        if not prospects:
            return Reasoned(decision.default)
        scores = self.weights.scores(prospects)
        weighed = [
            Weighed(option, score, self.weights.parts(prospect), prospect.chance)
            for option, (score, prospect) in enumerate(zip(scores, prospects, strict=True))
        ]
        return Reasoned(_best(decision, scores), weighed)


def _best(decision: Decision, scores: list[float]) -> Any:
    if type(decision) is Subset:
        ranked = sorted(range(len(scores)), key=scores.__getitem__, reverse=True)
        return decision.fill(ranked, sum(score > 0 for score in scores))
    return scores.index(max(scores))
