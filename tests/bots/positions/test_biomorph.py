"""Positions in which the rules of `biomorph` change the right answer."""

import pytest

from houserule.rules.fifth import statuses as st
from tests.bots.positions.test_fifth import RIFLE, Position, brutes, riflemen
from tests.rules.fifth.skirmish import trooper, unit


@pytest.mark.parametrize("rules", ["fifth", "biomorph"])
def test_riflemen_just_out_of_range_step_up_and_fire_only_where_they_may(rules):
    game = Position(riflemen("Us", Sv=3), unit("Foe", [trooper(T=3)] * 6), rules=rules)
    game.place("Us", 30, 5).place("Foe", 30, 32).take("movement", "shooting")
    assert game.has("Us", st.MOVED)
    assert game.did("shoots at") == (["Foe"] if rules == "biomorph" else [])


def test_riflemen_give_ground_to_brutes_and_keep_firing():
    game = Position(riflemen("Us"), brutes("Foe"), rules="biomorph").place("Us", 30, 15).place("Foe", 30, 27)
    game.take("movement")
    assert game.gap("Us", "Foe") > 12.5
    assert game.take("shooting").did("shoots at") == ["Foe"]


def test_in_the_last_turn_a_command_squad_takes_an_objective():
    staff = unit("Staff", [trooper(RIFLE)] * 3, role="hq")
    game = Position(staff, riflemen("Foe"), turn=7, objectives=[(31, 12)], rules="biomorph")
    game.place("Staff", 30, 20).place("Foe", 30, 42).take("movement", "shooting")
    assert game.state.space.holders() == [0]
