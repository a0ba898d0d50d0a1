"""Checks the statistics on experiments whose truth is known: made-up results, and resampled games of firefight."""

import sys
from argparse import ArgumentParser
from collections import Counter
from collections.abc import Callable, Iterable
from functools import partial
from math import sqrt
from pathlib import Path
from statistics import fmean
from types import SimpleNamespace
from typing import Any, NamedTuple

import numpy as np
from numpy.random import Generator

from benchmarks.batches import verdict
from benchmarks.populations import BASE, CHANGES, Population, Seeds, made_up, played
from houserule.lab import statistics
from houserule.lab.ledger import Ledger
from houserule.lab.statistics import ERROR_RATE, Sample
from houserule.lab.stopping import Length, play_until, widest

MOST_GAMES = 4000
LEAST_COVERAGE = 0.92
"""Of the worst figure, before allowing for the simulation's own luck."""


class Experiment(NamedTuple):
    """The seeds that each of its two arms would play, if it went on for long."""

    population: Population
    arms: tuple[int, int]
    """The population's."""
    seeds: tuple[Seeds, Seeds]

    def samples(self, name: str, count: int) -> tuple[Sample, Sample]:
        figure = self.population.figures[name]
        return figure.sample(self.arms[0], self.seeds[0][:count]), figure.sample(self.arms[1], self.seeds[1][:count])


Truth = Callable[[Population, Generator], Experiment]
Stop = Callable[[Experiment, Generator], int]
"""Gives the seeds that are played."""


def other_dice(population: Population, random: Generator, share: float = 1.0) -> Experiment:
    """Nothing has changed, but in a `share` of the seeds the arms have different luck."""
    first, second = (population.draw(random, MOST_GAMES) for _ in range(2))
    return Experiment(population, (0, 0), (first, np.where(random.random(MOST_GAMES) < share, second, first)))


def true_change(population: Population, random: Generator) -> Experiment:
    seeds = population.draw(random, MOST_GAMES)
    return Experiment(population, (0, 1), (seeds, seeds))


def after_games(games: int) -> Stop:
    return lambda experiment, _: experiment.population.seeds_for(games)


def at_precision(precision: float, *, alone: bool = False) -> Stop:
    """The product's own rule, at a venue that only counts. A run that is `alone` has no base, as in a duel."""

    def stop(experiment: Experiment, _: Generator) -> int:
        def doubt(ledger: Ledger) -> float:
            pairs = [experiment.samples(name, ledger.games) for name in experiment.population.watched]
            if alone:
                return widest(statistics.mean(rules) for rules, _ in pairs[:1])
            return widest(gap and gap.estimate for gap in (statistics.difference(*pair) for pair in pairs))

        def schedule(games: int) -> Any:
            return [[None]] * experiment.population.seeds_for(games)

        arm: Any = SimpleNamespace(games=True)
        venue: Any = SimpleNamespace(played=0, play=lambda _, seeds, until: Ledger([arm], (), len(seeds), False, 0))
        return play_until(venue, venue, schedule, Length(MOST_GAMES, precision), doubt).ledger.games

    return stop


def at_any_time(experiment: Experiment, random: Generator) -> int:
    """As `--minutes` or Ctrl-C: after the time of 10 to 400 usual games, so a run of long games has fewer of them."""
    population = experiment.population
    clock = population.figures[population.clock].arms
    times = sum(np.nansum(clock[arm][seeds], 1) for arm, seeds in zip(experiment.arms, experiment.seeds, strict=True))
    allowed = population.seeds_for(int(random.integers(10, 400))) * np.mean(times)
    return 1 + int(np.searchsorted(np.cumsum(times), allowed))


class Record(NamedTuple):
    """Of many experiments."""

    trials: int
    games: float
    findings: float | None
    """The share with any finding, where nothing has changed."""
    gaps: dict[str, float]
    """How often each figure's interval held the true difference."""
    levels: dict[str, float]
    """And the true mean."""

    @property
    def passes(self) -> bool:
        luck = 2.5 * sqrt(ERROR_RATE * (1 - ERROR_RATE) / self.trials)
        return (self.findings or 0) <= ERROR_RATE + luck and all(
            fmean(held.values()) >= 1 - ERROR_RATE - luck and min(held.values()) >= LEAST_COVERAGE - luck
            for held in (self.gaps, self.levels)
        )


