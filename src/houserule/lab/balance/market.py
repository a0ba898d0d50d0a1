"""Which units are priced, what their lists are to be like, and what the bouts say of them."""

from collections import defaultdict
from collections.abc import Hashable, Mapping, Sequence
from math import exp
from random import Random

import numpy as np

from houserule.engine.errors import HouseruleError
from houserule.lab.balance.bouts import Bout, Order, Ordering, Result
from houserule.lab.balance.fitting import Evidence, Worth, fit_worths
from houserule.lab.balance.results import Advice, Price
from houserule.lab.balance.tariffs import Place, rounded, usual_tariff
from houserule.lab.programme import Programme
from houserule.lab.schedule import Pairing
from houserule.lab.statistics import Floats, holm

HANDICAP = 0.2
"""A list's limit is up to about this share over or under the usual."""
FUSSINESS = 0.6
"""The shape of the gamma distribution that tastes come from. The lower, the more a list repeats a few units."""
LEANING = 6.0
"""In the check, how much more often a list picks the units that it leans on."""
CLOSE_ENOUGH, TRIFLE = 0.15, 0.05
"""A price is about right if the worth is surely within the first of it, and is not changed by less than the second."""


class Market:
    """One army that was given by itself is priced against the others as they are written. Otherwise all are priced."""

    def __init__(self, programme: Programme) -> None:
        steward = programme.steward
        self._armies, self._names = steward.armies, [source.name for source in steward.plan.armies]
        self.usual = usual_tariff(programme)
        self.yardsticks = range(1, len(self._armies)) if len(programme.terms.armies) == 1 else range(0)
        self._totals = [self._cost(number, self.usual.prices) for number in range(len(self._armies))]
        for name, total in zip(self._names, self._totals, strict=True):
            if not total:
                raise HouseruleError("it costs no points, so there are no prices to start from.", place=name)
        kinds: dict[Hashable, int] = {}
        self._kinds = {
            place: kinds.setdefault(self._likeness(place), len(kinds))
            for place, points in self.usual.prices.items()
            if points
        }
        """Units that are alike in all but name are one kind, and get one price."""
        self._listed, self._anchor = np.zeros(len(kinds)), np.zeros(len(kinds))
        for place, kind in self._kinds.items():
            self._listed[kind] = self.usual.prices[place]
            self._anchor[kind] += not self.yardsticks or place[0] in self.yardsticks

    def _cost(self, army: int, prices: Mapping[Place, float]) -> float:
        return sum(prices[army, unit] for unit in range(len(self._armies[army].units)))

    def _likeness(self, place: Place) -> Hashable:
        unit = self._armies[place[0]].units[place[1]]
        return place[0], self.usual.prices[place], unit.model_count, *unit.describe(), *self._unmodelled(place)

    def _unmodelled(self, place: Place) -> tuple[str, ...]:
        army = self._armies[place[0]]
        return tuple(what for unit, what in army.unmodelled if unit == army.units[place[1]].name)

    def _limit(self, pairing: Pairing) -> float:
        return min(self._totals[army] for army in [each for each in pairing if each in self.yardsticks] or pairing)

    def varied(self, pairing: Pairing, random: Random) -> list[Order | None]:
        """Lists of all sorts, and of unequal cost."""
        return [
            None
            if army in self.yardsticks
            else Order(
                self._limit(pairing) * exp(random.uniform(-HANDICAP, HANDICAP)),
                [0.01 + random.gammavariate(FUSSINESS, 1) for _ in self._armies[army].units],
            )
            for army in pairing
        ]

    def leaning(self, prices: Mapping[Place, float]) -> Ordering:
        """Lists of equal cost. One leans on the units that these prices raise, and the other on those they lower."""

        def taste(place: Place, way: int) -> float:
            return float(LEANING ** (way * np.sign(round(prices[place] - self.usual.prices[place], 3))))

        def orders(pairing: Pairing, random: Random) -> list[Order | None]:
            way = random.choice((1, -1))
            return [
                None
                if army in self.yardsticks
                else Order(self._limit(pairing), [taste((army, n), own) for n in range(len(self._armies[army].units))])
                for army, own in zip(pairing, (way, -way), strict=True)
            ]

        return orders

    def appraise(self, bouts: Sequence[Bout]) -> dict[Place, Worth]:
        """Of each unit that is priced."""
        bouts = [bout for bout in bouts if all(bout.paid)]
        counts = np.zeros((len(bouts), 2, len(self._listed)))
        for row, bout in enumerate(bouts):
            for side, army in enumerate(bout.armies):
                for unit, count in enumerate(bout.counts[side]):
                    if (army, unit) in self._kinds:
                        counts[row, side, self._kinds[army, unit]] += count
        paid = np.array([bout.paid for bout in bouts], float).reshape(-1, 2)
        worths = fit_worths(Evidence(counts, paid, decisiveness(bouts)), self._listed, self._anchor)
        return {place: worths[kind] for place, kind in self._kinds.items() if place[0] not in self.yardsticks}

    def advise(self, worths: Mapping[Place, Worth]) -> dict[Place, Price]:
        sure = holm({self._kinds[place]: worth.p_value for place, worth in worths.items()})
        prices = {}
        for place, points in self.usual.prices.items():
            if place[0] in self.yardsticks:
                continue
            worth = worths[place].points if place in worths else None
            advice: Advice = "unknown" if worth else "free"
            suggested = points
            if worth and self._kinds[place] in sure and abs(rounded(worth.value) / points - 1) >= TRIFLE:
                advice, suggested = "raise" if worth.value > points else "lower", rounded(worth.value)
            elif worth and max(worth.high - points, points - worth.low) <= CLOSE_ENOUGH * points:
                advice = "fair"
            unit = self._armies[place[0]].units[place[1]].name
            prices[place] = Price(
                self._names[place[0]], unit, points, worth, advice, suggested, self._unmodelled(place)
            )
        return prices


def decisiveness(bouts: Sequence[Bout]) -> Floats:
    """Each bout's mean result, from -1 to 1. A game counts from 1/3 for the narrowest win to 1 for the widest.

    That is less noisy than the win alone. Margins are ranked within their mission, since each has its own scale.
    """
    margins = defaultdict(list)
    for game in (game for bout in bouts for game in bout.results if game.score != 0.5):
        margins[game.mission].append(game.margin)
    ranked = {mission: np.sort(each) for mission, each in margins.items()}

    def weight(game: Result) -> float:
        known, margin = ranked[game.mission], game.margin
        return float(1 + (known.searchsorted(margin, "left") + known.searchsorted(margin, "right")) / len(known)) / 3

    return np.array(
        [
            sum((2 * game.score - 1) * weight(game) for game in bout.results if game.score != 0.5) / len(bout.results)
            for bout in bouts
        ]
    )
