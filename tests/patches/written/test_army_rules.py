"""Rules in an army file, for abilities that an import left out."""

from pathlib import Path

import pytest

import houserule
from houserule import HouseruleError
from houserule.engine.events import Rolled
from houserule.engine.saves import load_game
from houserule.patches import find_rules

RULES = """
[[rule]]
name = "Dead Eye"
units = ["{unit}"]
do = "hit rolls pass automatically"

[[change]]
name = "Long barrels"
weapon = "all"
range = +6
"""


@pytest.fixture(params=["fifth", "ninth", "firefight", "forgotten"])
def game(request, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return request.param


def write(game, unit=None):
    """A shipped army, with the rules for the unit that has the most weapons. Gives that unit's number."""
    shipped = houserule.army(houserule.list_rules(game).armies[0], rules=game, save="plain.toml")
    best = max(shipped.units, key=lambda each: sum(each.weapons.values()))
    Path("mine.toml").write_text(Path("plain.toml").read_text() + RULES.format(unit=unit or best.name))
    return shipped.units.index(best)


@pytest.mark.slow(but="firefight")
def test_an_armys_rule_holds_for_its_own_unit_and_not_its_twin_and_is_saved(game):
    number = write(game)
    certain, thrown = set(), set()
    for seed in range(3):
        played = houserule.play(game, armies=["mine.toml", "plain.toml"], seed=seed, bots="naive", save="game.json")
        for event in load_game("game.json", find_rules).events:
            if isinstance(event, Rolled) and event.roll == "hit":
                (thrown if event.faces else certain).add(event.unit)
    assert (number in certain, number in thrown) == (True, False)
    assert max(certain) < len(houserule.army("mine.toml").units) <= max(thrown)
    Path("mine.toml").unlink()
    assert houserule.replay("game.json").digest == played.digest


def test_an_army_shows_its_rules_and_keeps_them_when_saved(game):
    write(game)
    army = houserule.army("mine.toml", save="again.toml")
    assert [line.partition("/")[2].partition(":")[0] for line in army.own_rules] == ["long-barrels", "dead-eye"]
    assert army.units != houserule.army("plain.toml").units
    assert houserule.army("again.toml").own_rules == army.own_rules


def test_a_rule_for_a_unit_that_the_army_lacks_is_refused(game):
    write(game, "Nobodies")
    with pytest.raises(HouseruleError, match=r"unknown unit 'Nobodies'\. Did you mean"):
        houserule.army("mine.toml")


def test_an_ability_that_has_a_rule_is_no_longer_unmodelled(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write("ninth")
    text = Path("mine.toml").read_text().replace("[[unit]]\n", '[[unit]]\nunmodelled = ["Dead eye", "War Cry"]\n', 1)
    Path("mine.toml").write_text(text)
    assert [what for _, what in houserule.army("mine.toml").unmodelled] == ["War Cry"]
    with pytest.raises(HouseruleError, match="spreadsheet cannot hold"):
        houserule.army("mine.toml", save="mine.csv")
