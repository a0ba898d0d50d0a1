"""The commands `odds` and `sheet`, as typed."""

import json
import shlex
import sys
from fractions import Fraction as F
from html import unescape
from pathlib import Path

import pytest

import houserule
from houserule.cli import main
from houserule.lab.attacks import ArmOdds, AttackAccount
from houserule.odds.attacks import AttackOdds
from houserule.report.odds_figures import histograms
from houserule.report.terminal_progress import showing_progress

BOLTERS = '--attacker "shots=9 BS=4 S=5 AP=4 suppressing twin-linked" --target "models=10 T=3 W=1 Sv=5+ Ld=8 cover=4+"'
HOSTILE = "<script>[bold]x[/]"
ARMY = f"""
name = "{HOSTILE}"
[weapons]
Rifle = {{ range = 24, rate = "2/1/1" }}
[[unit]]
name = "Rifles {HOSTILE}"
count = 2
points = 20
move = 6
shoot = 4
melee = 4
nerve = 4
weapons = "Rifle"
[[unit]]
name = "Ogres"
count = 2
points = 20
move = 6
shoot = 4
melee = 3
nerve = 4
toughness = 2
"""
MINE = "--army mine.toml --army mine.toml"


@pytest.fixture
def run(monkeypatch, capfd, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "120")
    Path("mine.toml").write_text(ARMY, encoding="utf-8")

    def run(line, status=0):
        monkeypatch.setattr(sys, "argv", ["houserule", *shlex.split(line, comments=True)])
        with pytest.raises(SystemExit) as end:
            main()
        printed = capfd.readouterr()
        assert end.value.code == status, printed.err
        return printed.err if status else json.loads(printed.out) if "--json" in line else printed.out

    return run


def test_json_gives_exact_fractions_for_both_rule_sets(run):
    result = run(f"odds biomorph --against fifth {BOLTERS} --json")
    kills = F(8, 9) * F(5, 6) * F(1, 2)
    assert F(result["slain"]["9"]) == F(result["against"]["slain"]["9"]) == kills**9
    assert sum(map(F, result["slain"].values())) == 1
    assert F(result["outcomes"]["suppressed"]) > 0 == F(result["against"]["outcomes"].get("suppressed", 0))
    assert result["outcomes"]["destroyed"] == "0/1"
    assert result["exact"]


def test_the_terminal_shows_each_count_its_tail_and_where_shots_went(run):
    lines = [
        line.split() for line in run('odds firefight --attacker "shots=2 Shoot=4+" --target models=5').splitlines()
    ]
    assert [[line[0], *line[-2:]] for line in lines if line[:1] in (["1"], ["2"])] == [
        ["1", "50.0%", "75.0%"],
        ["2", "25.0%", "25.0%"],
    ]
    assert ["missed", "1.00"] in lines


@pytest.mark.slow
def test_sampled_odds_say_so(run):
    line = 'odds firefight --attacker "shots=400; shots=400 AP=1" --target "models=100 W=9 Armor=3"'
    assert "the odds are sampled from" in run(line)


def test_the_first_line_of_progress_guesses_no_time(capfd):
    with showing_progress("attacks") as progress:
        progress(5, 100)
    assert capfd.readouterr().err == "Played 5 of 100 attacks\n"


def test_a_histogram_folds_its_tails_and_loses_nothing():
    account = houserule.attack_odds("firefight", "shots=30", "models=30")
    [histogram] = histograms(account)
    assert (histogram.exactly[0].label, histogram.exactly[-1].label) == ("\u22646", "24+")
    assert sum(row.values[0] for row in histogram.exactly) == 1


def test_a_slim_chance_keeps_a_row_of_its_own():
    account = houserule.attack_odds("firefight", "shots=3 Shoot=6+", "models=1 W=3 T=5")
    assert [(row.label, row.values) for row in histograms(account)[0].exactly][1:] == [("1", [F(1, 36) ** 3])]


