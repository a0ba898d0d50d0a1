"""Verdicts on synthetic results, whose truth is known."""

from collections import Counter
from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pytest

from benchmarks.synthetic import more_wins, other_dice, rare_upsets
from houserule.engine.claims import Claim
from houserule.lab.claims.readings import stronger_army_scores
from houserule.lab.claims.weighing import weigh
from houserule.lab.statistics import AMOUNT, OUTCOME, Sample, mean
from tests.lab.experiments import sample

UP = Claim("up", "It rises.", "margin", "up", 2)


def shifted(shift, spread=1.0, seeds=400):
    """Arms of about 100 that differ by exactly `shift`, with an interval of about `spread` either way."""
    noise = np.tile([[1.0], [-1.0]], (seeds // 2, 1)) * spread * 10
    return [sample(100 + shift + noise, AMOUNT), sample(np.full((seeds, 1), 100.0), AMOUNT)]


@pytest.mark.parametrize(
    ("direction", "shift", "spread", "verdict"),
    [
        ("up", 5, 1, "supported"),
        ("up", 2.5, 1, "supported"),
        ("up", 1.5, 1, "undecided"),
        ("up", 0.5, 0.2, "refuted"),
        ("up", 0, 1, "refuted"),
        ("up", 0, 3, "undecided"),
        ("up", 2.5, 3, "undecided"),
        ("up", -5, 3, "refuted"),
        ("down", -5, 1, "supported"),
        ("down", 5, 1, "refuted"),
        ("changed", -5, 1, "supported"),
        ("changed", 5, 1, "supported"),
        ("changed", -0.5, 1, "refuted"),
        ("changed", 0, 3, "undecided"),
        ("unchanged", -0.5, 1, "supported"),
        ("unchanged", 0, 3, "undecided"),
        ("unchanged", 2.5, 1, "undecided"),
        ("unchanged", -5, 1, "refuted"),
    ],
)
def test_a_change_of_two_matters(direction, shift, spread, verdict):
    assert weigh(replace(UP, direction=direction), shifted(shift, spread), 1).verdict == verdict


@pytest.mark.parametrize(
    ("direction", "level", "verdict"),
    [("above", 95, "supported"), ("above", 100, "refuted"), ("below", 105, "supported"), ("near", 100.5, "supported")],
)
def test_a_level(direction, level, verdict):
    assert weigh(replace(UP, direction=direction, level=level), shifted(0)[:1], 1).verdict == verdict


def test_a_relative_change_is_of_the_other_side():
    weighed = weigh(replace(UP, matters=0.08, is_relative=True), shifted(5), 1)
    assert (weighed.matters, weighed.verdict) == (pytest.approx(8), "refuted")


def test_a_handful_of_seeds_gives_no_verdict():
    assert [weigh(UP, shifted(50, 0.1, seeds), 1).verdict for seeds in (8, 10)] == ["undecided", "supported"]


def test_more_claims_need_more_evidence():
    assert [weigh(UP, shifted(2.5, 2), tests).verdict for tests in (1, 10)] == ["supported", "undecided"]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("experiment", "matters", "wrong"),
    [(other_dice, 0.001, "supported"), (more_wins, 0.1, "refuted"), (rare_upsets, 0.01, "refuted")],
)
def test_few_playtests_have_even_one_wrong_verdict(experiment, matters, wrong):
    random, claim = np.random.default_rng(1), replace(UP, matters=matters)

    def verdicts():
        return [weigh(claim, [sample(arm, OUTCOME) for arm in experiment(random, 30)], 5).verdict for _ in range(5)]

    assert sum(wrong in verdicts() for _ in range(200)) <= 10


def test_the_games_asked_for_are_likely_to_settle_it():
    growth = weigh(UP, shifted(2.5, 5), 1).growth
    # The standard error is 2.5, and a change of 2.5 shows four times in five at one of 2.5 / (1.96 + 0.84).
    assert growth == pytest.approx(2.8**2, rel=0.05)


@pytest.mark.parametrize("chance", [0.5, 0.7])
def test_the_stronger_army_is_not_flattered_by_its_luck(chance):
    random, verdicts = np.random.default_rng(2), Counter()
    for _ in range(100):
        games = [
            SimpleNamespace(
                sample=seed,
                fixture=SimpleNamespace(armies=(0, 1)),
                record=SimpleNamespace(score=lambda seat, won=won: float(won != seat)),
            )
            for seed, won in enumerate(random.random(200) < chance)
        ]
        estimate = mean(Sample(stronger_army_scores(games), 200, OUTCOME))
        verdicts[estimate.low <= chance <= estimate.high] += 1
    assert verdicts[True] >= 88
