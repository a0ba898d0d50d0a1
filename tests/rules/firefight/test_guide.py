"""What a player is shown. Five rifles of rate 2/1/1 reach 24", and hit on 4+."""

import pytest

from houserule.club.questions import question_of, try_move
from houserule.engine.guide import guide_to
from houserule.rules.firefight.movement import take_move
from houserule.rules.firefight.orders import Orders, lie_down
from tests.rules.firefight.platoons import Skirmish, squad, wood


def asking(skirmish, step):
    skirmish.step, skirmish.game.decision = step, next(step)
    return guide_to(skirmish.game), skirmish.game.decision


def seen(skirmish):
    return guide_to(skirmish.game).outlook(skirmish.ours.id).sightings[0]


def drag(skirmish, north, **more):
    x, y = skirmish.state.ground.table.centre(skirmish.ours.ids)
    return try_move(*asking(skirmish, take_move(skirmish.game, skirmish.ours)), to=(x, y + north), **more)


def orders(skirmish, kind):
    question = question_of(*asking(skirmish, Orders(skirmish.game, skirmish.ours, kind).give()))
    return [(option["label"], option["unit"]) for option in question["options"]]


@pytest.mark.parametrize(("gap", "in_range", "note"), [(24, True, "10 dice, 4+ to hit"), (24.5, False, "")])
def test_range(gap, in_range, note):
    assert seen(Skirmish(gap=gap)) == (1, gap, True, in_range, "", note)


def test_cover_and_lying_down_are_each_a_point_harder():
    skirmish = Skirmish(terrain=[wood(30, 34, 42, 37)])
    assert seen(skirmish)[-2:] == ("in cover", "10 dice, 5+ to hit")
    lie_down(skirmish.game, "lay-down", skirmish.theirs, skirmish.theirs.models)
    assert seen(skirmish)[-2:] == ("in cover and lying down", "10 dice, 6+ to hit")


def test_a_drag_shows_the_moving_rate_and_stops_at_the_move():
    outlook = drag(Skirmish(gap=20), 15)["outlook"]
    assert [(each["inches"], each["note"]) for each in outlook["sightings"]] == [(14, "5 dice, 4+ to hit")]
    assert "5 of 5 count as moving" in outlook["notes"]


def test_a_machine_gun_that_moves_has_nobody_in_range():
    skirmish = Skirmish(squad(1, "Machine gun"))
    assert seen(skirmish).in_range
    assert not drag(skirmish, 2)["outlook"]["sightings"][0]["in_range"]


def test_a_suppressed_unit_says_so_and_has_half_its_move_and_its_third_rate():
    skirmish = Skirmish(squad(1, "Machine gun"))
    skirmish.suppress(skirmish.ours)
    guide, decision = asking(skirmish, take_move(skirmish.game, skirmish.ours))
    assert (guide.cards()[0].statuses, seen(skirmish).note) == (("suppressed",), "2 dice, 4+ to hit")
    assert guide.mover(decision).reaches() == [("Move", 3)]
    assert drag(skirmish, 4, piece=0)["objection"] == "movement: a model would move further than it may."


def test_a_drag_into_a_wood_is_halved():
    tried = drag(Skirmish(terrain=[wood(10, 17, 60, 28)]), 6)
    assert (tried["objection"], round(tried["paths"][0][-1][1], 1)) == (None, 16 + 3)
    assert "slowed by difficult ground" in tried["outlook"]["notes"]


def test_orders_say_their_dice_and_what_they_leave_open():
    assert orders(Skirmish(gap=10), "shooting") == [("Hold fire for the Firefight phase", None), ("Lie down", None)]
    assert orders(Skirmish(gap=5), "firefight") == [
        ("Hold fire, and stay free to charge", None),
        ('Fire at Squad (B) (5", 10 dice, 4+ to hit)', 1),
        ('Pre-assault fire at Squad (B), and still charge (5", 5 dice, 5+ to hit)', 1),
        ("Lie down", None),
    ]
