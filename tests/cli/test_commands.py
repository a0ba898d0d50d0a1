import json
import os
import shlex
import signal
import subprocess
import sys
from pathlib import Path

import pytest

ODD_NAME = "[bold]Zo\u00eb[/x] :smile: \u6226"
ODD_ARMY = f"""
name = "{ODD_NAME}\\u001b[2J"
bands = [{{ name = "[/]Band", models = 3, cost = 5, guard = 2, banner = "[red]Flag" }}]
"""


@pytest.fixture(autouse=True)
def _in_a_folder_of_its_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "300")
    Path("odd.toml").write_text(ODD_ARMY, encoding="utf-8")


def start(line, **options):
    command = [sys.executable, "-m", "houserule", *shlex.split(line)]
    return subprocess.Popen(command, **{"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | options)


def test_rules_lists_rule_sets_or_the_rules_of_one(run, ask):
    assert "Keener blades (a patch of tiny, 4 rules)" in run("rules").out
    assert {"name": "tiny-keen", "title": "Keener blades", "base": "tiny"} in ask("rules")["rule_sets"]
    assert "--set keen-edge.bonus=1" in run("rules tiny-keen").out
    rules = {rule["id"]: rule for rule in ask("rules tiny-keen --without frenzy --set keen-edge.bonus=2")["rules"]}
    assert rules["keen-edge"] == {
        "id": "keen-edge",
        "rule_set": "tiny-keen",
        "origin": "author",
        "summary": "Strikes are easier.",
        "enabled": True,
        "dormant": None,
        "settings": {"bonus": 2},
    }
    assert (rules["frenzy"]["enabled"], rules["last-stand"]["dormant"]) == (False, "removed by no-last-stand")


def test_army_writes_a_template_and_saves_a_file_for_the_game_that_it_finds(run, ask):
    assert "Saved: mine.csv" in run("army --template mine.csv --rules ninth").out
    saved = ask("army mine.csv --save mine.toml")
    assert (saved["rules"], saved["points"], saved["saved"]) == ("ninth", 80 + 120 + 80, "mine.toml")
    assert ask("army mine.toml") == saved | {"saved": None}


def test_army_shows_what_was_read_and_what_is_not_modelled(ask):
    army = ask("army odd.toml --rules tiny")
    assert (army["points"], army["unmodelled"]) == (15, [{"unit": "[/]Band", "what": "[red]Flag"}])
    assert army["units"] == [
        {"name": "[/]Band", "models": 3, "points": 15, "weapons": {"Club": 3}, "profile": ["guard 2+"]}
    ]


def test_play_narrates_and_replay_tells_the_same(run, ask):
    line = "play tiny-field --army knights --army rabble --seed 5 --save game.json"
    told = run(line).out
    assert "\n\nTurn 1: Knights\n      strike (" in told
    assert run("replay game.json").out == told
    game = ask(line)
    assert game == ask("replay game.json")
    assert [(side["units"], side["models"]) for side in game["armies"]] == [(2, 13), (3, 18)]
    assert game.keys() >= {"winner", "turns", "digest", "fired"}


def test_duel_gives_the_first_bots_score(run, ask):
    score = ask("duel tiny standard random --games 50 --jobs 1")["score"]
    assert 0.5 < score["low"] < score["value"] < score["high"] <= 1
    assert f"standard scores {score['value']:.1%}" in run("duel tiny standard random --games 50 --jobs 1").out


def test_playtest_writes_its_report_and_the_command_that_repeats_it(run, ask):
    result = ask("playtest tiny-field-keen --games 61 --seed 4 --army monks --table moor --with omens --bot naive")
    assert (result["games"], result["failed"], result["claims"]) == (122, 0, [])
    assert Path(result["report"]).parent == Path("houserule-out").absolute()
    assert "tiny-field-keen" in Path(result["report"]).read_text(encoding="utf-8")
    assert "points_lost" in result["findings"]
    assert result["fired"]["dark-omens"] > 0
    for name in ("first_player_score", "first_army_score", "dice_rolled", "table_minutes"):
        for part in ("rules", "base", "difference"):
            assert result["metrics"][name][part].keys() == {"value", "low", "high"}
    printed = run(result["command"])
    assert result["report"] in printed.out
    assert result["sentences"][0] in printed.out
    assert "122 of them stored by an earlier run" in printed.out


@pytest.mark.slow
def test_results_are_kept_in_the_out_folder_unless_the_user_says_otherwise(run):
    def is_reused(options):
        printed = run(f"duel tiny standard random --games 4 --jobs 1 {options}")
        assert ("Played 4 of 4 games" in printed.err) != ("An earlier run had stored 4 of the 4 games" in printed.out)
        return not printed.err

    assert not is_reused("--no-store")
    assert os.listdir() == ["odd.toml"]
    assert [is_reused(each) for each in ("", "", "--no-store")] == [False, True, False]
    assert [is_reused(each) for each in ("--out mine", "--store mine/results.sqlite")] == [False, True]
    assert "either this or --no-store" in run("duel tiny standard random --store x --no-store", status=2).err
    run("tune tiny --games 400 --check-games 4 --jobs 1 --out weights/mine.toml")
    assert sorted(os.listdir("weights")) == ["mine.toml", "results.sqlite"]


def test_a_rule_that_prints_does_not_spoil_the_json(run):
    printed = run("playtest faulty --set fault.how=chatter --games 4 --json")
    assert json.loads(printed.out)["failed"] == 0
    assert "a stray line" in printed.err


def test_failed_games_are_shown_with_a_command_that_fails_again(run):
    [command] = [
        line.strip()
        for line in run("playtest faulty --set fault.seed=0 --games 1", status=1).out.splitlines()
        if "houserule play " in line
    ]
    said = run(command, status=2).err
    assert "ZeroDivisionError: a planted fault" in said
    assert said.endswith(f"To repeat: {command}\n")


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("playtest tiny-kene --json", "Did you mean 'tiny-keen'?"),
        ("play tiny --set rounds", "ID.name=value"),
        ("play tiny --seed many", "--seed"),
        ("play tiny --save .", "cannot be written"),
        ("duel tiny standard rnadom", "Did you mean 'random'?"),
        ("replay odd.toml", "odd.toml: this is not a saved game"),
        ("army missing.toml --rules tiny", "missing.toml: no such file"),
        ("army", "give a FILE"),
        ("army elite --template mine.csv", "give a FILE"),
        ("army odd.toml --rules tiny --save mine.toml", "do not write army files"),
        ("rules --without frenzy", "name the rule set"),
    ],
)
def test_bad_input_exits_2_with_the_cause(run, line, message):
    printed = run(line, status=2)
    assert message in printed.err
    assert printed.out == ""


