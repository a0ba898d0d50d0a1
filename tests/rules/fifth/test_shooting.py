"""Choosing targets and weapons, sight, hitting and wounding."""

import pytest

from houserule.engine.errors import IllegalAnswer
from houserule.rules.fifth import statuses as st
from houserule.rules.fifth.charges import charge_targets
from houserule.rules.fifth.shooting import take_shooting_phase, targets_of
from tests.rules.fifth.firing_range import alive, attacks, charged, facing, fire, needed, on_table, wounds
from tests.rules.fifth.skirmish import Skirmish, gun, piece, trooper, unit, vehicle

RIFLEMAN = trooper(gun())
RAPID = gun("Rapid", type="rapid-fire")
TANK = vehicle(AV=(14, 14, 14))


def moved(game):
    game.state.mark(game["Us"], st.MOVED)
    return game


def may_charge(game):
    return bool(charge_targets(game.game, game["Us"]))


def test_shooting_goes_from_hits_to_wounds_to_saves():
    game = fire(facing([RIFLEMAN] * 4, [trooper(Sv=4)] * 5), hit=[3, 3, 3, 2], wound=[4, 4, 3], save=[4, 3])
    assert alive(game) == 4


def test_shooting_needs_each_firer_in_range_of_some_model_but_any_may_die():
    game = facing([trooper(gun(range=12, shots=2))] * 2, [trooper()] * 2, terrain=[])
    game.place("Us", 30, 10, step=(0, -2)).place("Them", 30, 23, step=(0, 2))
    assert alive(fire(game, hit=[6, 6], wound=[6, 6])) == 0


def test_shooting_is_neither_into_melee_nor_out_of_it():
    game = Skirmish("fifth", [unit("Us", RIFLEMAN), unit("Friends", RIFLEMAN)], unit("Them", trooper()))
    assert targets_of(game.game, game["Friends"]) == [game["Them"]]
    charged(game)
    assert targets_of(game.game, game["Friends"]) == []
    assert not game.game.ask.may_shoot(game["Us"], True)


def test_shooting_is_at_the_one_target_chosen():
    game = Skirmish("fifth", unit("Us", RIFLEMAN), [unit("Them", trooper()), unit("Others", trooper())])
    game.run(take_shooting_phase, "Us", answers={"shoot": "Others"}, hit=[3], wound=[4])
    assert (alive(game), alive(game, "Others")) == (1, 0)


def test_shooting_lets_a_model_fire_either_of_its_weapons_but_not_both():
    both = trooper(RAPID, gun("Pistol", type="pistol", range=12))
    assert may_charge(fire(facing(both), answers={"weapons": "Pistol"}, hit=[1]))
    with pytest.raises(IllegalAnswer, match="at most 1 of: Rapid, Pistol"):
        fire(facing(both), answers={"weapons": [0, 1]})


def test_shooting_lets_the_owner_pick_casualties_but_not_their_number():
    game = facing(RIFLEMAN, [trooper()] * 3)
    fire(game, answers={"casualties": [1]}, hit=[3], wound=[4])
    assert [model.wounds for model in game["Them"].roster] == [1, 0, 1]
    with pytest.raises(IllegalAnswer, match="from 1 to 1"):
        fire(game, answers={"casualties": []}, hit=[3], wound=[4])


@pytest.mark.parametrize(("kind", "is_seen"), [("building", False), ("wood", True), ("wall", True)])
def test_line_of_sight_is_blocked_only_by_tall_solids(kind, is_seen):
    game = on_table(RIFLEMAN, trooper(), terrain=[piece(kind, 25, 14, 35, 17)])
    assert bool(targets_of(game.game, game["Us"])) == is_seen


@pytest.mark.parametrize(("screen", "is_seen"), [(vehicle(), False), (trooper(), True)])
def test_line_of_sight_is_blocked_by_hulls_and_not_by_troops(screen, is_seen):
    game = Skirmish("fifth", [unit("Us", RIFLEMAN), unit("Screen", screen)], unit("Them", trooper()), [])
    game.place("Us", 30, 10).place("Screen", 30, 15).place("Them", 30, 20)
    assert bool(targets_of(game.game, game["Us"])) == is_seen


