from math import sqrt

import pytest

from houserule.table.terrain import AREA, BODY, DIFFICULT, HULL, IMPASSABLE, KINDS, SOLID
from tests.table.scenes import block, piece, scene, tank, trooper

FIRER = (trooper(0), 10, 20)
TARGET = (trooper(1), 30, 20)
WOOD = AREA | DIFFICULT
WALL = SOLID | DIFFICULT


def look(*terrain, others=(), margin=0.0):
    return scene(FIRER, TARGET, *others, terrain=terrain).sight([0], [1], margin)


def test_open_ground_gives_no_cover():
    assert look() == ([True], [0], [0])


def test_a_building_blocks_until_an_edge_of_the_target_shows():
    # Half way there, the ray to the target's upper edge is at y = 20.25.
    assert not scene(FIRER, TARGET, terrain=[piece("building", 19.9, 10, 20, 20.26)]).can_see([0], [1])
    assert look(piece("building", 19.9, 10, 20, 20.24)) == ([True], [1], [SOLID | IMPASSABLE])


def test_a_low_wall_covers_those_behind_it_and_not_those_that_its_defenders_shoot_at():
    # The ray from 1.3 down to 0.65 sinks below 1.0 after 0.3 / 0.65 of 20", at x = 19.23.
    assert look(piece("wall", 19.3, 10, 19.4, 30)) == ([True], [1], [WALL])
    assert look(piece("wall", 19.0, 10, 19.2, 30)) == ([True], [0], [0])


def test_height_sees_over_a_tall_wall():
    table = scene(FIRER, TARGET, terrain=[piece("wall", 19.9, 10, 20, 30, height=3)])
    assert not table.can_see([0], [1])
    table.put(0, (10, 20, 3.5, 0))  # Half way from 4.8 to 1.3 is 3.05.
    assert table.can_see([0], [1])
    table.put(0, (10, 20, 3.3, 0))
    assert not table.can_see([0], [1])


def test_area_terrain_covers_what_is_in_it_and_if_tall_what_is_behind_it():
    assert look(piece("wood", 18, 10, 22, 30)) == ([True], [1], [WOOD])
    assert look(piece("crater", 18, 10, 22, 30)) == ([True], [0], [0])
    assert look(piece("crater", 28, 10, 32, 30)) == ([True], [1], [WOOD])


def test_a_firer_sees_out_through_two_inches_of_its_own_wood():
    assert look(piece("wood", 5, 10, 11.9, 30)) == ([True], [0], [0])
    assert look(piece("wood", 5, 10, 12.1, 30)) == ([True], [1], [WOOD])
    assert look(piece("wood", 11, 10, 11.9, 30)) == ([True], [1], [WOOD])


def test_other_units_cover_and_hulls_block():
    assert look(others=[(trooper(0), 20, 20)]) == ([True], [1], [BODY])
    assert look(others=[(trooper(0, height=0.8), 20, 20)]) == ([True], [0], [0])
    assert look(others=[(tank(), 20, 20)])[0] == [False]
    assert look(others=[(tank(), 20, 21.6)]) == ([True], [1], [HULL])


def test_firers_and_targets_never_block_or_cover():
    table = scene(FIRER, (tank(), 15, 20), (trooper(1), 28, 20), TARGET)
    assert table.sight([0, 1], [2, 3]) == ([True, True], [0, 0], [0, 0])


def test_only_firers_that_see_something_are_counted():
    terrain = [piece("building", 11, 8, 12, 14), piece("crater", 28, 18, 32, 22)]
    assert scene(FIRER, (trooper(0), 10, 10), TARGET, terrain=terrain).sight([0, 1], [2]) == (
        [True, False],
        [1],
        [WOOD],
    )


def test_with_a_margin_touching_is_enough_but_a_solid_must_lie_between():
    wood, kerb = piece("wood", 30.52, 10, 35, 30), piece("wall", 29, 10, 29.48, 30, height=0.3)
    assert look(wood, kerb) == ([True], [0], [0])
    assert look(wood, margin=0.05) == ([True], [1], [WOOD])
    assert look(kerb, margin=0.05) == ([True], [1], [WALL])
    assert look(piece("wall", 30.52, 10, 31, 30), margin=0.05) == ([True], [0], [0])


def test_a_model_on_a_wreck_sees_and_is_seen_in_cover():
    table = scene(FIRER, TARGET, terrain=[piece("wreck", 28, 18, 32, 22)])
    assert table.sight([0], [1]) == ([True], [1], [KINDS["wreck"].marks])
    assert table.sight([1], [0]) == ([True], [0], [0])


def test_a_barrage_finds_no_cover_on_its_own_side_of_a_wall():
    table = scene(TARGET, (trooper(1), 27, 20), (trooper(1), 26, 20), terrain=[piece("wall", 28.5, 10, 29, 30)])
    assert table.sight_from(26, 20, [0, 1]) == [WALL, 0]


def test_a_hulls_diagonals_divide_its_facings():
    table = scene((tank(0, 4, 2), 20, 20, 90), (trooper(), 40, 20, 90))
    assert [table.facing_from(0, 20 + x, 20 + y) for x, y in [(4.9, 10), (5.1, 10), (-9, 0), (-4.9, -10)]] == [
        0,
        1,
        1,
        2,
    ]
    assert [table.facing_from(1, 40 + x, 20 + y) for x, y in [(9.9, 10), (10.1, 10), (0, -1)]] == [0, 1, 2]


