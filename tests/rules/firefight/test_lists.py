"""Firefight's army files."""

import pytest

import houserule
from houserule.engine.errors import HouseruleError
from houserule.rules.firefight.lists import files

SCOUTS = """
[weapons]
Rifle = { range = 18, rate = "1/.5/.5", AP = 1 }
[[unit]]
name = "Scouts"
points = 50
count = 5
move = 6
shoot = "4+"
melee = "5+"
nerve = "3+"
armor = 2
weapons = ["Rifle"]
"""


def read(tmp_path, text):
    (path := tmp_path / "mine.toml").write_text(text, encoding="utf-8")
    return houserule.army(path)


def test_a_file_is_known_by_its_keys_and_shown_as_it_was_written(tmp_path):
    army = read(tmp_path, SCOUTS)
    assert (army.rules, army.name, army.points) == ("firefight", "mine", 50)
    assert files().read(str(tmp_path / "mine")).units[0].describe() == [
        '5 x Scouts: Move 6", Shoot 4+, Melee 5+, Nerve 3+, Toughness 0, Armor 2, Wounds 1; Rifle',
        'Rifle: 18", 1/.5/.5, AP 1',
    ]


@pytest.mark.parametrize(
    ("clean", "typed"),
    [
        ('"1/.5/.5"', "1/.5/.5"),
        ('"1/.5/.5"', '"1 / 0.5 / \u00bd"'),
        ('"1/.5/.5"', "[1, 0.5, 0.5]"),
        ("rate", "RoF"),
        ("armor", "Armour"),
        ('"4+"', "4+"),
        ("move = 6", 'Move = 6"'),
        ('["Rifle"]', "\u201crifles\u201d"),
        ("[[unit]]", "[[Units]]"),
    ],
)
def test_a_file_as_people_type_it_gives_the_same_army(tmp_path, clean, typed):
    assert read(tmp_path, SCOUTS.replace(clean, typed)) == read(tmp_path, SCOUTS)


@pytest.mark.parametrize(
    ("clean", "typed", "complaint"),
    [
        ('"1/.5/.5"', '"2/1"', "weapons > Rifle > rate: expected three rates"),
        ('"1/.5/.5"', '"2/1.5/1"', "each .5 or a whole number"),
        ('["Rifle"]', '["Riffle"]', "unit \"Scouts\" > weapons: unknown weapon 'Riffle'. Did you mean 'Rifle'"),
        ('["Rifle"]', '["2x Rifle"]', "at most one gun"),
        ("armor", "armr", "unknown key 'armr'. Did you mean 'armor'"),
        ('nerve = "3+"', "", 'unit "Scouts": `nerve` is missing'),
        ('"4+"', '"7+"', 'shoot: expected a roll from "2\\+" to "6\\+"'),
        ("move = 6", "move = 600", "move: expected one distance of up to 36"),
        ("count = 5", "count = 5000", "from 1 to 200"),
        ("points = 50", "points = 0", "costs no points"),
        ("armor = 2", 'qualities = "vehical"', "Did you mean 'vehicle'"),
        ("armor = 2", 'model = [{ name = "Scout", count = 4 }]', "says 5, and its models add up to 4"),
    ],
)
def test_a_mistake_is_refused_with_its_place_and_cause(tmp_path, clean, typed, complaint):
    with pytest.raises(HouseruleError, match=f"mine.toml: .*{complaint}"):
        read(tmp_path, SCOUTS.replace(clean, typed))


@pytest.mark.parametrize("name", ["colonists", "brutes"])
def test_a_shipped_army_is_saved_as_it_is(tmp_path, name):
    shipped = houserule.army(name, save=tmp_path / "copy.toml")
    assert (shipped.points, houserule.army(tmp_path / "copy.toml").units) == (450, shipped.units)


def test_the_template_plays_and_other_games_files_are_not_ours(tmp_path):
    for game in ("firefight", "fifth", "ninth"):
        houserule.army_template(path := tmp_path / f"{game}.toml", rules=game)
        assert files().recognises(str(path)) == (game == "firefight")
        path.write_text(path.read_text().replace(f'game = "{game}"', ""))
        assert houserule.army(path).rules == game
    assert houserule.play("firefight", armies=[tmp_path / "firefight.toml", "brutes"]).is_over
    with pytest.raises(HouseruleError, match="fifth"):
        houserule.play("firefight", armies=[tmp_path / "fifth.toml", "brutes"])
