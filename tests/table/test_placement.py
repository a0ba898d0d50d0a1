from math import dist

import pytest

from houserule.table.terrain import CONTACT, DIFFICULT, IMPASSABLE, Area
from tests.table.scenes import WHOLE_TABLE, piece, scene, tank, trooper

DOORS = [90, 180, 270]


def reserves(count, *others, terrain=()):
    return scene(*[(trooper(),)] * count, *others, terrain=terrain), list(range(count))


def test_a_formation_is_a_honeycomb_round_its_first_model():
    table, ids = reserves(7)
    poses = table.plan_formation(ids, 30, 20, 90, WHOLE_TABLE).poses
    assert poses[0] == (30, 20, 0, 90)
    assert [dist(pose[:2], (30, 20)) for pose in poses[1:]] == pytest.approx([2] * 6)
    assert not table.is_placed(0)


@pytest.mark.parametrize(
    "area",
    [
        Area(60, 40, 80, 60),
        Area(0, 0, 72, 1.05),
        Area(0, 0, 4.6, 4),
        Area(0, 0, 72, 48, holes=((30, 20, 25),)),
        Area(0, 0, 72, 48, keep_off=18),
        Area(0, 0, 72, 48, within=(50, 40, 2)),
        Area(0, 0, 72, 48, barred=IMPASSABLE | DIFFICULT),
    ],
)
def test_a_formation_looks_all_over_its_area_and_squeezes_up_if_it_must(area):
    table, ids = reserves(10, (trooper(1), 31, 21), terrain=[piece("wood", 20, 10, 40, 30)])
    assert table.check_placement(ids, table.plan_formation(ids, 30, 20, 0, area).poses, area, 2) is None


def test_a_formation_that_cannot_fit_is_none():
    table, ids = reserves(10)
    assert table.plan_formation(ids, 1, 1, 0, Area(0, 0, 2.5, 2.5)) is None
    assert table.plan_formation(ids, 1, 1, 0, Area(30, 30, 20, 20)) is None


@pytest.mark.parametrize(
    ("x", "y", "fault"),
    [
        (12, 10, None),
        (0.2, 10, "off-table"),
        (12, 19.6, "outside-area"),
        (5.5, 5, "outside-area"),
        (20, 10, "impassable"),
        (25, 10, "impassable"),
        (10.5, 10, "overlap"),
        (10, 13.5, "overlap"),
        (10, 12.1, "near-enemy"),
        (13.1, 10, "coherency"),
    ],
)
def test_a_persons_placement_is_told_why_it_is_illegal(x, y, fault):
    table, ids = reserves(2, (trooper(1), 10, 14), terrain=[piece("rock", 19, 9, 21, 11), piece("wall", 25, 9, 26, 11)])
    area = Area(0, 0, 72, 20, holes=((4, 5, 1.1),))
    assert table.check_placement(ids, [(10, 10, 0, 0), (x, y, 0, 0)], area, 2) == fault


def test_rings_are_in_contact_and_take_no_notice_of_the_ground():
    table, ids = reserves(10)
    move = table.plan_rings(ids, 1, 1, 0)
    assert table.check_placement(ids, move.poses, WHOLE_TABLE, 2) == "off-table"
    table.apply(move)
    assert table.near(0, CONTACT) == [1, 2, 3, 4, 5, 6]
    assert table.is_coherent(ids, CONTACT)
    assert not any("overlap" in fault for fault in table.faults())


def test_a_cluster_starts_exactly_where_it_is_told_or_not_at_all():
    table, ids = reserves(10, terrain=[piece("rock", 21, 10, 30, 30)])
    assert table.plan_cluster(ids, 20.6, 20, 0, 2, WHOLE_TABLE) is None
    move = table.plan_cluster(ids, 20, 20, 0, 2, WHOLE_TABLE)
    assert table.check_placement(ids, move.poses, WHOLE_TABLE, 2) is None
    table.apply(move)
    assert table.pose(0) == (20, 20, 0, 0)
    assert max(table.gaps(ids, [0])) <= 2


def test_doors_are_on_the_edge_of_the_hull():
    table = scene((tank(), 20, 20, 90))
    assert table.door_points(0, [0, *DOORS]) == [(20, 22.25), (18.5, 20), (20, 17.75), (21.5, 20)]


@pytest.mark.parametrize("facing", [0, 37, 90, 200])
@pytest.mark.parametrize(
    ("count", "hull", "doors"), [(12, tank(), DOORS), (20, tank(0, 7, 4), []), (20, tank(), DOORS)]
)
def test_a_full_load_gets_out_in_coherency(count, hull, doors, facing):
    table, ids = reserves(count, (hull, 30, 20, facing))
    move = table.plan_exit(ids, count, doors, 2, 60, 20, 1)
    assert move.ids == ids
    assert table.check_exit(ids, move.poses, count, doors, 2, 1) is None
    table.apply(move)
    assert table.is_coherent(ids, 2)
    assert table.faults() == []


def test_passengers_get_out_on_the_side_that_they_are_bound_for_even_from_a_wreck():
    table, ids = reserves(3, (tank(), 30, 20))
    table.remove(3)
    assert all(y > 22 for _, y, _, _ in table.plan_exit(ids, 3, DOORS, 2, 30, 40, 1).poses)


def test_a_blocked_door_lets_nobody_out():
    table, ids = reserves(5, (tank(), 30, 20), (tank(1, 8, 3), 25.1, 20, 90))
    assert table.plan_exit(ids, 5, [180], 1.5, 0, 20, 1).ids == []
    assert table.check_exit([0], [(27.2, 20, 0, 0)], 5, [180], 2, 1) == "near-enemy"
    assert table.check_exit([0], [(30, 24.1, 0, 0)], 5, [90], 2, 1) == "too-far"
    assert table.check_exit([0], [(30, 21.7, 0, 0)], 5, [90], 2, 1) == "overlap"