def calibrate(population: Population, truth: Truth, stop: Stop, trials: int, seed: int = 0) -> Record:
    random, findings, seeds = np.random.default_rng(seed), 0, 0
    means = {name: [float(np.nanmean(arm)) for arm in figure.arms] for name, figure in population.figures.items()}
    given, gaps, levels = Counter[str](), Counter[str](), Counter[str]()
    for _ in range(trials):
        experiment = truth(population, random)
        count, p_values = stop(experiment, random), {}
        for name in population.figures:
            rules, base = experiment.samples(name, count)
            if (gap := statistics.difference(rules, base)) and (level := statistics.mean(rules)):
                one, other = (means[name][arm] for arm in experiment.arms)
                given[name] += 1
                gaps[name] += gap.estimate.low <= one - other <= gap.estimate.high
                levels[name] += level.low <= one <= level.high
                p_values[name] = gap.p_value
        findings += bool(statistics.holm(p_values))
        seeds += count
    held = ({name: each[name] / given[name] for name in given} for each in (gaps, levels))
    false = findings / trials if experiment.arms[0] == experiment.arms[1] else None
    return Record(trials, seeds / trials * population.games / population.seeds, false, *held)


rarely_other_dice = partial(other_dice, share=0.02)

FEW, USUAL, CUT = "--games 20", "--games 400", "a cut at any time"
ROUGH, FINE, ALONE = "--precision 0.08", "--precision 0.05", "--precision 0.05, with no base"
STOPS = {
    FEW: after_games(20),
    USUAL: after_games(400),
    ROUGH: at_precision(0.08),
    FINE: at_precision(0.05),
    ALONE: at_precision(0.05, alone=True),
    CUT: at_any_time,
}


def check(title: str, population: Population, truth: Truth, stops: Iterable[str], trials: int) -> bool:
    def covered(held: dict[str, float]) -> str:
        worst = min(held, key=held.__getitem__)
        return f"{fmean(held.values()):.1%} (worst {held[worst]:.1%}, {worst})"

    print(f"{title}: {len(population.figures)} figures, {trials:,} experiments a line")
    passes = []
    for number, label in enumerate(stops):
        record = calibrate(population, truth, STOPS[label], trials, number)
        findings = "" if record.findings is None else f"any finding in {record.findings:.1%}; "
        print(
            f"  {label} ({record.games:,.0f} games): {findings}differences covered {covered(record.gaps)}, "
            f"means {covered(record.levels)}: {verdict(record.passes)}",
            flush=True,
        )
        passes.append(record.passes)
    return all(passes)


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--trials", type=int, default=1000, help="experiments of each kind (default: %(default)s)")
    parser.add_argument("--games", type=int, default=1000, help="real games to draw from; half as many for a change")
    parser.add_argument("--jobs", type=int, help="default: one for each core")
    parser.add_argument("--store", type=Path, help="a file that keeps the real games for next time")
    given = parser.parse_args()
    synthetic, real = made_up(), played((BASE,), given.games, given.jobs, given.store)
    small, large = (played((arm, BASE), given.games // 2, given.jobs, given.store) for arm in CHANGES)
    passes = [
        check("made up, other dice", synthetic, other_dice, [FEW, USUAL, FINE, CUT], given.trials),
        check("made up, other dice in 1 seed of 50", synthetic, rarely_other_dice, [FINE], given.trials),
        check("made up, true changes", synthetic, true_change, [FEW, USUAL, FINE, ALONE, CUT], given.trials),
        check("firefight, other dice", real, other_dice, [FEW, USUAL, ROUGH, CUT], given.trials),
        check("firefight, other dice in 1 seed of 50", real, rarely_other_dice, [ROUGH], given.trials),
        check("firefight, a small change", small, true_change, [ROUGH], given.trials),
        check("firefight, a large change", large, true_change, [FEW, ROUGH], given.trials),
    ]
    sys.exit(0 if all(passes) else 1)


if __name__ == "__main__":
    main()
