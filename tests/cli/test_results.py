"""`results`, and `replay` from a store."""

import csv
import json
import os
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path
from statistics import fmean

import pytest

import houserule
from houserule.lab import keys
from houserule.report.results_csv import as_text
from tests.patches.test_programmed import SHARP

STORE = "houserule-out/results.sqlite"
ROOT = Path(__file__).parents[2]
ARMIES = ["knights", "rabble"]


@pytest.fixture(autouse=True)
def _in_a_folder_of_its_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "300")


def keep(rules="tiny-keen", **terms):
    return houserule.playtest(rules, **{"armies": ARMIES, "games": 2, "jobs": 1, "store": STORE} | terms)


def exported(store=STORE):
    houserule.results(store, csv="games.csv")
    with open("games.csv", encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def change(statement, *values):
    with closing(sqlite3.connect(STORE)) as connection, connection:
        connection.execute(statement, values)


def test_results_lists_each_set_of_rules_and_a_command_that_replays(run, ask):
    keep("tiny-field-keen", tables="moor", missions="heads", games=6, settings="keen-edge.bonus=2")
    listed = ask("results")
    assert listed["games"] == 12
    assert [(each["rules"], each["games"], each["current"]) for each in listed["rules"]] == [
        ("tiny-field-keen --set keen-edge.bonus=2", 6, True),
        ("tiny-field", 6, True),
    ]
    printed = run(f"results {STORE}").out
    for line in ("Armies: Knights, Rabble", "Bots: standard", "Tables: moor", "Missions: heads"):
        assert line in printed
    assert "came out as it was stored" in run(printed.partition("To replay one: ")[2]).out


def test_the_columns_of_an_export_have_the_means_of_the_playtest():
    result, rows = keep("tiny-field-keen", games=20), exported()
    assert [int(row["game"]) for row in rows] == list(range(1, 41))
    for name in result.metrics.keys() - {"first_army_score", "score:Knights", "score:Rabble"}:
        for rules, mean in (("tiny-field-keen", result.metrics[name].rules), ("tiny-field", result.metrics[name].base)):
            values = [float(row[name]) for row in rows if row["rules"] == rules and row[name]]
            assert (fmean(values) if values else None) == (mean and pytest.approx(mean.value, abs=1e-6)), name
    scores = [{"Knights": 1, "draw": 0.5, "Rabble": 0}[row["result"]] for row in rows if row["rules"] == "tiny-field"]
    assert fmean(scores) == pytest.approx(result.metrics["score:Knights"].base.value)
    # In `plunder` whoever has slain more points wins, and both armies have 100.
    for row in (row for row in rows if row["mission"] == "plunder" and row["winner"]):
        assert float(row[f"points_lost_{row['winner']}"]) < float(row["points_lost"])


@pytest.mark.parametrize(
    "name",
    [
        *("=1+1", "+Cmd", "-Cmd", "@SUM(A1)", "\t=1+1", "\r=1+1", " =1+1", "\uff1d1+1", "'Ard Boyz", "#N/A"),
        *("007", "1-2", "3/4", "1e5", "50%", "(5)", "$5", "12:30 pm", "1 March 2020", "Mar1", "1. Oktober", "True"),
    ],
)
def test_a_name_that_a_spreadsheet_would_change_is_marked_as_text(name):
    assert as_text(name) == f"'{name}"


@pytest.mark.parametrize("name", ["Orks", "1st Company", "Eldar 1500", "Zo\u00eb", "a=b", "May", ""])
def test_any_other_name_is_left_alone(name):
    assert as_text(name) == name


def test_names_and_long_seeds_come_through_an_export_whole(run):
    name = '=Zo\u00eb, "the \u6226";\tand\nmore'
    bands = 'bands = [{ name = "Band", models = 3, cost = 5, guard = 2 }]'
    Path("odd.toml").write_text(f"name = {json.dumps(name)}\n{bands}")
    keep("tiny", armies=["odd.toml", "monks"], seed=2**64 - 1)
    first, second = exported()
    assert (first["army_0"], second["army_1"], first["seed"]) == (f"'{name}", f"'{name}", f"'{2**64 - 10**6}")
    assert Path("games.csv").read_bytes().startswith(b"\xef\xbb\xbf")
    run("results --csv games.csv --semicolons")
    with open("games.csv", encoding="utf-8-sig", newline="") as file:
        other = next(csv.DictReader(file, delimiter=";"))
    assert (other["army_0"], other["table_minutes"]) == (first["army_0"], first["table_minutes"].replace(".", ","))
    assert "," in other["table_minutes"]


def test_neither_an_export_nor_a_save_overwrites_a_store_or_an_army(run):
    keep()
    os.link(STORE, "linked.csv")
    Path("army.csv").write_text("unit,models\n")
    before = Path(STORE).read_bytes()
    for file in (STORE, "linked.csv", "army.csv", "houserule-out"):
        assert "would be lost" in run(f"results --csv {file}", status=2).err
    for line in (f"replay {STORE} --game 1", "play tiny"):
        assert "would be lost" in run(f"{line} --save {STORE}", status=2).err
    assert "cannot be written" in run("results --csv army.csv/games.csv", status=2).err
    assert (Path(STORE).read_bytes(), Path("army.csv").read_text()) == (before, "unit,models\n")


@pytest.mark.slow
def test_a_game_is_replayed_after_the_users_files_have_gone(run, ask):
    mine = Path("mine")
    mine.mkdir()
    shutil.copy(ROOT / "benchmarks/patches/firefight.toml", mine / "five.toml")
    (mine / "patch.toml").write_text('base = "five.toml"\n')
    army = (ROOT / "src/houserule/rules/firefight/lists/shipped/brutes.toml").read_text()
    (mine / "army.toml").write_text(f'{army}\n[[rule]]\nid = "keen"\ndo = "+1 to hit rolls"\n')
    (mine / "mission.toml").write_text('turns = 3\n[[objective]]\nat = "centre"\n')
    (mine / "bot.toml").write_text("[weights]\nrisks = 0.1\n")
    terms = "mine/patch.toml --without dust --table open --mission mine/mission.toml"
    terms += " --army mine/army.toml --army colonists"
    run(f"duel {terms} mine/bot.toml naive --games 1 --jobs 1")
    played = ask(f"play {terms} --bot mine/bot.toml --bot naive --seed 0")
    shutil.rmtree(mine)
    replayed = ask(f"replay {STORE} --game 1 --save game.json")
    assert replayed == played | {"game": 1, "as_stored": True, "notice": replayed["notice"]}
    assert ask("replay game.json") == played


def test_python_from_a_store_runs_only_if_it_is_trusted(run):
    Path("sharp.py").write_text(SHARP)
    keep("sharp.py")
    assert b"strike_roll" not in Path(STORE).read_bytes()
    command = f"replay {STORE} --game 1 --trust sharp.py"
    assert "came out as it was stored" in run(command).out
    planted = "open('ran', 'w')"
    change("""UPDATE parts SET document = json_set(document, '$.files."sharp.py"[1]', ?) WHERE id = 1""", planted)
    assert planted.encode() in Path(STORE).read_bytes()
    assert "--trust" in run(f"replay {STORE} --game 1", status=2).err
    Path("sharp.py").write_text(SHARP.replace("= 1", "= 5"))
    assert "A Python patch has changed" in run(command, status=1).out
    assert not Path("ran").exists()


def test_a_game_that_another_version_plays_otherwise_is_said_to_differ(run, ask, monkeypatch):
    with monkeypatch.context() as earlier:
        earlier.setattr(keys, "product_version", lambda: "0.0.1+older")
        keep()
    assert "Another version played them (0.0.1+older)" in run("results").out
    assert ask(f"replay {STORE} --game 1")["as_stored"]
    change("UPDATE games SET dice_rolled = 9999 WHERE id = 1")
    replayed = ask(f"replay {STORE} --game 1", status=1)
    assert not replayed["as_stored"]
    for words in ("NOT the game that was stored", "9,999 dice", "stored by houserule 0.0.1+older"):
        assert words in replayed["notice"]
    change("UPDATE parts SET document = json_set(document, '$.rules', 'tiny-gone') WHERE kind = 'rules'")
    assert "stored by houserule 0.0.1+older" in run(f"replay {STORE} --game 1", status=2).err


def test_mistakes_are_named(run):
    assert "there is no store here" in run("results", status=2).err
    assert os.listdir() == []
    keep()
    for line, message in [
        (f"replay {STORE}", "--game N"),
        (f"replay {STORE} --game 0", "go from 1 to 4"),
        (f"replay houserule-out --game {2**70}", "go from 1 to 4"),
        ("results --semicolons", "--csv"),
    ]:
        assert message in run(line, status=2).err
    for damage in ("games SET losses = x'00'", "parts SET document = '[]'", "parts SET document = '{'"):
        change(f"UPDATE {damage}")
        for line in ("results --csv games.csv", f"replay {STORE} --game 1"):
            assert "damaged" in run(line, status=2).err
    assert os.listdir() == ["houserule-out"]


def test_a_store_of_the_first_format_is_listed_exported_replayed_and_added_to():
    """Never rewrite the file: it stands for what users have. Its games may come out otherwise as rules are mended."""
    shutil.copy(ROOT / "tests/frozen/version-1/store-version-1.sqlite", "old.sqlite")
    assert [(each.rules, each.games) for each in houserule.results("old.sqlite").rules] == [
        ("dust.toml", 2),
        ("firefight", 2),
    ]
    rows = exported("old.sqlite")
    assert {(row["seed"], row["table"], row["mission"]) for row in rows} == {("7000000", "open", "meeting")}
    replayed = houserule.replay("old.sqlite", game=2)
    assert (replayed.rules, replayed.seed, replayed.is_over) == ("dust.toml", 7_000_000, True)
    assert [side.name for side in replayed.armies] == [rows[1]["army_0"], rows[1]["army_1"]]
    keep(store="old.sqlite")
    assert houserule.results("old.sqlite").games == 8
