"""How vehicles move, shoot, take cover and fight."""

import pytest

from houserule.engine.errors import IllegalAnswer
from houserule.rules.fifth.charges import charge, charge_targets
from houserule.rules.fifth.combat import fight
from houserule.rules.fifth.shooting import shoot, take_shooting_phase
from houserule.rules.fifth.vehicle_damage import IMMOBILISED, STUNNED, WEAPON_LOST
from tests.rules.fifth.motor_pool import (
    advance,
    cannon,
    damage,
    end_turn,
    has_moved,
    move,
    needed,
    results,
    save_against_a_shot,
    squad,
)
from tests.rules.fifth.skirmish import Skirmish, blade, gun, piece, rulebook, unit, vehicle

WOOD = piece("wood", 20, 14, 40, 18)
GUNS = (gun("Big", S=8, type="heavy"), gun("Medium", S=5, type="heavy"), gun("Small", S=4, type="heavy"))


def on_table(*kit, terrain=()):
    game = Skirmish("fifth", unit("Tank", vehicle(*kit)), squad("Foe", 1), list(terrain))
    return game.place("Tank", 30, 10).place("Foe", 30, 46)


def weapons_fired(game, name="Tank"):
    game.run(shoot, name, "Foe", loose=True)
    return {event.weapon for event in game.events("attacked")}


@pytest.mark.parametrize(("inches", "band"), [(6, 1), (6.5, 2), (12, 2)])
def test_vehicle_speed_is_combat_to_six_inches_and_cruising_to_twelve(inches, band):
    game = on_table()
    assert (advance(game, "Tank", inches), game["Tank"].band) == (inches, band)


def test_vehicle_speed_is_six_inches_more_only_on_a_road():
    assert advance(on_table(terrain=[piece("road", 25, 0, 35, 48)]), "Tank", 18) == 18
    with pytest.raises(IllegalAnswer, match="further"):
        advance(on_table(), "Tank", 13)


def test_vehicle_speed_a_pivot_is_no_move():
    game = on_table().place("Tank", 30, 10, facing=0)
    game.run(move, "Tank", answers={"move": "stay"})
    assert (game.poses("Tank")[0][3], game["Tank"].band) == (90, 0)


def test_vehicle_speed_terrain_does_not_slow_but_a_one_immobilises_at_its_edge():
    assert advance(on_table(terrain=[WOOD]), "Tank", 12, dangerous_terrain=[2]) == 12
    game = on_table(terrain=[WOOD])
    assert advance(game, "Tank", 12, dangerous_terrain=[1]) == pytest.approx(2, abs=0.5)
    assert results(game) == ["immobilised"]


def test_vehicle_speed_a_dozer_blade_rerolls():
    assert advance(on_table("dozer-blade", terrain=[WOOD]), "Tank", 12, dangerous_terrain=[1, 2]) == 12


@pytest.mark.parametrize(
    ("kit", "pace", "fired"),
    [
        ((), None, {"Big", "Medium", "Small"}),
        ((), "combat-speed", {"Big", "Small"}),
        ((), "cruising-speed", set()),
        (("fast",), "combat-speed", {"Big", "Medium", "Small"}),
        (("fast",), "cruising-speed", {"Big", "Small"}),
        (("fast",), "flat-out", set()),
    ],
)
def test_vehicle_fire_goes_by_speed_and_fast_is_one_band_slower(kit, pace, fired):
    game = Skirmish("fifth", unit("Tank", vehicle(*GUNS, *kit)), squad("Foe", 9))
    assert weapons_fired(has_moved(game, "Tank", pace) if pace else game) == fired


def test_vehicle_fire_what_is_defensive_is_a_setting():
    rules = rulebook("fifth", settings={"vehicle-fire.defensive-strength": 5})
    game = Skirmish(rules, unit("Tank", vehicle(*GUNS)), squad("Foe", 9))
    assert weapons_fired(has_moved(game, "Tank", "combat-speed")) == {"Big", "Medium", "Small"}


@pytest.mark.parametrize(
    ("x", "y", "fired"), [(33, 25, {"Turret", "Hull"}), (15, 12, {"Turret", "Left"}), (45, 12, {"Turret"})]
)
def test_vehicle_fire_needs_the_target_in_the_arc(x, y, fired):
    game = on_table(gun("Turret"), gun("Hull", arc=45), gun("Left", arc=180, bearing=90))
    assert weapons_fired(game.place("Foe", x, y)) == fired


