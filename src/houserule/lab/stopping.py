"""How long a run goes on: for so many games, until its scores are known well enough, or for so many minutes.

A run never stops because of what it has found, only because of how narrow its intervals are. That leaves their
coverage about as it is, which benchmarks/calibration.py checks.
"""

import time
from collections.abc import Callable, Iterable
from dataclasses import replace
from math import ceil, inf
from typing import NamedTuple

from houserule.engine.errors import HouseruleError
from houserule.lab.figures import number
from houserule.lab.ledger import Ledger
from houserule.lab.plan import Steward
from houserule.lab.results import Caution, Estimate
from houserule.lab.schedule import MOST_GAMES
from houserule.lab.venue import Seeds, Venue

FIRST_LOOK = 100
"""In games. With fewer, an interval is too often narrow by luck."""
LEAST_PRECISION, MOST_PRECISION = 0.001, 0.25
MOST_MINUTES = 7 * 24 * 60


class Length(NamedTuple):
    """The run ends at whichever comes first."""

    games: int
    """For each arm."""
    precision: float | None = None
    """Half the width of an interval of a score."""
    minutes: float | None = None

    @property
    def deadline(self) -> float | None:
        """For a run that begins now, by `time.monotonic`."""
        return None if self.minutes is None else time.monotonic() + 60 * self.minutes


class Stopped(NamedTuple):
    ledger: Ledger
    games: int
    """The `--games` that gives the same run or, if it was interrupted, that it was heading for."""
    cautions: tuple[Caution, ...] = ()


def read_length(games: int | None, precision: float | None, minutes: float | None, *, usual: int) -> Length:
    """`usual` is the number of games if nothing is given."""
    if games is not None and not 1 <= games <= MOST_GAMES:
        raise HouseruleError(f"must be from 1 to {MOST_GAMES:,}, not {games}.", place="--games")
    if precision is not None and not LEAST_PRECISION <= precision <= MOST_PRECISION:
        cause = f"must be from {LEAST_PRECISION} to {MOST_PRECISION}, not {precision:g}."
        raise HouseruleError(f"{cause} 0.02 is 2 percentage points either way.", place="--precision")
    if minutes is not None and not 0 < minutes <= MOST_MINUTES:
        raise HouseruleError(f"must be over 0 and at most {MOST_MINUTES:,}, not {minutes:g}.", place="--minutes")
    return Length(games or (usual if precision is None and minutes is None else MOST_GAMES), precision, minutes)


def widest(estimates: Iterable[Estimate | None]) -> float:
    """How far the truth may lie from the worst known of these. With none, more games would tell nothing."""
    return max((max(each.high - each.value, each.value - each.low) for each in estimates if each), default=0.0)


def next_look(games: int, doubt: float, precision: float) -> int:
    """The games after which to look again. An interval shrinks with their square root."""
    return 2 * ceil(games * min(4.0, max(1.1, 1.03 * (doubt / precision) ** 2)) / 2)


def play_until(
    venue: Venue, steward: Steward, schedule: Callable[[int], Seeds], length: Length, doubt: Callable[[Ledger], float]
) -> Stopped:
    """`schedule` gives the seeds for so many games, and `doubt` is the `widest` of the scores that are wanted."""
    if length.precision is None and length.minutes is None:
        return Stopped(venue.play(steward, schedule(length.games)), length.games)
    began, until, played = time.monotonic(), length.deadline, venue.played
    games, left = min(FIRST_LOOK, length.games), inf
    while True:
        seeds = schedule(games)
        ledger, asked = venue.play(steward, seeds, until=until), sum(map(len, seeds))
        left, is_cut = doubt(ledger) if length.precision else inf, ledger.games < asked
        if is_cut or games == length.games or left <= (length.precision or 0) or not ledger.arms[0].games:
            break
        if length.precision:
            games = min(length.games, next_look(games, left, length.precision))
        else:
            # Windows' clock ticks only 64 times a second, and stored games can be read between two ticks.
            pace = (venue.played - played) / asked * games / max(time.monotonic() - began, 0.001)
            games = min(length.games, games + ceil(max(games / 4, pace * ((until or 0) - time.monotonic()) or games)))
    reused = max(0, ledger.games - (venue.played - played))
    ledger = replace(ledger, seconds=time.monotonic() - began, reused=reused)
    games = games if ledger.interrupted else max(1, games * ledger.games // asked)
    if length.precision is None or left <= length.precision or ledger.interrupted:
        return Stopped(ledger, games)
    wanted, reached = (number(each, "share") for each in (length.precision, left))
    text = f"The run ended with its scores known to within {reached} percentage points, and not the {wanted} asked for."
    return Stopped(ledger, games, (Caution("few-games", text),))
