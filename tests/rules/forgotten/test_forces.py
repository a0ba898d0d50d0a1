"""Force files."""

import pytest

from houserule.engine.errors import HouseruleError
from houserule.rules.forgotten.lists.reading import FILES
from houserule.rules.forgotten.ruleset import RULE_SET

TEMPLATE = (FILES.folder / "template.toml").read_text(encoding="utf-8")


def read(tmp_path, *changes):
    text = TEMPLATE
    for old, new in changes:
        assert old in text
        text = text.replace(old, new, 1)
    (tmp_path / "mine.toml").write_text(text, encoding="utf-8")
    return FILES.read(str(tmp_path / "mine.toml"), RULE_SET.qualities)


def test_the_template_is_a_team_of_three(tmp_path):
    [team] = read(tmp_path).units
    assert (team.points, team.quality) == (18 + 2 * 14, "regular")
    assert team.weapon_counts == {"Rifle": 3, "Knife": 1, "Grenade": 2}
    assert team.models[0][2:8] == (6, 6, 5, 5, 4, 5)


def test_a_force_typed_another_way_is_the_same_and_so_is_its_saved_form(tmp_path):
    clean = read(tmp_path, ("rules = []  ", 'rules = ["possessed"]'))
    typed = read(
        tmp_path,
        ("[[unit]]", "[[Team]]"),
        ('"regular"', '"Regular"'),
        ('["Leader", "2x Trooper"]', '"leader, 2 Troopers"'),
        ("move = 6 ", "Move = '6\"'"),
        ('shoot = "6+"', "shoot = 6"),
        ("defence", "Defense"),
        ("rules = []  ", 'Rules = "Possessed"'),
    )
    assert typed.units == clean.units == FILES.load(typed.document).units


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        ('"regular"', '"regullar"', "unit \"Alpha\".*Did you mean 'regular'"),
        ("2x Trooper", "4x Trooper", "2 to 4 models, not 5"),
        (', "2x Trooper"', "", "not 1.*team-size=1"),
        ("2x Trooper", "2x Troper", "unknown model 'Troper'.*'Trooper'"),
        ('"Knife", ', '"Knive", ', "model \"Leader\".*unknown weapon 'Knive'.*'Knife'"),
        ('"6+"', '"11+"', "d10"),
        ("physique = 5", "physique = 10", "from 1 to 9"),
        ("range = 24", "", "a gun needs a range"),
        ("blast = 2", "", "needs a blast"),
        ('name = "Knife"', 'name = "rifle"', "described twice"),
        ("rules = []  ", 'rules = ["flashless"]', "unknown rule 'flashless'"),
    ],
)
def test_a_mistake_is_named_with_its_place(tmp_path, old, new, complaint):
    with pytest.raises(HouseruleError, match=f"mine.toml.*{complaint}"):
        read(tmp_path, (old, new))


def test_the_shipped_forces_cost_the_same():
    assert [FILES.read(name, RULE_SET.qualities).points for name in FILES.shipped] == [120] * 4
