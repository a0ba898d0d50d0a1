import csv
import re
from dataclasses import replace
from pathlib import Path

import pytest
from openpyxl import load_workbook

import houserule
from houserule.engine.errors import HouseruleError
from houserule.rules.fifth import lists as fifth
from houserule.rules.ninth import lists as ninth

ENDINGS = ("toml", "csv", "xlsx")
GAMES = {"fifth": fifth, "ninth": ninth}


@pytest.fixture(autouse=True)
def _in_a_folder_of_its_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.slow(but="ninth-toml")
@pytest.mark.parametrize("ending", ENDINGS)
@pytest.mark.parametrize("game", GAMES)
def test_a_saved_army_is_the_same_army_and_says_which_game_it_is_for(game, ending):
    saved = houserule.army("raiders", rules=game, save=f"new/mine.{ending}")
    assert houserule.army(saved.saved) == replace(saved, saved=None)
    assert GAMES[game].read_army(str(saved.saved), ()).document == GAMES[game].read_army("raiders", ()).document


@pytest.mark.parametrize("game", GAMES)
def test_the_templates_are_one_army_with_its_notes(game):
    first, *others = (replace(houserule.army_template(f"mine.{each}", rules=game), saved=None) for each in ENDINGS)
    assert others == [first, first]
    assert (first.rules, first.notices, [what for _, what in first.unmodelled]) == (game, (), ["Booby traps"])


def test_a_unit_added_at_the_foot_of_a_template_changes_no_other():
    before = houserule.army_template("mine.csv", rules="ninth")
    with Path("mine.csv").open("a") as file:
        file.write("Scouts,Troops,50,Scout,5,,6,3+,3+,4,4,1,1,7,4+\n,,,,,Knife,,,,User,,,,,,,Melee\n")
    *same, scouts = houserule.army("mine.csv").units
    assert (tuple(same), scouts.weapons) == (before.units, {"Knife": 5})


def test_the_stats_say_which_game_a_file_is_for_and_another_game_refuses_it():
    for game, other, stat in (("fifth", "ninth", "I"), ("ninth", "fifth", "M")):
        path = Path(houserule.army_template(f"{game}.toml", rules=game).saved)
        with pytest.raises(HouseruleError, match=f"is for '{game}', and these rules are for '{other}'"):
            houserule.army(path, rules=other)
        path.write_text(path.read_text().replace(f'game = "{game}"', ""))
        assert houserule.army(path).rules == game
        with pytest.raises(HouseruleError, match=f"is for '{game}', and these rules are for '{other}'"):
            houserule.army(path, rules=other)
        path.write_text(re.sub(rf"\b{stat} =", "OC =", path.read_text()))
        with pytest.raises(HouseruleError, match=r"seems to be for another game: it has .*OC"):
            houserule.army(path, rules=other)
    assert houserule.army("elite").rules == "fifth"


def test_text_that_looks_like_a_formula_stays_text():
    source = Path(houserule.army_template("mine.toml").saved)
    source.write_text(source.read_text().replace("Pickets", "=1+1").replace("Booby traps", "@home"))
    for ending in ("csv", "xlsx"):
        houserule.army(source, save=f"out.{ending}")
        assert houserule.army(f"out.{ending}").unmodelled == (("=1+1", "@home"),)
    assert {cell.data_type for row in load_workbook("out.xlsx").active for cell in row if cell.value == "=1+1"} == {"s"}
    cells = {cell for row in csv.reader(Path("out.csv").read_text("utf-8-sig").splitlines()) for cell in row}
    assert {"'=1+1", "'@home"} <= cells


def test_no_file_is_lost():
    source = Path(houserule.army_template("mine.toml").saved)
    # A spreadsheet's cell that reads like this is taken for an error.
    source.write_text(text := source.read_text().replace("Pickets", "#REF!"))
    Path("old.csv").write_text("precious")
    Path("link.toml").symlink_to(source)
    Path("folder.toml").mkdir()
    for out, cause in (
        ("mine.toml", "the file that the army is read from"),
        ("link.toml", "the file that the army is read from"),
        ("old.csv", "would not load as the same army"),
        ("folder.toml", "it is a folder"),
        ("old.csv/mine.toml", "cannot be written"),
        ("mine.pdf", "must end in"),
    ):
        with pytest.raises(HouseruleError, match=cause):
            houserule.army("mine", save=out)
    with pytest.raises(HouseruleError, match="this file exists"):
        houserule.army_template("old.csv")
    assert (source.read_text(), Path("old.csv").read_text()) == (text, "precious")
    assert {path.name for path in Path().iterdir()} == {"mine.toml", "old.csv", "link.toml", "folder.toml"}
