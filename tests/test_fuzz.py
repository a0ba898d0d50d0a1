"""A short run of `make fuzz`, faults planted for it to find, and each kind of failure that it has found."""

import json
import re
import signal
import sqlite3
from contextlib import closing
from dataclasses import replace
from functools import cache

import pytest

import houserule
from benchmarks.fuzz.readers import READERS
from benchmarks.fuzz.samples import resume
from benchmarks.fuzz.trying import Verdict, attempt
from houserule import HouseruleError
from houserule.bots import spelt_out
from houserule.engine import amounts, files, saves
from houserule.engine.errors import nearest
from houserule.engine.files import parse_toml
from houserule.lab.sweep.ranges import read_numbers
from houserule.lab.testers import files as testers

PATIENCE = 120
"""CPU-seconds: ample even with no compiled modules."""


@cache
def reader(name):
    """Without the manual's words, so that an edit there changes no test."""
    return replace(READERS[name], pages=())


def faults(name, inputs, folder, patience=PATIENCE):
    for number in range(inputs):
        verdict = attempt(reader(name), reader(name).spoilt(0, number), folder, patience)
        if verdict.fault:
            yield f"{verdict.fault}: {verdict.detail}"


@pytest.mark.parametrize("name", READERS)
def test_good_input_is_used_and_spoilt_input_is_used_or_refused(name, tmp_path):
    sample = reader(name).samples[-1 if name != "ranges" else 1]
    assert attempt(reader(name), sample, tmp_path, PATIENCE) == Verdict(True)
    assert list(faults(name, max(2, reader(name).inputs // 80), tmp_path)) == []


def test_a_seed_and_a_number_repeat_an_input():
    first, again, other = ([reader("tables").spoilt(seed, number) for number in range(5)] for seed in (1, 1, 2))
    assert first == again != other


def test_a_planted_traceback_is_found(tmp_path, monkeypatch):
    monkeypatch.setattr(testers, "validate", lambda schema, data, file: schema.model_validate(data))
    assert next(faults("testers", 100, tmp_path)).startswith("ValidationError")


def test_a_planted_wrong_result_is_found(tmp_path, monkeypatch):
    monkeypatch.setattr(amounts.Amount, "__str__", lambda amount: f"{amount.dice}D{amount.sides}")
    assert next(faults("dice", 100, tmp_path)).startswith("accepted, and then")


def test_a_planted_unclear_error_is_found(tmp_path, monkeypatch):
    monkeypatch.setattr(amounts, "_EXPRESSION", re.compile(r"(\d?)D(\d)(.+)?|(\d)"))
    assert next(faults("dice", 100, tmp_path)).startswith("a message in Python's words")


@pytest.mark.skipif(not hasattr(signal, "setitimer"), reason="the watchdog needs a CPU timer")
def test_a_planted_hang_is_found(tmp_path, monkeypatch):
    monkeypatch.setattr(amounts, "_EXPRESSION", re.compile(f"(?:.+)+@@|{amounts._EXPRESSION.pattern}"))
    assert next(faults("dice", 100, tmp_path, patience=0.1)).startswith("Hang")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("a = " + "9" * 5000, "a number has over 100 digits"),
        ("a = [0x" + "f" * 5000 + "]", "a number has over 100 digits"),
        ("a." * 400_000 + "b = 1", "nested too deeply"),
        ("[" + '"a" . ' * 100_000 + "b]", "nested too deeply"),
        ("a = " + "[" * 60 + "]" * 60, "nested too deeply"),
    ],
    ids=["digits", "hexadecimal", "dotted key", "dotted heading", "brackets"],
)
def test_toml_that_no_reader_could_walk_or_print_is_refused(text, cause):
    with pytest.raises(HouseruleError, match=rf"mine\.toml: .*{cause}"):
        parse_toml(text, "mine.toml")


def test_a_long_file_is_mended_to_its_end_but_not_past_a_hopeless_line(monkeypatch):
    assert parse_toml("a = 4+" + "\n" * 2500 + "b = 5+", "mine.toml") == {"a": "4+", "b": "5+"}
    seen = []
    monkeypatch.setattr(files, "_mend", lambda line: seen.append(line) or line)
    with pytest.raises(HouseruleError, match="line 1: "):
        parse_toml("x\n" * 50_000, "mine.toml")
    assert len(seen) == 2000


def test_a_pile_of_accents_is_not_text():
    with pytest.raises(HouseruleError, match="not a text file"):
        files.decode(("a" + "\u0301\u0316" * 200_000).encode(), "mine.toml")


def test_a_long_run_of_spaces_or_numbers_does_not_hang_a_command():
    assert spelt_out("standard:risks=2" + " " * 1_000_000 + "later = 1") == spelt_out("standard:risks=2,later=1")
    with pytest.raises(HouseruleError, match="at most 1,000 letters"):
        read_numbers("1," * 100_000, "--vary")


def test_a_message_that_quotes_a_flood_keeps_its_start_and_its_advice():
    message = str(HouseruleError(f"no {'x' * 99_999}. Try this.", file="f" * 99_999 + ".toml", place="p" * 99_999))
    assert len(message) < 4100
    assert re.fullmatch(r"f+ \.\.\. f+\.toml: p+ \.\.\. p+: no x+ \.\.\. x+\. Try this\.", message)


def test_a_word_in_wide_letters_gets_the_right_suggestion():
    assert nearest("".join(chr(ord(letter) + 0xFEE0) for letter in "attacker"), ["roll-off", "attacker"]) == "attacker"


def test_a_missing_base_is_put_down_to_the_patch_that_names_it(tmp_path):
    (tmp_path / "mine.toml").write_text('base = "firefight."')
    with pytest.raises(HouseruleError, match=r"mine\.toml: base: .*firefight\.: no such file"):
        houserule.list_rules(str(tmp_path / "mine.toml"))


def test_a_flood_of_digits_in_json_is_told_in_plain_words():
    with pytest.raises(HouseruleError, match=r"^sent: this is not a tester's file, or it is cut short or damaged\.$"):
        testers.parse_game(b"9" * 5000, "sent")


def test_a_testers_file_may_be_pasted_with_its_fence():
    [content] = reader("testers").samples[0].files.values()
    assert testers.parse_game(b"```json\n" + content + b"\n```\n", "pasted") == testers.parse_game(content, "sent")


@pytest.mark.parametrize(
    "spoil",
    [
        lambda game: next(each for each in game["events"] if each["kind"] == "turn-began").update(side=7),
        lambda game: game["events"][0].update(rule=[]),
        lambda game: game["table"].pop("name"),
        lambda game: game["boundary"]["state"].update(winner=2),
        lambda game: game["boundary"]["state"].update(turn=float("nan")),
    ],
    ids=["side", "rule", "table", "winner", "turn"],
)
def test_a_save_that_cannot_be_narrated_is_refused(spoil, tmp_path):
    saved = json.loads(reader("saves").samples[0].files["mine.json"])
    spoil(saved["game"])
    (tmp_path / "game.json").write_text(json.dumps(saved | {"checksum": saves._checksum(saved["game"])}))
    with pytest.raises(HouseruleError, match=r"game\.json: the saved game is damaged"):
        houserule.replay(tmp_path / "game.json")


@pytest.mark.parametrize(
    "change", ["dice_rolled = NULL", "margin = 1e308", "winner = 2", "dealt = x''", "fired = zeroblob(4000)"]
)
def test_a_run_does_not_go_on_from_a_game_with_impossible_figures(change, tmp_path):
    (store := tmp_path / "results.sqlite").write_bytes(reader("reruns").samples[0].files["mine.sqlite"])
    with closing(sqlite3.connect(store, isolation_level=None)) as connection:
        connection.execute(f"UPDATE games SET {change} WHERE id = 1")
    with pytest.raises(HouseruleError, match="the store is damaged"):
        resume(store)
