"""Moving, coherency, terrain and running, and the special rules that bear on them."""

from fractions import Fraction

import pytest
from pytest import approx

from houserule.odds.enumeration import distribution
from houserule.rules.fifth.charges import charge_targets
from houserule.rules.fifth.morale import take_movement_phase
from houserule.rules.fifth.shooting import shoot, take_shooting_phase
from houserule.rules.fifth.tabletop.rough_ground import slowed_inches, slowing_of
from tests.rules.fifth.manoeuvres import WOOD, advance, afield, ahead, at, offered, refused
from tests.rules.fifth.skirmish import Skirmish, gun, piece, rulebook, trooper, unit, vehicle

SWAMP = piece("swamp", 0, 13, 30, 25)


def draw(game, paths):
    game.run(take_movement_phase, "Squad", answers={"move": paths})


def test_movement_may_bend_and_is_measured_along_the_way():
    game = afield(trooper())
    with refused("movement"):
        draw(game, [[(10, 14, 0, 90), (13, 14, 0, 90)]])
    draw(game, [[(10, 13, 0, 90), (13, 13, 0, 90)]])
    assert game.poses("Squad") == [(13, 13, 0, 90)]


def test_movement_does_not_pass_through_a_friend():
    game = Skirmish("fifth", [unit("Squad", trooper()), unit("Friend", trooper())], unit("Foe", trooper()), [])
    game.place("Squad", 10, 10).place("Friend", 10, 13).place("Foe", 60, 40)
    with refused("movement"):
        advance(game, 6)


def test_movement_does_not_cross_impassable_terrain_or_leave_the_table():
    with refused("movement"):
        advance(afield(trooper(), terrain=[piece("rock", 0, 12, 30, 13)]), 6)
    with refused("movement"):
        advance(afield(trooper()).place("Squad", 10, 3), -3)


@pytest.mark.parametrize("gap", [1, 3])
def test_movement_keeps_its_distance_from_the_enemy(gap):
    game = afield(trooper(), rules=rulebook("fifth", settings={"movement.from-enemy": gap}), foe=(10, 16))
    with refused("movement"):
        advance(game, 5.1 - gap)
    assert advance(game, 4.9 - gap) == approx(4.9 - gap)


def test_movement_of_one_model_counts_for_all_and_standing_still_for_none():
    game = afield(trooper(), trooper(gun(type="heavy")), foe=(10, 30))
    assert advance(game, 0) == 0
    assert "moved" not in game["Squad"].statuses
    draw(game, at((10, 11), (12.5, 10)))
    game.run(shoot, "Squad", "Foe")
    assert not game.rolled("hit")


@pytest.mark.parametrize(("answer", "facing"), [("pivot", 0), ("keep-facing", 90)])
def test_movement_leaves_a_vehicle_facing_as_its_owner_wishes(answer, facing):
    game = afield(vehicle(), foe=(60, 15))
    game.run(take_movement_phase, "Squad", answers={"move": at((10, 15)), "facing": answer})
    assert game.poses("Squad") == [(10, 15, 0, facing)]


def led(squad, character):
    ours = [unit("Squad", [trooper(*squad)] * 2), unit("Hero", trooper("independent-character", *character))]
    game = Skirmish("fifth", ours, unit("Foe", trooper()), [])
    game.state.join(game["Hero"], game["Squad"])
    return game.place("Squad", 10, 10).place("Foe", 60, 40)


@pytest.mark.parametrize(
    ("squad", "character", "inches"),
    [
        ((), ("bike",), 6),
        (("jump-infantry",), (), 6),
        (("bike",), ("jump-infantry",), 12),
        (("jet-pack",), ("jump-infantry",), 6),
    ],
)
def test_movement_is_at_the_pace_of_the_slowest_model(squad, character, inches):
    game = led(squad, character)
    with refused("movement"):
        advance(game, inches + 0.1)
    assert advance(game, inches) == approx(inches)


def test_coherency_allows_a_chain_with_gaps_of_two_inches():
    game = afield([trooper()] * 3)
    with refused("coherency"):
        draw(game, at((10, 12), (13, 12), (16.1, 12)))
    draw(game, at((10, 12), (13, 12), (16, 12)))
    assert game.state.space.is_coherent(game["Squad"])


def test_coherency_once_broken_is_mended_even_by_a_unit_that_would_stay():
    game = afield([trooper()] * 2).place("Squad", 10, 10, step=(6, 0))
    game.run(take_movement_phase, "Squad", answers={"move": "stay"})
    assert game.state.space.is_coherent(game["Squad"])
    assert "moved" in game["Squad"].statuses


def test_difficult_terrain_entered_allows_the_higher_of_two_dice():
    assert advance(afield(trooper(), terrain=[WOOD]), 6, difficult_terrain=[2, 4]) == approx(4, abs=0.05)


def test_difficult_terrain_slows_a_move_out_of_it_even_for_a_base_partly_inside():
    game = afield(trooper(), terrain=[piece("wood", 0, 0, 30, 9.7)])
    assert advance(game, 6, difficult_terrain=[3, 1]) == approx(3, abs=0.05)


def test_difficult_terrain_that_is_not_reached_still_slows_and_counts_as_moving():
    game = afield(trooper(), terrain=[WOOD])
    assert advance(game, 6, difficult_terrain=[1, 1]) == approx(1, abs=0.05)
    assert "moved" in game["Squad"].statuses


def test_difficult_terrain_needs_no_roll_from_a_move_that_stops_short_of_it():
    assert advance(afield(trooper(), terrain=[WOOD]), 2) == 2


