"""Positions of 5th edition in which `standard` must make good use of a vehicle."""

import pytest

from houserule.rules.fifth import statuses as st
from houserule.rules.fifth.state import COMBAT_SPEED
from houserule.rules.fifth.tabletop.deployment import Setup
from houserule.rules.fifth.tabletop.facing import face_the_enemy
from houserule.table.terrain import DIFFICULT
from tests.bots.positions.test_fifth import BY_BOT, CANNON, Position, brutes, riflemen, tank
from tests.rules.fifth.skirmish import gun, piece, trooper, unit, vehicle

HOWITZER = gun("Howitzer", type="heavy", range=60, S=8, AP=3, shots=3, arc=45)
VETERANS = unit("Veterans", [trooper(Sv=3)] * 5, points=250)


def gun_between_two_targets():
    game = Position(tank("Gun", HOWITZER), [riflemen("Rabble", 12), VETERANS])
    return game.place("Gun", 30, 10).place("Rabble", 23, 34).place("Veterans", 62, 10)


def test_a_fixed_gun_turns_to_its_best_target_and_not_to_the_nearest():
    game = gun_between_two_targets()
    game.run(lambda _: face_the_enemy(game.state.space, game["Gun"]), answers=BY_BOT)
    assert game.take("shooting").did("shoots at") == ["Veterans"]


def test_a_fixed_gun_that_cannot_turn_fires_at_what_is_before_it():
    assert gun_between_two_targets().take("shooting").did("shoots at") == ["Rabble"]


def test_a_shaken_tank_uses_its_smoke():
    game = Position(tank("Tank", HOWITZER, "smoke-launchers"), unit("Guns", [trooper(CANNON)] * 3, points=300))
    game.place("Tank", 30, 10).place("Guns", 29, 40)
    game["Tank"].models[0].statuses.grant(st.SHAKEN, game.state.tick)
    assert game.take("shooting").has("Tank", st.OBSCURED)


def test_a_loaded_transport_does_not_deploy_where_it_may_bog_down():
    woods = [piece("wood", left, 6, left + 8, 12) for left in (22, 32, 42)]
    game = Position([brutes("Us"), tank("Carrier", carries=10)], unit("Guns", [trooper(CANNON)] * 2), woods)
    game.place("Guns", 35, 44).aboard("Us", "Carrier")
    game.run(lambda _: game.game.rules[Setup]._set_up(game.state.space, game["Carrier"]), answers=BY_BOT)
    assert not game.table.marks_under(game["Carrier"].ids)[0] & DIFFICULT


def test_assault_troops_do_not_get_out_far_from_the_enemy_for_a_few_shots():
    ours = [brutes("Us", gun(range=30, S=2)), tank("Carrier", "assault-vehicle", carries=10)]
    game = Position(ours, unit("Foe", [trooper(T=3)] * 12, points=300))
    game.place("Carrier", 33, 6).place("Foe", 25, 36).aboard("Us", "Carrier").take("movement")
    assert game["Us"].where == "aboard"


def test_a_battle_tank_takes_its_assault_troops_to_the_enemy():
    ours = [brutes("Us"), tank("Tank", CANNON, CANNON, "assault-vehicle", carries=10, AV=(14, 14, 14))]
    game = Position(ours, VETERANS).place("Tank", 33, 6).place("Veterans", 30, 36).aboard("Us", "Tank")
    assert game.take("movement").gap("Tank", "Veterans") < 23


def test_of_two_transports_it_shoots_the_full_one():
    theirs = [tank("Empty", carries=10), tank("Full", carries=10), brutes("Riders")]
    game = Position(unit("Guns", [trooper(CANNON)] * 3), theirs).place("Guns", 30, 5)
    game.place("Empty", 26, 28).place("Full", 36, 30).aboard("Riders", "Full")
    assert game.take("shooting").did("shoots at") == ["Full"]


@pytest.mark.parametrize("kind", ["tank", "walker"])
def test_a_vehicle_that_has_moved_at_combat_speed_still_fires_a_heavy_gun(kind):
    game = Position(unit("Us", vehicle(kind, CANNON)), VETERANS).place("Us", 30, 10).place("Veterans", 28, 40)
    game["Us"].band = COMBAT_SPEED
    game.state.mark(game["Us"], st.MOVED)
    assert game.take("shooting").did("shoots at") == ["Veterans"]
