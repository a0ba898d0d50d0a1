"""Times each rule set alone, with its shipped armies and `standard`, and weighs its workers. Needs Linux.

The time is that of all processes, with the workers' start-up and their first slow look at each pair of armies.
"""

import os
import re
from multiprocessing import active_children
from pathlib import Path

from benchmarks.arguments import run_for_each
from houserule.lab.ledger import run
from houserule.lab.plan import ArmPlan
from houserule.lab.programme import Terms, draw_up
from houserule.lab.schedule import swapping_seats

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
    programme = draw_up(Terms((ArmPlan(name),), seed=seed))
    ledger = run(programme.referee.plan, programme.fixtures(swapping_seats("standard"), games), jobs, weigh_at_end)
    after = os.times()
    if ledger.interrupted:
        raise SystemExit("Stopped early.")
    seconds = sum(after[:4]) - sum(before[:4])
    rate, least = ledger.games / seconds, LEAST_ON_A_FULL_TABLE.get(name, LEAST_GAMES_A_SECOND)
    passed = rate >= least and max(peaks) < MOST_MEGABYTES and not ledger.failures
    print(
        f"{name}: {ledger.games:,} games ({len(ledger.failures)} failed) in {seconds:.1f} CPU-seconds and "
        f"{after.elapsed - before.elapsed:.1f} s on {len(peaks)} workers\n"
        f"  {rate:.1f} games a CPU-second (at least {least}), "
        f"{max(peaks):.0f} MB a worker at the peak (under {MOST_MEGABYTES}): {'ok' if passed else 'FAILED'}"
    )
    return passed


if __name__ == "__main__":
    run_for_each(speed, __doc__, games=1000)
