import json
import subprocess
import sys
from math import dist, hypot
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from houserule.table.station import FAR, Limits, Station, network, ranging, read_plan, sketch
from tests.table.station.sets import piece, station, transcript, wander, workshop

START = (2.5, 5.5, 0, 0)
LEDGE = piece("platform", 5, 0, 9, 24)
GANTRY = piece("gantry", 5, 0, 9, 24)
CHASM = piece("gap", 5, 0, 7, 24, depth=6)


def told(board, *path):
    return [(leg.kind, round(leg.length, 3), round(leg.size, 3), leg.fall) for leg in board.legs(path)]


def test_a_ledge_is_climbed_at_its_edge_and_dropped_from_for_nothing():
    assert told(station(LEDGE), START, (7, 5.5, 1, 0), (10, 5.5, 0, 0)) == [
        ("walk", 2.5, 2.5, 0),
        ("climb", 1, 1, 1),
        ("walk", 2, 2, 0),
        ("walk", 2, 2, 0),
        ("drop", 0, 1, 1),
        ("walk", 1, 1, 0),
    ]


def test_a_ladder_may_be_drawn_upright_or_left_to_be_found():
    board = station(GANTRY, ladder={"at": [5, 5.5]}, at=[START])
    for path in ([START, (6, 5.5, 3, 0)], [START, (5, 5.5, 0, 0), (5, 5.5, 3, 0), (6, 5.5, 3, 0)]):
        assert board.objection(0, path) is None
        assert told(board, *path) == [("walk", 2.5, 2.5, 0), ("ladder", 3, 3, 3), ("walk", 1, 1, 0)]


def test_a_gantry_is_walked_under():
    assert told(station(GANTRY), START, (10.5, 5.5, 0, 0)) == [("walk", 8, 8, 0)]


def test_a_failed_jump_lands_at_the_bottom_of_the_gap():
    jump = station(CHASM).legs([START, (8, 5.5, 0, 0)])[1]
    assert (jump.kind, jump.size, jump.fall, jump.landing) == ("jump", 2, 6, pytest.approx((6, 5.5, -6, 0)))


@pytest.mark.parametrize(
    ("pieces", "end", "why"),
    [
        ([piece("bulkhead", 5, 0, 6, 5.2)], (8, 5.5, 0), "a bulkhead is in the way"),
        ([piece("bulkhead", 5, 0, 6, 9)], (5.5, 5.5, 100), "a bulkhead is in the way"),
        ([LEDGE], (10, 5.5, 0), "something solid is in the way"),
        ([piece("crate", 5, 0, 6, 5.5), piece("crate", 5, 5.5, 6, 9)], (8, 5.5, 0), "something solid"),
        ([LEDGE], (4.8, 5.5, 0), "no room for a base"),
        ([GANTRY], (6, 5.5, 3), 'a climb of 3" needs a ladder'),
        ([piece("gantry", 0, 0, 9, 9)], (3, 5.5, 3), "no open edge"),
        ([CHASM], (6, 5.5, 0), "nothing to stand on"),
        ([CHASM], (6, 5.5, -6), 'the drop is 6"'),
        ([CHASM], (8.5, 13.5, 0), 'the gap is 3.3333" wide'),
        ([], (4, 5.5, 2), "no open edge|nothing to stand on"),
        ([], (0.2, 5.5, 0), "leaves the map"),
        ([], (1e300, 5.5, 0), "leaves the map"),
        ([], (2.5, 12, 0), "an enemy is in the way"),
        ([], (2.5, 2.7, 0), "another model's base"),
    ],
)
def test_an_illegal_path_is_refused_with_the_reason(pieces, end, why):
    board = station(*pieces, at=[START, (2.5, 2, 0, 0), (2.5, 9, 0, 0)], sides=[0, 0, 1])
    assert any(words in board.objection(0, [START, (*end, 0)]) for words in why.split("|"))


