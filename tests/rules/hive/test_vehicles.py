"""Facing, doors and tank shock."""

from dataclasses import replace

import pytest

from houserule.rules.fifth.morale import take_movement_phase
from houserule.rules.fifth.profiles import Hold
from houserule.rules.fifth.shooting import shoot
from houserule.rules.fifth.subjects import Damage
from houserule.rules.fifth.vehicle_damage import WRECKED
from tests.rules.fifth.skirmish import gun, trooper, unit, vehicle
from tests.rules.hive.corridors import Delve, squad, tank

FOE = squad("Foe")
GUNS = [unit(name, trooper(gun(S=8))) for name in ("Front", "Late")]


def armour_facing(game, name):
    """The armour that a Strength 8 hit from this unit is rolled against."""
    game.run(shoot, name, "Tank", hit=[6], penetration=[1])
    return game.rolled("penetration")[-1].needs + 8


@pytest.mark.parametrize(("joining", "off", "armour"), [(4, [], 11), (6, [], 10), (6, ["hive-facing"], 12)])
def test_shots_from_the_flank_and_the_back_hit_that_armour(joining, off, armour):
    game = Delve(tank("Tank"), GUNS, off=off).engage("Tank", "Front", 4)
    game.come("Late", 3, joining=[joining])
    assert (armour_facing(game, "Front"), armour_facing(game, "Late")) == (12, armour)
    assert ("hive-facing" in game.game.fired) == (not off)


@pytest.mark.parametrize(("width", "armours"), [(4, (12, 10)), (5, (10, 12))])
def test_a_vehicle_turns_only_with_a_spare_point_of_width(width, armours):
    game = Delve(tank("Tank"), GUNS).engage("Tank", "Front", width)
    game.come("Late", 3, joining=[6])
    game.run(take_movement_phase, "Tank", answers={"facing": "turn"})
    assert (armour_facing(game, "Front"), armour_facing(game, "Late")) == armours


def carrying(doors, width, *kit, fire_points=0, off=()):
    hull = replace(vehicle(*kit), hold=Hold(10, fire_points, doors))
    game = Delve([unit("Ride", hull), squad("Us", 8)], FOE, off=off)
    game.state.board(game["Us"], game["Ride"])
    return game.engage("Ride", "Foe", width)


@pytest.mark.parametrize(
    ("doors", "width", "ends"),
    [
        ((90, 270), 4, []),
        ((90, 270), 5, ["ahead of", "behind"]),
        ((90, 180, 270), 4, ["behind"]),
        ((0,), 4, ["ahead of"]),
    ],
)
def test_side_doors_and_passing_the_hull_need_a_spare_point(doors, width, ends):
    game = carrying(doors, width)
    game.run(take_movement_phase, "Ride")
    offered = [o.value for decision in game.asked if decision.topic == "disembark" for o in decision.options[1:]]
    assert offered == ends


@pytest.mark.parametrize(
    ("doors", "off", "targets"), [((180,), [], []), ((0,), [], ["Foe"]), ((180,), ["hive-facing"], ["Foe"])]
)
def test_passengers_who_leave_by_the_rear_are_stuck_behind(doors, off, targets):
    game = carrying(doors, 4, off=off)
    game.run(take_movement_phase, "Ride", answers={"disembark": "disembark"})
    assert (game["Us"].where, game.targets("Us")) == ("field", targets)


def test_passengers_fire_within_the_width_of_their_transport():
    game = carrying((180,), 6, "open-topped")
    game.run(shoot, "Us", "Foe", hit=[1] * 4)
    assert game.attacks("Us") == 4


def test_passengers_of_a_wreck_take_its_place():
    game = carrying((90,), 4)
    game.run(
        lambda battle: battle.ask.suffer_damage(Damage(game["Ride"].models[0], WRECKED, game["Foe"])), pinning=[1, 1]
    )
    assert (len(game["Us"].models), game.targets("Foe"), game.hive.lineup_at(3).width) == (8, ["Us"], 4)


@pytest.mark.parametrize("off", [[], ["death-or-glory"]])
def test_a_leaving_tank_shocks_a_unit_and_all_behind_it(off):
    game = Delve(tank("Tank"), [FOE, squad("Rear")], off=off).engage("Tank", ["Foe", "Rear"], 4)
    game.move("Tank", answers={"move": "tank-shock"}, morale=[1, 1, 6, 6], location=[1, 6])
    assert (game["Foe"].where, game["Rear"].where, game.at("Tank")) == ("field", "gone", 6)


def test_death_or_glory_can_keep_it_from_leaving():
    game = Delve(tank("Tank"), unit("Foe", trooper(gun("Lance", S=9, AP=2)))).engage("Tank", "Foe", 4)
    answers = {"move": "tank-shock", "death-or-glory": "Trooper: Lance"}
    game.move("Tank", answers=answers, morale=[1, 1], penetration=[6], damage=[2])
    assert game.at("Tank") == 3


@pytest.mark.parametrize(("off", "may"), [([], False), (["hive-restrictions"], True)])
def test_no_barrage_even_for_death_or_glory(off, may):
    game = Delve(tank("Tank"), unit("Foe", trooper(gun("Mortar", "barrage", "blast"))), off=off)
    game.engage("Tank", "Foe", 4).move("Tank", answers={"move": "tank-shock"}, morale=[1, 1], location=[6])
    assert ("Trooper: Mortar" in [option.label for option in game.last("death-or-glory").options]) == may
