"""Ablates biomorph and a planted rule worth 8 points, and checks that it is found and that the rest are bounded."""

import sys
from argparse import ArgumentParser
from pathlib import Path

import houserule
from benchmarks.batches import verdict
from houserule.lab.figures import with_interval
from houserule.report.terminal_ablate import show_ablation

PLANTED = Path(__file__).parent / "trials" / "planted.py"
SCORE = "first_player_score"
GRACE = 1.03
"""The games in hand are finished, and the report is written, after the time is up."""


def find_planted(minutes: float, seed: int, jobs: int, out: str | None) -> bool:
    result = houserule.ablate(str(PLANTED), against="fifth", minutes=minutes, seed=seed, jobs=jobs, out=out)
    show_ablation(result)
    scores = {each.id: each.effects and each.effects.get(SCORE) for each in result.verdicts}
    planted = scores.pop("planted")
    size = planted.overall if planted else None
    seen = sorted(each.could_see for each in scores.values() if each and each.could_see)
    idle = [each.id for each in result.verdicts if each.id in scores and "never came into play" in each.text]
    span = f", {100 * seen[0]:.1f} to {100 * seen[-1]:.1f} points" if seen else ""
    checks = {
        f"the planted rule is found, at {with_interval(size, 'share', signed=True)}": bool(planted and planted.changed),
        f"of {len(scores)} other rules, {len(idle)} never came into play, and {len(seen)} have a smallest change that "
        f"could have been seen{span}": len(seen) + len(idle) == len(scores),
        f"{result.games:,} games, {len(result.failures)} failed": not result.failures,
        f"{result.seconds / 60:.1f} minutes, of {minutes:g}": result.seconds <= 60 * minutes * GRACE,
    }
    for text, holds in checks.items():
        print(f"{text}: {verdict(holds)}")
    return all(checks.values())


if __name__ == "__main__":
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--minutes", type=float, default=15, help="default: %(default)s")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--jobs", type=int, default=2, help="default: %(default)s")
    parser.add_argument("--out", help="a folder for the report")
    given = parser.parse_args()
    sys.exit(0 if find_planted(given.minutes, given.seed, given.jobs, given.out) else 1)
