"""Whole sweeps of the tiny game."""

import json
import shlex
import sys
from pathlib import Path

import pytest

import houserule
from houserule.cli import main

LOPSIDED = '''
"""Loaded for one seat."""

from houserule.kit import Count, Rule, Share, rule

BASE = "tiny"


@rule("favour")
class Favour(Rule):
    """Seat 0 cannot be <b>harmed</b> in a share of the games, and seat 1 in the rest."""

    share: Share = 0.9

    def strike_roll(self, game, target, usual):
        favoured = int(game.setup.seed * 0.6180339887 % 1 >= self.share)
        return usual.needing(9) if game.setup.unit_sides[target] == favoured else usual


@rule("idle")
class Idle(Rule):
    """Waits for a round that never comes."""

    turn: Count = 15

    def strike_roll(self, game, target, usual):
        return usual.plus(1) if game.state.turn == self.turn else usual
'''
MIRROR = {"armies": ["monks", "monks"], "jobs": 1, "bot": "naive"}


@pytest.fixture(autouse=True)
def _in_a_folder_with_the_patch(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    Path("lopsided.py").write_text(LOPSIDED, encoding="utf-8")


@pytest.fixture
def run(monkeypatch, capfd):
    def run(line, status=0):
        monkeypatch.setattr(sys, "argv", shlex.split(line))
        with pytest.raises(SystemExit) as end:
            main()
        printed = capfd.readouterr()
        assert end.value.code == status, printed.err
        return printed.out

    return run


@pytest.mark.slow
def test_the_favoured_seat_wins_so_a_score_of_three_in_ten_needs_that_share():
    swept = houserule.sweep("lopsided.py", "favour", goal="first_player_score=30%", games=100, out="out", **MIRROR)
    [share] = swept.answer.cell
    assert swept.answer.verdict == "met"
    assert share == pytest.approx(0.3, abs=0.03)
    assert swept.apply == f"--set favour.share={share:g}"
    assert swept.games == 100 * (len(swept.cells) + len(swept.answer.closer_look) + 2)
    assert "score rises as favour.share goes up: from 0.0% at 0 to 100% at 1" in swept.findings[0].text
    page = swept.report.read_text(encoding="utf-8")
    assert swept.apply in page
    assert "&lt;b&gt;harmed" in page


def test_the_check_plays_seeds_that_the_search_did_not():
    swept = houserule.sweep("tiny", "rounds=1..3", goal="turns=2", metrics="draws", games=20, store="kept", **MIRROR)
    assert (swept.answer.verdict, swept.apply, swept.shown) == ("met", "--set rounds.most=2", ("turns", "draws"))
    reused = [
        houserule.playtest("tiny", settings="rounds.most=2", games=40, seed=seed, store="kept", **MIRROR).reused
        for seed in (0, 1)
    ]
    assert reused == [20, 40]


@pytest.mark.parametrize(("goal", "verdict", "values"), [(6, "out-of-reach", {3}), (1.5, "not-met", {1, 2})])
def test_a_whole_number_stays_whole_though_the_goal_is_missed(goal, verdict, values):
    swept = houserule.sweep("tiny", {"rounds.most": range(1, 4)}, goal=f"turns={goal}", games=30, **MIRROR)
    assert swept.answer.verdict == verdict
    assert swept.answer.cell[0] in values


def test_a_rule_that_never_fires_is_said_to_have_moved_nothing():
    swept = houserule.sweep("lopsided.py", "idle=14..16", games=20, **MIRROR)
    assert swept.to_json()["findings"] == []
    assert "could have been missed" in swept.findings[0].text
    assert [caution.kind for caution in swept.cautions][:1] == ["never-fired"]


@pytest.mark.parametrize(("games", "opening"), [(6, "These games are too few"), (60, "Every value does as well")])
def test_values_are_said_to_be_alike_only_if_the_games_could_tell(games, opening):
    swept = houserule.sweep("lopsided.py", "idle=14..15", goal="first_army_score=0.9", games=games, **MIRROR)
    assert swept.verdict[0].startswith(opening)


def test_two_settings_are_told_apart_and_the_command_repeats_the_run(run):
    line = "houserule sweep lopsided.py --vary rounds=1 to 3 --vary idle=14,15 --goal turns=2 --games 12 --jobs 1"
    shown = run(line)
    again = json.loads(run(shown.splitlines()[-1].removeprefix("To repeat: ") + " --json"))
    assert again["metrics"]["turns"]["moved_by"] == ["rounds.most"]
    assert [each["value"] for each in again["metrics"]["turns"]["estimates"][:4]] == [1, 1, 2, 2]
    assert again["goal"]["values"] == {"rounds.most": 2, "idle.turn": 15}
    assert again["reused"] == again["games"] == 12 * (6 + 2)
    assert "2  2.00   *2.00" in shown
    assert "To apply it: --set rounds.most=2 --set idle.turn=15" in shown
    assert f"Report: {again['report']}" in shown


def test_words_are_swept_and_a_failed_game_is_reported_with_its_value(run):
    shown = run("houserule sweep faulty --vary fault.how=chatter,crash --metric turns --games 8 --jobs 1")
    assert "houserule play faulty --set fault.how=crash" in shown
    assert "It crashed in the games that needed it" in " ".join(shown.split())
    assert ", 6 for each value" in shown


def test_a_stop_before_the_check_keeps_the_curve():
    def stop(done, _):
        if done > 3 * 10:
            raise KeyboardInterrupt

    swept = houserule.sweep("tiny", "rounds=1..3", goal="turns=2", games=10, progress=stop, out="out", **MIRROR)
    assert (swept.interrupted, swept.games_each, swept.answer.verdict) == (True, 10, "unchecked")
    assert "not checked on fresh seeds" in swept.verdict[0]


def test_a_toml_rules_own_setting_is_swept():
    Path("mine.toml").write_text(
        """
        base = "firefight"
        [[rule]]
        id = "sharp"
        settings = { bonus = 1 }
        when = "hit roll"
        do = "+{bonus}"
        """,
        encoding="utf-8",
    )
    swept = houserule.sweep("mine.toml", "sharp.bonus=0,2", metrics="first_turn_damage", games=1, jobs=1)
    assert swept.dials[0].values == (0, 2)
    assert swept.fired["sharp"] > 0
