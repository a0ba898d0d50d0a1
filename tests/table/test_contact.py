import pytest

from houserule.table.terrain import CONTACT, Gait
from tests.table.scenes import block, piece, scene, tank, trooper

WALK = Gait()


def charge(table, ids, targets, plan="plan_charge"):
    move = getattr(table, plan)(ids, targets, 6.0, WALK)
    assert table.check_contact_move(ids, move.paths, targets, 6.0, WALK) is None
    table.apply(move)
    assert table.faults() == []
    return move


def test_a_charge_reaches_as_far_as_its_allowance():
    assert scene((trooper(), 10, 20), (trooper(1), 17.1, 20)).plan_charge([0], [1], 6, WALK) is None
    table = scene((trooper(), 10, 20), (trooper(1), 17, 20))
    assert charge(table, [0], [1]).longest == pytest.approx(6, abs=CONTACT)
    assert table.gap([0], [1]) <= CONTACT


def test_a_charge_goes_round_an_obstacle_if_it_has_the_inches():
    models = (trooper(), 10, 20), (trooper(1), 15, 20)
    assert scene(*models, terrain=[piece("rock", 12, 16, 13, 24)]).plan_charge([0], [1], 6, WALK) is None
    assert 4.5 < charge(scene(*models, terrain=[piece("rock", 12, 19, 13, 21)]), [0], [1]).longest < 6


def test_chargers_take_a_different_enemy_each():
    table = scene(*block(10, 20, 1, 5), *block(14, 21, 1, 5, side=1))
    ours, theirs = list(range(5)), list(range(5, 10))
    charge(table, ours, theirs)
    assert table.engaged(ours, theirs, 2) == table.engaged(theirs, ours, 2) == [2] * 5


def test_those_who_cannot_reach_support_or_follow():
    table = scene(*[(trooper(), x, 20) for x in (20, 17.5, 15, 12.5)], (trooper(1), 26, 20))
    charge(table, [0, 1, 2, 3], [4])
    assert table.engaged([0, 1, 2, 3], [4], 2) == [2, 1, 0, 0]
    assert table.is_coherent([0, 1, 2, 3], 2)


def test_a_squad_wraps_round_a_tank():
    table = scene(*block(14, 20, 2, 3), (tank(1), 19, 20, 80))
    charge(table, list(range(6)), [6])
    # Four fit along the near side, so any more have gone round a corner.
    assert sorted(table.engaged(list(range(6)), [6], 2))[1:] == [2] * 5


def test_a_hull_can_charge():
    table = scene((tank(), 10, 20, 30), (trooper(1), 17, 20))
    charge(table, [0], [1])
    assert table.gap([0], [1]) <= CONTACT


def test_a_bystander_may_be_neared_but_not_touched():
    table = scene((trooper(), 10, 20), (trooper(1), 15, 20), (trooper(1), 14, 21))
    assert table.check_contact_move([0], [[(14, 20, 0, 0)]], [1], 6, WALK) == "near-enemy"
    charge(table, [0], [1])
    assert table.gap([0], [1]) <= CONTACT < table.gap([0], [2]) < 1


def test_closing_in_leaves_those_in_contact_and_brings_up_the_rest():
    table = scene((trooper(), 14, 20), (trooper(), 12, 21), (trooper(), 10, 20), (trooper(1), 15, 20))
    assert charge(table, [0, 1, 2], [3], "plan_close_in").lengths[0] == 0
    assert table.engaged([0, 1, 2], [3], 2) == [2, 2, 2]


def test_closing_in_from_too_far_gets_as_near_as_it_can():
    table = scene((trooper(), 10, 20), (trooper(1), 20, 20))
    charge(table, [0], [1], "plan_close_in")
    assert table.gap([0], [1]) == pytest.approx(3)


def test_closing_in_never_breaks_the_link_between_two_fights():
    ours = [(trooper(), x, 20) for x in (10, 12.9, 15.8)]
    table = scene(*ours, (trooper(1), 9, 20), (trooper(1), 16.8, 20))
    charge(table, [0, 1, 2], [3, 4], "plan_close_in")
    assert table.is_coherent([0, 1, 2], 2)
