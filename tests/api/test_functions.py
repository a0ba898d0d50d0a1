import subprocess
import sys
from pathlib import Path

import pytest

import houserule
from houserule.lab.venue import Venue
from tests.tiny_game import installed


@pytest.fixture(autouse=True)
def _tiny_games():
    with installed():
        yield


def modules_after(code):
    script = f"{code}\nimport sys; print(*sys.modules)"
    return set(
        subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout.split()
    )


def test_importing_the_package_loads_nothing_else_of_it():
    assert {name for name in modules_after("import houserule") if name.startswith("houserule")} == {"houserule"}


def test_help_loads_nothing_heavy():
    loaded = modules_after("from houserule.cli import app; app(['--help'], standalone_mode=False)")
    assert "typer" in loaded
    assert not loaded & {"houserule.api", "rich", "numpy", "pydantic", "jinja2"}


@pytest.mark.slow
def test_a_worker_loads_no_numpy_whatever_its_rule_set():
    loaded = modules_after(
        "import houserule.lab.worker\nfrom houserule.patches import *\nlist(map(find_rules, rule_set_names()))"
    )
    assert "tests.tiny_game" in loaded
    assert not loaded & {"numpy", "scipy"}


def test_a_script_needs_no_main_guard(tmp_path):
    script = tmp_path / "script.py"
    script.write_text("import houserule\nprint(houserule.playtest('tiny-keen', games=4, jobs=2).games)")
    ran = subprocess.run([sys.executable, script], capture_output=True, text=True, cwd=tmp_path)
    assert (ran.stdout, ran.stderr) == ("8\n", "")
    assert list(tmp_path.iterdir()) == [script]


@pytest.mark.slow
def test_play_is_the_game_that_a_playtest_played():
    terms = {"armies": ["monks", "rabble"], "with_rules": "omens"}
    result = houserule.playtest("tiny-field-keen", tables="moor", missions="Heads", games=1, seed=2, **terms)
    game = houserule.play("tiny-field-keen", table="moor", mission="heads", seed=2_000_000, **terms)
    assert {rule.id: rule.fired for rule in result.rules.rules if rule.fired} == game.fired
    assert result.metrics["first_army_score"].rules.value == {0: 1, None: 0.5, 1: 0}[game.winner]


def test_a_saved_game_replays(tmp_path):
    game = houserule.play("tiny-keen", bots=["naive", "random"], settings="rounds.most=2", save=tmp_path / "game")
    assert houserule.replay(tmp_path / "game") == game
    assert game.turns == 2


@pytest.mark.slow
def test_a_duels_score_is_the_first_bots():
    one, other = (houserule.duel("tiny", *bots, games=100) for bots in (("standard", "random"), ("random", "standard")))
    assert one.score.low > 0.5
    assert one.score.value == pytest.approx(1 - other.score.value) == (one.wins + one.draws / 2) / 100


@pytest.mark.slow
def test_a_report_is_overwritten_only_by_the_same_run(tmp_path):
    paths = [houserule.playtest("tiny", games=4, seed=seed, jobs=1, out=tmp_path).report for seed in (0, 1, 0)]
    assert paths[0] == paths[2] != paths[1]
    assert sorted(tmp_path.iterdir()) == sorted([*paths[:2], tmp_path / "results.sqlite"])


@pytest.mark.parametrize(
    ("terms", "message"),
    [
        ({"armies": "knigths"}, "Did you mean 'knights'"),
        ({"armies": ["knights", "crowd.toml"]}, "Crowd cannot deploy"),
        ({"tables": "mor"}, "Did you mean 'moor'"),
        ({"missions": "head"}, "Did you mean 'heads'"),
        ({"bot": "niave"}, "Did you mean 'naive'"),
        ({"without_rules": "frenzi"}, "Did you mean 'frenzy'"),
        ({"settings": "keen-edge.bonsu=1"}, "Did you mean 'bonus'"),
        ({"against": "tiny"}, "different games"),
        ({"games": 0}, "--games: must be from 1"),
        ({"jobs": 0}, "--jobs: must be 1 or more"),
        ({"seed": -1}, "--seed: must be"),
        ({"out": "crowd.toml"}, "a folder is needed"),
        ({"out": "crowd.toml/reports"}, "nothing can be written"),
    ],
    ids=str,
)
def test_a_mistake_is_found_before_any_game_is_played(terms, message, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("crowd.toml").write_text('name = "Crowd"\n' + '[[bands]]\nname = "B"\nmodels = 1\ncost = 1\nguard = 2\n' * 7)
    monkeypatch.setattr(Venue, "play", lambda *_: pytest.fail("games were started"))
    with pytest.raises(houserule.HouseruleError, match=message):
        houserule.playtest("tiny-field-keen", **terms)


@pytest.mark.parametrize(
    ("terms", "message"),
    [
        ({"table": "moor"}, "without a table"),
        ({"mission": "heads"}, "has no missions"),
        ({"armies": ["monks"] * 3}, "two sides"),
    ],
)
def test_play_refuses_what_the_game_has_no_place_for(terms, message):
    with pytest.raises(houserule.HouseruleError, match=message):
        houserule.play("tiny", **terms)
