from math import dist, sqrt

import pytest

from houserule.table.terrain import AREA, CONTACT, DIFFICULT, IMPASSABLE, KINDS, ROAD, Gait, Terrain
from tests.table.scenes import WHOLE_TABLE, block, piece, scene, tank, trooper

approx = pytest.approx
WALK = Gait()


def go(table, ids, x, y, allowance=6.0, gait=WALK):
    move = table.plan_move(ids, x, y, allowance, gait)
    assert table.check_move(ids, move.paths, allowance, gait) is None
    table.apply(move)
    assert table.faults() == []
    return move


def nearest_mate(table, ids):
    return [table.gap([id], [other for other in ids if other != id]) for id in ids]


def test_a_model_goes_its_allowance_and_faces_the_way_it_went():
    table = scene((trooper(), 10, 10))
    move = go(table, [0], 40, 40, 5 * sqrt(2))
    assert move.poses == [approx((15, 15, 0, 45))]
    assert go(table, [0], 15, 13).lengths == [2]


@pytest.mark.parametrize("count", [2, 5, 10, 30])
def test_in_the_open_a_unit_makes_its_full_move_and_keeps_its_spread(count):
    table, ids = scene(*[(trooper(),)] * count), list(range(count))
    table.apply(table.plan_formation(ids, 12, 12, 90, WHOLE_TABLE))
    for _ in range(4):
        before = table.centre(ids)
        go(table, ids, 70, 40)
        assert dist(before, (70, 40)) - dist(table.centre(ids), (70, 40)) > 5.7
    assert all(0.75 < gap < 1.5 for gap in nearest_mate(table, ids))


def test_a_crush_opens_out_and_a_file_gathers_at_its_goal():
    table, ids = scene(*[(trooper(),)] * 10), list(range(10))
    table.apply(table.plan_rings(ids, 20, 20, 0))
    go(table, ids, 60, 20)
    assert min(nearest_mate(table, ids)) > 0.4
    assert sum(nearest_mate(table, ids)) / 10 > 0.6
    table = scene(*block(20, 20, 10, 1, pitch=2.5))
    for _ in range(4):
        go(table, ids, 32, 20)
    assert max(table.gaps_to(ids, *table.centre(ids))) < 6  # It began at 10.75.


@pytest.mark.parametrize(
    ("unit", "turns"), [([tank()], 11), ([tank(0, 3.5, 2.5)] * 3, 14), ([trooper()] * 10, 12), ([trooper()] * 30, 15)]
)
def test_a_unit_finds_its_way_out_of_a_dead_end(unit, turns):
    """The way out of the cup and round it is about 58" long."""
    cup = ((20, 12), (36, 12), (36, 36), (20, 36), (20, 34), (34, 34), (34, 14), (20, 14))
    table = scene(*[(body,) for body in unit], terrain=[Terrain("building", cup, *KINDS["building"])])
    ids = list(range(len(unit)))
    table.apply(table.plan_formation(ids, 28, 24, 0, WHOLE_TABLE))
    for _ in range(turns):
        go(table, ids, 48, 24)
        assert table.is_coherent(ids, 2)
    assert dist(table.centre(ids), (48, 24)) < 2


def test_a_squad_goes_round_its_own_tanks():
    table = scene(*block(10, 20, 2, 3), *[(tank(), 15, y, 90) for y in (15.4, 20, 24.6)])
    for _ in range(5):
        go(table, list(range(6)), 24, 20)
    assert dist(table.centre(list(range(6))), (24, 20)) < 1


def test_a_mob_that_is_wrapped_round_a_building_unwinds():
    ring = [(x, 19) for x in (30, 27.5, 25, 22.5, 20)] + [(19, y) for y in (21.5, 24, 26.5, 29)]
    ring += [(x, 31) for x in (20.5, 23, 25.5, 28, 30.5)] + [(31, 28.5)]
    table = scene(*[(trooper(), x, y) for x, y in ring], terrain=[piece("building", 20, 20, 30, 30)])
    ids = list(range(len(ring)))
    for _ in range(12):
        go(table, ids, 50, 10)
    assert dist(table.centre(ids), (50, 10)) < 2


def test_a_model_halts_an_inch_from_the_enemy():
    table = scene((trooper(), 10, 20), (trooper(1), 15, 20))
    go(table, [0], 15, 20)
    assert 1 < table.gap([0], [1]) < 1.05


