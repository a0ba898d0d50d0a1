"""What a playtest says of a game in which nobody goes first."""

import pytest

import houserule


@pytest.mark.slow
def test_an_opening_turn_is_not_compared_with_a_shared_round(tmp_path):
    result = houserule.playtest("sametime", armies=["elite"], settings=["turns.rounds=1"], games=2, out=tmp_path)
    opening = result.metrics["first_turn_damage"]
    assert (opening.rules, opening.difference) == (None, None)
    assert opening.base is not None
    [caution] = [each for each in result.cautions if each.kind == "no-first-player"]
    assert caution.text.startswith("Nobody goes first in sametime")
