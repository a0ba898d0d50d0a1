"""Each army meets itself, with no seat swap. Each seat must score about a half, and must not with loaded dice."""

from dataclasses import replace
from typing import NamedTuple

from benchmarks.arguments import run_for_each
from benchmarks.loaded_dice import LoadedDice
from houserule.lab.metrics import Gauge, compare
from houserule.lab.plan import ArmPlan, Steward
from houserule.lab.programme import Terms, draw_up
from houserule.lab.results import Estimate
from houserule.lab.schedule import swapping_seats
from houserule.lab.statistics import OUTCOME
from houserule.lab.venue import run
from houserule.report.terminal_progress import showing_progress

TOLERANCE = 0.03
"""Over 5,000 games that is more than four standard errors. Over a few hundred, luck alone can exceed it."""


class Seats(NamedTuple):
    score: Estimate
    """Seat 0's. Seat 1 has the rest."""
    failed: int

    @property
    def are_fair(self) -> bool:
        return abs(self.score.value - 0.5) <= TOLERANCE

    def __str__(self) -> str:
        value, low, high = self.score
        return f"seat 0 scores {value:.3f} ({low:.3f} to {high:.3f}), and {self.failed} games failed"


def measure_seats(name: str, games: int, seed: int, jobs: int | None, *, loaded: bool) -> Seats:
    programme = draw_up(Terms((ArmPlan(name),), seed=seed))
    mirrors = [(army, army) for army in range(len(programme.steward.armies))]
    programme = programme._replace(rota=programme.rota._replace(pairings=mirrors))
    plan = replace(programme.steward.plan, new_dice=LoadedDice if loaded else None)
    with showing_progress() as progress:
        # A mirror pairing is never swapped, since that would repeat the game.
        ledger = run(Steward(plan), programme.fixtures(swapping_seats("standard"), games), jobs, progress)
    score = compare(ledger, Gauge("Seat 0", "share", OUTCOME, lambda game: [game.record.score(0)])).rules
    if ledger.interrupted or score is None:
        raise SystemExit("Stopped early." if ledger.interrupted else f"Every game of {name} failed.")
    return Seats(score, len(ledger.failures))


def fairness(name: str, games: int, seed: int, jobs: int | None) -> bool:
    honest = measure_seats(name, games, seed, jobs, loaded=False)
    passed = honest.are_fair and not honest.failed
    print(f"{name}: {honest}: {'ok' if passed else 'FAILED'}")
    planted = measure_seats(name, games, seed, jobs, loaded=True)
    print(f"  with loaded dice, {planted}: {'FAILED to notice' if planted.are_fair else 'noticed'}")
    return passed and not planted.are_fair


if __name__ == "__main__":
    run_for_each(fairness, __doc__, games=5000)