@pytest.mark.parametrize(("kit", "mean"), [((), Fraction(161, 36)), (("move-through-cover",), Fraction(119, 24))])
def test_difficult_terrain_and_move_through_cover_on_average(kit, mean):
    skirmish = afield(trooper(*kit))
    game, squad = skirmish.game, skirmish["Squad"]
    [pace] = game.ask.paces(squad, ())

    def inches(dice):
        game.dice = dice
        return slowed_inches(game, squad, pace, slowing_of(game, squad, pace))

    assert sum(int(each) * chance for each, chance in distribution(inches).items()) == mean


def test_move_through_cover_keeps_the_highest_of_three_dice():
    game = afield(trooper("move-through-cover"), terrain=[WOOD])
    assert advance(game, 6, difficult_terrain=[1, 2, 5]) == approx(5, abs=0.05)


def test_move_through_cover_is_lost_by_a_character_among_models_without_it():
    game = led((), ())
    game.table.add_terrain(afield(trooper(), terrain=[WOOD]).table.terrain[0], 8)
    assert advance(game, 6, difficult_terrain=[6, 1]) == 6


def test_dangerous_terrain_wounds_on_a_one_whatever_the_armour():
    game = afield([trooper(Sv=2)] * 3, terrain=[SWAMP])
    advance(game, 6, difficult_terrain=[6, 6], dangerous_terrain=[1, 2, 6])
    assert len(game["Squad"].models) == 2


def test_dangerous_terrain_allows_an_invulnerable_save_and_no_cover():
    game = afield(trooper(inv=5), terrain=[piece("wire", 0, 13, 30, 25) | {"cover": 3}])
    advance(game, 6, difficult_terrain=[6, 6], dangerous_terrain=[1], save=[4])
    assert game["Squad"].where == "gone"


def test_dangerous_terrain_tests_only_the_models_that_move_in_it():
    game = afield([trooper()] * 2, terrain=[piece("swamp", 0, 13, 11, 25)])
    advance(game, 6, difficult_terrain=[6, 6], dangerous_terrain=[2])
    assert advance(game, 0) == 0


def run(game, inches, **dice):
    game.run(take_shooting_phase, "Squad", answers={"shoot": "run", "move": ahead(game, inches)}, **dice)


def test_run_goes_one_die_through_difficult_terrain_and_forbids_fire_and_assault():
    game = afield(trooper(gun()), terrain=[WOOD], foe=(10, 19))
    with refused("run"):
        run(afield(trooper()), 4.1, run=[4])
    run(game, 4, run=[4])
    assert game.poses("Squad")[0][1] == 14
    assert not game.game.ask.may_shoot(game["Squad"], True)
    assert charge_targets(game.game, game["Squad"]) == []


def test_run_takes_dangerous_terrain_tests():
    game = afield(trooper(), terrain=[SWAMP])
    run(game, 5, run=[5], dangerous_terrain=[1])
    assert game["Squad"].where == "gone"


def test_run_may_be_given_more_dice():
    game = afield(trooper(), rules=rulebook("fifth", settings={"run.dice": 2}))
    run(game, 9, run=[4, 5])
    assert game.poses("Squad")[0][1] == 19


def test_run_is_not_open_to_a_unit_that_has_shot():
    game = afield(trooper(gun()), foe=(10, 30))
    game.run(shoot, "Squad", "Foe", hit=[1])
    assert offered(game, "instead_of_shooting") == []


@pytest.mark.parametrize(("dice", "left"), [([1, 2], 1), ([1, 1], 0)])
def test_skilled_rider_rerolls_a_failed_dangerous_test_once(dice, left):
    game = afield(trooper("bike", "skilled-rider"), terrain=[WOOD])
    advance(game, 12, dangerous_terrain=dice)
    assert len(game["Squad"].models) == left


def test_skilled_rider_is_no_help_on_foot():
    game = afield(trooper("skilled-rider"), terrain=[SWAMP])
    assert advance(game, 6, difficult_terrain=[6, 6], dangerous_terrain=[1]) is None


def test_slow_and_purposeful_rolls_in_the_open_and_fires_heavy_weapons_on_the_move():
    game = afield(trooper("slow-and-purposeful", gun(type="heavy")), foe=(10, 30))
    assert advance(game, 6, difficult_terrain=[3, 2]) == approx(3, abs=0.05)
    game.run(shoot, "Squad", "Foe", hit=[3], wound=[4])
    assert game["Foe"].where == "gone"


def test_slow_and_purposeful_in_a_character_slows_the_whole_unit():
    assert advance(led((), ("slow-and-purposeful",)), 6, difficult_terrain=[2, 2]) == approx(2, abs=0.3)


def test_turbo_boost_goes_twenty_four_inches_and_forbids_fire_and_assault():
    game = afield(trooper("bike", gun()), foe=(10, 38))
    with refused("movement"):
        advance(game, 24.1)
    assert advance(game, 24) == 24
    assert not game.game.ask.may_shoot(game["Squad"], True)
    assert charge_targets(game.game, game["Squad"]) == []


@pytest.mark.parametrize("wood", [WOOD, piece("wood", 0, 0, 30, 11)], ids=["ahead", "underfoot"])
def test_turbo_boost_may_not_touch_difficult_terrain(wood):
    with refused("movement"):
        advance(afield(trooper("bike"), terrain=[wood]), 20)


@pytest.mark.parametrize(("inches", "save", "left"), [(18, [3], 1), (18, [2], 0), (17.9, [], 0)])
def test_turbo_boost_gives_a_cover_save_from_eighteen_inches(inches, save, left):
    game = Skirmish("fifth", unit("Squad", trooper("bike")), unit("Foe", trooper(gun())), [])
    advance(game.place("Squad", 10, 10).place("Foe", 10, 40), inches)
    game.run(shoot, "Foe", "Squad", hit=[6], wound=[6], save=save)
    assert len(game["Squad"].models) == left
