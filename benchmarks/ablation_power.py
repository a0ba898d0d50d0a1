"""Runs `ablate`'s race on made-up results: how often it finds a planted rule, names another, and covers the truth."""

import sys
from argparse import ArgumentParser
from statistics import mean, median
from typing import Any

from tests.lab import ablations

TEN, ALL_DISTURB = (1.0,) * 10, (1.0,) * 24
MOST_FALSE, LEAST_COVERED = 0.05, 0.93
TRIALS: dict[str, tuple[Any, int]] = {
    "null": (ablations.Truth(TEN), 4000),
    "null-small": (ablations.Truth(TEN), 600),
    "null-rare": (ablations.Truth((0.03,) * 10), 4000),
    "null-three": (ablations.Truth(TEN[:3]), 2000),
    "eight": (ablations.Truth(ALL_DISTURB, 0.08), 13_000),
    "eight-half-pace": (ablations.Truth(ALL_DISTURB, 0.08), 6500),
    "eight-army": (ablations.Truth(ALL_DISTURB, 0.08, ablations.ARMY), 13_000),
    "eight-alone-only": (ablations.Truth(ALL_DISTURB, 0.08, only_alone=True), 13_000),
}


def try_out(name: str, runs: int) -> bool:
    truth, games = TRIALS[name]
    results = [ablations.run(truth, games, seed) for seed in range(runs)]
    idle = [[each for rule, each in result.items() if not truth.effect or rule > "1"] for result in results]
    false = mean(any(each.changed for each in standings) for standings in idle)
    covered = mean(
        abs(effect.value) <= effect.estimate.high - effect.value
        for standings in idle
        for each in standings
        if each.is_finalist or len(standings) < 4 or each is standings[0]
        for effect in each.effects.values()
    )
    seen = median(each.could_see[truth.metric] for standings in idle for each in standings)
    found = f"found in {mean('0' in ablations.named(result) for result in results):.0%}, " if truth.effect else ""
    print(
        f"{name}, {runs:,} runs of {games:,} games: {found}any false finding in {false:.1%}, "
        f"intervals cover {covered:.1%}, could have seen {100 * seen:.1f} points"
    )
    return false <= MOST_FALSE + 2 * (MOST_FALSE / runs) ** 0.5 and covered >= LEAST_COVERED


if __name__ == "__main__":
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("trials", nargs="*", help=f"default: all of {', '.join(TRIALS)}")
    parser.add_argument("--runs", type=int, default=1000, help="of each (default: %(default)s)")
    given = parser.parse_args()
    if strange := set(given.trials) - set(TRIALS):
        parser.error(f"there is no trial {strange.pop()!r}")
    passes = [try_out(name, given.runs) for name in given.trials or TRIALS]
    sys.exit(0 if all(passes) else 1)