def test_a_fraction_of_any_length_is_written_out():
    tiny = {0: 1 - F(1, 10**5000), 1: F(1, 10**5000)}
    account = AttackAccount("", "", ArmOdds("", AttackOdds(tiny, tiny, {}, {}, {}, {}, ())))
    assert account.to_json()["slain"]["1"] == "1/1" + "0" * 5000


def test_a_unit_is_named_with_its_army_or_by_itself(run):
    alone = run('odds firefight --army mine.toml --attacker "ogres melee" --target Ogres --json')
    whole = run('odds firefight --attacker "mine.toml: Ogres melee" --target "mine.toml: Ogres" --json')
    assert F(alone["slain"]["2"]) == F(whole["slain"]["2"]) == (F(4, 6) * F(4, 6)) ** 2


def test_two_armies_meet_unit_by_unit_and_only_what_the_change_touches_is_marked(run):
    result = run(f"odds firefight {MINE} --target cover --set shooting.cover=-2 --json")
    shooting, melee = (table["matchups"] for table in result["tables"])
    assert [bool(cell["moved"]) for cell in shooting + melee] == [True, True] + [False] * 6
    assert [cell["rules"] is None for cell in shooting] == [False, False, True, True]
    assert shooting[0]["rules"]["destroyed"]["value"] == pytest.approx(1 - (5 / 6) ** 4 - 4 / 6 * (5 / 6) ** 3)
    assert shooting[0]["against"]["destroyed"]["value"] == pytest.approx(1 - (4 / 6) ** 4 - 8 / 6 * (4 / 6) ** 3)


@pytest.mark.slow
def test_luck_alone_moves_nothing_and_workers_change_nothing(monkeypatch):
    monkeypatch.setattr("houserule.lab.matchup_tables._ATTACKS_TO_A_WORKER", 1)
    alone, shared = (
        houserule.army_odds("forgotten", ["marines", "marines"], settings="shooting.stationary=-2", jobs=jobs)
        for jobs in (1, 2)
    )
    shooting, melee = ([cell for row in table.rows for cell in row] for table in alone.tables)
    assert alone == shared
    assert not all(cell.is_exact for cell in melee)
    assert not any(cell.moves or cell.is_touched for cell in melee)
    assert all(cell.moves for cell in shooting)


@pytest.mark.parametrize("what", [MINE, f'--attacker "mine.toml: Rifles {HOSTILE}" --target "T=2 W=2"'])
def test_users_words_stay_text_in_the_terminal_and_on_the_page(run, what):
    assert HOSTILE in run(f"odds firefight --with old-wounding --against firefight {what} --out pages")
    [page] = [file.read_text(encoding="utf-8") for file in Path("pages").iterdir()]
    assert "<script" not in page
    assert f"Rifles {HOSTILE}" in unescape(page)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("odds fifth --attacker shots=1", "give both --attacker SPEC and --target SPEC"),
        ("odds fifth --against ninth --attacker shots=1 --target T=3", "two versions of one game"),
        ("odds firefight --army mine.toml --attacker Orges --target Ogres", "Did you mean 'Ogres'"),
        (f"odds firefight {MINE} --target covr", "Did you mean 'cover'"),
        (f"odds firefight {MINE} --army brutes", "one army or two"),
        ("odds firefight --attacker Masive=1 --target T=1", "Did you mean 'Massive'"),
        ('odds firefight --attacker "models=2 shots=3" --target T=1', "share evenly"),
        ('odds forgotten --attacker "moved cautious" --target down', "choose one of"),
        ("odds forgotten --attacker Shoot=11+ --target down", "--attacker: Shoot=11+: expected a d10 roll"),
        ("sheet fifth --format pdf", "Choose from: markdown, html"),
    ],
)
def test_bad_input(run, line, message):
    assert message in run(line, 2)


def test_sheet_prints_markdown_or_html_or_json(run):
    assert run("sheet sametime").startswith("# SameTime")
    assert run("sheet sametime --format html").startswith("<!doctype html>")
    assert [rule["id"] for rule in run("sheet ninth --without overwatch --against ninth --json")["removed"]] == [
        "overwatch"
    ]
