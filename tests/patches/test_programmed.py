"""Patches in Python, as files and as plugins."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

import houserule
from houserule.engine.saves import _checksum
from houserule.patches import base_of, find_rules, rule_set_names

ARMIES = ["knights", "rabble"]
SHARP = '''"""Sharper clubs."""
from houserule.kit import Rule, rule

BASE = "tiny"


@rule("sharp")
class Sharp(Rule):
    """Strikes are easier."""

    bonus: int = 1

    def strike_roll(self, game, target, usual):
        return usual.plus(self.bonus)
'''


@pytest.fixture(autouse=True)
def _in_a_folder_of_its_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def patch(old="", new="", name="sharp.py"):
    assert old in SHARP
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).write_text(SHARP.replace(old, new), encoding="utf-8")
    return name


def test_a_file_needs_only_its_base_and_its_rules():
    rules = find_rules(patch())
    assert (rules.name, rules.title, base_of("sharp.py")) == ("sharp", "Sharper clubs", "tiny")
    assert rules.entries["sharp"].rule.summary == "Strikes are easier."


@pytest.mark.parametrize("heading", ['TOPICS = {"rally": "Rally?"}', "GUIDE = Rule"])
def test_words_for_the_page_of_the_wrong_kind_are_refused_at_their_line(heading):
    with pytest.raises(houserule.HouseruleError, match=f"line 5: this should read like `{heading.split()[0]} = "):
        find_rules(patch('BASE = "tiny"\n', f'BASE = "tiny"\n{heading}\n'))


def test_it_may_switch_and_set_the_rules_of_its_base():
    switches = 'WITH = ["omens"]\nWITHOUT = ["last-stand"]\nSETTINGS = {"rounds.most": 2}\nBASE'
    entries = find_rules(patch("BASE", switches)).entries
    assert (entries["omens"].in_force, entries["last-stand"].in_force, entries["rounds"].rule.most) == (True, False, 2)


def test_it_plays_in_workers_as_the_same_rule_does_built_in():
    terms = {"armies": ARMIES, "games": 6, "jobs": 2}
    own = houserule.playtest(patch(), settings="sharp.bonus=2", **terms)
    same = houserule.playtest(
        "tiny-keen", settings="keen-edge.bonus=2", without_rules=["frenzy", "no-last-stand"], **terms
    )
    assert own.metrics["points_lost"] == same.metrics["points_lost"]
    assert own.metrics["points_lost"].difference.value > 0
    assert own.command.startswith("houserule playtest sharp.py --set sharp.bonus=2 ")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_it_may_be_saved_as_windows_saves_it(encoding):
    Path("sharp.py").write_bytes(SHARP.replace("clubs", "\u00e9p\u00e9es").replace("\n", "\r\n").encode(encoding))
    assert find_rules("sharp.py").title == "Sharper \u00e9p\u00e9es"


def test_a_patch_may_add_a_roll_a_metric_and_an_event_and_be_compared_with_its_next_version():
    more = """
from houserule.kit import Event, Metric, Roll, event
OMEN = Roll("omen", "sharp", sides=4)
OMENS = Metric("omens", "Omens", lambda game: sum(each.kind == "omen" for each in game.events))

@event("omen")
class Omen(Event):
    face: int

@rule("portent")
class Portent(Rule):
    def round_ends(self, game, turn):
        for _ in range(COUNT):
            game.emit(Omen(self.id, game.roll(OMEN, None).total))
