"""Allocating wounds, saves, cover and wounds that kill outright."""

import pytest

from houserule.engine.errors import IllegalAnswer
from houserule.rules.fifth import statuses as st
from houserule.rules.fifth.charges import charge_targets
from houserule.rules.fifth.morale import fall_back
from houserule.rules.fifth.saves import can_go_to_ground
from houserule.rules.fifth.turns import may_move
from tests.rules.fifth.firing_range import alive, facing, fire, needed, on_table, wounds
from tests.rules.fifth.skirmish import Skirmish, gun, piece, trooper, unit, vehicle

RIFLEMAN = trooper(gun())
SQUAD = [trooper(name="Sergeant"), *[trooper()] * 3]
DUCK = {"go-to-ground": "go-to-ground"}


def wound(game, count=1, **script):
    return fire(game, hit=[6] * count, wound=[6] * count, **script)


def save_needed(game, **script):
    """Against one wound, or None if there is no save."""
    rolls = needed(wound(game, loose=True, **script), "save")
    return rolls[0] if rolls else None


def names(game):
    return [model.profile.name for model in game["Them"].models]


def test_wound_allocation_spares_the_sergeant_until_all_have_one():
    assert names(wound(facing([RIFLEMAN] * 3, SQUAD), 3)) == ["Sergeant"]
    assert names(wound(facing([RIFLEMAN] * 4, SQUAD), 4)) == []


def test_wound_allocation_stacks_what_denies_saves_on_the_cheapest():
    squad = [trooper(name="Sergeant", Sv=3), *[trooper(Sv=3)] * 2]
    game = facing([trooper(gun(shots=3)), trooper(gun("Plasma", AP=2, shots=3))], squad)
    assert names(wound(game, 6, save=[3, 3, 3])) == ["Sergeant"]


def test_wound_allocation_takes_the_owners_answer_if_it_is_even():
    game = wound(facing([RIFLEMAN] * 2, SQUAD), 2, answers={"allocate": [0, 3]})
    assert names(game) == ["Trooper"] * 2
    with pytest.raises(IllegalAnswer, match="before any is given another"):
        wound(facing([RIFLEMAN] * 2, SQUAD), 2, answers={"allocate": [3, 3]})


def test_wound_allocation_takes_whole_models_from_a_group():
    assert wounds(wound(facing([RIFLEMAN] * 3, [trooper(W=2)] * 3), 3)) == [1, 2]


@pytest.mark.parametrize("casualty", range(3))
def test_wound_allocation_costs_a_group_the_same_whichever_model_is_removed(casualty):
    game = wound(facing(RIFLEMAN, [trooper(W=2)] * 3))
    assert wounds(wound(game, answers={"casualties": [casualty]})) == [2, 2]


@pytest.mark.parametrize(
    ("ap", "stats", "cover", "needs"),
    [
        (4, {"Sv": 3}, 7, 3),
        (3, {"Sv": 3}, 7, None),
        (0, {"Sv": 6}, 7, 6),
        (0, {"Sv": 2, "inv": 5}, 4, 2),
        (1, {"Sv": 2, "inv": 5}, 4, 4),
        (1, {"Sv": 2, "inv": 5}, 6, 5),
    ],
)
def test_saves_are_only_the_best_one(ap, stats, cover, needs):
    assert save_needed(facing(trooper(gun(AP=ap)), trooper(**stats), cover=cover)) == needs


def test_saves_always_fail_on_a_one():
    assert alive(wound(facing(RIFLEMAN, trooper(Sv=1)), save=[1])) == 0


@pytest.mark.parametrize(("kind", "needs"), [("wire", 6), ("crops", 5), ("wood", 4), ("ruin", 4), ("crater", 4)])
def test_cover_comes_from_standing_in_area_terrain(kind, needs):
    assert save_needed(on_table(RIFLEMAN, trooper(), terrain=[piece(kind, 25, 19, 35, 25)])) == needs


@pytest.mark.parametrize(("kind", "needs"), [("hedge", 5), ("wall", 4), ("fortification", 3), ("wood", 4)])
def test_cover_comes_from_terrain_in_the_way(kind, needs):
    assert save_needed(on_table(RIFLEMAN, trooper(), terrain=[piece(kind, 25, 19, 35, 20)])) == needs


def test_cover_comes_from_a_unit_in_the_way():
    game = Skirmish("fifth", unit("Us", RIFLEMAN), [unit("Them", trooper()), unit("Screen", [trooper()] * 3)], [])
    assert save_needed(game.place("Us", 30, 10).place("Screen", 28.5, 17).place("Them", 30, 20)) == 4


