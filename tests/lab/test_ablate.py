"""`ablate` on the tiny game."""

import json
import re
import shlex
from dataclasses import replace

import pytest
from typer.testing import CliRunner

import houserule
from houserule.cli.commands import app
from houserule.lab.stopping import FIRST_LOOK, widest
from houserule.report.frame import render
from houserule.report.terminal_ablate import show_ablation
from tests.tiny_game import installed


@pytest.fixture(autouse=True, scope="module")
def _tiny_games():
    with installed("tests.lab.faulty_game", "tests.lab.noisy_game"):
        yield


@pytest.fixture(scope="module")
def noisy(tmp_path_factory):
    return houserule.ablate("noisy", games=60, jobs=1, out=tmp_path_factory.mktemp("out"))


def by_id(ablation):
    return {verdict.id: verdict for verdict in ablation.verdicts}


@pytest.mark.slow
def test_it_names_the_one_rule_that_matters_among_nine_that_shift_the_dice(noisy):
    assert noisy.findings == ["head-start"]
    first, *others = noisy.verdicts
    effect = first.effects["first_player_score"]
    assert effect.alone.low > 0 > effect.removal.high
    assert len(others) == 9
    for verdict in others:
        score = verdict.effects["first_player_score"]
        assert verdict.differing == verdict.games
        assert score.alone.value or score.removal.value or score.in_mixes.value
        assert f"could have seen a change of {100 * score.could_see:.1f} points" in verdict.text
    assert by_id(noisy)["flourish-9"].effects["dice_rolled"].changed
    assert noisy.games == pytest.approx(22 * 60, abs=12)
    assert "1 changes who wins: head-start" in noisy.report.read_text()


@pytest.mark.slow
def test_a_users_words_stay_text_in_the_page(noisy):
    page = render("ablate.html", ablation=replace(noisy, verdicts=(replace(noisy.verdicts[0], id="<b>x"),)), drawn=[])
    assert "&lt;b&gt;x" in page
    assert "<b>x" not in page


@pytest.mark.slow
def test_a_run_by_the_clock_is_repeated_by_its_command(tmp_path):
    only = ["head-start", "flourish-1", "flourish-2", "flourish-9"]
    timed = houserule.ablate("noisy", only=only, metric="Dice rolled", minutes=30, games=20, jobs=1)
    words = [*shlex.split(timed.command)[1:], "--jobs", "1", "--json", "--out", str(tmp_path)]
    again = json.loads(CliRunner().invoke(app, words).stdout)
    assert [name for name, measure in again["metrics"].items() if measure["is_focus"]] == ["dice_rolled"]
    assert "--rounds" in words
    assert again["ranking"] == timed.to_json()["ranking"]


def to_a_precision(precision, games=None):
    return houserule.ablate("noisy", only=["head-start", "flourish-1"], games=games, precision=precision, jobs=1)


@pytest.mark.slow
def test_a_run_to_a_precision_knows_each_change_that_closely_and_is_repeated_by_its_rounds():
    ablation = to_a_precision(0.1)
    effects = [verdict.effects["first_player_score"] for verdict in ablation.verdicts]
    assert 0.05 < widest(each for effect in effects for each in (effect.alone, effect.removal)) <= 0.1
    assert ablation.rounds[0] > FIRST_LOOK
    assert ablation.games == 6 * ablation.rounds[0]
    assert f"--rounds {ablation.rounds[0]},0,0" in ablation.command


def test_a_precision_that_the_games_do_not_reach_is_owned_up_to():
    ablation = to_a_precision(0.01, games=20)
    assert ablation.games == 6 * 20
    assert any("and not the 1.0 asked for" in caution.text for caution in ablation.cautions)


def test_a_rule_that_never_fires_is_untested(capsys):
    ablation = houserule.ablate("tiny-field", tables="meadow", games=20, jobs=1)
    verdicts = by_id(ablation)
    assert verdicts["fog"].outcome == "untested"
    assert "never came into play in 20 games" in verdicts["fog"].text
    show_ablation(ablation)
    assert re.search(r"(?s)No change found.*last-stand +\d+ of 20.*Not tested\s+- fog", capsys.readouterr().out)


def test_a_crash_costs_only_its_own_seed_and_is_reported():
    ablation = houserule.ablate("faulty+tiny-keen", against="tiny", only=["fault", "keen-edge"], games=12, jobs=1)
    assert {failure.seed for failure in ablation.failures} == {1}
    assert all("--without fault" not in failure.command for failure in ablation.failures)
    assert by_id(ablation)["keen-edge"].games == 12 + 10


def test_rulings_are_tried_one_answer_at_a_time(tmp_path):
    (patch := tmp_path / "edge.py").write_text(
        "from typing import Literal\n"
        "from houserule.kit import Rule, rule\n"
        'BASE = "tiny-field"\n'
        '@rule("edge")\n'
        "class Edge(Rule):\n"
        '    """Strikes are easier."""\n'
        '    who: Literal["both", "first"] = "both"\n'
        "    loudly: bool = False\n"
        "    bonus: int = 2\n"
        "    def strike_roll(self, game, target, usual):\n"
        '        has_it = self.who == "both" or game.setup.unit_sides[target] != game.state.first\n'
        "        return usual.plus(self.bonus) if has_it else usual\n"
    )
    ablation = houserule.ablate(str(patch), rulings=True, games=100, jobs=1)
    assert [(each.id, each.outcome) for each in ablation.verdicts] == [
        ("edge.who=first", "matters"),
        ("edge.loudly=true", "no-change-found"),
    ]
    assert "All 100 games went the same" in ablation.verdicts[1].text


def test_ctrl_c_reports_what_was_played():
    def progress(done, _):
        if done == 50:
            raise KeyboardInterrupt

    ablation = houserule.ablate("noisy", games=60, jobs=1, progress=progress)
    assert ablation.interrupted
    assert 0 < ablation.games <= 50
    assert "before its turn" in by_id(ablation)["flourish-9"].text


@pytest.mark.parametrize(
    ("rules", "options", "message"),
    [
        ("noisy", {"metric": "dice_roled"}, "dice_rolled"),
        ("noisy", {"only": "headstart"}, "head-start"),
        ("noisy", {"against": "tiny-field-keen"}, "does not build on"),
        ("noisy", {"against": "noisy"}, "no rule to try"),
        ("noisy", {"rulings": True}, "no ruling to try"),
        ("noisy", {"rounds": "5,5"}, "three whole numbers"),
        ("noisy", {"rounds": "5,5,5", "games": 5}, "leave out --games"),
        ("noisy", {"precision": 0.1, "minutes": 5}, "leave out --minutes"),
        ("noisy", {"bot": "standrad"}, "standard"),
    ],
)
def test_bad_input_is_refused_before_any_game(rules, options, message):
    with pytest.raises(houserule.HouseruleError, match=message):
        houserule.ablate(rules, progress=lambda *_: pytest.fail("a game was played"), **options)