def test_a_model_that_starts_in_contact_can_leave():
    table = scene((trooper(), 10, 20), (trooper(1), 11, 20))
    assert go(table, [0], 2, 20).lengths == [6]


def test_a_flier_passes_over_everything_but_does_not_land_on_it():
    table = scene((trooper(), 10, 20), (trooper(1), 12, 20), terrain=[piece("building", 15, 5, 20, 35)])
    assert go(table.copy(), [0], 60, 20, 12, Gait(flies=True)).poses[0][:2] == (22, 20)
    assert go(table, [0], 60, 20, 8, Gait(flies=True)).end_marks == [0]


def test_a_wall_is_crossed_but_not_stood_on_and_a_wreck_is_both():
    move = go(scene((trooper(), 10, 20), terrain=[piece("wall", 12, 5, 13, 35)]), [0], 60, 20)
    assert (move.start_marks, move.marks, move.end_marks) == ([0], [KINDS["wall"].marks], [0])
    assert go(scene((trooper(), 10, 20), terrain=[piece("wall", 15.5, 5, 16.5, 35)]), [0], 60, 20).end_marks == [0]
    assert go(scene((trooper(), 10, 20), terrain=[piece("wreck", 15, 18, 18, 22)]), [0], 60, 20).longest == 6


def test_bases_halt_in_contact_with_terrain_that_stops_them():
    table = scene(*block(10, 20, 1, 3), terrain=[piece("wood", 15, 5, 30, 35)])
    move = go(table, [0, 1, 2], 20, 20, gait=Gait(stops_at=DIFFICULT))
    assert move.crossed == 0
    assert table.marks_under([0, 1, 2], CONTACT) == [AREA | DIFFICULT] * 3


def test_a_broken_unit_closes_up():
    table = scene(*block(10, 20, 2, 1), *block(10, 28, 2, 1))
    go(table, [0, 1, 2, 3], 60, 24)
    assert table.is_coherent([0, 1, 2, 3], 2)


def test_a_model_that_is_walled_in_stays():
    walls = [piece("rock", *box) for box in [(8, 8, 12, 9.5), (8, 10.5, 12, 12), (8, 8, 9.5, 12), (10.5, 8, 12, 12)]]
    assert go(scene((trooper(), 10, 10), terrain=walls), [0], 40, 40).longest == 0


def test_a_move_is_by_road_only_if_it_never_leaves_one():
    table = scene((tank(), 10, 20), terrain=[piece("road", 0, 18, 20, 22), piece("road", 26, 18, 72, 22)])
    assert table.plan_move([0], 18, 20, 18, WALK).by_road
    move = table.plan_move([0], 28, 20, 18, WALK)
    assert (move.end_marks, move.by_road) == ([ROAD], False)


@pytest.mark.parametrize(
    ("path", "fault"),
    [
        ([], None),
        ([(5, 22.5)], None),
        ([(5, 22), (1, 22), (1, 22.1)], "too-far"),
        ([(float("nan"), 20)], "too-far"),
        ([(0.4, 20)], "off-table"),
        ([(0.4, 20), (1, 20)], "off-table"),
        ([(5, 18.2), (5, 20.1)], "impassable"),
        ([(2.7, 22.2), (3.5, 21)], "barred"),
        ([(6.5, 20), (5, 20.1)], "through-model"),
        ([(6.5, 20)], "overlap"),
        ([(5, 21.2), (6.4, 22.6), (5, 21.2)], "near-enemy"),
        ([(5, 21.5)], "overlap"),
        ([(2, 19.5)], "coherency"),
    ],
)
def test_a_persons_path_is_told_why_it_is_illegal(path, fault):
    terrain = [piece("rock", 4, 17, 6, 18), piece("wood", 1, 22.5, 2.5, 24)]
    mate = (trooper(), 4.2, 21.2) if fault == "overlap" else (trooper(), 4.0, 22.4)
    table = scene((trooper(), 5, 20), mate, (trooper(), 7, 20), (trooper(1), 7.5, 24), terrain=terrain)
    paths = [[(x, y, 0.0, 0) for x, y in path], []]
    assert table.check_move([0, 1], paths, 6, Gait(barred=IMPASSABLE | DIFFICULT)) == fault


