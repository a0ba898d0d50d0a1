"""Positions in a hive with one plainly right answer. tests/rules/hive/test_advice.py has more."""

from houserule.rules.fifth.shooting import take_shooting_phase
from tests.rules.fifth.skirmish import blade, gun, trooper, unit
from tests.rules.hive.corridors import Delve, squad, standard

BRUTES = unit("Brutes", [trooper(gun(shots=3, S=6, AP=3), blade("Axe", "power-weapon"), A=3, Sv=2)] * 6, points=300)
RABBLE = unit("Rabble", [trooper(WS=2, S=3, T=3, I=2)] * 4, points=60)


def test_of_the_empty_locations_the_weak_take_the_one_that_is_hardest_to_reach():
    game = Delve(RABBLE, BRUTES, turn=2).put(2, "Rabble").put(1, "Brutes")
    game.move("Rabble", answers={"shift": standard}, location=[6])
    assert game.at("Rabble") == 8


def test_of_two_enemies_in_reach_it_picks_the_one_that_it_can_beat():
    game = Delve(squad("Us", 8), [BRUTES, RABBLE], turn=2).put(1, "Us").put(4, "Brutes").put(6, "Rabble")
    game.move("Us", answers={"shift": standard}, location=[4], width=[4])
    assert game.at("Us") == 6


def test_in_the_last_turn_the_attacker_runs_for_the_depths():
    game = Delve(squad("Us"), squad("Foe"), turn=7).put(2, "Us").put(1, "Foe")
    game.run(take_shooting_phase, "Us", answers={"shoot": standard, "shift": standard}, location=[4])
    assert game.at("Us") >= 10


def test_the_attacker_spreads_over_the_depths():
    game = Delve([squad("Us"), squad("Friends")], squad("Foe"), turn=5).put(1, "Us").put(11, "Friends").put(2, "Foe")
    game.move("Us", answers={"move": standard, "shift": standard}, location=[6])
    assert game.at("Us") == 10
