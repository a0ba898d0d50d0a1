"""Coherency with two mates, falling back, and leaving a transport wholly within reach."""

from math import dist

import pytest

from houserule.table.terrain import Body, Gait
from tests.table.scenes import WHOLE_TABLE, block, piece, scene, tank, trooper
from tests.table.scrum import BIG, SMALL


def test_the_ends_of_a_line_have_one_mate_unless_it_is_close():
    six = list(range(6))
    loose, close = scene(*block(20, 20, 6, 1, pitch=2.9)), scene(*block(20, 20, 6, 1, pitch=1.5))
    assert loose.is_coherent(six, 2)
    assert not loose.is_coherent(six, 2, 2)
    assert close.is_coherent(six, 2, 2)
    assert loose.is_coherent([0, 1], 2, 2)
    poses = [loose.pose(id) for id in six]
    assert close.check_placement(six, poses, WHOLE_TABLE, 2) is None
    assert close.check_placement(six, poses, WHOLE_TABLE, 2, 2) == "coherency"
    assert close.check_move(six, [[pose] for pose in poses], 6, Gait(mates=2)) == "coherency"
    loose.apply(loose.plan_move(six, 20, 30, 6, Gait(mates=2)))
    assert loose.is_coherent(six, 2, 2)


def test_stragglers_are_the_fewest_that_leave_the_rest_coherent():
    line = scene(*block(20, 20, 8, 1, pitch=2.9))
    assert line.stragglers(list(range(8)), 2, 6) == [5, 6, 7]
    assert line.stragglers(list(range(5)), 2, 6) == line.stragglers([], 2, 6) == []
    assert line.stragglers([0, 2, 3, 4, 6], 2, 6) == [0, 6]
    tailed = scene(*block(20, 20, 3, 2), (trooper(), 24.9, 21), (trooper(), 27.8, 21))
    assert tailed.stragglers(list(range(8)), 2, 6) == [6, 7]


def test_casualties_leave_two_mates_to_the_rest():
    table, ids = scene(*block(20, 20, 5, 4, pitch=2.9)), list(range(20))
    order = table.removal_order(ids, 10, 12, 2, 2)
    assert sorted(order) == ids
    assert order[0] == 19
    assert all(table.is_coherent(order[lost:], 2, 2) for lost in range(8))


@pytest.mark.parametrize("spacing", [0, 1, 2])
def test_a_formation_in_a_narrow_place_has_two_mates(spacing):
    table, ids = scene(*[(trooper(radius=SMALL),)] * 12, terrain=[piece("building", 10, 2.6, 60, 20)]), list(range(12))
    move = table.plan_formation(ids, 30, 1, 0, WHOLE_TABLE, spacing, 2)
    assert table.check_placement(ids, move.poses, WHOLE_TABLE, 2, 2) is None


def test_a_unit_that_slips_passes_close_by_enemies_and_ends_clear():
    table = scene((trooper(), 20, 20), *[(trooper(1), x, y) for x in (18, 22) for y in (18.8, 21.2)])
    path = [[(26, 20, 0, 0)]]
    slipping = Gait(slips=True)
    assert table.check_move([0], path, 6, Gait()) == "near-enemy"
    assert table.check_move([0], path, 6, slipping) is None
    assert table.check_move([0], [[(23, 20, 0, 0)]], 6, slipping) == "near-enemy"
    assert table.check_move([0], [[(25, 23, 0, 0)]], 6, slipping) == "through-model"
    assert table.plan_move([0], 40, 20, 6, slipping).poses == path[0]


def test_a_unit_that_slips_gets_clear_even_if_told_to_stay():
    table, squad = scene(*block(20, 20, 2, 5), *block(23.05, 20, 2, 5, side=1)), list(range(10))
    table.apply(table.plan_move(squad, 20, 20, 6, Gait(mates=2, slips=True)))
    assert table.gap(squad, list(range(10, 20))) > 1
    assert table.is_coherent(squad, 2, 2)


@pytest.mark.parametrize("hull", [Body(0, BIG, 3, blocks_sight=True), tank()])
@pytest.mark.parametrize("count", [6, 20])
def test_passengers_stand_wholly_within_reach_of_a_wreck(hull, count):
    table = scene((hull, 30, 20), (trooper(1), 37, 20), *[(trooper(radius=SMALL),)] * count)
    table.remove(0)
    squad = list(range(2, 2 + count))
    out = table.plan_disembark(squad, 0, 3, 60, 20, 1, 2)
    assert out.ids == squad
    assert table.check_disembark(squad, out.poses, 0, 3, 1) is None
    table.apply(out)
    assert max(table.gaps(squad, [0])) + 2 * SMALL <= 3
    assert table.is_coherent(squad, 2, 2)


def test_passengers_that_do_not_fit_are_left_out():
    table = scene((Body(0, 2, 3), 30, 20), *[(trooper(),)] * 80)
    out = table.plan_disembark(list(range(1, 81)), 0, 3, 0, 0, 1)
    assert 30 < len(out.ids) < 66
    assert max(dist(pose[:2], (30, 20)) for pose in out.poses) <= 4.5
    assert [table.check_disembark([1], [(x, 20, 0, 0)], 0, 3, 1) for x in (32, 34.5, 34.6)] == [
        "overlap",
        None,
        "too-far",
    ]
