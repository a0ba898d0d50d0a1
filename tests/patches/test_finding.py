import pytest

import houserule.rules
from houserule.engine.errors import HouseruleError
from houserule.engine.rulebook import Switches
from houserule.patches import base_of, find_rules, read_switches, rule_set_names, switch_words
from houserule.patches.finding import known_qualities


def test_a_folder_is_a_rule_set_if_it_has_a_ruleset_module(tmp_path, monkeypatch):
    for folder, module in (("brawl", "ruleset.py"), ("common", "phases.py")):
        (tmp_path / folder).mkdir()
        (tmp_path / folder / module).touch()
    monkeypatch.setattr(houserule.rules, "__path__", [str(tmp_path)])
    assert rule_set_names()[:2] == ["brawl", "tiny"]


def test_names_are_joined_by_plus_whatever_the_case():
    rules = find_rules(" Tiny-Keen + FAULTY")
    assert rules.name == "tiny-keen+faulty"
    assert [each.name for each in rules.rule_sets] == ["tiny", "tiny-keen", "faulty"]


@pytest.mark.parametrize(
    ("name", "base"),
    [
        ("tiny", None),
        ("tiny-keen", "tiny"),
        ("tiny-keen+faulty", "tiny-keen"),
        ("tiny+faulty+tiny-keen", "tiny+faulty"),
    ],
)
def test_the_base(name, base):
    assert base_of(name) == base


@pytest.mark.parametrize("name", ["tiny-kene", "tiny+tiny-kene"])
def test_a_misspelt_name_gets_the_nearest(name):
    with pytest.raises(HouseruleError, match=r"unknown rule set 'tiny-kene'\. Did you mean 'tiny-keen'"):
        find_rules(name)


def test_an_army_may_use_the_qualities_of_any_patch_of_its_game_and_no_others():
    assert known_qualities(find_rules("tiny")) == {"keen"}


def test_switches_are_read_and_written_back():
    switches = read_switches(["a"], ["b"], ["c.reach = 1.5"])
    assert (
        switches == read_switches(["a"], ["b"], {"c.reach": 1.5}) == Switches(("a",), ("b",), (("c", "reach", "1.5"),))
    )
    assert switch_words(switches) == ["--with", "a", "--without", "b", "--set", "c.reach=1.5"]


@pytest.mark.parametrize("typed", ["rule.name", "rule=1.5", ".name=1", "rule.=1", "rule.name="])
def test_a_setting_in_the_wrong_form_is_shown_the_right_one(typed):
    with pytest.raises(HouseruleError, match=r"ID\.name=value"):
        read_switches((), (), [typed])
