"""Weighs all the processes of a batch, and of one with ten times the games. Needs Linux."""

from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

from benchmarks import batches
from benchmarks.arguments import run_for_each

MOST_GROWTH = 0.1
"""No more, near enough: bounded caches are still filling, and each game leaves 24 bytes to find its record by."""


def memory(name: str, games: int, seed: int, jobs: int | None) -> bool:
    totals, failed = [], 0
    for count in (games, 10 * games):
        # Python seldom gives memory back, so each batch has a process of its own.
        with ProcessPoolExecutor(1, get_context("spawn")) as fresh:
            batch = fresh.submit(batches.play_batch, name, count, seed, jobs).result()
        totals.append(batch.own_megabytes + sum(batch.megabytes))
        failed += batch.failed
        print(
            f"{name}: {count:,} games ({batch.failed} failed) take {totals[-1]:.0f} MB, "
            f"of which {batch.own_megabytes:.0f} gather the results"
        )
    growth = totals[1] / totals[0] - 1
    passed = growth < MOST_GROWTH and not failed
    print(f"  {growth:+.0%} (under {MOST_GROWTH:.0%}): {batches.verdict(passed)}")
    return passed


if __name__ == "__main__":
    run_for_each(memory, __doc__, games=500)
