import pytest

from benchmarks.fairness import measure_seats
from benchmarks.patch_cost import PATCHES
from benchmarks.soak import soak
from houserule.engine.rulebook import Switches
from houserule.patches import find_rules
from houserule.rules.common.house_rules import users_rules


@pytest.mark.slow
def test_the_fairness_check_passes_a_fair_game_and_fails_loaded_dice():
    honest, planted = (measure_seats("tiny-field", 2500, 0, 2, loaded=loaded) for loaded in (False, True))
    assert honest.are_fair
    assert not planted.are_fair
    assert planted.score.low > 0.53


def test_the_soak_passes_a_sound_patch(capsys):
    assert soak("tiny-field-keen", 60, 0, 1)
    assert "60 games" in capsys.readouterr().out


def test_the_soak_fails_a_crash_and_a_patchs_idle_rule(capsys):
    assert not soak("faulty", 5, 0, 1)
    assert "a planted fault" in capsys.readouterr().out
    # With other seeds nothing crashes, and so `fault` does nothing at all.
    assert not soak("faulty", 5, 1, 1)
    assert "0 failed\n  FAILED: rules that never fired: fault" in capsys.readouterr().out


@pytest.mark.parametrize("game", ["fifth", "ninth", "firefight", "forgotten"])
def test_each_game_has_a_patch_of_five_rules_to_time(game):
    rules = find_rules(f"{game}+{PATCHES / game}.toml", Switches())
    assert len(users_rules(rules).ids) == 5