def test_line_of_sight_ignores_the_firers_own_unit():
    game = facing([RIFLEMAN] * 3, trooper(), terrain=[]).place("Us", 30, 10, step=(0, 1.5)).place("Them", 30, 20)
    assert alive(fire(game, hit=[3, 1, 1], wound=[4])) == 0


def test_line_of_sight_is_judged_for_each_firer():
    game = facing([RIFLEMAN] * 2, trooper(), terrain=[piece("building", 32, 11, 36, 13)])
    game.place("Us", 30, 10, step=(3, 0)).place("Them", 30, 30)
    assert attacks(fire(game, hit=[1])) == 1


@pytest.mark.parametrize(("skill", "needs"), [(1, 6), (2, 5), (3, 4), (4, 3), (5, 2)])
def test_to_hit_is_seven_less_ballistic_skill(skill, needs):
    game = fire(facing(trooper(gun(shots=2), BS=skill)), hit=[needs - 1, needs], wound=[1])
    assert needed(game, "hit") == [needs]


@pytest.mark.parametrize(("skill", "second"), [(6, 6), (8, 4), (10, 2)])
def test_to_hit_above_five_rerolls_a_one(skill, second):
    game = fire(facing(trooper(gun(shots=2), BS=skill)), hit=[1, 1, second - 1, second], wound=[4])
    assert alive(game) == 9


@pytest.mark.parametrize(("strength", "needs"), [(10, 2), (7, 2), (6, 3), (5, 4), (4, 5), (3, 6), (2, 6)])
def test_to_wound_follows_the_chart(strength, needs):
    game = facing(trooper(gun(S=strength, shots=2)), [trooper(T=5)] * 3)
    assert alive(fire(game, hit=[6, 6], wound=[needs - 1, needs])) == 2


def test_to_wound_is_hopeless_four_points_short():
    assert alive(fire(facing(trooper(gun(S=1)), trooper(T=5)), hit=[6])) == 1


def test_to_wound_uses_the_commonest_toughness_and_the_higher_in_a_tie():
    weak, tough = trooper(T=3), trooper(T=5)
    assert needed(fire(facing(RIFLEMAN, [weak, weak, tough]), hit=[6], wound=[1]), "wound") == [3]
    assert needed(fire(facing(RIFLEMAN, [weak, tough]), hit=[6], wound=[1]), "wound") == [5]


def test_to_hit_and_to_wound_have_settings():
    settings = {"to-hit.base": 8, "to-wound.even": 3, "to-wound.hopeless": 5}
    game = fire(facing(RIFLEMAN, settings=settings), hit=[6], wound=[1])
    assert needed(game, "hit") + needed(game, "wound") == [4, 3]
    assert alive(fire(facing(RIFLEMAN, trooper(T=8), settings), hit=[6], wound=[6])) == 0


@pytest.mark.parametrize(
    ("inches", "has_moved", "shots"), [(12, False, 2), (12, True, 2), (24, False, 1), (12.1, True, 0), (25, False, 0)]
)
def test_rapid_fire_depends_on_range_and_movement(inches, has_moved, shots):
    game = facing(trooper(RAPID), range=inches)
    fire(moved(game) if has_moved else game, hit=[1] * shots)
    assert attacks(game) == shots
    assert may_charge(game) == (not shots)


def test_rapid_fire_is_measured_model_by_model():
    game = facing([trooper(RAPID)] * 2, trooper(), terrain=[]).place("Us", 30, 10, step=(0, -2)).place("Them", 30, 22)
    assert attacks(fire(game, hit=[1, 1, 1])) == 3


def test_rapid_fire_has_settings():
    game = facing(trooper(RAPID), settings={"rapid-fire.close-range": 15, "rapid-fire.close-shots": 3}, range=15)
    assert attacks(fire(game, hit=[1] * 3)) == 3


@pytest.mark.parametrize("kind", ["assault", "pistol"])
def test_weapon_types_assault_and_pistol_move_fire_and_charge(kind):
    assert may_charge(fire(moved(facing(trooper(gun(type=kind)))), hit=[1]))


def test_weapon_types_heavy_fires_only_unmoved_and_bars_a_charge():
    heavy = trooper(gun(type="heavy", shots=3))
    assert attacks(fire(moved(facing(heavy)))) == 0
    assert not may_charge(fire(facing(heavy), hit=[1] * 3))


