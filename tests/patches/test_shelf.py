"""Patch files: finding them, reading each once, and carrying them in plans and saved games."""

from pathlib import Path

import pytest

import houserule
from houserule.lab.venue import Venue
from houserule.patches import base_of, find_rules

ARMIES = ["knights", "rabble"]


@pytest.fixture(autouse=True)
def _in_a_folder_of_its_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def patch(file, base="tiny", rule="sharp", bonus=1):
    Path(file).parent.mkdir(parents=True, exist_ok=True)
    text = f'name = "{rule}"\nbase = "{base}"\n[[rule]]\nid = "{rule}"\ndo = "{bonus:+} to strike rolls"\n'
    Path(file).write_text(text, encoding="utf-8")
    return file


@pytest.mark.parametrize(
    ("file", "typed"),
    [
        ("mine.toml", "mine"),
        ("mine.toml.txt", "mine.toml"),
        ("Mine.TOML", "mine.toml"),
        ("my rules/r\u00e8gles.toml", "my rules\\r\u00e8gles"),
        ("re\u0300gles.toml", "r\u00e8gles.toml"),
        ("c++/save 4+.toml", "c++/save 4+.toml"),
        ("c++/save 4+.toml", "c++/save 4+"),
        ("tiny+more.toml", "tiny+more.toml"),
    ],
)
@pytest.mark.parametrize(("before", "after"), [("", ""), ("tiny-keen + ", ""), ("", "+tiny-keen")])
def test_a_file_is_found_as_people_type_it_alone_or_joined(file, typed, before, after):
    patch(file)
    rules = find_rules(before + typed + after)
    assert "sharp" in rules.entries
    assert ("frenzy" in rules.entries) == bool(before or after)
    assert find_rules(rules.source.typed).entries.keys() == rules.entries.keys()


def test_a_rule_sets_name_comes_before_a_file_of_that_name():
    patch("tiny.toml")
    assert "sharp" not in find_rules("tiny").entries
    assert base_of("tiny.toml") == "tiny"


@pytest.mark.parametrize("typed", ["mime", "mime.toml"])
def test_a_misspelt_file_gets_the_nearest(typed):
    patch("mine.toml")
    with pytest.raises(houserule.HouseruleError, match="Did you mean 'mine"):
        find_rules(typed)


def test_a_base_is_found_beside_its_patch_and_is_the_same_by_any_path():
    patch("club/old/first.toml", rule="first")
    patch("club/second.toml", base="old/first", rule="second")
    assert base_of("club/second") == "club/old/first.toml"
    assert [each.name for each in find_rules("./club/old/first+club/second").rule_sets] == ["tiny", "first", "second"]


def test_a_circle_is_refused():
    patch("a.toml", base="deep/b")
    patch("deep/b.toml", base="../a.toml")
    with pytest.raises(houserule.HouseruleError, match=r"circle: a\.toml > deep/b\.toml > a\.toml"):
        find_rules("a")


def test_a_toml_patch_stands_on_python_only_if_the_user_names_that_too():
    Path("code.py").write_text('BASE = "tiny"\nopen("ran", "w").close()\n')
    with pytest.raises(houserule.HouseruleError, match=r"name it first: code\.py\+mine\.toml"):
        find_rules(patch("mine.toml", base="code.py"))
    assert not Path("ran").exists()
    assert "sharp" in find_rules("code.py+mine.toml").entries


def test_editing_a_file_during_a_run_changes_nothing(monkeypatch):
    terms = {"armies": ARMIES, "games": 4, "jobs": 1}
    undisturbed, play = houserule.playtest(patch("mine.toml"), **terms), Venue.play

    def edit_and_play(*arguments):
        patch("mine.toml", bonus=-3)
        return play(*arguments)

    monkeypatch.setattr(Venue, "play", edit_and_play)
    assert houserule.playtest("mine.toml", **terms).metrics == undisturbed.metrics


def test_two_versions_of_one_patch_can_be_compared():
    newer, older = patch("v2/mine.toml", bonus=3), patch("v1/mine.toml", bonus=-1)
    result = houserule.playtest(newer, against=older, armies=ARMIES, games=10, jobs=1)
    assert result.metrics["points_lost"].difference.low > 0
    assert [rule.id for rule in result.rules.rules if rule.under_test] == ["sharp"]
    assert result.command.startswith("houserule playtest v2/mine.toml --against v1/mine.toml ")
    assert result._battle.command.startswith("houserule play v2/mine.toml ")


def test_a_saved_game_replays_without_its_files():
    files = patch("club/first.toml", rule="first"), patch("club/second.toml", base="first", rule="second")
    played = houserule.play("club/second", save="game.json")
    assert {"first", "second"} <= played.fired.keys()
    for file in files:
        Path(file).unlink()
    assert houserule.replay("game.json") == played


def test_armies_bring_their_own_rules_to_both_arms_and_to_a_saved_game():
    for file, bonus in (("old.toml", 1), ("new.toml", 2)):
        houserule.army_template(file, rules="firefight")
        with open(file, "a", encoding="utf-8") as army:
            army.write(f'\n[[rule]]\nid = "drilled"\ndo = "+{bonus} to hit rolls"\n')
    terms = {"armies": ["old.toml", "new.toml"]}
    played = houserule.play("firefight", save="game.json", **terms)
    first, second = own = [rule for rule in played.fired if rule.endswith("/drilled")]
    assert houserule.replay("game.json") == played
    result = houserule.playtest("firefight", against="firefight", without_rules=first, games=2, jobs=1, **terms)
    fired = [{rule.id for rule in arm.rules if rule.fired and rule.id in own} for arm in (result.rules, result.base)]
    assert fired == [{second}, {first, second}]
