"""Runs a schedule and keeps what comes back, in whole seeds."""

import time
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import dataclass
from typing import NamedTuple

from houserule.lab.commands import play_command
from houserule.lab.plan import Fixture, Plan
from houserule.lab.pool import Pool, count_jobs
from houserule.lab.records import Finished, Record
from houserule.lab.results import Failure
from houserule.lab.worker import Outcome

Progress = Callable[[int, int], None]
"""Is told how many games are done, and of how many."""


class Played(NamedTuple):
    sample: int
    """The place of its seed in the schedule."""
    fixture: Fixture
    record: Record


@dataclass(frozen=True)
class ArmLedger:
    games: list[Played]
    """In the order of the schedule, however the workers shared them out."""
    fired: Counter[str]
    fired_in: Counter[str]
    """The number of games in which each rule fired."""


@dataclass(frozen=True)
class Ledger:
    """A seed counts only if all of its games ended, in all arms. Anything less would unbalance the comparison."""

    arms: list[ArmLedger]
    failures: tuple[Failure, ...]
    games: int
    """Those that count, and all of each seed in which one failed."""
    interrupted: bool
    seconds: float


def run(plan: Plan, seeds: Sequence[Sequence[Fixture]], jobs: int | None, progress: Progress | None = None) -> Ledger:
    """Plays the schedule. On Ctrl-C it returns what it has, unless that is nothing."""
    with closing(Pool(plan, count_jobs(jobs))) as pool:
        return run_in(pool, seeds, progress)


def run_in(pool: Pool, seeds: Sequence[Sequence[Fixture]], progress: Progress | None = None) -> Ledger:
    """As `run`, with workers that are kept for more."""
    began, plan = time.monotonic(), pool.plan
    samples = {fixtures[0].seed: sample for sample, fixtures in enumerate(seeds)}
    total = sum(map(len, seeds))
    arms = [ArmLedger([], Counter(), Counter()) for _ in plan.arms]
    open_seeds: dict[int, dict[Fixture, Outcome]] = {}
    failed: dict[Fixture, str] = {}
    whole: set[int] = set()
    interrupted = False
    try:
        with closing(pool.play(seeds)) as outcomes:
            for done, (fixture, outcome) in enumerate(outcomes, 1):
                sample = samples[fixture.seed]
                if isinstance(outcome, str):
                    failed[fixture] = outcome
                so_far = open_seeds.setdefault(sample, {})
                so_far[fixture] = outcome
                if len(so_far) == len(seeds[sample]) and _enter(arms, sample, seeds[sample], so_far):
                    whole.add(sample)
                    del open_seeds[sample]
                if progress:
                    progress(done, total)
    except KeyboardInterrupt:
        if not whole and not failed:
            raise
        interrupted = True
    for arm in arms:
        # Ctrl-C may have come while a seed was half entered.
        arm.games[:] = sorted((each for each in arm.games if each.sample in whole), key=lambda each: each.sample)
    failures = tuple(
        Failure(" ".join(plan.arms[fixture.arm].words), fixture.seed, failed[fixture], play_command(plan, fixture))
        for fixtures in seeds
        for fixture in fixtures
        if fixture in failed
    )
    spoilt = sum(len(so_far) for so_far in open_seeds.values() if not failed.keys().isdisjoint(so_far))
    return Ledger(arms, failures, sum(len(arm.games) for arm in arms) + spoilt, interrupted, time.monotonic() - began)


def _enter(arms: list[ArmLedger], sample: int, fixtures: Sequence[Fixture], outcomes: dict[Fixture, Outcome]) -> bool:
    """Adds a seed's games to their arms, unless one of them failed."""
    finished = {fixture: outcome for fixture in fixtures if isinstance(outcome := outcomes[fixture], Finished)}
    if len(finished) < len(fixtures):
        return False
    for fixture, (record, fired) in finished.items():
        arm = arms[fixture.arm]
        arm.games.append(Played(sample, fixture, record))
        arm.fired.update(fired)
        arm.fired_in.update(fired.keys())
    return True