def test_relentless_fires_as_if_unmoved_and_may_charge():
    team = [trooper(gun(type="heavy"), "relentless"), trooper(RAPID, "relentless")]
    assert may_charge(fire(moved(facing(team, range=20)), hit=[1, 1]))


def test_ordnance_is_fired_alone():
    tank = vehicle(gun("Cannon", type="ordnance", S=8), gun("Stubber", type="heavy"))
    assert attacks(fire(facing(tank), hit=[1])) == 1
    with pytest.raises(IllegalAnswer, match="at most 1"):
        fire(facing(tank), answers={"weapons": [0, 1]})


def test_ordnance_keeps_the_higher_of_two_dice_against_armour():
    game = facing(vehicle(gun(type="ordnance", S=8, shots=2)), TANK)
    fire(game, hit=[6, 6], penetration=[5, 5, 1, 6], damage=[1])
    assert len(game.rolled("damage")) == 1


def test_ordnance_barrage_cannot_move_and_pins_at_one_less():
    battery = vehicle(gun("Mortar", "blast", "barrage", type="ordnance"))
    game = fire(facing(battery), scatter=[5], wound=[4], pinning=[4, 4])
    assert "gone-to-ground" in game["Them"].statuses
    game = facing(battery)
    game["Us"].band = 1
    assert attacks(fire(game)) == 0


def test_melta_lance_melta_adds_a_die_within_half_range():
    melta = trooper(gun("Melta", "melta", S=8, AP=2, range=12))
    assert fire(facing(melta, TANK, range=6), hit=[3], penetration=[3, 3], damage=[1]).rolled("damage")
    assert not fire(facing(melta, TANK, range=6.1), hit=[3], penetration=[5]).rolled("damage")


@pytest.mark.parametrize(("armour", "needs"), [(14, 4), (11, 3)])
def test_melta_lance_lance_counts_armour_as_at_most_twelve(armour, needs):
    game = fire(facing(trooper(gun("Lance", "lance", S=8)), vehicle(AV=(armour,) * 3)), hit=[3], penetration=[1])
    assert needed(game, "penetration") == [needs]


def test_rending_six_wounds_anything_and_pierces_armour():
    game = facing(trooper(gun("Claws", "rending", S=3, shots=2)), trooper(T=8, W=3, Sv=2))
    assert wounds(fire(game, hit=[3, 3], wound=[5, 6])) == [2]


def test_rending_leaves_other_wounds_their_save():
    game = facing(trooper(gun("Claws", "rending", shots=2)), [trooper(Sv=2)] * 3)
    assert alive(fire(game, hit=[3, 3], wound=[5, 6], save=[2])) == 2


def test_rending_adds_a_d3_to_a_six_against_armour():
    rending = trooper(gun("Cannon", "rending", S=6))
    assert not fire(facing(rending, TANK), hit=[3], penetration=[6, 1]).rolled("damage")
    assert fire(facing(rending, TANK), hit=[3], penetration=[6, 2], damage=[1]).rolled("damage")


def test_sniper_wounds_on_four_rends_and_pins():
    game = facing(trooper(gun("Rifle", "sniper", S=0, shots=3)), [trooper(T=9, Sv=2)] * 9)
    fire(game, hit=[3] * 3, wound=[3, 4, 6], save=[2], pinning=[5, 4])
    assert alive(game) == 8
    assert "gone-to-ground" in game["Them"].statuses


def test_sniper_is_strength_three_against_armour():
    game = facing(trooper(gun("Rifle", "sniper", S=0)), vehicle(AV=(10, 10, 10)))
    assert needed(fire(game, hit=[3], penetration=[5]), "penetration") == [7]


def test_gets_hot_wounds_the_firer_for_each_one_with_saves():
    game = facing(trooper(gun("Plasma", "gets-hot", AP=2, shots=3), W=3, Sv=3), cover=2)
    assert wounds(fire(game, hit=[1, 1, 2], save=[3, 2]), "Us") == [2]


def test_gets_hot_looks_at_the_die_after_its_reroll():
    game = fire(facing(trooper(gun("Plasma", "gets-hot", "twin-linked"))), hit=[1, 2])
    assert alive(game, "Us") == 1
    assert alive(fire(game, hit=[2, 1]), "Us") == 0


