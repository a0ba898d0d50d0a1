import shlex

import pytest

import houserule
from houserule.bots import new_bot
from houserule.lab import pool
from houserule.lab.results import Estimate
from houserule.lab.tuned import TuningCheck
from houserule.lab.venue import Venue

QUICK = {"games": 400, "check_games": 40, "jobs": 1}
RULES = "tiny-keen"


@pytest.mark.slow
def test_bad_weights_are_mended(tmp_path):
    # A frenzy doubles a band's strikes for one model, and this bot thinks that far too dear ever to pay.
    miser = "standard:spends=12"
    assert houserule.duel(RULES, miser, "standard", games=400, jobs=1).score.high < 0.4
    result = houserule.tune(RULES, bot=miser, games=3000, check_games=400, jobs=1, out=tmp_path)
    assert result.weights.spends < 2
    assert result.verdict != "worse"
    assert houserule.duel(RULES, str(result.file), miser, games=400, seed=1, jobs=1).score.low > 0.6


@pytest.mark.slow
def test_a_seed_gives_the_same_weights_on_any_number_of_workers():
    result = houserule.tune(RULES, seed=5, **QUICK)
    assert houserule.tune(RULES, seed=5, **QUICK | {"jobs": 2}) == result
    assert shlex.split(result.command)[1:] == ["tune", RULES, "--games", "400", "--seed", "5", "--check-games", "40"]


def test_the_check_has_fresh_seeds_and_armies_and_the_workers_start_once(monkeypatch):
    stewards, schedules, started = [], [], []
    play, start = Venue.play, pool._Worker
    monkeypatch.setattr(pool, "_Worker", lambda: started.append(1) or start())
    monkeypatch.setattr(
        Venue, "play", lambda *given: stewards.append(given[1]) or schedules.append(given[2]) or play(*given)
    )
    result = houserule.tune(RULES, armies="monks", **QUICK)
    searched = [fixture for seeds in schedules[:-1] for seed in seeds for fixture in seed]
    checked = [fixture for seed in schedules[-1] for fixture in seed]
    assert (len(started), len(searched), len(checked)) == (1, 400, 40)
    assert {fixture.seed for fixture in searched}.isdisjoint(fixture.seed for fixture in checked)
    assert {stewards[0].armies[army].name for fixture in searched for army in fixture.armies} == {"Monks"}
    assert [check[:3] for check in result.checks] == [(("Knights", "Rabble"), True, 20), (("Monks",), False, 20)]


@pytest.mark.parametrize(
    ("low", "high", "verdict"), [(0.51, 0.6, "better"), (0.49, 0.7, "unclear"), (0.4, 0.49, "worse")]
)
def test_the_verdict_follows_the_interval(low, high, verdict):
    assert TuningCheck((), True, 100, Estimate((low + high) / 2, low, high)).verdict == verdict


@pytest.mark.parametrize(("stop", "is_checked"), [(150, False), (425, True)])
def test_ctrl_c_keeps_what_was_found(stop, is_checked, tmp_path):
    def progress(done, total):
        assert total == 440
        if done == stop:
            raise KeyboardInterrupt

    result = houserule.tune(RULES, progress=progress, out=tmp_path / "mine.toml", **QUICK)
    assert result.interrupted
    assert (result.verdict != "unchecked") == is_checked
    assert new_bot(str(tmp_path / "mine.toml"), 0, 0).weights == result.weights
    assert result.sentences[0] in result.file.read_text()


def test_another_kind_of_file_is_never_overwritten(tmp_path):
    (patch := tmp_path / "patch.toml").write_text('base = "fifth"\n')
    with pytest.raises(houserule.HouseruleError, match="would be lost"):
        houserule.tune(RULES, out=patch, **QUICK)


@pytest.mark.parametrize(
    ("terms", "message"),
    [({"bot": "naive"}, "cannot start"), ({"games": 10}, "--games"), ({"check_games": 0}, "--check")],
)
def test_bad_terms_are_refused(terms, message):
    with pytest.raises(houserule.HouseruleError, match=message):
        houserule.tune(RULES, **terms)
