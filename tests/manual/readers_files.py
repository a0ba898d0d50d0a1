"""The files that the manual's commands name, as a reader would have them. Each name is always one kind of file."""

import re
import shutil
from pathlib import Path

import houserule
from tests.armies import rosters
from tests.manual.pages import ROOT, blocks

WRITTEN_BY = ("--template", "--save", "--out", "--csv")
_TESTER_GAME = ROOT / "tests/frozen/version-1/tester-game-version-1.json"
_RULE = '[[rule]]\nid = "keen"\nif = "turn >= 2"\ndo = "+1 to hit rolls"\n'


def furnish(words, game):
    """Makes in the present folder what the command reads. The reader's armies and patches are for `game`."""
    for before, word in zip(["", *words], words, strict=False):
        for name in () if before in WRITTEN_BY else re.split(r"[+:#]", word):
            _make(name, game)
    if words == ["results"] or words[:2] == ["results", "--csv"]:
        _make("houserule-out", game)


def small_army(name, game):
    houserule.army_template(name, rules=game)
    if name.endswith(".toml"):
        _write(name, Path(name).read_text(encoding="utf-8").replace('name = "', f'name = "{Path(name).stem} ', 1))


def _make(name, game):
    match name:
        case _ if Path(name).exists():
            pass
        case "mine.toml" | "yours.toml" | "a.toml" | "b.toml" | "c.toml" | "mine.xlsx":
            small_army(name, game)
        case "mine.rosz" | "yours.rosz":
            squad = rosters.unit(name, rosters.troopers("Trooper", 5, rosters.gun("Rifle", number=5)), points=100)
            Path(name).write_bytes(rosters.zipped(rosters.as_xml(rosters.roster(squad) | {"name": name})))
        case "my-rules.toml" | "new.toml":
            _write(name, f'base = "{game}"\n{_RULE}')
        case "old.toml":
            _write(name, f'base = "{game}"')
        case "patch.toml":
            _write(name, 'base = "game.py"\n[[rule]]\nid = "keen"\ndo = "+1 to zap rolls"')
        case "houserule-out/prices-b30b8644.toml":
            _write(name, 'base = "firefight"\n[[change]]\nunit = "all"\npoints = "x0.9"')
        case "weights.toml" | "tuned.toml":
            _write(name, "risks = 0.3")
        case "steady-hands.toml":
            _write(name, blocks("docs/tutorial.md", "toml")[0])
        case "crossroads.toml":
            _write(name, blocks("docs/tables.md", "toml")[1])
        case "steady.py" | "my-rules.py":
            _write(name, blocks("docs/python.md", "python")[0])
        case "greedy.py":
            _write(name, blocks("docs/pettingzoo.md", "python")[1])
        case "game.py":
            shutil.copy(ROOT / "examples/rivets.py", name)
        case "game.json":
            _make("steady.py", game)
            houserule.play("steady.py", save=name)
        case "saved.json":
            houserule.play("firefight", save=name)
        case "friday.json":
            shutil.copy(_TESTER_GAME, name)
        case "houserule-out/testers":
            _write(f"{name}/tuesday.json", _TESTER_GAME.read_text(encoding="utf-8"))
        case "houserule-out":
            houserule.playtest("firefight", games=18, jobs=1, out=name)
        case _ if name.startswith("examples/"):
            shutil.copytree(ROOT / "examples", "examples")


def _write(name, text):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text(text, encoding="utf-8")
