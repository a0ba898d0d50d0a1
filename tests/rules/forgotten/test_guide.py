"""What a player is shown, and where a drag leads. A trooper moves 6", shoots on 6+ and has a 24" rifle."""

import pytest

from houserule.club.questions import question_of, try_move
from houserule.engine.guide import guide_to
from houserule.rules.forgotten.actions import act_together
from houserule.rules.forgotten.damage import shock
from tests.rules.forgotten.drill import EAST, NORTH, WEST, Drill, crate_before, duel, piece, team, trooper

FAR_OFF = (46, 22, WEST)


def moving(drill):
    """The guide, when the first model is asked for its move."""
    drill.step = act_together(drill.game, drill.models[:1], False)
    drill.game.decision = next(drill.step)
    return guide_to(drill.game)


def drag(drill, x, y, **more):
    return try_move(moving(drill), drill.game.decision, to=(x, y), **more)


def alone(*pieces, at=(10, 12, EAST), **plan):
    return Drill(trooper(), trooper(), [at, FAR_OFF], piece=list(pieces), **plan)


def end_of(tried):
    assert tried["objection"] is None
    return tuple(round(each, 1) for each in tried["paths"][0][-1])


def sighting(drill, facing=EAST):
    [seen] = drag(drill, 2, 12, facing=facing)["outlook"]["sightings"]
    return seen


def test_the_reaches_are_half_the_move_all_of_it_and_half_as_much_again():
    drill = alone()
    reaches = question_of(moving(drill), drill.game.decision)["mover"]["reaches"]
    assert [tuple(each.values()) for each in reaches] == [("Cautious", 3), ("Normal", 6), ("Sprint", 9)]


def test_a_drag_beyond_a_sprint_stops_at_nine_inches_and_cannot_fire():
    tried = drag(alone(), 30, 12, facing=NORTH)
    assert end_of(tried) == (19, 12, 0, NORTH)
    assert tried["outlook"]["notes"][:2] == ("sprinting", "cannot fire")


def test_one_model_dragged_too_far_is_refused_by_the_paces():
    assert drag(alone(), 20, 12, piece=0)["objection"] == 'paces: the path is 10.0", and the most is 9".'


def test_a_drag_goes_round_a_bulkhead_and_round_an_enemy():
    assert end_of(drag(alone(piece("bulkhead", 12, 10, 13, 14)), 15, 12))[:2] == (15, 12)
    assert end_of(drag(duel(1), 6, 12))[:2] == (6, 12)


def test_a_drag_onto_a_gantry_takes_the_ladder_and_one_out_of_reach_goes_under():
    gantry = piece("gantry", 12, 4, 14, 20, height=3)
    up = drag(alone(gantry, ladder=[{"at": [12, 13.5]}]), 13, 12)
    assert end_of(up)[:3] == (13, 12, 3)
    assert {'a 3" ladder', '3" above the deck'} <= set(up["outlook"]["notes"])
    assert end_of(drag(alone(gantry, ladder=[{"at": [12, 19.5]}]), 13, 12))[:3] == (13, 12, 0)


def test_a_climb_says_its_test_and_is_not_begun_without_the_move_for_it():
    ledge = piece("platform", 12, 0, 30, 24, height=1)
    assert 'a 1" climb: Physique test, 6+' in drag(alone(ledge), 13, 12)["outlook"]["notes"]
    assert 'sprinting, 4.0" in all' in drag(alone(ledge), 13, 12)["outlook"]["notes"]
    # Half a sprint is 4.5": 2" to the ledge, 1" up it, and 1.5" on.
    assert end_of(drag(alone(ledge), 25, 12))[:3] == (13.5, 12, 1)
    assert end_of(drag(alone(ledge, at=(6, 12, EAST)), 25, 12))[2] == 0


def test_a_shocked_model_is_told_that_it_must_seek_cover():
    drill = duel(10, piece=[piece("bulkhead", 4, 14, 5, 20)])
    shock(drill.game, drill.models[0])
    assert drag(drill, 5, 12)["objection"].startswith("will: a shocked model must end its move in cover")


def test_a_stationary_shot_at_ten_inches_needs_a_five_and_cover_makes_it_a_seven():
    assert tuple(sighting(duel(10)).values()) == (1, 10, True, True, "", "Trooper, 5+ to hit")
    behind = sighting(duel(10, piece=crate_before(10)))
    assert (behind["cover"], behind["note"]) == ("in cover, -2 to hit", "Trooper, 7+ to hit")


@pytest.mark.parametrize(
    ("inches", "facing", "plan", "is_seen", "in_range", "note"),
    [
        (25, EAST, {}, True, False, "Trooper"),
        (10, WEST, {}, False, False, "outside the arc of vision"),
        (10, EAST, {"piece": [piece("bulkhead", 6, 0, 7, 24)]}, False, False, "no line of sight"),
        (6.5, EAST, {"light": "dark"}, False, False, "too far to see in darkness"),
        (5.5, EAST, {"light": "dark"}, True, True, "Trooper, 4+ to hit"),
        (12.5, EAST, {"light": "dim"}, False, False, "too far to see in low visibility"),
        (
            10,
            EAST,
            {"light": "dark", "lamp": [{"at": [13, 13], "radius": 3}]},
            True,
            True,
            "Trooper, 4+ to hit, unaware",
        ),
    ],
)
def test_what_is_seen_and_in_range(inches, facing, plan, is_seen, in_range, note):
    seen = sighting(duel(inches, **plan), facing)
    assert (seen["is_seen"], seen["in_range"], seen["note"]) == (is_seen, in_range, note)


def test_the_rings_are_of_weapons_of_sight_in_the_dark_and_of_spirit_vision():
    outlook = moving(duel(10, trooper("possessed"), light="dark")).outlook(0)
    assert outlook.ranges == (("Sight in darkness", 6), ("Senses", 12), ("Rifle", 24))


def test_a_move_into_a_holders_arc_is_warned_of_and_the_lists_say_who_holds():
    drill = Drill(trooper(), team("Guards", trooper()), [(2, 12, EAST), (20, 13, NORTH)])
    drill.hold(1)
    assert "seen by Guards, who are holding" in drag(drill, 2, 16)["outlook"]["notes"]
    assert not any("seen by" in note for note in drag(drill, 2, 9)["outlook"]["notes"])
    assert [tuple(each) for each in guide_to(drill.game).scene().lists] == [
        ("Initiative", ("Ours",), 0),
        ("Yet to act", ("Us",), 0),
        ("Yet to act", ("Guards",), 1),
        ("Holding", ("Guards",), 1),
    ]


def test_each_way_of_firing_says_what_it_needs():
    drill = duel(10)
    guide = moving(drill)
    drill.game.decision = drill.step.send(0)
    asked = question_of(guide, drill.game.decision)
    assert asked["words"] == "Whom does Trooper of Us attack?"
    assert [(each["label"], each["unit"]) for each in asked["options"]] == [
        ("Do not attack", None),
        ("Trooper of Them: Rifle, 1 shot, 5+ to hit", 1),
        ("Trooper of Them: Rifle, aimed to hit, 1 shot, 4+ to hit", 1),
        ("Trooper of Them: Rifle, aimed to harm, 1 shot, 5+ to hit", 1),
    ]
