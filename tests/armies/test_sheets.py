import csv
import io
import re
import zipfile
from datetime import datetime
from pathlib import Path

import pytest
from openpyxl import Workbook

from houserule.engine.errors import HouseruleError
from houserule.rules.fifth import lists as fifth
from houserule.rules.ninth import lists as ninth

MANUAL = (Path(__file__).parents[2] / "docs/spreadsheets.md").read_text(encoding="utf-8")
_TABLE = re.search(r"^\| Unit \|.*?\n\n", MANUAL, re.DOTALL | re.MULTILINE)[0].strip().splitlines()
PATROL = [[cell.strip() for cell in line.split("|")[1:-1]] for line in _TABLE if "---" not in line]
SWORD, GUNNER, MORTAR = 2, 5, 6
STATS = "6,3+,3+,4,4,1,1,7,4+"
MODEL = "Unit,Role,Points,Model,Count,M,WS,BS,S,T,W,A,Ld,Sv"
TANK = [["Unit", "Role", "Points", "BS", "I", "Armour", "Sv"], ["Tank", "Heavy Support", "90", "3", "-", "", "-"]]


def as_csv(rows, delimiter=","):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(rows)
    return text.getvalue()


def as_xlsx(*sheets):
    book = Workbook()
    for number, rows in enumerate(sheets):
        sheet = book.create_sheet() if number else book.active
        for row in rows:
            sheet.append([cell or None for cell in row])
    content = io.BytesIO()
    book.save(content)
    return content.getvalue()


def changed(row, title, value, rows=PATROL):
    rows = [list(each) for each in rows]
    rows[row][rows[0].index(title)] = value
    return rows


def each_cell(change):
    return [[change(cell) for cell in row] for row in PATROL]


@pytest.fixture
def read(tmp_path):
    def read(content, game=ninth, name=None):
        content = content.encode() if isinstance(content, str) else content
        path = tmp_path / (name or ("patrol.xlsx" if content.startswith(b"PK") else "patrol.csv"))
        path.write_bytes(content)
        return game.read_army(str(path), ())

    return read


def counts(army):
    return [(unit.name, unit.points, unit.model_count, unit.weapon_counts) for unit in army.units]


def test_the_manuals_army(read):
    army = read(as_csv(PATROL))
    assert counts(army) == [("Captain", 80, 1, {"Sword": 1}), ("Rifle Squad", 120, 10, {"Rifle": 9, "Mortar": 1})]
    assert army.units[1].models[-1].arms[0].modes[0].describe() == 'Mortar: 12-48" heavy D6 S5 AP-1 D=D3, blast'
    assert (army.name, army.notices) == ("patrol", ())


@pytest.mark.parametrize(
    "content",
    [
        pytest.param("sep=;\n" + as_csv(changed(1, "Points", "80,0"), ";"), id="semicolons and decimal commas"),
        pytest.param(as_csv(PATROL, "\t").encode("utf-16"), id="tabs in UTF-16"),
        pytest.param(as_csv(PATROL).encode("utf-8-sig"), id="byte-order mark"),
        pytest.param(as_csv(each_cell(lambda cell: cell.replace('"', "\u201d"))).encode("cp1252"), id="Windows"),
        pytest.param(as_csv([[title.upper() for title in PATROL[0]], *changed(1, "Role", "hq")[1:]]), id="case"),
        pytest.param(as_csv([["My army; draft 2"], [], *(r for row in PATROL for r in (row, [""] * 9))]), id="title"),
        pytest.param(as_csv(each_cell(lambda cell: cell.rstrip('+"'))), id="no marks"),
        pytest.param(as_csv(each_cell(lambda cell: cell or "-")), id="dashes"),
        pytest.param(as_csv([row[::-1] for row in PATROL]), id="other order"),
        pytest.param(as_csv([*PATROL, ["Total", "", "200", *[""] * 14, "-4"]]), id="total"),
        pytest.param(as_csv(changed(SWORD, "S", "=+1")), id="formula"),
        pytest.param(as_xlsx(changed(SWORD, "AP", "=-3", changed(SWORD, "S", "=+1"))), id="xlsx formulas"),
        pytest.param(as_xlsx([["Notes"]], each_cell(lambda cell: int(cell) if cell.isdigit() else cell)), id="xlsx"),
    ],
)
def test_the_same_army_however_it_is_saved(read, content):
    assert read(content).document == read(as_csv(PATROL)).document


