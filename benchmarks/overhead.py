"""What the store and the scheduling cost beside the games, and so how many workers one coordinator can feed."""

import os
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.arguments import run_for_each
from benchmarks.batches import verdict
from houserule.lab.plan import ArmPlan
from houserule.lab.pool import Pool, count_jobs
from houserule.lab.programme import Terms, draw_up
from houserule.lab.schedule import swapping_seats
from houserule.lab.store import Store
from houserule.lab.venue import Venue

MOST_SHARE = 0.05


def overhead(name: str, games: int, seed: int, jobs: int | None) -> bool:
    """All that the coordinator does counts: keys, the schedule, the workers' pipes, the store and the ledger."""
    programme = draw_up(Terms((ArmPlan(name),), seed=seed))
    seeds = programme.fixtures(swapping_seats("standard"), games)
    with TemporaryDirectory() as folder:
        file, before, began = Path(folder, "results.sqlite"), os.times(), time.process_time()
        with Venue(Pool(count_jobs(jobs)), Store(file)) as venue:
            ledger = venue.play(programme.steward, seeds)
        own, after = time.process_time() - began, os.times()
        began = time.process_time()
        reused = venue.play(programme.steward, seeds).reused
        again, size = time.process_time() - began, file.stat().st_size
        venue.store.close()
    if ledger.interrupted:
        raise SystemExit("Stopped early.")
    workers = sum(after[2:4]) - sum(before[2:4])
    share, batches = own / (own + workers), len(seeds)
    passed = share < MOST_SHARE and not ledger.failures and reused == games
    print(
        f"{name}: {games:,} games in {batches:,} batches ({len(ledger.failures)} failed)\n"
        f"  the coordinator took {share:.1%} of {own + workers:.1f} CPU-s (under {MOST_SHARE:.0%}): {verdict(passed)}\n"
        f"  a batch cost it {1000 * own / batches:.2f} ms and a worker {1000 * workers / batches:.0f} ms, "
        f"so it can feed about {workers / own:.0f} workers\n"
        f"  a stored game takes {size / games:.0f} bytes, and {1000 * again / games:.3f} ms to find again"
    )
    return passed


if __name__ == "__main__":
    run_for_each(overhead, __doc__, games=1000)
