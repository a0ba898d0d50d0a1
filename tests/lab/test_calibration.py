"""A short run of benchmarks/calibration.py, with the tiny game for the real one."""

from dataclasses import replace

import numpy as np
import pytest

import houserule
from benchmarks import calibration
from benchmarks.calibration import CUT, FEW, ROUGH, STOPS, calibrate, other_dice, rarely_other_dice, true_change
from benchmarks.populations import made_up, played
from houserule.lab import statistics
from houserule.lab.plan import ArmPlan

TRIALS = 100


@pytest.fixture(scope="module")
def store(tmp_path_factory):
    return tmp_path_factory.mktemp("calibration") / "results.sqlite"


@pytest.fixture(scope="module")
def real(_tiny_games, store):
    return played((ArmPlan("tiny-field-keen"), ArmPlan("tiny-field")), 180, 1, store)


@pytest.fixture(scope="module")
def lopsided():
    whole = made_up(4000)
    return replace(whole, figures={"lopsided": whole.figures["lopsided"]}, watched=("lopsided",), clock="lopsided")


def test_all_the_seeds_of_a_population_are_the_playtest_that_they_came_from(real, store):
    metrics = houserule.playtest("tiny-field-keen", games=real.games, jobs=1, store=store).metrics
    seeds = np.arange(real.seeds)
    assert {"first_player_score", "bands_left", "table_minutes"} <= real.figures.keys()
    for name, figure in real.figures.items():
        gap = statistics.difference(figure.sample(0, seeds), figure.sample(1, seeds)).estimate
        assert gap == pytest.approx(metrics[name].difference), name


@pytest.mark.slow
@pytest.mark.parametrize(("truth", "stop"), [(other_dice, ROUGH), (rarely_other_dice, CUT), (true_change, FEW)])
def test_resampled_games_give_few_false_findings_and_sound_intervals(real, truth, stop):
    record = calibrate(real, truth, STOPS[stop], TRIALS)
    assert record.passes, record


@pytest.mark.parametrize("stop", [calibration.FINE, calibration.ALONE, CUT])
def test_a_lopsided_score_is_covered_however_the_run_stops(lopsided, stop):
    record = calibrate(lopsided, true_change, STOPS[stop], 3 * TRIALS)
    assert record.passes, record


def test_the_check_fails_a_run_that_stops_when_it_likes_what_it_sees(lopsided):
    def peeking(experiment, _):
        looks = range(20, 420, 20)
        return next((n for n in looks if statistics.difference(*experiment.samples("lopsided", n)).p_value < 0.05), 400)

    record = calibrate(lopsided, other_dice, peeking, 2 * TRIALS)
    assert record.findings > 0.1
    assert not record.passes