def test_a_spreadsheet_is_known_by_its_content(read):
    assert read(as_csv(PATROL, "\t"), name="a.txt").points == read(as_xlsx(PATROL), name="a.csv").points == 200


@pytest.mark.parametrize(
    ("date", "expected"),
    [
        ("Dec-48", (12, 48)),
        ("Dez 48", (12, 48)),
        ("01.12.1948", (12, 48)),
        ("12/1/1948", (12, 48)),
        ("24-Jun", (6, 24)),
        (datetime(1948, 12, 1), (12, 48)),
        (datetime(2025, 6, 24), (6, 24)),
    ],
)
def test_a_range_that_became_a_date_is_recovered(read, date, expected):
    army = read((as_csv if isinstance(date, str) else as_xlsx)(changed(MORTAR, "Range", date)))
    mortar = army.units[1].models[-1].arms[0].modes[0]
    assert (mortar.least_range, mortar.range) == expected
    assert "row 7, column P (Range)" in army.notices[0]


@pytest.mark.parametrize("date", ["12/11/10", "12/11/2010", "2010-11-12", datetime(2010, 12, 11)])
def test_armour_that_became_a_date_is_recovered(read, date):
    army = read((as_csv if isinstance(date, str) else as_xlsx)(changed(1, "Armour", date, TANK)), fifth)
    assert army.units[0].models[0].armour == (12, 11, 10)


@pytest.mark.parametrize(("written", "expected", "noticed"), [("2", "S+2", 1), ("4", "S4", 1), ("fixed 2", "S2", 0)])
def test_a_melee_strength_that_may_have_lost_its_plus(read, written, expected, noticed):
    army = read(as_csv(changed(SWORD, "S", written)))
    assert (army.units[0].describe()[-1].split()[2], len(army.notices)) == (expected, noticed)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (as_xlsx(changed(GUNNER, "BS", datetime(2005, 3, 4))), "row 6, column I (BS): a spreadsheet has turned this"),
        (as_csv(changed(SWORD, "S", "#NAME?")), "row 3, column J (S): this shows #NAME?"),
        (as_xlsx(changed(1, "Points", "=SUM(1,2)")), "row 2, column C (Points): this is the formula"),
        (as_csv(changed(GUNNER, "T", "four")), "row 6, column K (T): expected a whole number"),
        (as_csv(changed(GUNNER, "Count", "1000000")), "row 6, column F (Count): expected a whole number from 1 to 200"),
        (as_csv(changed(GUNNER, "W", "")), "row 6: W is missing"),
        (
            as_csv(changed(0, "Ld", "Leadrship")),
            "Ld is missing. The column 'Leadrship' was not read. Did you mean 'Ld'",
        ),
        (as_csv(changed(MORTAR, "Type", "Hevy 1")), "row 7, column Q (Type): start with"),
        (as_csv(changed(MORTAR, "Weapon", "Rifle")), "row 7: 'Rifle' has other stats in row 5"),
        (as_csv(changed(3, "Role", "Trops")), "row 4, column B (Role): unknown role 'Trops'. Did you mean 'Troops'"),
        (as_csv(PATROL).replace('"Infantry, Character"', "Infantry, Character"), "row 2, column U: this cell has no"),
        (as_csv(PATROL) + '"Scouts,Troops\nMore', "row 8: a quotation mark opens a cell"),
        (as_csv(PATROL[1:]), "no row names the columns"),
        ("", "no row names the columns"),
        (as_csv(PATROL[:1]), "has no units"),
        (as_csv(TANK), "seems to be for another game: it has I, and the stats of 'ninth' are M WS"),
        (as_csv(PATROL) + "x\n" * 5000, "at most 5,000 rows"),
        (as_xlsx(PATROL)[:900], "damaged"),
        (b"\xd0\xcf\x11\xe0", "Save it as .xlsx or CSV"),
    ],
    ids=lambda value: value[:30] if isinstance(value, str) else "xlsx",
)
def test_a_mistake_is_named_with_its_row_and_column(read, content, message):
    with pytest.raises(HouseruleError, match=r"patrol\.\w+: .*" + re.escape(message)):
        read(content)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda xml: xml + b" " * 11_000_000, "unzips to over the limit of 10 MB"),
        (lambda xml: xml.replace(b"<sheetData>", b"<sheetData>" + b"<row/>" * 200_000), "200,000 elements"),
        (lambda xml: xml.replace(b'<row r="7"', b'<row r="999999999999"'), "spread too far"),
        (lambda xml: b'<!DOCTYPE a [<!ENTITY b "c">]>' + xml, "damaged"),
    ],
)
def test_a_workbook_over_the_limits_is_refused(read, change, message):
    content = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(as_xlsx(PATROL))) as sound, zipfile.ZipFile(content, "w", 8) as altered:
        for name in sound.namelist():
            altered.writestr(name, change(sound.read(name)) if "sheet1" in name else sound.read(name))
    with pytest.raises(HouseruleError, match=message):
        read(content.getvalue())


