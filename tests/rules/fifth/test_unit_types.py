"""Profiles, and what each type of unit is like."""

from dataclasses import replace

import pytest
from pytest import approx

from houserule.rules.fifth.charges import charge, charge_targets
from houserule.rules.fifth.combat import fight, unit_initiative
from houserule.rules.fifth.morale import fall_back
from houserule.rules.fifth.profiles import Armour
from houserule.rules.fifth.shooting import shoot
from houserule.rules.fifth.special_rules import is_fearless, is_stubborn
from houserule.rules.fifth.turns import may_move
from tests.rules.fifth.manoeuvres import WOOD, advance, afield, ahead, offered, phases, refused
from tests.rules.fifth.skirmish import Skirmish, gun, piece, rulebook, trooper, unit, vehicle

ROCK = piece("rock", 0, 13, 30, 16)
HERO = "independent-character"


def duel(ours, theirs, rules="fifth", **stated):
    return Skirmish(rules, unit("Squad", ours), unit("Foe", theirs), **stated)


def test_profiles_give_a_unit_its_best_leadership_and_its_commonest_initiative():
    game = duel([trooper(Ld=9, I=5), *[trooper(Ld=7, I=3)] * 2], trooper())
    assert game["Squad"].leadership == 9
    assert unit_initiative(game["Squad"]) == 3


@pytest.mark.parametrize(("weak", "needs"), [(2, 3), (1, 5)])
def test_profiles_use_the_commonest_toughness_and_weapon_skill_or_the_higher_in_a_tie(weak, needs):
    game = duel(trooper(gun(), WS=2, I=9), [trooper(T=5, WS=5), *[trooper(T=3, WS=1)] * weak])
    game.run(shoot, "Squad", "Foe", hit=[6], wound=[1])
    game.run(charge, "Squad", "Foe")
    game.run(fight, "Squad", loose=True)
    assert game.rolled("wound")[0].needs == game.rolled("melee-hit")[0].needs == needs


def test_profiles_are_measured_from_edge_to_edge():
    game = afield(vehicle(), foe=(10, 20))
    assert game.state.space.gap(game["Squad"].squad, game["Foe"].squad) == approx(10 - 2 - 0.5)


@pytest.mark.parametrize(
    ("kind", "assault", "flees"),
    [("", 6, 2), ("jump-infantry", 6, 3), ("jet-pack", 6, 3), ("bike", 6, 3), ("jetbike", 6, 3), ("beast", 12, 3)],
)
def test_infantry_and_the_faster_types_assault_and_fall_back(kind, assault, flees):
    for gap, reaches in ((assault - 0.1, True), (assault + 0.1, False)):
        game = afield(trooper(kind), foe=(10, 11 + gap))
        game.run(charge, "Squad", "Foe")
        assert game["Squad"].is_locked == reaches
    game = afield(trooper(kind))
    game.run(fall_back, "Squad", fall_back=[2] * flees)
    assert game.poses("Squad")[0][1] == approx(10 - 2 * flees, abs=0.05)


@pytest.mark.parametrize(("kind", "inches"), [("", 6), ("jump-infantry", 12), ("jet-pack", 6), ("beast", 6)])
def test_infantry_and_the_faster_types_move(kind, inches):
    game = afield(trooper(kind))
    with refused("movement"):
        advance(game, inches + 0.1)
    assert advance(game, inches) == inches


@pytest.mark.parametrize("kind", ["jump-infantry", "jetbike"])
def test_jump_infantry_and_jetbikes_fly_over_terrain_and_test_only_where_they_start_or_end(kind):
    assert advance(afield(trooper(kind), terrain=[ROCK, piece("wood", 0, 17, 30, 19)], foe=(10, 19)), 12) == 12
    game = afield(trooper(kind), terrain=[WOOD])
    assert advance(game, 12, dangerous_terrain=[2]) == 12
    assert advance(game, 12, dangerous_terrain=[1]) is None


def test_jump_infantry_may_walk_into_terrain_and_assault_into_it_on_foot():
    game = afield(trooper("jump-infantry"), terrain=[WOOD], foe=(10, 19))
    assert advance(game, 4, difficult_terrain=[4, 1]) == 4
    game.run(charge, "Squad", "Foe", difficult_terrain=[3, 3])
    assert not game["Squad"].is_locked


