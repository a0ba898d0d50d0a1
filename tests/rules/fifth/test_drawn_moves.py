"""Moves that a person draws, and fire that depends on which way a vehicle faces."""

import pytest

from houserule.engine.errors import IllegalAnswer
from houserule.rules.fifth.charges import charge
from houserule.rules.fifth.morale import take_movement_phase
from houserule.rules.fifth.shooting import shoot
from houserule.rules.fifth.subjects import SIDE
from tests.rules.fifth.skirmish import Skirmish, gun, piece, trooper, unit, vehicle


def on_table(ours, terrain=()):
    game = Skirmish("fifth", ours, unit("Far", trooper()), terrain=list(terrain))
    return game.place("Far", 60, 44)


def test_movement_refuses_a_pose_above_the_ground():
    game = on_table(unit("Lone", trooper())).place("Lone", 10, 10)
    with pytest.raises(IllegalAnswer, match="one floor"):
        game.run(take_movement_phase, "Lone", answers={"move": [[(10, 12, 3, 90)]]})


def test_coherency_must_be_mended_by_a_drawn_move_that_could_mend_it():
    game = on_table(unit("Pair", [trooper()] * 2)).place("Pair", 10, 10, step=(6, 0))
    with pytest.raises(IllegalAnswer, match="coherency"):
        game.run(take_movement_phase, "Pair", answers={"move": [[(10, 11, 0, 90)], [(16, 11, 0, 90)]]})
    game.run(take_movement_phase, "Pair", answers={"move": [[(12, 11, 0, 90)], [(14, 11, 0, 90)]]})
    assert [pose[0] for pose in game.poses("Pair")] == [12, 14]


def test_jump_infantry_may_jump_a_distance_that_it_could_walk():
    game = on_table(unit("Wings", trooper("jump-infantry")), [piece("wood", 5, 13, 15, 20)]).place("Wings", 10, 10)
    answers = {"move": [[(10, 15, 0, 90)]], "pace": "jump"}
    game.run(take_movement_phase, "Wings", answers=answers, dangerous_terrain=[2])
    assert game.poses("Wings")[0][:2] == (10, 15)


def duellists():
    game = Skirmish("fifth", unit("Dancer", trooper("hit-and-run")), unit("Foe", trooper()), terrain=[])
    game.place("Dancer", 30, 20).place("Foe", 30, 24)
    game.run(charge, "Dancer", "Foe")
    return game


def leave_melee(game):
    return game.ask.after_assault(None)


def test_hit_and_run_leaves_by_default_once_its_test_is_passed():
    game = duellists()
    answers = {"hit-and-run": "hit-and-run"}
    game.run(leave_melee, answers=answers, hit_and_run=[1], break_off=[3, 3, 3], consolidate=[1])
    assert not game["Dancer"].is_locked


def test_hit_and_run_goes_in_a_straight_line():
    answers = {"hit-and-run": "hit-and-run", "move": [[(30, 19, 0, 90), (33, 19, 0, 90)]]}
    with pytest.raises(IllegalAnswer, match="straight line"):
        duellists().run(leave_melee, answers=answers, hit_and_run=[1], break_off=[3, 3, 3])


@pytest.mark.parametrize(("is_immobilised", "shots"), [(False, 1), (True, 0)])
def test_walkers_pivot_to_a_target_behind_them_unless_immobilised(is_immobilised, shots):
    walker = unit("Strider", vehicle("walker", gun(arc=45)))
    game = Skirmish("fifth", walker, unit("Foe", trooper()), terrain=[]).place("Strider", 30, 20).place("Foe", 30, 10)
    game["Strider"].models[0].immobilised = is_immobilised
    game.run(shoot, "Strider", "Foe", loose=True)
    assert len(game.rolled("hit")) == shots


def test_vehicle_cover_saves_against_a_blast_at_a_facing_that_is_only_glimpsed():
    gunner = unit("Gunner", trooper(gun("Shell", "blast", S=8)))
    game = Skirmish("fifth", gunner, unit("Tank", vehicle()), facing=SIDE, glimpsed=True)
    game.run(shoot, "Gunner", "Tank", scatter=[5], penetration=[4], save=[3])
    assert game.rolled("save")[0].needs == 3
    assert not game.events("vehicle-damaged")