@pytest.mark.parametrize(
    "line", ["army odd.toml --rules tiny", "play tiny --army odd.toml", "playtest tiny --army odd.toml --games 2"]
)
def test_users_text_stays_text(run, line):
    printed = run(line).out
    assert ODD_NAME + r"\x1b[2J" in printed
    assert "\x1b" not in printed


@pytest.mark.slow
def test_a_console_that_lacks_a_letter_gets_a_question_mark():
    out, errors = start("army odd.toml --rules tiny", env=os.environ | {"PYTHONIOENCODING": "ascii"}).communicate()
    assert (out[:21], errors) == (b"[bold]Zo?[/x] :smile:", b"")


@pytest.mark.slow
@pytest.mark.parametrize("line", ["play tiny", "play tiny --json"])
def test_a_closed_pipe_ends_quietly(line):
    reading, writing = os.pipe()
    os.close(reading)
    process = start(line, stdout=writing)
    os.close(writing)
    assert process.communicate()[1] == b""


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="needs process groups")
def test_ctrl_c_reports_what_has_been_played():
    # An army that meets itself alone has one game in each seed, so the first line of progress means a whole seed.
    process = start(
        "playtest tiny --army monks --army monks --games 20000 --jobs 2 --json",
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    assert process.stderr.readline().startswith(b"Played 1 of")
    os.killpg(process.pid, signal.SIGINT)
    out, errors = process.communicate()
    result = json.loads(out)
    assert (process.returncode, result["interrupted"]) == (130, True)
    assert 0 < result["games"] < 20000
    assert Path(result["report"]).exists()
    assert b"Traceback" not in errors
