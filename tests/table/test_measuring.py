import json
from math import sqrt

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from houserule.table.compass import bearing_of, cosine, sine
from houserule.table.table import Table
from houserule.table.terrain import AREA, DIFFICULT, FIRST_FREE_MARK, KINDS, SOLID, Layout, Terrain
from tests.table.scenes import block, piece, scene, tank, trooper

approx = pytest.approx


def test_every_whole_degree_is_found_again_and_has_an_exact_opposite():
    for degrees in range(-360, 360):
        assert bearing_of(3 * cosine(degrees), 3 * sine(degrees), -1) == degrees % 360
        assert (cosine(degrees + 180), sine(degrees + 180)) == (-cosine(degrees), -sine(degrees))
    assert (cosine(60), sine(30), cosine(90)) == (0.5, 0.5, 0)


def test_gaps_are_from_edge_to_edge():
    table = scene((trooper(), 10, 10), (trooper(radius=1), 13, 14), (trooper(), 10, 30))
    assert table.gap([0], [1, 2]) == 5 - 1.5
    assert table.gaps([1, 2], [0]) == [3.5, 19]
    assert table.group_gaps([0], [[1], [2], []]) == [3.5, 19, 1e9]
    assert table.gap([], [0]) == 1e9
    assert table.gap_to([0, 2], 10, 27) == 2.5
    assert table.gaps_to([0, 2], 10, 10) == [0, 19.5]
    assert table.nearest_pair([2, 0], [1]) == (0, 1)
    assert table.centre([0, 2]) == (10, 20)


def test_a_hull_is_measured_to_its_sides_and_corners():
    table = scene((tank(0, 4, 2), 10, 10, 90), (trooper(), 15, 10), (trooper(), 14, 16), (tank(0, 2, 2), 20, 10, 45))
    assert table.gaps([1, 2, 3], [0]) == approx([5 - 1 - 0.5, 5 - 0.5, 10 - 1 - sqrt(2)])
    assert set(table.outline(0)) == {(9, 8), (11, 8), (11, 12), (9, 12)}
    assert len(table.outline(1)) == 8
    assert table.covers(0, 10.9, 11.9)
    assert not table.covers(0, 11.1, 10)


def test_a_disc_takes_in_any_part_of_a_body_that_is_on_the_table():
    table = scene((trooper(), 10, 10), (trooper(), 12, 10), (trooper(), 10, 12.1), (trooper(),))
    assert table.within(10, 10, 1.5) == [0, 1]
    assert table.within(0, 0, 1) == []
    assert table.near(0, 1) == [1]


def test_a_base_that_only_touches_terrain_is_in_it_only_with_a_margin():
    table = scene(
        (trooper(), 9.5, 15), (trooper(), 9.6, 12), (trooper(), 9, 18), terrain=[piece("wood", 10, 10, 20, 20)]
    )
    assert table.marks_under([0, 1, 2]) == [0, AREA | DIFFICULT, 0]
    assert table.marks_under([0, 1, 2], 0.05) == [AREA | DIFFICULT, AREA | DIFFICULT, 0]


@pytest.mark.parametrize("sense", [1, -1])
def test_the_notch_of_a_concave_piece_is_outside_it_whichever_way_it_is_drawn(sense):
    outline = ((10, 10), (20, 10), (20, 14), (14, 14), (14, 20), (10, 20))[::sense]
    table = Table(Layout("L", 72, 48, (Terrain("wood", outline, 4, AREA),)), [trooper()] * 2, [FIRST_FREE_MARK])
    table.put(0, (17, 17, 0, 0))
    table.put(1, (12, 17, 0, 0))
    assert table.marks_under([0, 1]) == [0, FIRST_FREE_MARK]


def test_coherency_needs_one_chain_and_not_just_a_neighbour_each():
    table = scene(*[(trooper(), x, 10) for x in (10, 13, 16.1, 19)])
    assert table.is_coherent([0, 1], 2)
    assert not table.is_coherent([0, 1, 2, 3], 2)
    assert table.is_coherent([0, 1, 2, 3], 2.1)
    assert table.is_coherent([], 2)


def test_casualties_come_from_the_back_unless_that_breaks_the_chain():
    table = scene((trooper(), 10, 10), (trooper(), 12, 12), (trooper(), 14, 10.5))
    assert table.removal_order([0, 1, 2], 0, 10, 2) == [2, 1, 0]
    assert table.removal_order([0, 1, 2], 12, 0, 2) == [2, 1, 0]


def test_a_model_fights_in_contact_or_near_a_mate_who_is():
    table = scene((trooper(), 11, 10), (trooper(), 14, 10), (trooper(), 17, 10), (trooper(1), 10, 10))
    assert table.engaged([0, 1, 2], [3], 2) == [2, 1, 0]


def test_faults_name_what_is_unsound():
    models = [(trooper(), 10, 10), (trooper(), 10.9, 10), (trooper(), 0.4, 5), (tank(), 28, 30), (trooper(), 9, 10)]
    assert scene(*models, terrain=[piece("rock", 30, 29, 31, 31)]).faults() == [
        "models 0 and 1 overlap",
        "model 2 is off the table",
        "model 3 is in impassable ground",
    ]


def test_hulls_that_cross_with_no_corner_inside_the_other_overlap():
    assert scene((tank(0, 8, 1), 10, 10, 0), (tank(0, 8, 1), 12, 12, 90)).faults() == ["models 0 and 1 overlap"]


def test_a_copy_goes_its_own_way():
    table = scene((trooper(), 10, 10), (tank(), 20, 20))
    twin = table.copy()
    twin.put(0, (1, 1, 0, 0))
    twin.turn_to([1], 20, 40)
    twin.add_terrain(piece("wreck", 5, 5, 15, 15), SOLID)
    twin.remove(1)
    assert isinstance(twin, Table)
    assert (table.pose(0), table.pose(1), table.is_placed(1)) == ((10, 10, 0, 0), (20, 20, 0, 0), True)
    assert (table.terrain, table.marks_under([0])) == ([], [0])
    assert (twin.pose(1), twin.is_placed(1), len(twin.terrain)) == ((20, 20, 0, 90), False, 1)


@settings(max_examples=30, deadline=None)
@given(st.floats(1, 70), st.floats(1, 40), st.floats(0, 9), st.integers(-720, 720))
def test_a_save_comes_back_exactly_through_json(x, y, z, facing):
    table, other = scene((tank(),), (trooper(),)), scene((tank(),), (trooper(), 5, 5))
    table.put(0, (x, y, z, facing))
    table.add_terrain(Terrain("wreck", table.outline(0), *KINDS["wreck"], cover=3), FIRST_FREE_MARK)
    other.add_terrain(piece("crater", 0, 0, 72, 48), AREA)
    other.load(json.loads(json.dumps(table.save())))
    assert other.pose(0) == (x, y, z, facing % 360)
    assert not other.is_placed(1)
    assert other.terrain == table.terrain
    assert other.marks_under([0]) == [FIRST_FREE_MARK]


def test_a_save_of_another_army_is_refused():
    with pytest.raises(ValueError, match="has 4 models"):
        scene((trooper(),)).load(scene(*block(10, 10, 2, 2)).save())
