"""A whole turn, played many times over with every unit trying its alternatives at once.

The fate of the army in a future is nearly all luck and other units' doing. What one unit deals and loses is mostly its
own, so each is judged by that, and one future teaches something to all of them.
"""

from collections import Counter
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field
from math import fsum
from typing import Any, NamedTuple

from houserule.bots.alternatives import Alternative, alternatives, occasion_of
from houserule.bots.fortunes import LEAST_SUSPENSE, Fortunes
from houserule.bots.outings import Outings
from houserule.bots.players import ODDS
from houserule.bots.reasons import Part
from houserule.engine.decisions import Decision, Offer
from houserule.engine.splitmix import mix

FIRST_ROUND = 4
"""Futures on as many sets of dice, after which it asks whether the turn can be foreseen at all."""
SHARING = 6
"""Futures that are played on one set of dice, after the first round's."""
FORESEEABLE = 4
"""So many choices must come up in most of those for the rehearsal to go on."""
# From fits of a choice's worth in futures that were kept back to what other futures had shown of it.
LUCK = 1.5
"""The luck in what a unit deals and loses over the true difference between two close options, as variances."""
AT_FIRST_SIGHT = 0.85
"""What is left of the gap between two prospects."""
OWN = 0.8
"""Of what a unit deals and loses, the part that its friends would not have dealt and lost in its place."""
FORETOLD = 0.5
"""Of the damage in a prospect, the part that futures show again, and which must not count twice."""
FAR_REACHING = 0.008
"""What an option is likely to do to the rest of the battle, in armies, for each turn played up to the fifth."""


@dataclass(slots=True)
class _Occasion:
    """A decision that comes up in several futures. The usual choice has the name None."""

    taken: dict[int, Hashable] = field(default_factory=dict)
    """By future."""
    offered: dict[Hashable, dict[int, float]] = field(default_factory=dict)
    """By alternative and future: how much better an exchange of damage its prospect foretold."""
    recurs: bool = False
    """Within one future, as an offer of a re-roll does, so that one time cannot be told from another."""


class _Outcome(NamedTuple):
    dice: int
    fortunes: Fortunes


class Rehearsal:
    """Of the turn in hand, from the side's first decision in it."""

    def __init__(self, outings: Outings) -> None:
        self._outings, self._start = outings, outings.fortunes
        self._occasions: dict[Hashable, _Occasion] = {}
        self._outcomes: list[_Outcome] = []
        self._dice = 0

    @property
    def suspense(self) -> float:
        """1 if its futures leave the game level, and least if they all settle it one way."""
        chance = fsum([outcome.fortunes.chance for outcome in self._outcomes]) / len(self._outcomes)
        return max(LEAST_SUSPENSE, 4 * chance * (1 - chance))

    def run(self, allowance: float) -> None:
        """Spends less, the less suspense there is, and next to nothing on a turn whose choices wait on the dice."""
        for dice in range(FIRST_ROUND):
            self._play(dice)
        self._occasions = {
            key: occasion
            for key, occasion in self._occasions.items()
            if len(occasion.taken) > 1 and not occasion.recurs
        }
        if sum(2 * len(occasion.taken) > FIRST_ROUND for occasion in self._occasions.values()) < FORESEEABLE:
            return
        while self._outings.steps < allowance * self.suspense:
            played = len(self._outcomes)
            self._play(played % FIRST_ROUND if played < FIRST_ROUND * SHARING else played // SHARING)

    def times_met(self, decision: Offer[Any], usual: int) -> int:
        occasion = self._occasions.get(occasion_of(decision, usual))
        return len(occasion.taken) if occasion and not occasion.recurs else 0

    def judge(self, decision: Offer[Any], usual: int, alternative: Alternative) -> tuple[Part, ...]:
        """What speaks for an alternative against the usual choice, in army points. Nothing, if it was not tried."""
        occasion = self._occasions.get(occasion_of(decision, usual), _Occasion())
        offered = occasion.offered.get(alternative.name, {})
        tried = [number for number in offered if occasion.taken[number] == alternative.name]
        untried = [number for number in offered if occasion.taken[number] is None]
        if not tried or not untried:
            return ()

        def gain(values: Sequence[float]) -> float:
            return _mean([values[number] for number in tried]) - _mean([values[number] for number in untried])

        start, futures = self._start, [outcome.fortunes for outcome in self._outcomes]
        evidence = len(tried) * len(untried) / (len(tried) + len(untried))
        exchanges = self._without_luck([future.exchange(decision.unit) for future in futures])
        surprise = gain(exchanges) - FORETOLD * _mean(list(offered.values()))
        # Once the game is over, only its result matters.
        goes_on = 1 - 0.7 * _mean([future.result is not None for future in futures])
        point = start.point_at(self.suspense)
        battles = self._without_luck([future.chance / point for future in futures])
        likely = FAR_REACHING * min(5, start.turn) * start.army
        luck = _mean([each * each for each in battles]) / (likely * likely)
        own = f"its own kills and losses in {len(tried)} future{'s' * (len(tried) > 1)}"
        return (
            Part("at first sight", -AT_FIRST_SIGHT * alternative.behind),
            Part(own, goes_on * OWN * surprise * evidence / (evidence + LUCK)),
            Part("the whole battle", gain(battles) * evidence / (evidence + luck)),
        )

    def _without_luck(self, values: Sequence[float]) -> list[float]:
        """Each future's, less the mean of those that had the same dice."""
        alike: dict[int, list[float]] = {}
        for outcome, value in zip(self._outcomes, values, strict=True):
            alike.setdefault(outcome.dice, []).append(value)
        means = {dice: _mean(each) for dice, each in alike.items()}
        return [value - means[outcome.dice] for outcome, value in zip(self._outcomes, values, strict=True)]

    def _play(self, dice: int) -> None:
        self._dice = dice
        self._outcomes.append(_Outcome(dice, self._outings.play(dice, this_turn=self._try)))

    def _try(self, decision: Decision) -> Any:
        """Whichever choice has been tried least on these dice, so that the same luck falls on all."""
        own, number = self._outings.own, len(self._outcomes)
        if not isinstance(decision, Offer) or decision.unit < 0 or not (prospects := decision.prospects(ODDS)):
            return own.decide(decision)
        usual, others = alternatives(decision, prospects, own.weights, self._start.army)
        if not others:
            return usual
        key = occasion_of(decision, usual)
        if number >= FIRST_ROUND and key not in self._occasions:
            return usual
        occasion = self._occasions.setdefault(key, _Occasion())
        if number in occasion.taken:
            occasion.recurs = True
            return usual
        tries = Counter(name for earlier, name in occasion.taken.items() if self._outcomes[earlier].dice == self._dice)
        choices: list[tuple[Hashable, int]] = [(None, usual), *[(other.name, other.option) for other in others]]
        lot = mix(mix(number, decision.unit), len(decision.topic))
        occasion.taken[number], option = min(choices, key=lambda choice: (tries[choice[0]], mix(lot, choice[1])))
        for other in others:
            occasion.offered.setdefault(other.name, {})[number] = other.exchange
        return option


def _mean(values: Sequence[float]) -> float:
    return fsum(values) / len(values)
