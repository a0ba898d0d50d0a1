import pytest
from hypothesis import given
from hypothesis import strategies as st

from houserule.lab.results import Comparison, Estimate
from houserule.report.charts import axis_from_zero, axis_round_even, margin_columns


def row(low, high, unit="count"):
    return Comparison("", unit, Estimate((low + high) / 2, low, high))


@given(st.floats(-1e6, 1e6), st.floats(0, 1e6))
def test_an_axis_holds_zero_and_the_interval_in_a_few_ticks(low, width):
    axis = axis_from_zero([row(low, low + width)])
    assert axis.low <= min(0, low) + 1e-6
    assert axis.high >= max(0, low + width) - 1e-6
    assert 2 <= len(axis.ticks) <= 5


def test_ticks_are_round_numbers():
    assert axis_from_zero([row(0.02, 0.13, "share")]).ticks == [(0, "0%"), (33.3, "5%"), (66.7, "10%"), (100, "15%")]


def test_an_endless_interval_runs_to_the_edge():
    axis = axis_from_zero([Comparison("", "count", Estimate(3, 0, float("inf")))])
    assert (axis.high, axis.place(float("inf"))) == (3, 100)


def test_a_slight_edge_is_not_magnified():
    axis = axis_round_even([row(0.505, 0.515, "share")])
    assert (axis.place(0.5), axis.place(0.51)) == (50, 52.5)


def test_small_margins_have_a_column_each():
    columns = margin_columns([(0, 1), (2, 3)], [(1, 5)])
    shares = [(column.label, column.rules.value, column.base.value) for column in columns]
    assert shares == [("0", 0.25, 0), ("1", 0, 1), ("2", 0.75, 0)]


@given(st.lists(st.tuples(st.integers(0, 3000) | st.floats(0.01, 50), st.integers(1, 99)), min_size=1))
def test_every_game_is_in_one_of_a_few_columns(margins):
    columns = margin_columns(margins)
    assert len(columns) <= 13
    assert sum(column.rules.value for column in columns) == pytest.approx(1)