@pytest.mark.parametrize("kind", ["jump-infantry", "jet-pack"])
def test_jump_infantry_may_deep_strike(kind):
    assert "deep-strike" in offered(afield(trooper(kind)), "ways_to_deploy")


def test_jump_infantry_with_jet_packs_are_relentless_and_move_again_in_place_of_an_assault():
    game = afield(trooper("jet-pack", gun(type="heavy")), foe=(10, 35))
    advance(game, 6)
    game.run(shoot, "Squad", "Foe", hit=[1])
    game.run(phases("charges"), answers={"charge": "jet-pack", "move": ahead(game, -6)})
    assert game.poses("Squad")[0][1] == 10


def test_bikes_are_endangered_and_not_slowed_by_difficult_terrain_and_cannot_fly_or_run():
    game = afield([trooper("bike")] * 2, terrain=[WOOD])
    assert advance(game, 12, dangerous_terrain=[1, 2]) == 12
    assert len(game["Squad"].models) == 1
    assert offered(game, "instead_of_shooting") == []
    with refused("movement"):
        advance(afield(trooper("bike"), terrain=[ROCK]), 12)


@pytest.mark.parametrize(("riders", "hit"), [(1, [1]), (2, [1, 1])])
def test_bikes_are_relentless_with_a_weapon_for_each_rider(riders, hit):
    game = afield(trooper("bike", gun("Cannon", type="heavy"), gun(type="rapid-fire"), W=riders), foe=(10, 40))
    advance(game, 12)
    game.run(shoot, "Squad", "Foe", hit=hit)
    assert game.game.ask.may_charge(game["Squad"], True)


def test_bikes_add_a_point_of_toughness_but_not_against_instant_death():
    game = duel(trooper(gun(S=4)), trooper("bike", W=3))
    game.run(shoot, "Squad", "Foe", hit=[6], wound=[4])
    assert game["Foe"].models[0].wounds == 3
    game = duel(trooper(gun(S=8)), trooper("bike", W=3))
    game.run(shoot, "Squad", "Foe", hit=[6], wound=[2])
    assert game["Foe"].where == "gone"


@pytest.mark.parametrize(("die", "reaches"), [(5, True), (4, False)])
def test_beasts_double_the_terrain_roll_in_an_assault(die, reaches):
    game = afield(trooper("beast"), terrain=[WOOD], foe=(10, 20))
    game.run(charge, "Squad", "Foe", difficult_terrain=[1, die])
    assert game["Squad"].is_locked == reaches


def test_beasts_are_fleet():
    game = afield(trooper("beast"), foe=(10, 20))
    game.run(phases("shooting"), answers={"shoot": "run", "move": ahead(game, 1)}, run=[1])
    assert charge_targets(game.game, game["Squad"]) == [game["Foe"]]


def test_monstrous_creatures_move_through_cover_and_fire_two_heavy_weapons():
    guns = [gun(name, type="heavy") for name in "ABC"]
    game = afield(trooper("monstrous-creature", *guns), terrain=[WOOD], foe=(10, 24))
    assert advance(game, 6, difficult_terrain=[1, 1, 6]) == 6
    game.run(shoot, "Squad", "Foe", hit=[1, 1])
    assert sum(event.count for event in game.rolled("hit")) == 2


def test_monstrous_creatures_ignore_armour_in_melee_but_not_when_they_shoot():
    game = duel(trooper("monstrous-creature", gun(), I=5), trooper(Sv=2))
    game.run(shoot, "Squad", "Foe", hit=[6], wound=[6], save=[2])
    game.run(charge, "Squad", "Foe")
    game.run(fight, "Squad", melee_hit=[6, 1], wound=[6])
    assert game["Foe"].where == "gone"


def test_monstrous_creatures_roll_two_dice_against_vehicles():
    game = duel(trooper("monstrous-creature", A=0, S=6), vehicle(AV=(14, 14, 14)))
    game.run(charge, "Squad", "Foe")
    game.run(fight, "Squad", penetration=[4, 5], damage=[5])
    assert game["Foe"].where == "gone"


