from dataclasses import replace

import pytest

import houserule
from houserule.lab.stopping import FIRST_LOOK, next_look

TERMS = {"armies": ["knights", "rabble"], "jobs": 1}


def reach(estimate):
    return max(estimate.high - estimate.value, estimate.value - estimate.low)


def test_half_the_doubt_takes_four_times_the_games_and_no_look_is_further_off():
    assert next_look(1000, 0.03, 0.02) == pytest.approx(1000 * 1.5**2, rel=0.04)
    assert next_look(1000, 0.5, 0.02) == 4000
    assert next_look(1000, 0.0201, 0.02) >= 1100


@pytest.mark.slow
def test_a_run_to_a_precision_reaches_it_and_is_the_run_of_that_many_games():
    result = houserule.playtest("tiny-keen", precision=0.05, **TERMS)
    assert result.planned == result.rules.games > FIRST_LOOK
    assert (
        0.035
        < max(reach(result.metrics[name].difference) for name in ("first_player_score", "first_army_score"))
        <= 0.05
    )
    assert f"--games {result.planned} " in result.command
    assert replace(houserule.playtest("tiny-keen", games=result.planned, **TERMS), seconds=result.seconds) == result


def test_a_precision_that_the_games_allowed_cannot_reach_is_said_to_be_missed():
    result = houserule.duel("tiny", "standard", "naive", precision=0.01, games=120, **TERMS)
    assert result.games == 120
    assert "and not the 1.0 asked for" in result.cautions[0].text


def test_when_the_minutes_are_up_the_seeds_in_hand_are_finished():
    result = houserule.playtest("tiny-keen", minutes=1e-9, **TERMS)
    assert (result.games, result.planned, result.interrupted) == (4, 2, False)


def test_a_failed_game_is_not_played_again_at_each_look():
    counts = []
    result = houserule.playtest("faulty", minutes=10, games=150, progress=lambda done, _: counts.append(done), **TERMS)
    assert (len(result.failures), result.games, counts[-1]) == (2, 300, 300)


@pytest.mark.parametrize(
    ("terms", "message"),
    [
        ({"precision": 2}, "0.02 is 2 percentage points"),
        ({"precision": float("nan")}, "--precision"),
        ({"minutes": 0}, "--minutes: must be over 0"),
    ],
)
def test_a_length_that_makes_no_sense_is_refused(terms, message):
    with pytest.raises(houserule.HouseruleError, match=message):
        houserule.playtest("tiny-keen", **terms)