def test_fast_goes_flat_out_eighteen_inches_or_twenty_four_for_a_skimmer():
    assert advance(on_table("fast"), "Tank", 18) == 18
    assert advance(on_table("fast", "skimmer"), "Tank", 24) == 24
    with pytest.raises(IllegalAnswer, match="further"):
        advance(on_table("fast"), "Tank", 19)


def test_skimmers_test_terrain_only_where_they_start_or_end():
    assert advance(on_table("skimmer", terrain=[WOOD]), "Tank", 12) == 12
    game = on_table("skimmer", terrain=[WOOD])
    assert advance(game, "Tank", 6, dangerous_terrain=[1]) == 6
    assert results(game) == ["immobilised"]


def test_skimmers_flat_out_are_obscured_and_wrecked_if_immobilised():
    game = Skirmish("fifth", unit("Tank", vehicle("fast", "skimmer")), squad("Foe", 1, cannon()))
    has_moved(game, "Tank", "flat-out").run(shoot, "Foe", "Tank", hit=[6], penetration=[6], save=[3], damage=[4])
    assert (needed(game, "save"), results(game)) == ([4], ["wrecked"])


def test_skimmers_that_end_a_flat_out_move_in_terrain_and_fail_the_test_crash():
    game = on_table("fast", "skimmer", terrain=[piece("wood", 20, 26, 40, 34)])
    advance(game, "Tank", 20, dangerous_terrain=[1])
    assert game["Tank"].where == "gone"


def walker(*kit, **stats):
    return unit("Walker", vehicle("walker", *kit, **{"S": 5, "A": 2, "AV": (12, 12, 10)} | stats))


def test_walkers_move_as_infantry_fire_everything_and_still_assault():
    game = Skirmish("fifth", walker(*GUNS), squad("Foe", 9), [piece("wood", 20, 11, 40, 13)])
    game.place("Walker", 30, 12).place("Foe", 25, 21)
    assert advance(game, "Walker", 6, difficult_terrain=[2, 3]) == 3
    assert weapons_fired(game, "Walker") == {"Big", "Medium", "Small"}
    assert game.game.ask.may_charge(game["Walker"], True)
    assert game.game.ask.may_run(game["Walker"], True)


def test_walkers_are_struck_on_the_front_lose_by_damage_rolls_and_never_flee():
    game = Skirmish("fifth", squad("Brute", 1, S=7, I=5, A=2), walker())
    game.run(charge, "Brute", "Walker")
    game.run(fight, "Brute", melee_hit=[4, 4, 3, 1, 1], penetration=[5, 4], damage=[1])
    assert [event.wounds for event in game.events("combat-decided")] == [(0, 1)]
    assert game["Walker"].is_locked


@pytest.mark.parametrize(("result", "hit_on", "attacks"), [(None, 6, 2), (STUNNED, 4, 1), (IMMOBILISED, 4, 1)])
def test_walkers_are_hard_to_grenade_until_stuck_and_then_lose_an_attack(result, hit_on, attacks):
    game = Skirmish("fifth", squad("Sapper", 1, "krak-grenades", I=5), walker())
    if result:
        damage(game, "Walker", result, "Sapper")
    game.run(charge, "Sapper", "Walker")
    game.run(fight, "Sapper", answers={"strike": "Krak grenade at Walker"}, melee_hit=[1] * (1 + attacks))
    assert needed(game, "melee-hit")[0] == hit_on


def test_walkers_close_combat_arm_doubles_strength_and_ignores_armour_until_it_is_lost():
    def blow(is_lost, **dice):
        game = Skirmish("fifth", walker(blade("Arm", "close-combat-arm"), A=0), squad("Foe", 1, T=6, Sv=2, A=0))
        if is_lost:
            damage(game, "Walker", WEAPON_LOST, "Foe")
        game.run(charge, "Walker", "Foe")
        game.run(fight, "Walker", melee_hit=[6], wound=[6], **dice)
        return needed(game, "wound"), len(game["Foe"].models)

    assert blow(False) == ([2], 0)
    assert blow(True, save=[2]) == ([5], 1)


