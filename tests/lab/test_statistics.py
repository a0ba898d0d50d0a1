from math import sqrt

import numpy as np
import pytest

from benchmarks.synthetic import EXPERIMENTS, other_dice, shared_luck, skewed_counts
from houserule.lab.statistics import AMOUNT, OUTCOME, SHARE, Reading, Sample, difference, holm, mean, pairing_gain
from tests.lab.experiments import sample

TRIALS = 300
# 95%, less three standard errors of the simulation.
LEAST_COVERAGE = 0.95 - 3 * sqrt(0.95 * 0.05 / TRIALS)


def samples(experiment, scale, random, seeds):
    return [sample(arm.tolist(), scale) for arm in experiment(random, seeds)]


@pytest.mark.slow
@pytest.mark.parametrize("seeds", [15, 100])
@pytest.mark.parametrize(("experiment", "scale", "level", "gap"), EXPERIMENTS, ids=[e[0].__name__ for e in EXPERIMENTS])
def test_intervals_cover_the_truth(experiment, scale, level, gap, seeds):
    random = np.random.default_rng(seeds)
    levels = gaps = 0
    for _ in range(TRIALS):
        rules, base = samples(experiment, scale, random, seeds)
        one, other = mean(rules), difference(rules, base).estimate
        levels += one.low <= level <= one.high
        gaps += other.low <= gap <= other.high
    assert min(levels, gaps) >= LEAST_COVERAGE * TRIALS


@pytest.mark.slow
def test_few_experiments_with_no_true_change_have_any_finding():
    random = np.random.default_rng(0)
    corrected = uncorrected = 0
    for _ in range(TRIALS):
        p_values = {str(n): difference(*samples(other_dice, OUTCOME, random, 40)).p_value for n in range(12)}
        corrected += bool(holm(p_values))
        uncorrected += min(p_values.values()) < 0.05
    assert corrected <= (1 - LEAST_COVERAGE) * TRIALS < uncorrected


@pytest.mark.parametrize(
    ("experiment", "scale", "deviation"),
    # The deviation of one seed's difference. A game's score has a variance of 0.2.
    [(other_dice, OUTCOME, sqrt(0.2)), (shared_luck, AMOUNT, 150 / sqrt(2)), (skewed_counts, AMOUNT, sqrt(244))],
)
def test_with_many_seeds_the_interval_is_hardly_wider_than_the_textbooks(experiment, scale, deviation):
    gap = difference(*samples(experiment, scale, np.random.default_rng(1), 2000)).estimate
    assert gap.high - gap.value == pytest.approx(1.96 * deviation / sqrt(2000), rel=0.1)


@pytest.mark.parametrize("seeds", [1, 2, 10, 1000])
@pytest.mark.parametrize(("value", "scale"), [(0, AMOUNT), (5, AMOUNT), (0, SHARE), (0.5, OUTCOME), (1, OUTCOME)])
def test_identical_values_never_give_an_interval_of_no_width(seeds, value, scale):
    same = sample([[value, value]] * seeds, scale)
    level, (gap, p_value) = mean(same), difference(same, same)
    assert scale.least <= level.low <= level.value == value <= level.high <= scale.most
    assert level.low < level.high
    assert gap.low < gap.value == 0 < gap.high
    assert p_value == 1


def test_nothing_in_n_seeds_leaves_room_for_three_in_n():
    assert 3 / 200 < mean(sample([[0]] * 200, OUTCOME)).high < 5 / 200


def test_a_second_game_that_repeats_its_seeds_first_adds_no_certainty():
    values = np.random.default_rng(0).normal(100, 10, 50).tolist()
    once, twice = (mean(sample([[value] * games for value in values], AMOUNT)) for games in (1, 2))
    assert twice == pytest.approx(once)


def test_a_mean_is_of_games_and_skips_seeds_that_say_nothing():
    assert mean(sample([[1, 1], [], [0]], OUTCOME)).value == pytest.approx(2 / 3)
    assert mean(Sample([Reading(0, 1.0, 9), Reading(1, 0.0, 1)], 2, OUTCOME)).value == pytest.approx(0.9)
    empty = sample([[], []], AMOUNT)
    assert mean(empty) is None
    assert difference(sample([[1], [2]], AMOUNT), empty) is None


def test_a_metric_that_goes_below_zero_is_not_cut_off_there():
    level = mean(sample([[-1], [1]] * 10, AMOUNT))
    assert level.low == -level.high < 0


def test_pairing_saves_as_much_as_the_luck_that_the_arms_share():
    random = np.random.default_rng(0)
    gains = [pairing_gain(*samples(each, AMOUNT, random, 4000)) for each in (shared_luck, skewed_counts)]
    assert gains == pytest.approx([(2 * 400**2 + 150**2) / 150**2, 1], rel=0.1)
    varied, flat = sample([[1], [2]], AMOUNT), sample([[1], [1]], AMOUNT)
    assert (pairing_gain(varied, varied), pairing_gain(flat, flat)) == (float("inf"), 1)


def test_holm_steps_down_and_stops_at_the_first_that_falls():
    assert holm({"a": 0.012, "b": 0.016, "c": 0.026, "d": 0.03}) == {"a", "b"}
    assert holm({"a": 0.013, "b": 0.014, "c": 0.015, "d": 0.016}) == set()
