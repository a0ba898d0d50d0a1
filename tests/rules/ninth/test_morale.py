"""Morale tests, attrition and stragglers."""

import pytest

from houserule.rules.ninth.casualties import remove
from houserule.rules.ninth.morale import morale_phase
from tests.rules.ninth.skirmish import rulebook, trooper
from tests.rules.ninth.volleys import duel, topics

BRAVE = {"insane-bravery": "insane-bravery"}


def shaken(losses, models=None, rules="ninth", **more):
    """Ten models of Ld 7, of which the last few have just died."""
    skirmish = duel([trooper()] * 10, models or [trooper()] * 10, rules, **more)
    remove(skirmish.game, "damage", skirmish["Targets"].models[10 - losses :])
    return skirmish


def left(skirmish, name="Targets"):
    return len(skirmish[name].models)


def sweep(skirmish):
    phases = skirmish.game.ask.turn_phases(None, ())
    (phase,) = [phase for phase in phases if phase.name == "stragglers"]
    skirmish.run(phase[2])


def test_morale_is_tested_only_after_losses():
    skirmish = shaken(0, [trooper(Ld=2)] * 10)
    skirmish.run(morale_phase)
    assert left(skirmish) == 10


@pytest.mark.parametrize(("dice", "stay"), [({"morale": [4]}, 7), ({"morale": [5], "attrition": [2] * 6}, 6)])
def test_morale_fails_above_leadership_and_one_model_flees(dice, stay):
    skirmish = shaken(3)
    skirmish.run(morale_phase, **dice)
    assert (left(skirmish), skirmish["Targets"].losses) == (stay, 3)


def test_morale_passes_on_a_natural_1():
    skirmish = shaken(9)
    skirmish.run(morale_phase, morale=[1])
    assert left(skirmish) == 1


def test_morale_uses_the_best_leadership_that_is_left():
    led = shaken(3, [trooper(Ld=8), *[trooper()] * 9])
    led.run(morale_phase, morale=[5])
    leaderless = shaken(3, [*[trooper()] * 9, trooper(Ld=8)])
    leaderless.run(morale_phase, morale=[5], attrition=[6] * 6)
    assert (left(led), left(leaderless)) == (7, 6)


def test_morale_is_tested_by_both_armies_from_the_active_one():
    skirmish = shaken(9)
    remove(skirmish.game, "damage", skirmish["Firers"].models[1:])
    skirmish.run(morale_phase, morale=[2, 1])
    assert (left(skirmish, "Firers"), left(skirmish)) == (0, 1)


def test_morale_has_a_setting_for_how_many_flee():
    skirmish = shaken(3, rules=rulebook("ninth", settings={"morale.fleeing": 3}))
    skirmish.run(morale_phase, morale=[6], attrition=[2, 3, 3, 3])
    assert left(skirmish) == 3


@pytest.mark.parametrize(("losses", "dice", "stay"), [(4, [1, 2, 2, 3, 3], 4), (5, [1, 2, 3, 3], 2)])
def test_attrition_takes_1s_and_2s_too_once_under_half_strength(losses, dice, stay):
    skirmish = shaken(losses)
    skirmish.run(morale_phase, morale=[6], attrition=dice)
    assert left(skirmish) == stay


def test_attrition_lets_the_owner_pick_and_by_default_spares_the_leader():
    for answers, survivor in (({}, "Sergeant"), ({"casualties": "Sergeant"}, "Trooper")):
        skirmish = shaken(8, [trooper(name="Sergeant"), *[trooper()] * 9])
        skirmish.run(morale_phase, answers=answers, morale=[6], attrition=[6])
        assert [model.profile.name for model in skirmish["Targets"].models] == [survivor]


def test_attrition_takes_a_hurt_model_first_by_default():
    skirmish = shaken(7, [trooper(W=2)] * 10)
    skirmish["Targets"].models[1].wounds = 1
    skirmish.run(morale_phase, morale=[6], attrition=[6, 6])
    assert skirmish["Targets"].weight == 4


def test_attrition_switched_off_leaves_one_model_to_flee():
    skirmish = shaken(5, rules=rulebook("ninth", off=["attrition"]))
    skirmish.run(morale_phase, morale=[6])
    assert left(skirmish) == 4


def test_stragglers_are_removed_leaving_the_largest_group_and_count_as_no_losses():
    skirmish = duel(trooper(), [trooper()] * 6, terrain=[]).place("Firers", 5, 5).place("Targets", 20, 20, step=(2, 0))
    models = skirmish["Targets"].models
    remove(skirmish.game, "damage", [models[2]])
    skirmish.table.put(models[1].id, (21.5, 20, 0.0, 0))
    sweep(skirmish)
    assert (skirmish["Targets"].models, skirmish["Targets"].losses) == (models[3:], 1)


def test_insane_bravery_passes_a_test_with_no_roll_for_2_cp_once_a_game():
    skirmish = shaken(9, cp=5)
    skirmish.run(morale_phase, answers=BRAVE)
    assert (left(skirmish), skirmish.state.players[1].command_points) == (1, 3)
    skirmish.run(morale_phase, answers=BRAVE, morale=[2])
    assert left(skirmish) == 0


@pytest.mark.parametrize(("losses", "cp", "dice"), [(9, 1, {"morale": [1]}), (1, 2, {})])
def test_insane_bravery_is_not_offered_without_the_points_or_the_need(losses, cp, dice):
    skirmish = shaken(losses, cp=cp)
    skirmish.run(morale_phase, **dice)
    assert topics(skirmish) == []