def test_gets_hot_blast_rolls_first_and_a_one_stops_the_shot():
    game = fire(facing(trooper(gun("Cannon", "gets-hot", "blast"))), overheat=[2], scatter=[5], wound=[4])
    fire(game, overheat=[1])
    assert (alive(game, "Us"), alive(game)) == (0, 9)


def test_gets_hot_spares_vehicles():
    assert alive(fire(facing(vehicle(gun("Plasma", "gets-hot"))), hit=[1]), "Us") == 1


def test_gets_hot_may_be_made_hotter():
    game = facing(trooper(gun("Plasma", "gets-hot")), settings={"gets-hot.overheats-on": 2})
    assert alive(fire(game, hit=[2]), "Us") == 0


def test_twin_linked_rerolls_each_miss_once():
    assert alive(fire(facing(trooper(gun("Pair", "twin-linked", shots=3))), hit=[3, 2, 2, 3, 2], wound=[4, 4])) == 8


def test_twin_linked_blast_rerolls_its_scatter():
    game = facing(trooper(gun("Pair", "twin-linked", "blast")))
    assert alive(fire(game, scatter=[1, 5], scatter_distance=[6, 6], wound=[4])) == 9


def test_twin_linked_template_rerolls_wounds_and_penetration():
    flamers = trooper(gun("Pair", "twin-linked", "template", range=0, S=5))
    assert alive(fire(facing(flamers, range=5), wound=[1, 3])) == 9
    assert fire(facing(flamers, vehicle(AV=(10, 10, 10)), range=5), penetration=[1, 5], damage=[1]).rolled("damage")


@pytest.mark.parametrize("toughness", [2, 10])
def test_poisoned_shots_wound_on_a_fixed_roll_with_no_reroll(toughness):
    game = facing(trooper(gun("Darts", "poisoned", poison=3, shots=2)), [trooper(T=toughness)] * 3)
    assert alive(fire(game, hit=[3, 3], wound=[2, 3])) == 2


def psyker(**stats):
    return trooper(gun("Bolt", "psychic"), W=2, **stats)


def test_psychic_tests_allow_one_power_a_turn_on_leadership():
    assert attacks(fire(facing(psyker()), psychic=[4, 5])) == 0
    game = fire(facing(psyker()), psychic=[4, 4], hit=[1])
    assert attacks(fire(game)) == 1
    assert may_charge(game)


def test_psychic_tests_double_one_works_but_wounds_through_armour_and_cover():
    game = fire(facing(psyker(Sv=2), cover=2), psychic=[1, 1], hit=[1])
    assert wounds(game, "Us") == [1]


@pytest.mark.parametrize(("saves", "left"), [([4, 4], 2), ([4, 3], 1), ([3], 1)])
def test_psychic_tests_perils_reroll_a_passed_invulnerable_save(saves, left):
    assert wounds(fire(facing(psyker(inv=4)), psychic=[6, 6], save=saves), "Us") == [left]


def at_night(game):
    game.state.deployment = "dawn-of-war"
    return game


def test_night_fighting_sees_three_inches_for_each_pip():
    assert attacks(fire(at_night(facing(RIFLEMAN, range=21)), night=[3, 4], hit=[1])) == 1
    assert attacks(fire(at_night(facing(RIFLEMAN, range=21.1)), night=[3, 4])) == 0


def test_night_fighting_lets_a_barrage_fire_beyond_with_a_third_die_of_scatter():
    game = at_night(facing(trooper(gun("Mortar", "blast", "barrage")), range=20))
    fire(game, night=[1, 1], scatter=[1], scatter_distance=[2, 2, 1])
    assert game.rolled("scatter-distance")[0].outcome == 1


def test_night_fighting_has_settings():
    game = facing(RIFLEMAN, settings={"night-fighting.dice": 1, "night-fighting.inches-per-pip": 6}, range=24)
    assert attacks(fire(at_night(game), night=[4], hit=[1])) == 1


def test_night_vision_rerolls_the_distance():
    game = at_night(facing(trooper(gun(), "night-vision"), range=21))
    assert attacks(fire(game, night=[1, 1, 3, 4], hit=[1])) == 1


def test_tank_hunters_add_one_against_armour():
    game = fire(facing(trooper(gun(S=8), "tank-hunters"), TANK), hit=[3], penetration=[4])
    assert needed(game, "penetration") == [5]
