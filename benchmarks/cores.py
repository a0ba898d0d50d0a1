"""Plays the same games on one worker and on two, by the clock. Needs Linux, and two cores with nothing else to do."""

from benchmarks.arguments import run_for_each
from benchmarks.batches import play_batch, verdict

LEAST_GAIN = 1.8


def cores(name: str, games: int, seed: int, _jobs: int | None) -> bool:
    one, two = (play_batch(name, games, seed, jobs) for jobs in (1, 2))
    gain = one.seconds / two.seconds
    passed = gain >= LEAST_GAIN and not one.failed and not two.failed
    print(
        f"{name}: {games:,} games ({one.failed + two.failed} failed) take {one.seconds:.1f} s on one worker and "
        f"{two.seconds:.1f} s on two\n  {gain:.2f} times as fast (at least {LEAST_GAIN}): {verdict(passed)}; "
        f"{two.cpu_seconds / two.seconds:.2f} cores were kept busy, and the games took "
        f"{two.cpu_seconds / one.cpu_seconds - 1:+.0%} more CPU time"
    )
    return passed


if __name__ == "__main__":
    run_for_each(cores, __doc__, games=1000)
