"""Players' real rosters, against what was worked out from the files."""

import json
from functools import cache
from pathlib import Path

import pytest

import houserule
from houserule.engine.errors import HouseruleError
from houserule.rules.fifth import lists as fifth
from houserule.rules.ninth import lists as ninth
from houserule.rules.ninth.profiles import NEVER

REAL = Path(__file__).resolve().parents[3] / "shared/rosters"
EXPECTED = {each["file"]: each for each in json.loads((REAL / "expected.json").read_bytes())} if REAL.is_dir() else {}
WITH_UNITS = [file for file, each in EXPECTED.items() if each["units"] and not file.startswith("other/")]

pytestmark = pytest.mark.skipif(not REAL.is_dir(), reason="needs the real rosters in ../shared/rosters")


@cache
def read(file):
    return (fifth if file.startswith("fifth/") else ninth).read_army(str(REAL / file), ())


def unit(file, place):
    return read(f"ninth/{file}").units[place]


@pytest.mark.parametrize("file", WITH_UNITS)
def test_points_and_model_counts(file):
    army, expected = read(file), EXPECTED[file]
    assert army.points == expected["points"]
    for found, listed in zip(army.units, expected["units"], strict=True):
        assert found.name.startswith(listed["name"])
        assert (found.points, found.model_count) == (listed["points"], listed.get("models", found.model_count))


@pytest.mark.parametrize("file", [each for each in WITH_UNITS if each.startswith("ninth/")])
def test_every_model_can_move_and_attack_on_its_own_stats(file):
    army = read(file)
    for model in {model for each in army.units for model in each.models}:
        first = model.brackets[0]
        assert first.move > 0
        assert min(first.weapon_skill, first.ballistic_skill) < NEVER
        assert len(model.brackets) == 3 or model.wounds < 10
    assert not [each for each in army.unmodelled if "* is played as" in each.what or "no model in the" in each.what]


@pytest.mark.parametrize("file", [each for each in WITH_UNITS if each.startswith("fifth/")])
def test_old_rosters_say_their_edition(file):
    assert EXPECTED[file]["system"] in read(file).notices[0]


@pytest.mark.parametrize("file", EXPECTED)
def test_other_games_and_editions_are_refused_by_name(file):
    for folder, rules in (("fifth/", fifth), ("ninth/", ninth)):
        if not file.startswith(folder):
            with pytest.raises(HouseruleError) as refusal:
                rules.read_army(str(REAL / file), ())
            assert EXPECTED[file]["system"] in refusal.value.cause


def test_the_empty_roster_loads_and_cannot_be_played():
    assert (read("ninth/empty.rosz").units, read("ninth/empty.rosz").points) == ((), 0)
    with pytest.raises(HouseruleError, match="no units"):
        houserule.play("ninth", armies=[REAL / "ninth/empty.rosz", "elite"])


def test_a_rifle_chosen_once_arms_a_squad_of_ten():
    assert set(unit("dark-angels.rosz", 1).weapon_counts.values()) == {10}


def test_a_tank_keeps_its_doubled_gun_its_hold_and_its_unheaded_track():
    (tank,) = unit("grey-knights-land-raider.rosz", 0).models
    assert (len(tank.arms), len({arm.name for arm in tank.arms}), tank.capacity) == (3, 2, 10)
    assert [(row.least_wounds, row.move, row.ballistic_skill) for row in tank.brackets] == [
        (9, 10, 3),
        (5, 5, 4),
        (1, 3, 5),
    ]


def test_an_ability_that_names_one_model_is_hers_alone():
    assert ["reduce-damage" in each.qualities for each in unit("sororitas-celestine.rosz", 0).models] == [1, 0, 0]


def test_only_a_squads_sorcerer_casts():
    assert [bool(each.psyker) for each in unit("thousand-sons.rosz", 2).models] == [1, 0, 0, 0, 0]