def test_a_path_starts_at_the_model_and_may_pass_through_a_mate():
    board = station(at=[START, (4, 5.5, 0, 0)], sides=[0, 0])
    assert board.objection(0, [START, (8, 5.5, 0, 0)]) is None
    assert "must start where the model stands" in board.objection(0, [(8, 5.5, 0, 0)])


@pytest.mark.parametrize(("inches", "x"), [(1, 3.5), (3.5, 5), (5, 7.5), (20, 9)])
def test_a_path_is_never_cut_in_mid_air(inches, x):
    done, rest = station(CHASM, at=[START]).split(0, [START, (9, 5.5, 0, 0)], inches)
    assert done[-1] == rest[0] == pytest.approx((x, 5.5, 0, 0), abs=1e-4)


def test_a_faller_is_found_room_beside_whoever_is_below():
    board = station(at=[START, (9, 9, 0, 0)])
    assert board.settle(0, (9, 9, 3, 0)) == pytest.approx((9.8, 9, 0, 0))


def test_a_watcher_first_sees_a_mover_as_it_clears_the_corner_and_comes_into_range():
    board = station(piece("bulkhead", 0, 7, 6, 8), at=[START, (6.5, 15.5, 0, 270)])
    path = [START, (12.5, 5.5, 0, 0)]
    # Leaning 0.3", the ray passes the corner at (6, 7) once the mover is past x = 5.56.
    assert board.glimpses(0, path, 1)[0].pose[0] == 6
    assert board.glimpses(0, path, 1, reach=9.2)[0].along == 4
    assert board.glimpses(0, path, 1, reach=9) == []
    assert [glimpse.pose[0] for glimpse in board.glimpses(0, path, 1, arc=10)] == [6, 6.5, 7]


def test_a_route_goes_round_a_wall():
    board = station(piece("bulkhead", 5, 0, 6, 12))
    taut = 2 * hypot(2.1, 6.9) + 1.8
    # By the middles of squares, in sixteen directions, which adds under 3% to a straight line.
    by_squares = 1.03 * (2 * hypot(2, 7) + 2)
    assert taut <= board.route_length(START, (8.5, 5.5, 0, 0)) <= by_squares


def test_a_route_takes_only_the_risks_allowed_and_pays_their_toll():
    board, beyond = station(CHASM), (9.5, 5.5, 0, 0)
    assert board.route_length(START, beyond, Limits(toll=2)) == pytest.approx(7 + 2, abs=0.3)
    assert board.route_length(START, beyond, Limits(jump=1)) == FAR


def test_a_survey_offers_the_jump_and_the_safe_side_of_it():
    places = station(CHASM, at=[START]).survey(0, [6], [(20.5, 5.5, 0, 0)])
    assert [(place.pose[:3], place.jump, place.fall) for place in places if place.why == "goal"] == [
        ((4.5, 5.5, 0), 0, 0),
        ((8.5, 5.5, 0), 2, 6),
    ]


def test_a_survey_finds_cover_dark_height_and_contact():
    enemy = (11.5, 5.5, 0, 180)
    pieces = [piece("crate", 6, 7, 7, 8), piece("platform", 0, 0, 4, 4)]
    board = station(*pieces, at=[START, enemy], light="dark", lamp={"at": [10, 5.5], "radius": 3})
    places = {place.why: place for place in reversed(board.survey(0, [9], [enemy], [1]))}
    assert places["cover"].views[0].back.cover <= 1
    assert not places["dark"].is_lit and places["goal"].is_lit
    assert (places["high"].pose[2], places["high"].climb) == (1, 1)
    assert (places["contact"].length, places["contact"].nearest_enemy) == pytest.approx((8.2, 0), abs=1e-6)


PLANS = [workshop(), *map(read_plan, ("reactor-dark", "cargo-bay", "habitat-dim"))]


