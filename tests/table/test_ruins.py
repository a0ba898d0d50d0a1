"""Veils, screens, climbs, bodies aloft, and wide bases in narrow streets."""

from dataclasses import replace
from math import dist

import pytest

from houserule.table.table import is_compiled
from houserule.table.terrain import AREA, CLIMB, IMPASSABLE, SOLID, VEIL, Area, Body, Gait
from tests.table.scenes import block, piece, scene, trooper
from tests.table.scrum import BIG, DENSE, WALL, ruined_table

RUIN = replace(piece("ruin", 20, 10, 26, 30, height=0.2), marks=AREA | VEIL)
WOOD = replace(piece("wood", 20, 10, 26, 30), marks=AREA | DENSE)
AIRCRAFT = Body(1, 2.0, 3.0, blocks_sight=True, is_aloft=True)


def fence(bottom, top, height=1.0):
    return replace(piece("wall", 20, bottom, 20.5, top, height), marks=SOLID | CLIMB)


@pytest.mark.parametrize(
    ("firer", "target", "sees"),
    [(10, 40, False), (19.4, 40, False), (19.47, 40, True), (22, 40, True), (10, 25, True), (10, 26.53, True)],
)
def test_a_veil_hides_what_is_beyond_it_unless_either_end_touches_it(firer, target, sees):
    table = scene((trooper(height=9), firer, 20), (trooper(1), target, 20), terrain=[RUIN])
    assert table.can_see([0], [1]) is sees
    assert table.sight([0], [1])[0] == table.lines([0], [1], 0)[0] == [sees]
    assert (table.survey([0], [(firer, 20)], [[1]])[1][0] < 2) is sees
    assert table.can_see([0], [1], VEIL)
    assert table.lines([0], [1], 0, VEIL)[0] == [True]


def test_a_firer_is_screened_only_if_no_line_is_clear_and_the_piece_is_not_its_own():
    firers = [(trooper(), 10, 20), (trooper(), 22, 20), (trooper(), 10, 45)]
    table = scene(*firers, (trooper(1), 40, 20), (trooper(1), 25, 20), (trooper(1), 24, 46), terrain=[WOOD])
    assert table.lines([0, 1, 2], [3], DENSE)[1] == [True, False, False]
    assert table.lines([0], [3, 4], DENSE) == ([True], [True], [0, AREA | DENSE])
    assert table.lines([0], [3, 5], DENSE)[1] == table.lines([0], [3], VEIL)[1] == [False]
    assert table.lines([0], [], DENSE) == ([False], [False], [])


def test_an_obstacle_shelters_and_spares_those_within_three_inches():
    wall = replace(fence(10, 30), marks=SOLID | DENSE)
    models = [(trooper(), 10, 20), (trooper(), 16.6, 20), *[(trooper(1), x, 20) for x in (23.9, 25, 18)]]
    table = scene(*models, terrain=[wall])
    assert table.lines([0], [2, 3, 4], 0)[2] == [SOLID | DENSE, 0, 0]
    assert table.lines([0, 1], [2], DENSE)[1] == [True, False]


def test_crossing_a_climb_costs_twice_its_height_unless_flying():
    table = scene((trooper(), 18, 24), terrain=[fence(0, 48)])
    path = [[(23, 24, 0, 0)]]
    assert table.make_move([0], path).lengths == [7]
    assert table.check_move([0], path, 7, Gait()) is None
    assert table.check_move([0], path, 6.9, Gait()) == "too-far"
    assert table.check_move([0], path, 5, Gait(flies=True)) is None
    for gait, x in ((Gait(), 22), (Gait(flies=True), 24)):
        move = table.plan_move([0], 40, 24, 6, gait)
        assert (move.poses[0][0], move.longest) == pytest.approx((x, 6))
        assert table.places([0], 6, gait, [(40, 24, 0)], 0, 6)[1][:3] == pytest.approx((x, 24, 6))


@pytest.mark.parametrize(("bottom", "least", "most"), [(23.5, 10.1, 10.5), (10, 12, 12)])
def test_a_climb_is_walked_round_if_that_is_shorter(bottom, least, most):
    table = scene((trooper(), 15, 24), (trooper(1), 27, 24), terrain=[fence(bottom, 40)])
    assert least - 1e-6 <= table.engage_length([0], [1], Gait(), 1) <= most + 1e-6
    table.remove(1)
    move = table.plan_move([0], 25, 24, 20, Gait())
    assert move.poses[0][:2] == pytest.approx((25, 24))
    assert least - 1e-6 <= move.longest <= most + 1e-6


def test_a_squad_gets_over_a_climb_in_a_few_moves():
    table = scene(*block(14, 24, 2, 5), terrain=[fence(0, 48)])
    squad, gait = list(range(10)), Gait(mates=2)
    for _ in range(4):
        move = table.plan_move(squad, 60, 24, 6, gait)
        assert table.check_move(squad, move.paths, 6, gait) is None
        table.apply(move)
    assert min(table.pose(id)[0] for id in squad) > 21


def test_a_body_aloft_bars_only_the_end_of_a_move():
    table = scene((trooper(), 10, 20), (AIRCRAFT, 16, 20), (trooper(1), 40, 20))
    assert table.sight([0], [2]) == ([True], [0], [0])
    faults = [table.check_move([0], [[(x, 20, 0, 0)]], 12, Gait()) for x in (16, 19, 20)]
    assert faults == ["overlap", "near-enemy", None]
    assert table.plan_move([0], 22, 20, 12, Gait()).lengths == [12]
    table.apply(table.plan_move([0], 16, 20, 12, Gait()))
    assert table.gap([0], [1]) >= 1


def test_a_wide_base_finds_its_way_through_a_city():
    gait = Gait(barred=IMPASSABLE | WALL)
    for seed in range(30 if is_compiled() else 2):
        table = ruined_table("urban", seed, [Body(0, BIG, 3, blocks_sight=True)])
        zones = [Area(0, low, 60, low + 10, barred=gait.barred) for low in (0, 34)]
        goal = table.plan_formation([0], 58 - 1.9 * seed, 39, 0, zones[1]).poses[0][:2]
        table.apply(table.plan_formation([0], 2 + 1.9 * seed, 5, 0, zones[0]))
        for _ in range(14):
            table.apply(table.plan_move([0], *goal, 8, gait))
        assert dist(table.centre([0]), goal) < 12, seed
