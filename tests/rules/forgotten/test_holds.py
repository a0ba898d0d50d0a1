"""Held actions. The mover starts behind a bulkhead, and a holder to the east watches its corner."""

import pytest

from houserule.rules.forgotten.events import ModelAttacked, ModelMoved
from houserule.rules.forgotten.state import DOWN, HOLDING, UP
from tests.rules.forgotten.drill import EAST, NORTH, WEST, Drill, duel, piece, team, trooper

CORNER = [piece("bulkhead", 11, 0, 12, 10)]
DASH = [(10, 13)]


def ambush(holder=None, facing=WEST, **more):
    drill = Drill(trooper(), holder or trooper(), [(10, 7, EAST), (20, 10.3, facing)], piece=CORNER, **more)
    drill.hold(1)
    return drill


def story(drill):
    return [(type(event), event.unit) for event in drill.game.events if isinstance(event, ModelMoved | ModelAttacked)]


def test_a_move_is_cut_where_the_holder_first_sees_it_and_a_downed_mover_stays_there():
    drill = ambush()
    drill.act(0, DASH, "interrupt", "stay", "fire", reaction=[5], hit=[9], damage=[6])
    assert drill.models[0].harm == DOWN
    assert 9.5 <= drill.where(0)[1] <= 10.5
    assert HOLDING not in drill.models[1].statuses


def test_a_mover_that_is_still_up_goes_on_and_fires():
    drill = ambush()
    drill.act(0, DASH, "interrupt", "stay", "fire", "fire", reaction=[5], hit=[1, 1])
    assert drill.where(0) == (10, 13, 0)
    assert story(drill) == [(ModelMoved, 0), (ModelAttacked, 1), (ModelMoved, 0), (ModelAttacked, 0)]


@pytest.mark.parametrize(("late_after", "shooters"), [("move", [1, 0]), ("action", [0, 1])])
def test_a_holder_that_fails_its_test_acts_afterwards(late_after, shooters):
    drill = ambush(settings={"held-action.late-after": late_after})
    replies = ("stay", "fire", "fire") if late_after == "move" else ("fire", "stay", "fire")
    drill.act(0, DASH, "interrupt", *replies, reaction=[4], hit=[1, 1])
    assert story(drill) == [(ModelMoved, 0), (ModelMoved, 0), *((ModelAttacked, unit) for unit in shooters)]


def test_a_holder_may_wait_for_the_end_of_the_move_or_keep_its_hold():
    drill = ambush()
    drill.act(0, DASH, "keep-holding", "keep-holding", "hold-fire")
    assert story(drill) == [(ModelMoved, 0)]
    assert HOLDING in drill.models[1].statuses


@pytest.mark.parametrize(("face", "shooters"), [(5, [1, 0]), (4, [0, 1])])
def test_a_holder_that_waits_for_the_end_of_the_move_must_pass_to_fire_first(face, shooters):
    drill = ambush()
    replies = ("stay", "fire", "fire") if face == 5 else ("fire", "stay", "fire")
    drill.act(0, DASH, "keep-holding", "interrupt", *replies, reaction=[face], hit=[1, 1])
    assert story(drill) == [(ModelMoved, 0), *((ModelAttacked, unit) for unit in shooters)]


def test_a_holder_that_faces_away_is_not_asked():
    drill = ambush(facing=EAST)
    drill.act(0, DASH, "hold-fire")
    assert [decision.owner for decision in drill.decisions] == [0, 0]


def test_a_held_shot_comes_before_the_action_that_it_interrupts_and_is_at_minus_one():
    drill = duel(10)
    drill.hold(1)
    drill.act(0, "interrupt", "stay", "fire", reaction=[5], hit=[6], damage=[6])
    assert drill.needed("hit") == [6 - 1 + 1]
    assert [model.harm for model in drill.models] == [DOWN, UP]


def test_a_held_action_cannot_be_interrupted():
    drill = duel(10)
    drill.hold(1)
    drill.act(0, [(4, 12)], "fire", held=True, hit=[1])
    assert [decision.owner for decision in drill.decisions] == [0, 0]


def test_a_flash_in_the_dark_gives_a_holder_its_chance():
    drill = duel(10, light="dark", lamp=[{"at": [13, 12], "radius": 2}])
    drill.hold(1)
    drill.act(0, "stay", "fire", "interrupt", "stay", "fire", reaction=[5], hit=[1, 1])
    assert story(drill) == [(ModelAttacked, 0), (ModelAttacked, 1)]


def test_a_member_that_cannot_see_the_mover_keeps_its_hold():
    drill = Drill(trooper(), team("Pair", trooper(), trooper()), [(2, 12, EAST), (12, 12, WEST), (12, 14, 0)])
    drill.hold(1, 2)
    drill.act(0, "interrupt", "stay", "fire", reaction=[5], hit=[9], damage=[6])
    assert [HOLDING in model.statuses for model in drill.models[1:]] == [False, True]


def test_a_hold_ends_when_the_team_is_named_even_if_it_then_fails():
    drill = duel(10)
    drill.hold(0)
    drill.activate(activation=[1])
    assert HOLDING not in drill.models[0].statuses


def test_the_possessed_react_through_a_wall_where_the_mover_comes_within_12():
    wall = [piece("bulkhead", 18, 0, 19, 24)]
    drill = Drill(trooper(), trooper("possessed"), [(5, 12, EAST), (20.8, 12, EAST)], piece=wall)
    drill.hold(1)
    drill.act(0, [(11, 12)], "interrupt", "stay", reaction=[5])
    first, second = (event.inches for event in drill.game.events if isinstance(event, ModelMoved))
    assert 3 <= first <= 3.5
    assert first + second == pytest.approx(6)


def test_a_mover_stops_short_of_a_holder_that_steps_into_its_way():
    drill = Drill(trooper(), trooper(), [(10, 7, EAST), (12.6, 12.1, WEST)], piece=CORNER)
    drill.hold(1)
    drill.act(0, [(10, 13, 0, NORTH)], "interrupt", [(10, 12, 0, 270)], "hold-fire", "hold-fire", reaction=[5])
    assert 10 < drill.where(0)[1] < 11.21
