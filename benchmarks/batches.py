"""A batch of games between `standard` bots, timed and weighed. Needs Linux."""

import os
import re
from multiprocessing import active_children
from pathlib import Path
from typing import NamedTuple

from houserule.lab.plan import ArmPlan
from houserule.lab.programme import Terms, draw_up
from houserule.lab.schedule import swapping_seats
from houserule.lab.venue import run


class Batch(NamedTuple):
    games: int
    failed: int
    cpu_seconds: float
    """Of all processes, with the workers' start-up and their first slow look at each pair of armies."""
    seconds: float
    megabytes: list[float]
    """The peak of each worker."""
    own_megabytes: float
    """What the process that gathers the results holds at the end."""


def _megabytes(pid: int | None, which: str) -> float:
    # `getrusage` would charge a child with the size of its parent.
    [kilobytes] = re.findall(rf"{which}:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())
    return int(kilobytes) * 1024 / 1e6


def play_batch(name: str, games: int, seed: int, jobs: int | None) -> Batch:
    """With the shipped armies, tables and missions, as a playtest would."""
    peaks: list[float] = []

    def weigh_at_end(done: int, total: int) -> None:
        if done == total:
            peaks.extend(_megabytes(worker.pid, "VmHWM") for worker in active_children())

    before = os.times()
    programme = draw_up(Terms((ArmPlan(name),), seed=seed))
    ledger = run(programme.steward, programme.fixtures(swapping_seats("standard"), games), jobs, weigh_at_end)
    after = os.times()
    if ledger.interrupted:
        raise SystemExit("Stopped early.")
    times = sum(after[:4]) - sum(before[:4]), after.elapsed - before.elapsed
    return Batch(ledger.games, len(ledger.failures), *times, peaks, _megabytes(os.getpid(), "VmRSS"))


def verdict(passed: bool) -> str:
    return "ok" if passed else "FAILED"