def test_a_route_round_a_building_is_as_long_as_its_tangents_and_arcs():
    table = scene(terrain=[piece("building", 20, 16, 30, 24)])
    # To the corner is 5, so the tangent is sqrt(25 - 0.25), and the arc is 0.5 * (atan(4/3) + asin(0.1)).
    assert table.route_length(17, 20, 33, 20) == approx(10 + 2 * (sqrt(24.75) + 0.5 * 1.0275), abs=0.08)
    assert table.route_lengths([(33, 30), (36, 24)], 33, 20) == [10, 5]
    assert table.route_length(10, 20, 25, 20) == approx(15)


def test_a_hull_pivots_only_as_far_as_it_fits():
    # A corner of a 4 by 2 hull reaches 2 sin(a) + cos(a) sideways, which passes 1.5 at 15.6 degrees.
    table = scene((tank(0, 4, 2), 20, 20), (trooper(), 40, 40), terrain=[piece("building", 10, 21.5, 30, 25)])
    table.turn_to([0, 1], 20, 40)
    assert (table.pose(0)[3], table.pose(1)[3]) == (15, 180)


def test_a_sweep_lists_what_a_hull_would_meet():
    others = [(trooper(1), 20, 20), (trooper(1), 16, 21.3), (trooper(1), 16, 18.4), (trooper(1), 5, 20)]
    terrain = [piece("wood", 22, 20.5, 24, 30), piece("rock", 30, 20.9, 32, 30), piece("swamp", 31, 10, 40, 20)]
    table = scene((tank(0, 4, 2), 10, 20, 90), *others, (tank(1, 4, 2), 27, 18, 90), terrain=terrain)
    distance, met, marks = table.sweep(0, 0, 24)
    assert (distance, marks) == (approx(18), AREA | DIFFICULT)
    assert met == [(approx(16 - 0.4 - 12, abs=1e-4), 2), (approx(7.5), 1), (approx(14), 5)]
    assert table.sweep(0, 270, 24) == (18, [], 0)


def test_models_step_out_from_under_a_hull():
    table = scene((tank(), 20, 20), (trooper(1), 20, 20.5), (trooper(0), 20, 19.5), (trooper(1), 30, 20))
    assert table.make_way(0, 1.0) == [1, 2]
    assert table.faults() == []
    assert 1 < table.gap([0], [1]) < 1.3
    assert 0 < table.gap([0], [2]) < 0.3


def test_nothing_changes_when_a_hull_cannot_be_made_way_for():
    walls = [piece("rock", *box) for box in [(5, 5, 35, 18), (5, 22, 35, 35), (5, 5, 17.5, 35), (22.5, 5, 35, 35)]]
    for table in (scene((tank(), 20, 20), (trooper(1), 20, 20), terrain=walls), scene((tank(), 9, 9), (tank(), 11, 9))):
        before = table.save()
        assert table.make_way(0, 1.0) is None
        assert table.save() == before


def test_places_start_with_staying_and_then_head_for_the_goals():
    table = scene((trooper(), 20, 20), terrain=[piece("wood", 18, 23, 22, 27)])
    places = table.places([0], 6, WALK, [(60, 20, 0), (20, 10, 7)], AREA, 6)
    assert places[:3] == [(20, 20, 0, 0, 0), (26, 20, 6, 0, 0), (20, 17, 3, 0, 0)]
    assert places[3] == (20, 25, 5, AREA | DIFFICULT, AREA | DIFFICULT)
    assert [place[2] for place in places[4:]] == approx([6] * 5)


def test_places_allow_for_difficult_terrain_and_offer_to_skirt_it():
    table = scene((trooper(), 20, 20), terrain=[piece("wood", 22, 19.8, 26, 27)])
    _, through, round_it, *_ = table.places([0], 6, WALK, [(60, 20, 0)], 0, 3.5)
    assert through == (23.5, 20, 3.5, AREA | DIFFICULT, AREA | DIFFICULT)
    assert round_it[0] > 25.5
    assert round_it[2:] == (approx(6), 0, 0)


def test_places_keep_off_enemies_and_stay_on_the_table():
    table = scene((trooper(), 2, 2), (trooper(1), 8, 2))
    places = table.places([0], 6, WALK, [(8, 2, 0)], 0, 6)
    assert len(places) > 2
    assert all(min(x, y) >= 0.5 and table.gap_to([1], x, y) > 1.5 for x, y, *_ in places)