@pytest.mark.parametrize(("edge", "needs"), [(11.8, None), (13, 4)])
def test_cover_ignores_two_inches_of_the_firers_own_wood(edge, needs):
    assert save_needed(on_table(RIFLEMAN, trooper(), terrain=[piece("wood", 25, 5, 35, edge)])) == needs


@pytest.mark.parametrize(("covered", "needs"), [(5, 4), (4, None)])
def test_cover_of_half_the_unit_saves_all_of_it(covered, needs):
    assert save_needed(facing(RIFLEMAN, cover=4, covered=covered)) == needs


@pytest.mark.parametrize(("models", "needs"), [(3, 5), (2, 4)])
def test_cover_is_the_commonest_save_and_the_better_in_a_tie(models, needs):
    terrain = [piece("ruin", 25, 20.4, 30.8, 25), piece("crops", 32, 20.4, 40, 25)]
    game = facing(RIFLEMAN, [trooper()] * models, terrain=terrain).place("Us", 32, 10)
    assert save_needed(game.place("Them", 30, 21, step=(2.8, 0))) == needs


def test_cover_has_settings():
    ruin = [piece("ruin", 25, 19, 35, 25)]
    assert save_needed(on_table(RIFLEMAN, trooper(), terrain=ruin, settings={"cover.usual-cover": 5})) == 5
    assert save_needed(facing(RIFLEMAN, settings={"cover.share": 0.75}, cover=4, covered=7)) is None


@pytest.mark.parametrize(("cover", "needs"), [(7, 6), (4, 3), (2, 2)])
def test_go_to_ground_betters_cover_against_the_wounds_just_taken(cover, needs):
    assert save_needed(facing(RIFLEMAN, cover=cover), answers=DUCK) == needs


def test_go_to_ground_costs_the_whole_of_the_next_turn():
    game = wound(facing(RIFLEMAN), answers=DUCK, save=[6])
    them = game["Them"]
    them.statuses.expire(1)
    assert not may_move(game.game, them)
    assert not game.game.ask.may_shoot(them, True)
    assert not charge_targets(game.game, them)
    them.statuses.expire(2)
    assert may_move(game.game, them)


def test_go_to_ground_ends_on_falling_back():
    game = wound(facing(RIFLEMAN), answers=DUCK, save=[6])
    game.run(fall_back, "Them")
    assert "gone-to-ground" not in game["Them"].statuses


def test_go_to_ground_is_not_for_vehicles_monsters_or_boosting_bikes():
    assert not can_go_to_ground(facing(vehicle())["Us"])
    assert not can_go_to_ground(facing(trooper("monstrous-creature"))["Us"])
    game = facing(trooper("bike"))
    assert can_go_to_ground(game["Us"])
    game.state.mark(game["Us"], st.TURBO_BOOSTING)
    assert not can_go_to_ground(game["Us"])


@pytest.mark.parametrize(("cover", "answers", "needs"), [(4, None, 3), (7, None, None), (7, DUCK, 5), (2, None, 2)])
def test_stealth_betters_any_cover_save(cover, answers, needs):
    assert save_needed(facing(RIFLEMAN, trooper("stealth"), cover=cover), answers=answers) == needs


@pytest.mark.parametrize(("strength", "left"), [(8, []), (7, [2])])
def test_instant_death_takes_twice_the_toughness(strength, left):
    assert wounds(wound(facing(trooper(gun(S=strength)), trooper(W=3)))) == left


def test_instant_death_falls_on_the_unwounded_first():
    game = facing(trooper(gun(S=8)), [trooper(W=3)] * 2)
    game["Them"].models[1].wounds = 1
    assert wounds(wound(game)) == [1]


def test_eternal_warrior_loses_one_wound_to_instant_death():
    assert wounds(wound(facing(trooper(gun(S=10)), trooper("eternal-warrior", W=3)))) == [2]


def test_feel_no_pain_ignores_a_failed_save_on_four():
    game = facing([RIFLEMAN] * 3, [trooper("feel-no-pain", Sv=3)] * 3)
    assert alive(wound(game, 3, save=[1, 1, 3], feel_no_pain=[4, 3])) == 2


def test_feel_no_pain_works_against_ap3():
    assert alive(wound(facing(trooper(gun(AP=3)), trooper("feel-no-pain", Sv=3)), feel_no_pain=[4])) == 1


@pytest.mark.parametrize("weapon", [gun(S=8), gun(AP=1), gun(AP=2), gun("Claws", "rending")])
def test_feel_no_pain_is_denied_by_the_worst_wounds(weapon):
    assert alive(wound(facing(trooper(weapon), trooper("feel-no-pain")))) == 0
