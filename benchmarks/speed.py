"""Times the default playtest, with its start-up, warm-up and report, and weighs its workers. Needs Linux."""

import os
import re
from multiprocessing import active_children
from pathlib import Path
from tempfile import TemporaryDirectory

import houserule
from benchmarks.arguments import run_for_each

LEAST_GAMES_A_SECOND = 30
LEAST_ON_A_FULL_TABLE = dict.fromkeys(("fifth", "biomorph", "ninth", "sametime"), 15)
MOST_MEGABYTES = 300


def _peak_megabytes(pid: int | None) -> float:
    # `getrusage` would charge a child with the size of its parent.
    [kilobytes] = re.findall(r"VmHWM:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())
    return int(kilobytes) * 1024 / 1e6


def speed(name: str, games: int, seed: int, jobs: int | None) -> bool:
    peaks: list[float] = []

    def weigh_at_end(done: int, total: int) -> None:
        if done == total:
            peaks.extend(_peak_megabytes(worker.pid) for worker in active_children())

    before = os.times()
    with TemporaryDirectory() as out:
        result = houserule.playtest(name, games=games, seed=seed, jobs=jobs, out=out, progress=weigh_at_end)
    after = os.times()
    if result.interrupted:
        raise SystemExit("Stopped early.")
    seconds = sum(after[:4]) - sum(before[:4])
    rate = result.games / seconds
    least = LEAST_ON_A_FULL_TABLE.get(name, LEAST_GAMES_A_SECOND)
    passed = rate >= least and max(peaks) < MOST_MEGABYTES and not result.failures
    print(
        f"{result.title}: {result.games:,} games ({len(result.failures)} failed) in {seconds:.1f} CPU-seconds and "
        f"{after.elapsed - before.elapsed:.1f} s on {len(peaks)} workers\n"
        f"  {rate:.1f} games a CPU-second (at least {least}), "
        f"{max(peaks):.0f} MB a worker at the peak (under {MOST_MEGABYTES}): {'ok' if passed else 'FAILED'}"
    )
    return passed


if __name__ == "__main__":
    run_for_each(speed, __doc__, games=400)
