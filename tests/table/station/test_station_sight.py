from math import atan2, degrees, dist, hypot

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from houserule.table.station import FAR
from tests.table.station.sets import piece, station

WEST = (2.5, 10.5, 0, 0)
EAST = (12.5, 10.5, 0, 180)


def test_distance_is_from_base_to_base_in_three_dimensions():
    assert station().line((1, 1, 0, 0), (4, 5, 12, 0)).distance == pytest.approx(13 - 0.8)


@pytest.mark.parametrize(
    ("between", "is_clear", "cover"),
    [
        (piece("bulkhead", 7, 8, 8, 13), False, FAR),
        (piece("platform", 7, 8, 8, 13), False, FAR),
        (piece("crate", 11, 10, 12, 11), True, 0.1),
        (piece("crate", 9, 10, 10, 11), True, 2.1),
        (piece("crate", 3, 10, 4, 11), True, FAR),
        (piece("crate", 13, 10, 14, 11), True, FAR),
        (piece("gantry", 7, 8, 8, 13), True, FAR),
        (piece("gap", 7, 8, 8, 13), True, FAR),
        (piece("bulkhead", 11, 10.4, 12, 13), True, 0.1),
        (piece("bulkhead", 3, 10.4, 4, 13), True, FAR),  # The watcher leans out past its own corner.
    ],
)
def test_what_a_piece_between_two_models_does(between, is_clear, cover):
    line = station(between).line(WEST, EAST)
    assert (line.is_clear, line.cover) == (is_clear, pytest.approx(cover))


def test_no_ray_slips_along_the_seam_between_two_bulkheads():
    assert not station(piece("bulkhead", 7, 8, 8, 10.5), piece("bulkhead", 7, 10.5, 8, 13)).line(WEST, EAST).is_clear


def test_a_gantry_sees_over_a_container_but_not_through_its_own_deck():
    board = station(piece("gantry", 0, 8, 3, 13, height=4), piece("platform", 5, 8, 6, 13, height=2))
    above = (2.5, 10.5, 4, 0)
    assert [board.line(*pair).is_clear for pair in ((WEST, EAST), (above, EAST), (above, WEST))] == [False, True, False]


def test_fog_counts_when_it_is_crossed_or_stood_in():
    board = station(piece("fog", 6, 9, 8, 12))
    targets = [EAST, (7, 10, 0, 0), (5, 10, 0, 0)]
    assert [board.line(WEST, target).crosses_fog for target in targets] == [True, True, False]


def test_only_a_target_exactly_abeam_is_at_ninety_degrees():
    angles = [station().line((5, 5, 0, 45), (x, 8, 0, 0)).off_facing for x in (2.001, 2, 1.999)]
    assert angles == [89.5, 90, 90.5]


def test_light_has_a_radius_and_stops_at_walls():
    board = station(piece("bulkhead", 11, 0, 12, 24), lamp={"at": [10, 10], "radius": 4})
    assert [board.is_lit((x, 10, 0, 0)) for x in (5.9, 6, 12.5)] == [False, True, False]


def test_a_carried_light_goes_with_its_bearer():
    board = station(at=[WEST, EAST], light="dark")
    board.carry_light(0, 3)
    assert [line.is_lit for line in board.lines((5, 5, 0, 0), [0, 1])] == [True, False]
    board.place(0, (10, 10.5, 0, 0))
    assert (board.is_lit(EAST), board.is_lit(WEST)) == (True, False)
    board.remove(0)
    assert not board.is_lit(EAST)


def test_a_burst_reaches_bases_but_not_through_a_wall():
    at = [(7.4, 5, 0, 0), (5, 7.5, 0, 0), (3.5, 5, 0, 0)]
    assert station(piece("bulkhead", 4, 0, 4.2, 24), at=at).within((5, 5, 0, 0), 2) == [0]


def test_scatter_stops_at_a_wall_and_falls_into_a_gap():
    board = station(piece("bulkhead", 8, 0, 9, 24), piece("gap", 0, 7, 8, 9, depth=5))
    assert board.scatter((5, 5, 0, 0), 0, 6) == pytest.approx((7.6, 5, 0, 0), abs=1e-4)
    assert board.scatter((5, 5, 0, 0), 90, 3) == (5, 8, -5, 0)


def _deepest(extent, start, end):
    """By sampling: how far a ray gets inside a box, or less than 0 by how far it misses."""
    points = ([a + (b - a) * step / 400 for a, b in zip(start, end, strict=True)] for step in range(401))
    return max(min(min(at[k] - extent[k], extent[k + 3] - at[k]) for k in range(3)) for at in points)


halves = st.integers(1, 23).map(lambda n: n / 2)
poses = st.tuples(halves, halves, st.sampled_from([0, 0, 1, 3]), st.integers(0, 359))


@settings(deadline=None, max_examples=60)
@given(st.sampled_from(["bulkhead", "platform", "gantry"]), st.integers(2, 6), st.integers(2, 6), poses, poses)
def test_lines_agree_with_brute_force(kind, x, y, one, other):
    board = station(piece(kind, x, y, x + 2, y + 4), width=12, depth=12)
    out, back = board.line(one, other), board.line(other, one)
    assert (out.is_clear, out.off_facing) == (back.is_clear, back.off_target_facing)
    assert board.line(one, other) == out
    assert out.distance == pytest.approx(max(dist(one[:3], other[:3]) - 0.8, 0))
    dx, dy = other[0] - one[0], other[1] - one[1]
    if apart := hypot(dx, dy):
        assert abs(out.off_facing - abs((degrees(atan2(dy, dx)) - one[3] + 180) % 360 - 180)) <= 0.5
        eyes = [
            [(a - lean * dy / apart, b + lean * dx / apart, z + 0.9) for a, b, z, _ in (one, other)]
            for lean in (0, 0.3, -0.3)
        ]
        depth = min(_deepest(board.plan["pieces"][0]["extent"], *ray) for ray in eyes)
        assert abs(depth) < 0.05 or out.is_clear == (depth < 0)
