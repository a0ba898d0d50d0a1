"""The fit, on results that are made up from known worths."""

import numpy as np
import pytest

from houserule.lab.balance.bouts import Bout, Result
from houserule.lab.balance.fitting import Evidence, fit_worths
from houserule.lab.balance.market import decisiveness
from houserule.lab.statistics import holm

LISTED = np.array([60.0, 80, 100, 100, 120, 140])
ANCHOR = np.ones(6)


def made_up(random, worths, bouts, slope=3.0, feedback=1.0):
    """Unlike the fit, it has strength grow in line with worth, normal luck, and a quirk in each pair of lists.

    As in a real run, the bouts after the first 50 are at rough guesses of the worths.
    """
    prices = np.where(np.arange(bouts)[:, None] < 50, LISTED, worths * np.exp(random.normal(0, 0.1, 6)))[:, None]
    limits = 600 * np.exp(random.uniform(-0.2, 0.2, (bouts, 2, 1)))
    counts = np.round(random.dirichlet([0.6] * 6, (bouts, 2)) * limits / prices)
    paid = (counts * prices).sum(axis=2)
    strengths = paid + feedback * (counts @ worths - paid)
    edges = slope * (strengths[:, 0] - strengths[:, 1]) / 600 + random.normal(0, 0.4, bouts)
    margins = edges[:, None] + random.normal(0, 1, (bouts, 4))
    results = np.sign(margins) * (1 + 2 * np.abs(margins).argsort(None).argsort().reshape(-1, 4) / margins.size) / 3
    return Evidence(counts, paid, results.mean(axis=1))


def coverage(experiments, bouts, doubt):
    """The share of intervals that hold the truth, and that of experiments with any finding."""
    random, covered, found = np.random.default_rng(bouts), [], []
    for _ in range(experiments):
        worths = LISTED * np.exp(random.normal(0, doubt, 6))
        worths *= LISTED.sum() / worths.sum()
        fitted = fit_worths(made_up(random, worths, bouts, feedback=random.uniform(0.6, 1.6)), LISTED, ANCHOR)
        covered += [each.points.low <= worth <= each.points.high for each, worth in zip(fitted, worths, strict=True)]
        found.append(bool(holm(dict(enumerate(each.p_value for each in fitted)))))
    return np.mean(covered), np.mean(found)


@pytest.mark.parametrize("bouts", [10, 200])
def test_intervals_hold_the_true_worth_about_95_times_in_100(bouts):
    assert 0.92 <= coverage(100, bouts, 0.4)[0] <= 0.99


@pytest.mark.slow
def test_fair_prices_are_seldom_called_wrong():
    assert coverage(200, 100, 0.0)[1] <= 0.075


def test_the_anchor_keeps_its_total_cost():
    anchor = np.array([2.0, 1, 0, 0, 0, 0])
    fitted = fit_worths(made_up(np.random.default_rng(0), LISTED[::-1], 100), LISTED, anchor)
    assert anchor @ [each.points.value for each in fitted] == pytest.approx(2 * 60 + 80)


def test_where_points_buy_nothing_no_price_is_called_wrong():
    fitted = fit_worths(made_up(np.random.default_rng(0), LISTED[::-1], 300, slope=0), LISTED, ANCHOR)
    assert not holm(dict(enumerate(each.p_value for each in fitted)))


def test_a_margin_is_ranked_among_its_own_missions():
    games = [Result(1, 1, "flags"), Result(0, 3, "flags"), Result(1, 900, "kills"), Result(0.5, 0, "kills")]
    weights = decisiveness([Bout((0, 1), (), (), [game]) for game in games])
    assert weights == pytest.approx([1 / 2, -5 / 6, 2 / 3, 0])
