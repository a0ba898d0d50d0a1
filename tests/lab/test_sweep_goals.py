"""The search for a goal, on made-up curves. `benchmarks.sweep` does the same at full size."""

import numpy as np
import pytest

from benchmarks.sweep import BONUS, CASES, REACH, Case, trial


def trials(case, count, games=200):
    random = np.random.default_rng(1)
    return [trial(case, games, random) for _ in range(count)]


@pytest.mark.slow(but="words")
@pytest.mark.parametrize("name", CASES)
def test_the_verdict_is_mostly_right_and_the_truth_as_near_as_it_says(name):
    done = trials(CASES[name], 12)
    assert sum(each.verdict == CASES[name].right for each in done) >= 9
    assert sum(each.is_within for each in done) >= 10


@pytest.mark.parametrize(("name", "at_most"), [("sloping", 0.75), ("steep", 0.15), ("a hump", 0.6)])
def test_a_fitted_curve_comes_nearer_than_the_luckiest_cell(name, at_most):
    done = trials(CASES[name], 25)
    assert sum(each.miss for each in done) < at_most * sum(each.luckiest_miss for each in done)


def test_a_setting_that_does_nothing_is_seldom_said_to_move_anything():
    assert sum(each.moves for each in trials(CASES["flat at the goal"], 150, games=40)) <= 12


def test_two_settings_that_matter_only_together_are_found_to_move_it():
    saddle = Case((REACH, BONUS), lambda x, n: 0.5 + 0.025 * (x - 6) * (n - 2), "met", 0)
    assert all(each.moves for each in trials(saddle, 3))
