"""What the standard bot makes of a hive."""

import pytest

from houserule.rules.common.actions import Action, choose_action
from houserule.rules.fifth.charges import _activate as take_charge
from houserule.rules.fifth.morale import fall_back
from houserule.rules.fifth.shooting import shoot
from tests.rules.fifth.skirmish import blade, gun, trooper, unit
from tests.rules.hive.corridors import Delve, squad, standard, tank

BRUTES = unit("Brutes", [trooper(gun(shots=3, S=6, AP=3), blade("Axe", "power-weapon"), A=3, Sv=2)] * 6, points=300)
RABBLE = unit("Rabble", [trooper(WS=2, S=3, T=3, I=2)] * 4, points=60)
BY_BOT = {"move": standard, "shift": standard}


def test_it_seeks_a_fight_that_it_would_win_and_shuns_one_that_it_would_lose():
    strong = Delve(BRUTES, RABBLE).put(1, "Brutes").put(5, "Rabble")
    strong.move("Brutes", answers=BY_BOT, location=[4], width=[3])
    weak = Delve(RABBLE, BRUTES).put(1, "Rabble").put(4, "Brutes")
    weak.move("Rabble", answers={"shift": standard}, location=[4])
    assert strong.at("Brutes") == 5
    assert weak.at("Rabble") != 4


def test_late_in_the_game_the_attacker_makes_for_an_empty_deep_location_and_stays():
    game = Delve(squad("Us"), squad("Foe"), turn=5).put(1, "Us").put(11, "Foe")
    game.move("Us", answers=BY_BOT, location=[6])
    game.move("Us", answers=BY_BOT)
    assert game.at("Us") == 10


def test_the_defender_contests_the_depths_even_against_its_betters():
    game = Delve(BRUTES, RABBLE, turn=5).put(10, "Brutes").put(1, "Rabble")
    game.state.active = 1
    game.move("Rabble", answers=BY_BOT, location=[6], width=[1])
    assert game.at("Rabble") == 10


def test_it_flees_to_its_friends():
    game = Delve([squad("Us"), squad("Friends")], BRUTES, turn=2).put(6, "Friends").engage("Us", "Brutes", 3)
    game.run(fall_back, "Us", answers=BY_BOT, location=[4])
    assert game.at("Us") == 6


SHELL = gun("Shell", "blast", S=5)
DEAR = unit("Us", [trooper(SHELL, T=3)] * 5, points=300)


@pytest.mark.parametrize(
    ("ours", "settings", "fires"),
    [
        (DEAR, {}, False),
        (DEAR, {"hive-blasts.firer-up-to": 0, "hive-blasts.both-up-to": 0}, True),
        (tank("Us", SHELL), {}, True),
    ],
)
def test_it_fires_a_blast_only_if_the_enemy_has_more_to_lose(ours, settings, fires):
    game = Delve(ours, RABBLE, settings=settings).engage("Us", "Rabble", 4)
    game.run(shoot, "Us", "Rabble", answers={"weapons": standard}, loose=True)
    assert bool(game.rolled("deviation")) == fires


@pytest.mark.parametrize(("width", "charges"), [(1, False), (6, True)])
def test_a_mob_charges_a_champion_only_where_it_has_room_for_its_numbers(width, charges):
    mob = unit("Mob", [trooper(A=2)] * 20, points=200)
    game = Delve(mob, unit("Champion", trooper(A=4, W=3, Sv=3, S=6), points=90)).engage("Mob", "Champion", width)
    game.run(take_charge, [game["Mob"].id], answers={"charge": standard})
    assert game["Mob"].is_locked == charges


@pytest.mark.parametrize(
    ("ours", "waits"),
    [(tank("Us"), True), (tank("Us", gun(shots=12, S=8, AP=2)), False)],
    ids=["unarmed", "deadly"],
)
def test_it_holds_back_a_vehicle_that_can_only_lose_by_an_early_fight(ours, waits):
    game = Delve(ours, BRUTES if waits else RABBLE)
    deploy = Action("deploy", "Deploy", lambda: None)

    def deploying(game, squad):
        return choose_action("hive-setup", 0, "deploy", squad.id, game.ask.ways_to_deploy(squad, (deploy,)))

    game.run(deploying, "Us", answers={"deploy": standard})
    assert (game["Us"].where == "reserve") is waits
