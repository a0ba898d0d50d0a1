"""The race's error rate and power, on made-up results. benchmarks/ablation_power.py runs far more of them."""

from itertools import combinations

import pytest

from houserule.lab.ablate.mixes import mixes_of
from houserule.lab.statistics import AMOUNT, Reading, Sample, difference, weigh
from tests.lab.ablations import FIRST, Truth, named, run


@pytest.mark.slow
def test_rules_that_only_shift_the_dice_are_seldom_named():
    results = [run(Truth((1.0,) * 6), 900, seed, [FIRST]) for seed in range(100)]
    assert sum(any(each.changed for each in result.values()) for result in results) <= 8
    estimates = [each.effects[FIRST, "alone"].estimate for result in results for each in result.values()]
    assert sum(each.low <= 0 <= each.high for each in estimates) / len(estimates) > 0.93


def test_eight_points_among_two_dozen_rules_are_found_and_not_overstated():
    results = [run(Truth((1.0,) * 24, 0.08), 13_000, seed, [FIRST]) for seed in range(8)]
    assert sum(named(result) == {"0"} for result in results) >= 7
    sizes = [result["0"].effects[FIRST, "overall"].value for result in results]
    assert sum(sizes) / len(sizes) == pytest.approx(0.08, abs=0.015)
    assert all(0.03 < each.could_see[FIRST] < 0.1 for result in results for each in result.values())


@pytest.mark.parametrize("disturbs", [(1.0,) * 7, (0.02,) * 7, (0.02,) * 2])
def test_a_change_as_large_as_could_have_been_seen_is_mostly_found(disturbs):
    stated = run(Truth(disturbs), 1500, 0, [FIRST])["0"].could_see[FIRST]
    assert sum("0" in named(run(Truth(disturbs, stated), 1500, seed, [FIRST])) for seed in range(20)) >= 14


def test_mixes_hold_every_pair_of_rules_together_and_apart_equally_often():
    study = Truth((1.0,) * 11).study
    mixes = mixes_of(study, study.on_trial, 3)
    assert len(mixes) == 16
    for one, other in combinations(study.on_trial, 2):
        assert sum(one in mix and other in mix for mix in mixes) == 4
        assert sum(one in mix and other not in mix for mix in mixes) == 4


def test_a_weighed_pair_is_their_difference():
    arms = [Sample(map(Reading, range(5), values), 5, AMOUNT) for values in ([3, 9, 4, 4, 7], [1, 8, 4, 5, 2])]
    assert weigh(arms, [1, -1]).estimate == pytest.approx(difference(*arms).estimate)
