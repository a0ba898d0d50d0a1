"""What slow ground costs a march."""

import pytest

from houserule.table.going import boxes_of, delays

BELT = boxes_of([[(-100, 10), (100, 10), (100, 14), (-100, 14)]])


def test_a_belt_costs_its_depth_and_the_units_breadth_on_both_sides_and_nothing_once_it_is_behind():
    assert delays(BELT, [(0, 0), (0, 12), (0, 16)], (0, 30), 0, 1, 0.5) == pytest.approx([3, 1.5, 0])


def test_ground_beyond_the_end_of_the_march_costs_nothing():
    assert delays(BELT, [(0, 0), (0, 12)], (0, 30), 22, 1, 1) == [0, 0]


def test_a_small_piece_costs_only_the_way_round_it():
    [lost] = delays(boxes_of([[(-1, 6), (1, 6), (1, 10), (-1, 10)]]), [(0, 0)], (0, 30), 0, 0.5, 1)
    assert 0 < lost < 2
