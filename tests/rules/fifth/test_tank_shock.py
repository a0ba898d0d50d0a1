"""Tank shock, death or glory, and ramming."""

import pytest

from tests.rules.fifth.motor_pool import cannon, move, needed, offered, results, squad
from tests.rules.fifth.skirmish import Skirmish, gun, piece, unit, vehicle

SHOCK = {"move": "tank-shock"}
GLORY = SHOCK | {"death-or-glory": "Trooper: Cannon"}
RAM = {"move": "ram"}


def shock(*kit, terrain=(), weapon=None, y=16, friends=()):
    """The front of the tank is at y = 12."""
    ours = [unit("Tank", vehicle(*kit or ("tank",))), *friends]
    game = Skirmish("fifth", ours, squad("Mob", 5, weapon or cannon()), list(terrain))
    return game.place("Tank", 30, 10).place("Mob", 30, y, step=(1.5, 0.3))


def driven(game):
    return game.poses("Tank")[0][1] - 10


def test_tank_shock_drives_on_and_those_who_pass_step_aside():
    game = shock()
    game.run(move, "Tank", answers=SHOCK, morale=[4, 4])
    assert (driven(game), len(game["Mob"].models), game["Tank"].band) == (pytest.approx(6), 5, 1)
    assert game.table.gap(game["Tank"].ids, game["Mob"].ids) >= 0.99
    assert not game.state.space.faults()


def test_tank_shock_breaks_those_who_fail_with_no_death_or_glory():
    game = shock()
    game.run(move, "Tank", answers=GLORY, morale=[4, 5], fall_back=[3, 3])
    assert "falling-back" in game["Mob"].statuses


def test_tank_shock_is_only_for_tanks():
    game = shock("fast")
    game.run(move, "Tank")
    assert "tank-shock" not in offered(game, "move")


def test_tank_shock_stops_an_inch_from_friends():
    game = shock(y=20, friends=[squad("Friend", 1)]).place("Friend", 30, 16.5)
    game.run(move, "Tank", answers=SHOCK)
    assert driven(game) == pytest.approx(3, abs=0.1)


def test_tank_shock_bogs_down_where_it_meets_the_terrain():
    game = shock(y=22, terrain=[piece("wood", 20, 16, 40, 18)])
    game.run(move, "Tank", answers=SHOCK, dangerous_terrain=[1])
    assert (driven(game), results(game)) == (pytest.approx(4, abs=0.6), ["immobilised"])


def test_tank_shock_stopped_short_of_the_terrain_does_not_bog_down():
    game = shock(y=22, terrain=[piece("wood", 20, 19, 40, 20)], friends=[squad("Friend", 1)]).place("Friend", 30, 16.5)
    game.run(move, "Tank", answers=SHOCK, dangerous_terrain=[1])
    assert results(game) == []


def test_tank_shock_by_a_skimmer_takes_no_test_for_terrain_that_it_flies_over():
    game = shock("tank", "skimmer", y=22, terrain=[piece("wood", 20, 14, 40, 16)])
    game.run(move, "Tank", answers=SHOCK, morale=[1, 2])
    assert driven(game) > 10


@pytest.mark.parametrize(("die", "stops"), [(1, False), (2, True), (3, False), (4, True), (5, True)])
def test_death_or_glory_stuns_immobilises_or_destroys_the_tank_or_the_model_dies(die, stops):
    game = shock("tank", gun())
    game.run(move, "Tank", answers=GLORY, morale=[1, 2], penetration=[4], damage=[die])
    assert (needed(game, "penetration"), len(game["Mob"].models)) == ([12 - 9], 4 + stops)
    assert (sum(event.inches for event in game.events("moved") if event.how == "drives") < 3) == stops


def test_death_or_glory_spends_a_one_shot_weapon():
    game = shock(weapon=cannon("one-shot"))
    game.run(move, "Tank", answers=GLORY, morale=[1, 2], penetration=[4], damage=[2])
    assert sum(len(model.spent_guns) for model in game["Mob"].models) == 1


def ram(*kit):
    """Seven inches lie between a tank of AV13 and the side, of AV11, of its victim."""
    game = Skirmish("fifth", unit("Tank", vehicle("tank", gun(), AV=(13, 11, 10))), unit("Victim", vehicle(*kit)), [])
    return game.place("Tank", 30, 10).place("Victim", 30, 20.5, facing=0)


def test_ramming_hits_both_by_armour_speed_and_mass_and_stops_all_fire():
    game = ram()
    game.run(move, "Tank", answers=RAM, penetration=[5], damage=[3])
    assert needed(game, "penetration") == [11 - (3 + 2 + 1), 13 - (1 + 2)]
    assert (results(game), driven(game)) == (["crew shaken"], pytest.approx(6, abs=0.1))
    assert not game.game.ask.may_shoot(game["Tank"], True)


@pytest.mark.parametrize(("die", "inches"), [(5, 6), (6, 12)])
def test_ramming_goes_on_only_if_the_victim_explodes(die, inches):
    game = ram()
    game.run(move, "Tank", answers=RAM, penetration=[6], damage=[die], explosion=[1] * (die == 6))
    assert driven(game) == pytest.approx(inches, abs=0.1)


def test_ramming_is_dodged_by_a_skimmer_on_three():
    game = ram("skimmer")
    game.run(move, "Tank", answers=RAM, dodge=[3])
    assert not game.rolled("penetration")
    game = ram("skimmer")
    game.run(move, "Tank", answers=RAM, dodge=[2], penetration=[1])
    assert game.rolled("penetration")