@pytest.mark.parametrize(("kind", "save"), [("monstrous-creature", []), ("", [1])])
def test_monstrous_creatures_get_no_cover_for_merely_standing_in_area_terrain(kind, save):
    game = Skirmish(
        "fifth", unit("Squad", trooper(gun())), unit("Foe", trooper(kind)), [piece("crater", 5, 19, 15, 25)]
    )
    game.place("Squad", 10, 10).place("Foe", 10, 20).run(shoot, "Squad", "Foe", hit=[6], wound=[6], save=save)
    assert game["Foe"].where == "gone"


CANNON = replace(trooper("artillery", gun("Cannon", type="heavy", range=48), T=0, A=0), armour=Armour(10, 10, 10))


@pytest.mark.parametrize(("up_to", "die"), [(4, 4), (5, 5)])
def test_artillery_guns_take_the_low_hits_and_are_lost_to_a_glance(up_to, die):
    rules = rulebook("fifth", settings={"artillery.hits-gun-up-to": up_to})
    game = duel(trooper(gun()), [CANNON, *[trooper()] * 2], rules)
    game.run(shoot, "Squad", "Foe", hit=[6], hits_gun=[die], penetration=[6], loose=True)
    assert [model.profile.armour for model in game["Foe"].models] == [None, None]


def test_artillery_crew_take_the_high_hits_and_the_guns_go_with_the_last_of_them():
    game = duel(trooper(gun()), [CANNON, trooper()])
    game.run(shoot, "Squad", "Foe", hit=[6], hits_gun=[5], wound=[6])
    assert game["Foe"].where == "gone"


def test_artillery_with_fewer_crew_than_guns_fires_one_gun_each_and_neither_moves_nor_runs():
    game = afield(CANNON, trooper(), CANNON, foe=(10, 40))
    assert not may_move(game.game, game["Squad"])
    assert offered(game, "instead_of_shooting") == []
    game.run(shoot, "Squad", "Foe", hit=[1])
    assert len(game.rolled("hit")) == 1


def test_artillery_does_not_fire_after_moving_or_without_crew_nearby_and_never_assaults():
    moved = afield(CANNON, trooper(), foe=(10, 16))
    advance(moved, 1)
    unmanned = afield(CANNON, trooper(), foe=(10, 16)).place("Squad", 10, 10, step=(3.1, 0))
    for game in (moved, unmanned):
        game.run(shoot, "Squad", "Foe")
        assert not game.rolled("hit")
        assert charge_targets(game.game, game["Squad"]) == []


def test_artillery_that_breaks_from_melee_is_caught_with_no_roll():
    game = duel(trooper(I=5), [CANNON, *[trooper(I=1)] * 2])
    game.run(charge, "Squad", "Foe")
    game.run(fight, "Squad", melee_hit=[6, 1, 1], wound=[6], morale=[6, 6])
    assert game["Foe"].where == "gone"


@pytest.mark.parametrize(
    ("weapon", "dice", "left"),
    [
        (gun(), {"hit": [6]}, 2),
        (gun("Shell", "blast"), {"scatter": [6]}, 1),
        (gun("Flame", "template", range=0), {}, 1),
    ],
)
def test_swarms_suffer_double_from_blasts_and_templates(weapon, dice, left):
    game = duel(trooper(weapon), trooper("swarm", W=3), range=6)
    game.run(shoot, "Squad", "Foe", wound=[6], **dice)
    assert game["Foe"].models[0].wounds == left


def test_swarms_have_stealth():
    game = duel(trooper(gun()), trooper("swarm"), cover=4)
    game.run(shoot, "Squad", "Foe", hit=[6], wound=[6], save=[3])
    assert game["Foe"].models


def with_hero(*squad, hero=()):
    """The hero is 6" behind the squad's first model."""
    ours = [unit("Squad", *(squad or [[trooper()] * 2])), unit("Hero", trooper(HERO, *hero))]
    game = Skirmish("fifth", ours, unit("Foe", trooper(gun())), [])
    return game.place("Squad", 10, 10).place("Hero", 10, 3).place("Foe", 10, 25)


@pytest.mark.parametrize(("inches", "lead"), [(4.1, "Squad"), (3.9, "Hero")])
def test_independent_characters_join_by_ending_a_move_within_two_inches(inches, lead):
    game = with_hero()
    advance(game, inches, "Hero")
    assert game["Hero"].lead.name == lead
    assert may_move(game.game, game["Squad"]) == (lead == "Hero")


