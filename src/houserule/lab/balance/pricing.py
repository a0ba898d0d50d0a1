"""Finding prices, in rounds that each play at the best guess so far, and checking them on fresh seeds."""

from collections.abc import Mapping
from math import isclose
from pathlib import Path
from typing import NamedTuple

from houserule.lab.balance.bouts import GAMES_IN_BOUT, SEEDS_IN_BOUT, Bout, Ring
from houserule.lab.balance.fitting import Worth
from houserule.lab.balance.market import Market
from houserule.lab.balance.results import Outcome, PriceCheck
from houserule.lab.balance.tariffs import Place, Tariff, rounded, tariff_for
from houserule.lab.metrics import Gauge, contrast_arms
from houserule.lab.schedule import MOST_GAMES
from houserule.lab.statistics import OUTCOME, Reading, Sample

MOST_PRICE_GAMES = MOST_GAMES // 2
FIRST_BOUT = MOST_GAMES // 2 // SEEDS_IN_BOUT
FIRST_CHECK_BOUT = FIRST_BOUT + MOST_PRICE_GAMES // GAMES_IN_BOUT
"""The matrix, the prices and the check each have seeds of their own."""
FIRST_ROUND = 50
"""In bouts. Each later round doubles the total, however long the run, so a longer run reuses a shorter one's games."""
MOST_SWING = 3.0
"""No round plays a unit at more than this times its usual price, or less than that part of it."""


class Appraisal(NamedTuple):
    worths: Mapping[Place, Worth]
    games: int
    """Those that count."""
    reached: int
    """The `--price-games` that gives the same."""


def find_worths(ring: Ring, market: Market, games: int, until: float | None) -> Appraisal:
    wanted, usual = -(-games // GAMES_IN_BOUT), market.usual
    tariff, bouts, reached = usual, list[Bout](), 0
    while True:
        end = min(wanted, max(FIRST_ROUND, 2 * reached))
        for played in ring.play([tariff], range(FIRST_BOUT + reached, FIRST_BOUT + end), market.varied, until):
            bouts += played
            reached += 1
        worths = market.appraise(bouts)
        if reached < end or reached == wanted or ring.venue.interrupted or not bouts:
            return Appraisal(worths, sum(len(bout.results) for bout in bouts), reached * GAMES_IN_BOUT)
        guesses = {
            place: rounded(min(MOST_SWING * points, max(points / MOST_SWING, worth.points.value)))
            for place, worth in worths.items()
            for points in [usual.prices[place]]
        }
        tariff = tariff_for(ring.programme, usual, guesses, ring.folder or Path())


def check_prices(
    ring: Ring, market: Market, new: Tariff, games: int, until: float | None
) -> tuple[PriceCheck | None, int]:
    """The check, and the `--check-games` that gives the same. Half of its games are at each tariff."""
    numbers = range(FIRST_CHECK_BOUT, FIRST_CHECK_BOUT - (-games // (2 * GAMES_IN_BOUT)))
    played = list(ring.play([new, market.usual], numbers, market.leaning(new.prices), until))
    readings: tuple[list[Reading], list[Reading]] = [], []
    for sample, bouts in enumerate(played):
        if bouts and (favourite := _favourite(bouts[1], new)) is not None:
            for arm, bout in zip(readings, bouts, strict=True):
                arm += [Reading(sample, 1 - game.score if favourite else game.score) for game in bout.results]
    gauge = Gauge("The lists that the old prices favour", "share", OUTCOME, lambda _: ())
    score, _ = contrast_arms(gauge, [Sample(each, len(played), OUTCOME) for each in readings])
    reached = 2 * GAMES_IN_BOUT * len(played)
    if not (score.rules and score.base and score.difference):
        return None, reached
    outcome: Outcome = "undecided"
    if score.difference.high < 0 or score.difference.low > 0:
        outcome = "nearer" if abs(score.rules.value - 0.5) < abs(score.base.value - 0.5) else "further"
    return PriceCheck(score, outcome, sum(map(len, readings))), reached


def _favourite(old: Bout, new: Tariff) -> int | None:
    """The side whose list would go up more in price. No result has a say in this."""
    first, second = (
        sum(count * new.prices[army, unit] for unit, count in enumerate(counts)) / (paid or 1)
        for army, counts, paid in zip(old.armies, old.counts, old.paid, strict=True)
    )
    return None if isclose(first, second) else int(second > first)