def squadron():
    return Skirmish("fifth", squad("Guns", 2, cannon()), unit("Buggies", [vehicle()] * 3))


def test_squadrons_share_out_hits_and_stunned_is_shaken_and_immobilised_wrecked():
    game = squadron()
    game.run(shoot, "Guns", "Buggies", hit=[6, 6], penetration=[6, 6], damage=[2, 4])
    assert sorted(results(game)) == ["crew shaken", "wrecked"]
    assert len({event.model for event in game.events("vehicle-damaged")}) == 2


def test_squadrons_last_vehicle_is_damaged_as_any_other():
    game = squadron()
    for _ in range(3):
        damage(game, "Buggies", IMMOBILISED, "Guns")
    assert results(game) == ["wrecked", "wrecked", "immobilised"]


@pytest.mark.parametrize(("gap", "is_coherent"), [(3.9, True), (4.2, False)])
def test_squadrons_keep_within_four_inches(gap, is_coherent):
    game = Skirmish("fifth", unit("Buggies", [vehicle()] * 2), squad("Foe", 1), [])
    game.place("Buggies", 20, 10, step=(3 + gap, 0))
    assert game.state.space.is_coherent(game["Buggies"]) == is_coherent


@pytest.mark.parametrize(
    ("terrain", "save"),
    [
        (piece("wall", 20, 26, 40, 27, height=1.5), 4),
        (piece("hedge", 20, 26, 40, 27, height=1.5), 5),
        (piece("wall", 20, 26, 40, 27, height=0.3), None),
        (piece("crater", 27, 27, 33, 33), None),
    ],
)
def test_vehicle_cover_needs_half_of_the_facing_hidden(terrain, save):
    game = Skirmish("fifth", squad("Gun", 1, cannon()), unit("Tank", vehicle()), [terrain])
    assert save_against_a_shot(game.place("Gun", 30, 10).place("Tank", 30, 30), "Gun", "Tank") == save


def test_vehicle_cover_a_glimpsed_facing_is_hit_and_saves_on_three():
    game = Skirmish("fifth", squad("Gun", 1, cannon()), unit("Tank", vehicle()), facing=1, glimpsed=True)
    assert save_against_a_shot(game, "Gun", "Tank") == 3
    assert needed(game, "penetration") == [11 - 9]


def test_smoke_stops_fire_obscures_for_one_enemy_turn_and_is_used_once():
    game = Skirmish("fifth", unit("Tank", vehicle("smoke-launchers", gun())), squad("Gun", 1, cannon()), [])
    game.place("Tank", 30, 10).place("Gun", 30, 30).run(take_shooting_phase, "Tank", answers={"shoot": "smoke"})
    assert not game.game.ask.may_shoot(game["Tank"], True)
    end_turn(game)
    game.run(shoot, "Gun", "Tank", hit=[6], penetration=[6], save=[4])
    end_turn(game)
    assert (results(game), "obscured" in game["Tank"].statuses) == ([], False)
    assert game.game.ask.instead_of_shooting(game["Tank"], ()) == ()


@pytest.mark.parametrize(("inches", "hit_on"), [(1, 4), (6, 4), (6.5, 6), (12, 6)])
def test_assaulting_vehicles_goes_by_their_last_move(inches, hit_on):
    game = Skirmish("fifth", squad("Mob", 1), unit("Tank", vehicle()))
    has_moved(game, "Tank", "cruising-speed", inches).run(charge, "Mob", "Tank")
    game.run(fight, "Mob", melee_hit=[1, 1])
    assert needed(game, "melee-hit") == [hit_on]


@pytest.mark.parametrize("is_immobilised", [False, True])
def test_assaulting_vehicles_that_are_still_hits_the_rear_with_no_roll_lock_or_result(is_immobilised):
    game = Skirmish("fifth", squad("Mob", 1), unit("Tank", vehicle()))
    if is_immobilised:
        damage(has_moved(game, "Tank", "cruising-speed"), "Tank", IMMOBILISED, "Mob")
    assert charge_targets(game.game, game["Mob"]) == [game["Tank"]]
    game.run(charge, "Mob", "Tank")
    game.run(fight, "Mob", penetration=[6, 5], damage=[3])
    assert results(game)[-1] == "crew shaken"
    assert not (game["Mob"].is_locked or game["Tank"].is_locked or game.events("combat-decided"))