def test_independent_characters_that_stand_still_join_a_unit_that_ends_its_move_beside_them():
    game = with_hero()
    back = ahead(game, -5)
    game.run(phases("movement", "joining-up"), answers={"move": lambda each: back(each) if each.unit == 0 else 0})
    assert game["Hero"].lead is game["Squad"]


@pytest.mark.parametrize("model", [vehicle(), trooper("monstrous-creature")])
def test_independent_characters_join_no_vehicle_and_no_lone_model(model):
    game = with_hero(model)
    advance(game, 4.3, "Hero")
    assert game["Hero"].lead is game["Hero"]


def test_independent_characters_that_move_to_join_fire_as_moving_and_the_unit_does_not():
    game = with_hero([trooper(gun(type="heavy"))] * 2, hero=[gun("Own", type="heavy")])
    advance(game, 5, "Hero")
    game.run(shoot, "Squad", "Foe", hit=[1, 1])
    assert sum(event.count for event in game.rolled("hit")) == 2


@pytest.mark.parametrize(("inches", "lead"), [(-3, "Hero"), (0, "Squad")])
def test_independent_characters_leave_only_by_moving_out_of_coherency(inches, lead):
    game = with_hero().place("Hero", 10, 8)
    away = ahead(game, inches, "Hero")
    game.state.join(game["Hero"], game["Squad"])

    def answer(decision):
        kinds = [option.kind for option in decision.options]
        return kinds.index("leave") if "leave" in kinds else away(decision) if decision.unit == 1 else 0

    game.run(phases("movement", "joining-up"), answers={"move": answer})
    assert game["Hero"].lead.name == lead


def test_independent_characters_are_shot_as_part_of_their_unit():
    game = with_hero()
    advance(game, 5, "Hero")
    game.run(phases("movement"), answers={"move": 0})
    assert game.state.squads(0) == [game["Squad"]]
    game.run(shoot, "Foe", "Squad", hit=[6], wound=[6])
    assert len(game["Squad"].squad) == 2


def test_independent_characters_fight_only_in_contact_and_react_first():
    game = with_hero().place("Hero", 10, 8.5).place("Foe", 10, 11)
    game.state.join(game["Hero"], game["Squad"])
    game.state.lock(game["Squad"], game["Foe"])
    assert list(game.state.space.engaged(game["Squad"])) == game["Squad"].models
    game.run(lambda battle: battle.ask.when_assaulted(game["Squad"]))
    assert game.events("moved")[0].unit == game["Hero"].id
    assert game["Hero"].models[0] in game.state.space.engaged(game["Squad"])


def test_independent_characters_move_through_cover_and_are_skilled_riders():
    assert advance(afield(trooper(HERO), terrain=[WOOD]), 6, difficult_terrain=[1, 1, 6]) == 6
    assert advance(afield(trooper(HERO, "bike"), terrain=[WOOD]), 12, dangerous_terrain=[1, 2]) == 12


def test_independent_characters_lend_stubborn_but_not_fearless_fleet_or_infiltrate():
    game = with_hero(hero=["stubborn", "fearless", "fleet", "infiltrate"])
    game.state.join(game["Hero"], game["Squad"])
    assert is_stubborn(game.game, game["Squad"])
    assert not is_fearless(game.game, game["Squad"])
    assert not game.game.ask.charges_after_running(game["Squad"], False)
    assert "infiltrate" not in offered(game, "ways_to_deploy")


def test_independent_characters_are_fearless_in_a_fearless_unit():
    game = with_hero([trooper("fearless")] * 2)
    game.state.join(game["Hero"], game["Squad"])
    assert is_fearless(game.game, game["Squad"])


def test_independent_characters_may_start_the_game_in_a_unit():
    ours = [unit("Hero", trooper(HERO), joins="Guard"), *(unit(name, [trooper()] * 2) for name in ("Squad", "Guard"))]
    game = Skirmish("fifth", ours, unit("Foe", trooper()), [])
    game.run(phases("joining"))
    assert game["Hero"].lead is game["Guard"]
