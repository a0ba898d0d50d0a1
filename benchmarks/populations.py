"""Seeds to draw experiments from. The truth of such an experiment is known: it is the mean of them all."""

from collections.abc import Mapping
from dataclasses import dataclass
from math import ceil
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from benchmarks.synthetic import EXPERIMENTS
from houserule.engine.rulebook import Switches
from houserule.lab.metrics import HEADLINE_SCORES, find_echoes, gauges_of
from houserule.lab.plan import ArmPlan
from houserule.lab.pool import Pool, count_jobs
from houserule.lab.programme import Terms, draw_up
from houserule.lab.schedule import swapping_seats
from houserule.lab.statistics import Floats, Sample, Scale
from houserule.lab.store import Store
from houserule.lab.venue import Venue

Seeds = NDArray[np.int64]

BASE = ArmPlan("firefight")
CHANGES = (
    ArmPlan("firefight", Switches(settings=(("melee", "fall-back", 5),))),
    ArmPlan("firefight", Switches(on=("old-wounding",))),
)
"""A small one, and a large one."""


class Figure(NamedTuple):
    scale: Scale
    arms: tuple[Floats, ...]
    """Each has a row of values for each seed, filled up with NaN."""

    def sample(self, arm: int, seeds: Seeds) -> Sample:
        values = self.arms[arm][seeds]
        places, games = np.nonzero(~np.isnan(values))
        return Sample(np.array([places, values[places, games], np.ones(len(places))]).T, len(seeds), self.scale)


@dataclass(frozen=True)
class Population:
    figures: Mapping[str, Figure]
    watched: tuple[str, ...]
    """The scores that `--precision` goes by."""
    clock: str
    """The figure that stands for the time that a game takes."""
    seeds: int
    games: int
    """In each arm."""
    cycle: int = 1
    """The seeds after which the armies, tables and missions come round again."""

    def draw(self, random: Generator, seeds: int) -> Seeds:
        """The set-ups take turns as in a real run, and each gets one of its own seeds by lot."""
        return random.integers(self.seeds // self.cycle, size=seeds) * self.cycle + np.arange(seeds) % self.cycle

    def seeds_for(self, games: int) -> int:
        return ceil(games * self.seeds / self.games)


def made_up(seeds: int = 20_000) -> Population:
    random = np.random.default_rng(0)
    figures = {make.__name__: Figure(scale, make(random, seeds)) for make, scale, *_ in EXPERIMENTS}
    return Population(figures, ("lopsided", "rare_upsets"), "skewed_counts", seeds, 2 * seeds)


def played(arms: tuple[ArmPlan, ...], games: int, jobs: int | None, store: Path | None) -> Population:
    """Real games in whole cycles, with every metric that a playtest tests."""
    programme, seatings = draw_up(Terms(arms)), swapping_seats("standard")
    schedule = programme.fixtures(seatings, 10_000)
    in_cycle = sum(map(len, schedule[: schedule.cycle])) // len(arms)
    games = in_cycle * ceil(games / in_cycle)
    with Venue(Pool(count_jobs(jobs)), Store(store)) as venue:
        ledger = venue.play(programme.steward, programme.fixtures(seatings, games))
    if ledger.interrupted or ledger.failures:
        raise SystemExit("Stopped early, or a game failed.")
    figures, echoes, by_arm = {}, find_echoes(programme), [list(arm.games) for arm in ledger.arms]
    for name, gauge in gauges_of(programme, ledger).items():
        tables = tuple(np.full((ledger.seeds, 2), np.nan) for _ in arms)
        for table, arm in zip(tables, by_arm, strict=True):
            for place, game in enumerate(arm):
                for value in gauge.read(game):
                    table[game.sample, place % 2] = value  # A seed has one game, or two in a row.
        if name not in echoes and not any(np.isnan(table).all() for table in tables):
            figures[name] = Figure(gauge.scale, tables)
    watched = tuple(name for name in HEADLINE_SCORES if name in figures)
    return Population(figures, watched, "decisions", ledger.seeds, games, schedule.cycle)
