import re

from houserule.odds.calculator import Calculator
from houserule.rules.fifth import statuses
from houserule.rules.fifth.attack import hit_roll
from houserule.rules.fifth.subjects import Strike
from scripts import hook_reference
from tests.rules.fifth.skirmish import Skirmish, gun, trooper, unit

GUIDE = hook_reference.PAGE.read_text(encoding="utf-8")


def test_the_reference_is_current():
    assert hook_reference.page() == GUIDE, "run `make reference`"


def test_every_hook_has_a_meaning_and_every_roll_a_subject():
    assert re.findall(r"^\| `(\w+)\(.*\| (?:value|moment|procedure) \|  \|$", GUIDE, re.MULTILINE) == []
    assert re.findall(r"^\| `(\w+_roll)` \|  \|", GUIDE, re.MULTILINE) == []


def test_the_guides_patch_gives_those_who_stand_still_a_better_shot(tmp_path):
    (file := tmp_path / "steady.py").write_text(re.search(r"```python\n(.*?)```", GUIDE, re.DOTALL)[1])
    rifle = gun()
    skirmish = Skirmish(str(file), unit("Us", trooper(rifle, BS=3)), unit("Them", trooper()))
    strike = Strike(skirmish["Us"], skirmish["Us"].models, rifle.modes[0], skirmish["Them"])
    assert Calculator.chance(hit_roll(skirmish.game, strike)) == 4 / 6
    skirmish.state.mark(skirmish["Us"], statuses.MOVED)
    assert Calculator.chance(hit_roll(skirmish.game, strike)) == 3 / 6
