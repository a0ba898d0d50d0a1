"""`faulty` goes wrong in the games of seed 1. With two armies, that is two games in each arm."""

import multiprocessing

import pytest

import houserule
from houserule.lab import pool
from tests.tiny_game import TinySystem

ARMIES = ["knights", "rabble"]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("how", "error"),
    [
        ("crash", "faulty_game.py, line 24, in the rule 'fault'"),
        ("circle", "Stalled: the game has not ended after 200000 steps"),
        ("die", "The worker process died (exit code 9)"),
    ],
)
def test_a_failed_game_is_reported_and_its_seed_left_out_of_both_arms(how, error):
    result = houserule.playtest("faulty", armies=ARMIES, settings={"fault.how": how}, games=8, jobs=2)
    assert (result.games, result.rules.games, result.base.games) == (16, 6, 6)
    assert [failure.seed for failure in result.failures] == [1, 1]
    assert all(error in failure.error for failure in result.failures)
    assert result.failures[1].command == (
        f"houserule play faulty --set fault.how={how} --army rabble --army knights --seed 1"
    )
    assert result.metrics["dice_rolled"].difference.value == 0
    assert "2 games crashed or stalled" in result.cautions[0].text
    assert multiprocessing.active_children() == []


def test_a_worker_that_hangs_is_stopped(monkeypatch):
    # Only seed 0 is played, so the game that runs out of patience can be no other.
    monkeypatch.setattr(pool, "PATIENCE", 0.3)
    result = houserule.duel("faulty", "naive", "naive", settings=["fault.how=hang", "fault.seed=0"], games=1)
    assert [failure.error for failure in result.failures] == ["Stalled: the game had not ended after 0.3 s"]
    assert result.score is None
    assert multiprocessing.active_children() == []


def test_a_run_in_which_every_game_fails_still_reports(tmp_path):
    result = houserule.playtest("faulty", settings="fault.seed=0", games=1, out=tmp_path)
    assert (len(result.failures), result.rules.games, result._battle, result.findings) == (1, 0, None, ())
    assert "a planted fault" in result.report.read_text(encoding="utf-8")


def test_a_fault_in_a_picture_does_not_cost_the_run(monkeypatch):
    monkeypatch.setattr(TinySystem, "scene", lambda *_: 1 / 0)
    result = houserule.playtest("tiny", games=2, jobs=1)
    assert (result.rules.games, result._battle) == (2, None)
    assert "could not be shown: ZeroDivisionError" in result.cautions[-1].text


def interrupt_after(games):
    def progress(done, total):
        if done == games:
            raise KeyboardInterrupt

    return progress


def test_an_interrupted_run_reports_its_whole_seeds():
    stopped = houserule.playtest("tiny-keen", armies=ARMIES, games=100, jobs=1, progress=interrupt_after(23))
    assert (stopped.interrupted, stopped.games, stopped.rules.games, stopped.base.games) == (True, 20, 10, 10)
    assert stopped.metrics == houserule.playtest("tiny-keen", armies=ARMIES, games=10).metrics
    assert "stopped after 10 of 100 games" in stopped.cautions[0].text


def test_a_run_interrupted_before_any_whole_seed_has_nothing_to_report():
    with pytest.raises(KeyboardInterrupt):
        houserule.playtest("tiny-keen", armies=ARMIES, progress=interrupt_after(1))
    assert multiprocessing.active_children() == []