def big_look(*terrain, firer=FIRER):
    return scene(firer, (tank(1), 30, 20, 180), terrain=terrain).big_sight(0, 1, [])


def test_nine_rays_measure_how_much_of_a_facing_is_hidden():
    # The rays end at heights 1/3, 1 and 5/3, and at y = 19, 20 and 21.
    assert big_look() == (0, 0, 0, -1)
    assert big_look(piece("wall", 27, 10, 27.5, 30, height=0.8)) == (0, 3, WALL, -1)
    assert big_look(piece("wall", 27, 10, 27.5, 20.5, height=1.3)) == (0, 4, WALL, -1)
    assert big_look(piece("wood", 18, 10, 22, 30)) == (0, 9, WOOD, -1)
    assert big_look(piece("wood", 25, 10, 35, 30)) == (0, 0, 0, -1)


def test_a_hidden_facing_gives_way_to_one_that_can_be_seen():
    wall = piece("wall", 27, 15, 27.5, 21.6, height=3)
    assert big_look(wall, firer=(trooper(), 10, 30)) == (0, 9, WALL, 1)
    assert big_look(wall) == (0, 9, WALL, -1)


def test_any_part_of_a_target_in_the_arc_counts():
    # A base clears the 45 degree line when its centre is 0.5 * sqrt(2) above it.
    table = scene((tank(), 10, 10, 0), (trooper(1), 20, 20.70), (trooper(1), 20, 20.72), (trooper(1), 2, 10))
    assert [table.in_arc(0, 0, 90, [id]) for id in (1, 2, 3)] == [True, False, False]
    assert [table.in_arc(0, 90, 45, [id]) for id in (1, 3)] == [False, False]
    assert [table.in_arc(0, 0, 270, [id]) for id in (2, 3)] == [True, False]
    assert table.in_arc(0, -180, 45, [3])
    assert table.in_arc(0, 0, 360, [3])


def test_a_blast_goes_where_it_touches_most_and_no_friend():
    targets = [(trooper(1), x, 20) for x in (28.2, 30, 31.8, 40)]
    table = scene(FIRER, *targets, (trooper(0),))
    assert table.best_blast(0, [1, 2, 3, 4], 1.5, 0, 48, True) == 2
    assert table.best_blast(0, [1, 2, 3, 4], 1.5, 0, 18, True) == 1
    assert table.best_blast(0, [1, 2, 3, 4], 1.5, 24, 48, True) == 4
    table.put(5, (30, 21.9, 0, 0))
    assert table.best_blast(0, [1, 2, 3], 1.5, 18, 48, True) == 3
    table.add_terrain(piece("building", 15, 10, 16, 30), SOLID)
    assert table.best_blast(0, [4], 1.5, 0, 48, True) == -1
    assert table.best_blast(0, [4], 1.5, 0, 48, False) == 4


def test_a_template_covers_the_longest_file_and_whoever_else_is_under_it():
    file = [(trooper(1), x, 20) for x in (14, 16, 19.2, 20.3)]
    table = scene(FIRER, *file, (trooper(1), 10, 23), (tank(1), 16, 22.4), (trooper(0),))
    assert table.best_template(0, [1, 2, 3, 4, 5], 8.25, 2.5) == [1, 2, 3, 6]
    assert table.best_template(0, [4], 8.25, 2.5) == []
    table.put(7, (11.5, 20, 0, 0))
    assert table.best_template(0, [1, 2, 3, 4, 5], 8.25, 2.5) == [5]


def test_a_survey_tells_clear_from_covered_from_hidden():
    terrain = [piece("building", 19, 5, 21, 17), piece("crater", 8, 38, 12, 42)]
    table = scene(*block(5, 25, 2, 1), *block(30, 10, 1, 2, 1), *block(30, 40, 1, 1, 1), terrain=terrain)
    gaps, looks, exposures = table.survey([0, 1], [(10, 10), (10, 40)], [[2, 3], [4], []])
    assert gaps[0] == pytest.approx(sqrt(19 * 19 + 1) - 1)
    assert (gaps[2], gaps[4]) == (1e9, 18)
    assert list(looks) == [2, 0, 2, 0, 0, 2]
    assert list(exposures) == [2, 0, 2, 1, 1, 2]


def test_a_survey_does_not_let_a_pillar_hide_a_squad_nor_a_crater_cover_a_tank():
    terrain = [piece("rock", 19.5, 19.5, 20.5, 20.5), piece("crater", 26, 36, 34, 44)]
    table = scene((trooper(),), *block(30, 20, 1, 4, 1), (tank(1), 30, 40), terrain=terrain)
    assert list(table.survey([0], [(10, 20)], [[1, 2, 3, 4], [5]])[1]) == [1, 0]


def test_what_was_found_about_a_unit_is_forgotten_when_it_moves_or_the_ground_changes():
    table = scene((trooper(), 10, 20), (trooper(1), 30, 20), (trooper(1), 32, 20))

    def found(table, others=(1, 2)):
        return table.group_gaps([0], [list(others)]), table.survey([0], [(10, 20)], [list(others)])[1][0]

    assert found(table) == ([19], 0)
    twin, saved = table.copy(), table.save()
    crater = piece("crater", 29, 19, 33, 21)
    table.add_terrain(crater, crater.marks)
    assert found(table) == ([19], 1)
    table.put(2, (20, 20, 0, 0))
    assert found(table) == ([9], 1)
    assert found(table, [1]) == ([19], 1)
    assert found(twin) == ([19], 0)
    table.load(saved)
    assert found(table) == ([19], 0)