"""
    for version in (1, 2):
        patch('BASE = "tiny"', f'BASE = "tiny"\nCOUNT = {version}{more}', f"v{version}/sharp.py")
    result = houserule.playtest("v2/sharp.py", against="v1/sharp.py", armies=ARMIES, games=4, jobs=1)
    omens, turns = result.metrics["omens"], result.metrics["turns"]
    assert (omens.rules.value, omens.base.value) == (2 * turns.rules.value, turns.base.value)
    assert (result.rules.name, result.base.name) == ("v2/sharp.py", "v1/sharp.py")


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("usual):", "usual)", "line 13: expected ':' in `def strike_roll"),
        ('"tiny"', "\u201ctiny\u201d", "line 4: .* straight quotes"),
        ('"tiny"', '"tinny"', "line 4: unknown rule set 'tinny'. Did you mean 'tiny'"),
        ('"tiny"', "5", "line 4: this should read like"),
        ('"tiny"', '"sharp.py"', "line 4: .* circle: sharp.py > sharp.py"),
        ('"tiny"', "1 / 0", "line 4: ZeroDivisionError"),
        ('"tiny"', "exit(3)", "line 4: SystemExit"),
        ("BASE", 'WITHOUT = ["omen"]\nBASE', ".*Did you mean 'omens'"),
        ("BASE", "base", "say either what it patches"),
        ("Rule, rule", "Rule, rules", "line 2: ImportError"),
        ("strike_roll", "strikes_roll", "line 13, in the rule 'sharp': unknown hook .* Did you mean 'strike_roll'"),
        ("game, target", "target", r"line 13, in the rule 'sharp': .*\(self, game, subject, usual\)"),
        ("return usual", "yield usual", "line 13, in the rule 'sharp': .* cannot `yield`"),
        ('@rule("sharp")', "", "line 8: put a line such as `@rule"),
        ('@rule("sharp")', "@rule", "line 7: TypeError: a rule needs an id"),
        ('"sharp")', '"Sharp Clubs")', "line 8, .* lower case"),
        ('"sharp")', '"omens")', "line 8, .*`replaces='omens'`"),
        ('"sharp")', '"sharp", needs="omen")', "line 8, in the rule 'sharp': .* Did you mean 'omens'"),
        ("int = 1", "int", "line 8, in the rule 'sharp': the setting 'bonus' has no value"),
    ],
)
def test_a_slip_is_shown_at_its_line_as_the_file_loads(old, new, message):
    with pytest.raises(houserule.HouseruleError, match=f"^sharp.py: {message}"):
        find_rules(patch(old, new))


@pytest.mark.parametrize(
    ("new", "cause", "line"),
    [
        ("return usual.plus(1 // 0)", "ZeroDivisionError", 14),
        ("return usual.plsu(1)", "perhaps 'plus'", 14),
        ("return usual.but(sizes=4)", "sizes", 14),
        ("usual.plus(1)", "strike_roll gave back nothing", 13),
        ("return 4", "strike_roll gave back 4", 13),
    ],
)
def test_a_crash_in_play_names_the_line_the_rule_the_seed_and_the_command(new, cause, line):
    with pytest.raises(houserule.HouseruleError) as failure:
        houserule.play(patch("return usual.plus(self.bonus)", new), armies=ARMIES, seed=7)
    said = str(failure.value)
    assert said.startswith("the game with seed 7 failed: ")
    assert cause in said
    assert said.endswith(
        f"(sharp.py, line {line}, in the rule 'sharp'). "
        "To repeat: houserule play sharp.py --army knights --army rabble --seed 7"
    )


def test_a_playtests_failures_name_them_too():
    file = patch("self.bonus)", "1 // game.setup.seed)")
    result = houserule.playtest(file, armies=ARMIES, games=4, jobs=1)
    assert {(failure.seed, failure.error.partition(" (")[2]) for failure in result.failures} == {
        (0, "sharp.py, line 14, in the rule 'sharp')")
    }
    assert result.failures[0].command == "houserule play sharp.py --army knights --army rabble --seed 0"


@pytest.mark.slow
def test_the_command_line_shows_no_traceback():
    file = patch("self.bonus)", "1 // 0)")
    ran = subprocess.run([sys.executable, "-m", "houserule", "play", file], capture_output=True, text=True)
    assert (ran.returncode, ran.stderr.count("\n")) == (2, 1)
    assert "sharp.py, line 14" in ran.stderr


@pytest.mark.parametrize(
    ("body", "hint"),
    [
        ("def strike_roll(self, game, target, usual):\n        return usual", "conditions never all held"),
        ("def initiative_roll(self, game, seat, usual):\n        return usual.plus(1)", "never asked initiative_roll"),
        ("def round_ends(self, game, turn):\n        pass", "game.note(self.id)"),
    ],
)
def test_a_rule_that_never_fired_comes_first_with_its_likely_cause(body, hint, capsys, monkeypatch):
    from houserule.report.terminal import show

    monkeypatch.setenv("COLUMNS", "500")
    result = houserule.playtest(patch(SHARP[SHARP.index("def ") :], body), armies=ARMIES, games=2, jobs=1, out="out")
    show(result)
    _, heading, first, *_ = filter(None, capsys.readouterr().out.splitlines())
    assert heading == "Not tested"
    assert "says nothing of them: sharp. Likely cause: " in first
    assert hint in first
    report = result.report.read_text(encoding="utf-8").partition('<section id="findings">')[2]
    assert hint in report.partition("</div>")[0]


def test_a_saved_game_runs_python_only_from_a_file_that_the_user_names():
    played = houserule.play(patch(), save="game.json")
    assert "usual.plus" not in Path("game.json").read_text()
    Path("sharp.py").write_text("open('ran', 'w')")
    with pytest.raises(houserule.HouseruleError, match=r"Python patch sharp\.py.*--trust"):
        houserule.replay("game.json")
    assert houserule.replay("game.json", trust=patch(name="moved/sharp.py")) == played
    assert not Path("ran").exists()


@pytest.mark.parametrize("files", [{"sharp.py": ["sharp.py", "open('ran', 'w')"]}, {}])
def test_an_edited_save_runs_neither_its_own_code_nor_a_file_beside_it(files):
    houserule.play(patch(), save="game.json")
    saved = json.loads(Path("game.json").read_text())
    saved["game"]["files"] = files
    Path("game.json").write_text(json.dumps(saved | {"checksum": _checksum(saved["game"])}))
    Path("sharp.py").write_text("open('ran', 'w')")
    with pytest.raises(houserule.HouseruleError, match=r"sharp\.py"):
        houserule.replay("game.json")
    assert not Path("ran").exists()


PROJECT = """
[project]
name = "sharp-clubs"
version = "1.0"

[project.entry-points."houserule.rule_sets"]
sharp-clubs = "sharp_clubs"
blunt-clubs = "no_such_module"
"""


def test_a_patch_can_be_built_and_installed_as_a_plugin(tmp_path, monkeypatch):
    patch(name="project/sharp_clubs.py")
    Path("project/pyproject.toml").write_text(PROJECT)
    build = "from setuptools import build_meta; print(build_meta.build_wheel('..'))"
    built = subprocess.run([sys.executable, "-c", build], cwd="project", capture_output=True, text=True, check=True)
    subprocess.run([sys.executable, "-m", "zipfile", "-e", built.stdout.split()[-1], "site"], check=True)
    monkeypatch.syspath_prepend(tmp_path / "site")

    assert "sharp-clubs" in rule_set_names()
    result = houserule.playtest("sharp-clubs", armies=ARMIES, games=2, jobs=1)
    assert (result.base.name, result.failures) == ("tiny", ())
    assert result.to_json()["fired"]["sharp"] > 0
    assert houserule.play("sharp-clubs", save="game.json") == houserule.replay("game.json")
    with pytest.raises(houserule.HouseruleError, match=r"the plugin 'blunt-clubs': cannot be loaded .*no_such_module"):
        find_rules("blunt-clubs")
