"""What Dask costs for each batch, and so how many game processes it can feed. Starts a cluster on 127.0.0.1."""

import time
from typing import NamedTuple
from unittest.mock import patch

from benchmarks.arguments import run_for_each
from benchmarks.batches import verdict
from benchmarks.loopback import Loopback, loopback
from houserule.lab.cluster import crew
from houserule.lab.plan import ArmPlan
from houserule.lab.programme import Terms, draw_up
from houserule.lab.schedule import swapping_seats
from houserule.lab.store import Store
from houserule.lab.venue import Venue

MOST_SHARE = 0.05
IDLE_SECONDS = 8
WARMING_GAMES = 40
SINGLE_GAMES = 120
PARTS = ("coordinator", "scheduler", "worker")


class Meter(NamedTuple):
    """CPU-seconds, for each of the `PARTS` and for the games, and then what else a run uses up."""

    coordinator: float
    scheduler: float
    worker: float
    play: float
    clock: float
    clock_in_play: float
    batches: float
    games: float

    def since(self, earlier: "Meter") -> "Meter":
        return Meter(*(now - then for now, then in zip(self, earlier, strict=True)))

    def beyond(self, idle: "Meter", part: str) -> float:
        """Dask's heartbeats and monitors cost the same whether or not anything is played."""
        return getattr(self, part) - getattr(idle, part) * self.clock / idle.clock


def _read(dask: Loopback, far: crew.Cluster, venue: Venue) -> Meter:
    scheduler, worker = (sum(dask.processes[name].cpu_times()[:2]) for name in PARTS[1:])
    play = sum(sum(hand.cpu_times()[:2]) for hand in dask.hands("worker"))
    clocks = time.monotonic(), far.seconds_in_play
    return Meter(time.process_time(), scheduler, worker, play, *clocks, far.batches, venue.played)


def _measure(name: str, games: int, seed: int, hands: int) -> tuple[Meter, Meter, Meter]:
    """The cluster at rest, with the usual batches, and with a batch for each game."""
    programme = draw_up(Terms((ArmPlan(name),), seed=seed))
    with loopback() as dask:
        dask.start_scheduler()
        dask.start_worker("worker", "--nthreads", str(hands), "--no-nanny")
        with Venue(far := crew.Cluster(dask.address), Store(dask.folder / "results.sqlite")) as venue:

            def play(more: int) -> Meter:
                seeds = programme.fixtures(swapping_seats("standard"), venue.played + more)
                before = _read(dask, far, venue)
                if (ledger := venue.play(programme.steward, seeds)).failures or ledger.interrupted:
                    raise SystemExit("Stopped early, or a game failed.")
                return _read(dask, far, venue).since(before)

            play(WARMING_GAMES * hands)
            before = _read(dask, far, venue)
            time.sleep(IDLE_SECONDS)
            idle, usual = _read(dask, far, venue).since(before), play(games)
            with patch.object(crew, "MOST_IN_BATCH", 1):
                single = play(SINGLE_GAMES)
        venue.store.close()
    return idle, usual, single


def cluster(name: str, games: int, seed: int, jobs: int | None) -> bool:
    hands = jobs or 1
    idle, usual, single = _measure(name, games, seed, hands)
    # A batch of one game overstates a batch's own cost by that game's.
    batch = {part: max(single.beyond(idle, part), 0.0) / single.batches for part in PARTS}
    rest = (single.clock * hands - single.clock_in_play) / single.batches
    resting = 1 - usual.clock_in_play / (usual.clock * hands)
    scheduling = sum(batch.values()) * usual.batches / usual.play
    coordinator = usual.beyond(idle, "coordinator") / usual.play
    passed = max(resting, scheduling) < MOST_SHARE
    print(f"{name}: {usual.games:,.0f} games in {usual.batches:.0f} batches, {usual.play:.1f} CPU-s of play")
    for part in PARTS:
        print(
            f"  the {part}: {1000 * batch[part]:.1f} ms a batch, {getattr(usual, part):.2f} CPU-s in the run, "
            f"and {getattr(idle, part) / idle.clock:.1%} of a core at rest"
        )
    print(
        f"  batches cost {scheduling:.1%} of the games' CPU time, and game processes waited for {resting:.1%} of the "
        f"run, {1000 * rest:.0f} ms a batch (both under {MOST_SHARE:.0%}): {verdict(passed)}\n"
        f"  the scheduler can feed about {crew.BATCH_SECONDS / batch['scheduler']:.0f} game processes, and the "
        f"coordinator, which also stores each game, about {1 / coordinator:.0f}"
    )
    return passed


if __name__ == "__main__":
    run_for_each(cluster, __doc__, games=500)