@pytest.mark.slow
@settings(deadline=None, max_examples=16)
@given(st.sampled_from(PLANS), st.integers(0, 10**6))
def test_every_place_offered_is_a_legal_move_that_can_be_cut_and_resumed(plan, seed):
    for board, model, places in wander(plan, seed, turns=5):
        assert not board.faults()
        for place in places:
            assert board.objection(model, place.path) is None
            legs = board.legs(place.path)
            assert sum(leg.length for leg in legs) == pytest.approx(place.length, abs=1e-3)
            assert place.length <= (4.5 if place.climb else 9) + 1e-3
            assert max((leg.size for leg in legs if leg.kind == "jump"), default=0) == pytest.approx(place.jump)
            assert all(dist(leg.start[:3], leg.end[:3]) == pytest.approx(leg.size, abs=1e-3) for leg in legs)
            for view in place.views:
                assert view.out == board.lines(place.pose, [view.enemy])[0]
            done, rest = board.split(model, place.path, place.length * (seed % 10) / 10)
            twin = board.copy()
            twin.place(model, done[-1])
            assert (board.objection(model, done), twin.objection(model, rest)) == (None, None)
            assert board.length(done) + board.length(rest) == pytest.approx(place.length, abs=1e-3)
            for leg in legs:
                for pose in (leg.landing, leg.end):
                    twin.place(model, twin.settle(model, pose))
                    assert not twin.faults()


def test_a_save_restores_poses_and_lights_and_a_copy_is_apart():
    board = station(at=[START, (9.25, 9, 0, 45)])
    board.carry_light(1, 3)
    board.remove(0)
    saved = json.loads(json.dumps(board.save()))
    board.copy().place(1, START)
    loaded = Station(board.plan, [0, 1])
    loaded.load(saved)
    assert loaded.save() == board.save() == saved
    assert (loaded.is_placed(0), loaded.pose(1), loaded.is_lit((11, 9, 0, 0))) == (False, (9.25, 9, 0, 45), True)


def test_faults_name_models_in_the_air_and_on_each_other():
    faults = station(at=[(5, 5, 2, 0), START, START]).faults()
    assert [fault[:14] for fault in faults] == ["model 0 has no", "model 1 is on ", "model 2 is on "]


_PLAIN = """
import sys
from importlib.machinery import FileFinder, SourceFileLoader

def sources_only(path):
    if "houserule/table" not in path.replace("\\\\", "/").rpartition("src/")[2]:
        raise ImportError
    return FileFinder(path, (SourceFileLoader, [".py"]))

sys.path_hooks.insert(0, sources_only)
from houserule.table.station import scouting
from tests.table.station.sets import transcript
assert scouting.__file__.endswith(".py")
print(transcript())
"""


@pytest.mark.slow
def test_plain_python_gives_the_same_bits():
    top = Path(__file__).parents[3]
    plain = subprocess.run([sys.executable, "-c", _PLAIN], capture_output=True, text=True, cwd=top, check=True)
    assert plain.stdout.strip().split("Place(") == transcript().split("Place(")


def test_a_survey_is_the_same_when_its_routes_have_been_forgotten(monkeypatch):
    monkeypatch.setattr(ranging, "MOST_KEPT", 1)
    monkeypatch.setattr(network, "MOST_INCHES", 1)
    deck = Station(sketch(width=21, depth=13, piece=[{"kind": "crate", "from": [6, 4], "to": [8, 9]}]), [0])

    def survey(x, y):
        deck.place(0, (x, y, 0.0, 0))
        return deck.survey(0, [3, 6], [(x + 9, y, 0.0, 0)])

    first, kept, other, anew = survey(4.5, 6.5), survey(4.5, 6.5), survey(2.5, 2.5), survey(4.5, 6.5)
    assert first == kept == anew != other


def test_no_place_that_is_found_is_on_a_model_at_the_foot_of_a_long_drop():
    tower, top, goal = piece("platform", 2, 2, 5, 9, height=4), (4.5, 5.5, 4, 0), (12, 5.5, 0, 0)
    [foot] = [place.pose for place in station(tower, at=[top]).survey(0, [2], [goal]) if place.drop]
    board = station(tower, at=[top, foot], sides=[0, 0])
    assert [board.objection(0, place.path) for place in board.survey(0, [2], [goal]) if place.drop] == [None]
