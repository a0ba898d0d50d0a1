from itertools import permutations

import pytest

import houserule
from houserule.patches import base_of, rule_set_names

GAMES = [name for name in rule_set_names() if not base_of(name)]


@pytest.mark.parametrize(("owner", "other"), list(permutations(GAMES, 2)))
def test_an_army_of_another_game_is_refused_with_the_reason(owner, other, tmp_path):
    path = tmp_path / "mine.toml"
    houserule.army_template(path, rules=owner)
    assert houserule.army(path).rules == owner
    with pytest.raises(houserule.HouseruleError, match=f"army is for '{owner}', and these rules are for '{other}'"):
        houserule.playtest(other, armies=path)


def test_a_file_that_does_not_say_its_game_is_known_by_its_keys():
    with pytest.raises(houserule.HouseruleError, match="is for 'fifth', and sametime plays the armies of 'ninth'"):
        houserule.play("sametime", armies="tests/armies/real/orks.toml")


def test_another_games_shipped_army_is_refused_and_the_right_ones_are_named():
    with pytest.raises(houserule.HouseruleError, match=r"is for 'tiny'.*own armies are: elite, gunline"):
        houserule.play("fifth", armies="knights")
