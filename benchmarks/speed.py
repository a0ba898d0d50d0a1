"""Times each rule set alone, with its shipped armies and `standard`, and weighs its workers. Needs Linux.

The time is that of all processes, with the workers' start-up and their first slow look at each pair of armies. A fifth
as many games are then played under a profiler.
"""

from benchmarks.arguments import run_for_each
from benchmarks.batches import play_batch, verdict
from benchmarks.split import split

LEAST_GAMES_A_SECOND = 60
LEAST_ON_A_FULL_TABLE = dict.fromkeys(("fifth", "biomorph", "ninth", "sametime"), 30)
MOST_MEGABYTES = 300


def speed(name: str, games: int, seed: int, jobs: int | None) -> bool:
    batch = play_batch(name, games, seed, jobs)
    rate, least = batch.games / batch.cpu_seconds, LEAST_ON_A_FULL_TABLE.get(name, LEAST_GAMES_A_SECOND)
    peak = max(batch.megabytes)
    passed = rate >= least and peak < MOST_MEGABYTES and not batch.failed
    print(
        f"{name}: {batch.games:,} games ({batch.failed} failed) in {batch.cpu_seconds:.1f} CPU-seconds and "
        f"{batch.seconds:.1f} s on {len(batch.megabytes)} workers\n"
        f"  {rate:.1f} games a CPU-second (at least {least}), "
        f"{peak:.0f} MB a worker at the peak (under {MOST_MEGABYTES}): {verdict(passed)}"
    )
    if not batch.failed:
        shares = split(name, profiled := max(1, games // 5), seed)
        print(f"  of {profiled:,} games:", ", ".join(f"{part} {share:.0%}" for part, share in shares.items()))
    return passed


if __name__ == "__main__":
    run_for_each(speed, __doc__, games=1000)