GUNS = "Weapon,Range,Type,S\nRifle,24,Assault 1,4\nLauncher (Frag),48,Heavy D6,4\nLauncher (Krak),48,Heavy 1,8\n"
LISTED = f'{MODEL},Weapons\nSquad,Troops,50,Trooper,5,{STATS},"2x Rifle, Launcher"\n,,,Medic,1,{STATS}\n'


def test_weapons_may_be_listed_and_have_a_table_or_a_sheet_of_their_own(read):
    sheets = [list(csv.reader(text.splitlines())) for text in (GUNS, LISTED)]
    for content in (LISTED + GUNS, GUNS + LISTED, as_xlsx(*sheets)):
        assert counts(read(content)) == [("Squad", 50, 6, {"Rifle": 10, "Launcher": 5})]


def test_rows_of_modes_under_a_model_are_one_weapon_and_a_name_is_enough_the_second_time(read):
    rows = changed(MORTAR, "Weapon", "Mortar (Heavy)")
    rows += [changed(MORTAR, "Weapon", "Mortar (Light)")[MORTAR], ["", "", "", "", "Rifle", "2"]]
    assert read(as_csv(rows)).units[1].weapon_counts == {"Rifle": 11, "Mortar": 1}


def test_a_model_and_its_weapon_may_share_a_row(read):
    army = read(f"{MODEL},Weapon,Range,Type,S,AP,D\nSquad,Troops,50,Trooper,5,{STATS},Rifle,24,Assault 1,7,-1,2")
    model = army.units[0].models[0]
    assert (army.units[0].weapon_counts, model.brackets[0].strength) == ({"Rifle": 5}, 4)
    assert model.arms[0].modes[0].strength.plus == 7


@pytest.mark.parametrize(
    ("second", "units", "notice"),
    [
        ("Squad,Troops,,Leader", [(50, 6)], None),
        ("Squad,Troops,50,Leader", [(50, 6)], "counted once"),
        ("Squad,Troops,20,Leader", [(70, 6)], "added up"),
        ("Squad,Troops,50,Trooper", [(50, 5), (50, 1)], "A second unit named Squad starts in row 3"),
    ],
)
def test_a_units_name_repeated_down_its_rows(read, second, units, notice):
    army = read(f"{MODEL}\nSquad,Troops,50,Trooper,5,{STATS}\n{second},1,{STATS}")
    assert [(unit.points, unit.model_count) for unit in army.units] == units
    assert [notice in each for each in army.notices] == ([True] if notice else [])


def test_one_column_of_names_and_one_of_types_may_serve_models_and_weapons(read):
    army = read(
        "Name,Type,Role,Pts,Qty,M,WS,BS,S,T,W,A,Ld,Sv,Range\n"
        f"Hounds,Beast,Fast Attack,50,10,{STATS}\nSpit,Pistol 1,,,,,,,3,,,,,,12\nTeeth,Melee,,,,,,,User"
    )
    assert counts(army) == [("Hounds", 50, 10, {"Spit": 10, "Teeth": 10})]
    assert army.units[0].models[0].keywords == {"BEAST"}


def test_points_for_each_model(read):
    header = MODEL.replace("Points", "Points each")
    assert read(f"{header}\nSquad,Troops,7.5,Trooper,4,{STATS}\n,,20,Leader,1,{STATS}").points == 4 * 7.5 + 20


def test_what_is_not_read_is_noticed(read):
    army = read(f"{MODEL},Abilites,Notes\nSquad,Troops,50,Trooper,5,{STATS},Deep strike,Paint these\n{GUNS}")
    assert army.notices[:2] == (
        "The column 'Abilites' was not read. Did you mean 'abilities'?",
        "No model carries Rifle, in row 4.",
    )
