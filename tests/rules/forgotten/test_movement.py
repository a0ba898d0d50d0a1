"""Paces and heights. The enemy is far off, behind a bulkhead."""

import pytest

from houserule.engine.errors import IllegalAnswer
from houserule.rules.forgotten.state import CAUTIOUS, DOWN, NORMAL, SPRINT, UP
from houserule.rules.forgotten.subjects import Stance
from tests.rules.forgotten.drill import EAST, WEST, Drill, duel, piece, trooper


def course(*pieces, z=0, **more):
    """The mover starts at (9, 12)."""
    wall = piece("bulkhead", 40, 0, 41, 24)
    return Drill(trooper(), trooper(), [(9, 12, EAST, z), (45, 12, WEST)], piece=[wall, *pieces], **more)


def ledge(height, **more):
    return course(piece("platform", 10, 8, 20, 16, height=height), **more)


def brink(height):
    return course(piece("platform", 4, 8, 10, 16, height=height), z=height)


def chasm(width, **more):
    return course(piece("gap", 10, 0, 10 + width, 24, depth=6), **more)


@pytest.mark.parametrize(
    ("pace", "held", "inches"),
    [(CAUTIOUS, False, 3), (NORMAL, False, 6), (SPRINT, False, 9), (NORMAL, True, 3), (CAUTIOUS, True, 1.5)],
)
def test_move_6_goes(pace, held, inches):
    drill = course()
    assert drill.game.ask.allowance(Stance(drill.models[0], pace, held), 6) == inches


@pytest.mark.parametrize(("held", "x", "rule"), [(False, 18.1, "paces"), (True, 13.6, "held-action")])
def test_too_long_a_path_is_refused_by_its_rule(held, x, rule):
    with pytest.raises(IllegalAnswer, match=f"^{rule}: "):
        course().act(0, [(x, 12)], held=held)


@pytest.mark.parametrize(("inches", "needs", "may_aim"), [(3, 6, True), (3.1, 7, False), (6, 7, False)])
def test_a_cautious_model_may_aim_and_a_normal_move_is_at_minus_one(inches, needs, may_aim):
    drill = duel(13)
    drill.act(0, [(2 + inches, 12)], "fire", hit=[1])
    assert (drill.needed("hit"), "aim-to-hit" in drill.offered()) == ([needs], may_aim)


def test_a_sprinter_cannot_fire_but_can_fight():
    drill = duel(9)
    drill.act(0, [(10.5, 12)], "hold-fire")
    assert drill.offered() == {"hold-fire", "close-quarters"}


def test_a_passed_climb_halves_the_move():
    drill = ledge(1)
    drill.act(0, [(16, 12, 1)], climb=[6])
    assert drill.needed("climb") == [11 - 5]
    assert drill.where(0) == (9 + 9 / 2 - 1, 12, 1)


def test_a_failed_climb_ends_at_the_top():
    drill = ledge(1)
    drill.act(0, [(12, 12, 1)], climb=[5])
    x, _, z = drill.where(0)
    assert (x <= 10.5, z) == (True, 1)


def test_a_natural_one_falls_back_unhurt():
    drill = ledge(1)
    drill.act(0, [(12, 12, 1)], climb=[1])
    x, _, z = drill.where(0)
    assert (x < 10, z, drill.models[0].harm) == (True, 0, UP)


def test_higher_needs_a_ladder_which_takes_no_test():
    with pytest.raises(IllegalAnswer, match=r"^climbing: .*ladder"):
        ledge(3).act(0, [(11, 12, 3)])
    drill = ledge(3, ladder=[{"at": [10, 12]}])
    drill.act(0, [(11, 12, 3)])
    assert drill.where(0) == (11, 12, 3)


@pytest.mark.parametrize(("height", "dice"), [(2, {}), (4, {"drop": [6]})])
def test_a_drop_of_2_is_free_and_4_is_safe_on_a_test(height, dice):
    drill = brink(height)
    drill.act(0, [(13, 12, 0)], **dice)
    assert drill.where(0) == (13, 12, 0)


@pytest.mark.parametrize(
    ("height", "test", "damage"), [(2.5, [5], [6]), (4, [5], [6]), (4.5, [], [5, 6]), (6, [], [5, 6])]
)
def test_a_fall_is_one_attack_for_each_2_beyond_the_first(height, test, damage):
    drill = brink(height)
    drill.act(0, [(13, 12, 0)], drop=test, damage=damage)
    assert (drill.needed("damage"), drill.models[0].harm) == ([6], DOWN)
    assert drill.where(0)[0] < 11


@pytest.mark.parametrize(("width", "dice"), [(1, {}), (2, {"jump": [6]})])
def test_a_gap_of_1_is_free_and_2_takes_a_test(width, dice):
    drill = chasm(width)
    drill.act(0, [(14, 12)], **dice)
    assert drill.where(0) == (14, 12, 0)


def test_a_wider_gap_cannot_be_jumped():
    with pytest.raises(IllegalAnswer, match=r"^jumping: "):
        chasm(2.5).act(0, [(14, 12)])


def test_a_failed_jump_falls():
    drill = chasm(2)
    drill.act(0, [(14, 12)], jump=[5], damage=[1, 1])
    assert drill.where(0)[2] == -6


def test_or_stops_at_the_edge():
    drill = chasm(2, settings={"jumping.on-failure": "stop"})
    drill.act(0, [(14, 12)], jump=[5])
    x, _, z = drill.where(0)
    assert (9 <= x <= 10, z) == (True, 0)


def test_a_drop_that_is_the_very_end_of_a_path_is_still_tested():
    drill = course(piece("gantry", 4, 8, 10, 16, height=3), z=3)
    drill.act(0, [(10, 12, 3), (10, 12, 0)], drop=[5], damage=[6])
    assert drill.models[0].harm == DOWN
