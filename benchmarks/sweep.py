"""How well `sweep` finds a goal: on made-up curves whose truth is known, and then a hidden value in real games."""

import argparse
import sys
from collections import Counter
from collections.abc import Callable, Sequence
from math import exp, sin
from typing import NamedTuple

import numpy as np

import houserule
from houserule.lab import statistics
from houserule.lab.statistics import OUTCOME, Reading, Sample
from houserule.lab.sweep.dials import Cell, Dial, cells_of
from houserule.lab.sweep.effects import find_effects
from houserule.lab.sweep.goals import CHECK_TIMES, Goal, GoalCheck, Verdict, pursue

GOAL = Goal("score", 0.5)
REACH = Dial("rule", "reach", "continuous", (0.0, 2.0, 4.0, 6.0, 8.0, 10.0, 12.0), 2.0, is_open=True)
BONUS = Dial("rule", "bonus", "whole", (0, 1, 2, 3, 4), 0, is_open=True)
RULING = Dial("rule", "ruling", "word", ("never", "once", "always"), "never")


class Case(NamedTuple):
    dials: tuple[Dial, ...]
    truth: Callable[..., float]
    """The chance of a win, from a cell's values."""
    right: Verdict
    least_right: float
    """The share of trials in which that verdict must be given."""


CASES = {
    "flat at the goal": Case((REACH,), lambda _: 0.5, "any-value", 0.85),
    "flat, off the goal": Case((REACH,), lambda _: 0.65, "out-of-reach", 0.85),
    "flat, two settings": Case((REACH, BONUS), lambda *_: 0.5, "any-value", 0.85),
    "gentle and noisy": Case((REACH,), lambda x: 0.5 + 0.015 * (x - 7.3), "met", 0.85),
    "sloping": Case((REACH,), lambda x: 0.5 + 0.04 * (x - 7.3), "met", 0.85),
    "steep": Case((REACH,), lambda x: 0.1 + 0.8 / (1 + exp(4 * (7.3 - x))), "met", 0.85),
    "a hump": Case((REACH,), lambda x: 0.2 + 0.5 * sin(x * np.pi / 12), "met", 0.85),
    "a hump that falls short": Case((REACH,), lambda x: 0.1 + 0.25 * sin(x * np.pi / 12), "out-of-reach", 0.85),
    "a jump over the goal": Case((REACH,), lambda x: 0.3 if x < 7.3 else 0.7, "not-met", 0.95),
    "whole numbers": Case((BONUS,), lambda n: 0.2 + 0.1 * n, "met", 0.85),
    "between whole numbers": Case((BONUS,), lambda n: 0.2 * n, "not-met", 0.9),
    "words": Case((RULING,), {"never": 0.3, "once": 0.5, "always": 0.7}.__getitem__, "met", 0.85),
    "two settings": Case((REACH, BONUS), lambda x, n: 0.1 + 0.03 * x + 0.06 * n, "met", 0.85),
}


class Trial(NamedTuple):
    verdict: Verdict
    moves: bool
    miss: float
    """Of the chosen cell, in truth."""
    luckiest_miss: float
    """The same for the cell whose own games came nearest to the goal."""
    is_within: bool
    """The truth is as near to the goal as the check says."""


def trial(case: Case, games: int, random: np.random.Generator) -> Trial:
    """Half of each cell's games share their luck with the other cells'."""

    def play(cell: Cell, shared: np.ndarray) -> Sample:
        luck = np.where(random.random(len(shared)) < 0.5, shared, random.random(len(shared)))
        wins = (luck < case.truth(*cell)).tolist()
        return Sample([Reading(game // 2, won) for game, won in enumerate(wins)], len(wins) // 2, OUTCOME)

    def measure(cells: Sequence[Cell]) -> dict[Cell, Sample]:
        played.update({cell: play(cell, shared) for cell in cells if cell not in played})
        return {cell: played[cell] for cell in cells}

    def check(cell: Cell, _: int) -> GoalCheck:
        return GoalCheck(cell, statistics.mean(play(cell, random.random(CHECK_TIMES * games))), CHECK_TIMES * games)

    shared = random.random(games)
    played: dict[Cell, Sample] = {}
    samples = measure(cells_of(case.dials))
    moves = [effect.moves for effect in find_effects(case.dials, {GOAL.metric: samples}).values()]
    answer = pursue(GOAL, case.dials, samples, moves, measure, check)
    luckiest = min(samples, key=lambda cell: abs(samples[cell].mean - GOAL.target))
    miss, luckiest_miss = (abs(case.truth(*cell) - GOAL.target) for cell in (answer.checks[-1].cell, luckiest))
    return Trial(answer.verdict, any(moves), miss, luckiest_miss, miss <= (answer.within or 0))


def calibrate(trials: int, games: int, seed: int) -> bool:
    passed = True
    for name, case in CASES.items():
        random = np.random.default_rng(seed)
        done = [trial(case, games, random) for _ in range(trials)]
        verdicts = Counter(each.verdict for each in done)
        moves, miss, luckiest_miss, within = np.mean([each[1:] for each in done], axis=0)
        is_good = verdicts[case.right] >= case.least_right * trials and within >= 0.93
        is_good &= not name.startswith("flat") or moves <= 0.06
        passed &= bool(is_good)
        shares = ", ".join(f"{verdict} {count / trials:.0%}" for verdict, count in verdicts.most_common())
        print(
            f"{name}: {shares}; moves {moves:.1%}; misses by {miss:.1%} (the luckiest cell by {luckiest_miss:.1%}); "
            f"within what it says {within:.1%}{'' if is_good else '  FAILED'}"
        )
    return passed


def find_hidden_value(games: int, seed: int, jobs: int | None) -> bool:
    """The goal is what a firefight's range of 15 inches gives on other seeds."""
    setting, metric, hidden = "firefight.range", "firefight_share", 15
    given = houserule.playtest("firefight", settings={setting: hidden}, games=2 * games, seed=seed + 3, jobs=jobs)
    level = given.metrics[metric].rules
    if level is None:
        return False
    goal = f"{metric}={level.value:.4f}"
    found = houserule.sweep("firefight", f"{setting}=6..24 step 6", goal=goal, games=games, seed=seed, jobs=jobs)
    print(f"Hidden: {setting}={hidden}.", *found.verdict)
    return bool(found.answer and found.answer.cell and abs(float(found.answer.cell[0]) - hidden) <= 1.5)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--trials", type=int, default=1000, help="of each made-up curve; 0 for none")
    parser.add_argument("--games", type=int, default=200, help="for each cell")
    parser.add_argument("--no-real-games", action="store_true")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--jobs", type=int)
    given = parser.parse_args()
    is_calibrated = not given.trials or calibrate(given.trials, given.games, given.seed)
    is_found = given.no_real_games or find_hidden_value(given.games, given.seed, given.jobs)
    return int(not (is_calibrated and is_found))


if __name__ == "__main__":
    sys.exit(main())
