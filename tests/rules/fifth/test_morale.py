"""Morale, pinning, falling back and regrouping."""

import pytest

from houserule.engine.errors import IllegalAnswer
from houserule.rules.fifth import statuses as st
from houserule.rules.fifth.casualties import remove
from houserule.rules.fifth.charges import charge_targets
from houserule.rules.fifth.morale import check_morale, fall_back, holds, regroups, take_movement_phase
from houserule.rules.fifth.subjects import Nerve
from tests.rules.fifth.firing_range import alive, attacks, charged, facing, fire, needed, on_table
from tests.rules.fifth.skirmish import gun, piece, trooper

SQUAD = [trooper()] * 8


def shot(dead, theirs=SQUAD, *qualities, settings=None, **script):
    game = facing(trooper(gun("Rifle", *qualities, shots=dead)), theirs, settings)
    return fire(game, hit=[6] * dead, wound=[4] * dead, **script)


def broken(game, name="Us"):
    game[name].statuses.grant(st.FALLING_BACK, st.FOR_GOOD)
    return game


def is_fleeing(game, name="Them"):
    return st.FALLING_BACK in game[name].statuses


@pytest.mark.parametrize(("dead", "dice", "flees"), [(1, [], False), (2, [4, 4], False), (2, [4, 5], True)])
def test_morale_is_tested_after_losing_a_quarter(dead, dice, flees):
    game = shot(dead)
    game.run(check_morale, morale=dice)
    assert is_fleeing(game) == flees


def test_morale_adds_up_the_losses_of_one_phase_only():
    game = fire(shot(1, [trooper()] * 7), hit=[6], wound=[4])
    game.run(check_morale, morale=[1, 2])
    fire(game, hit=[6], wound=[4]).run(check_morale)
    assert len(game.rolled("morale")) == 1


def test_morale_is_not_tested_for_losses_while_locked():
    game = charged(shot(4))
    game.run(check_morale)
    assert not is_fleeing(game)


def test_morale_uses_the_best_leadership_and_passes_on_a_double_one():
    game = shot(2, [trooper(Ld=10), *[trooper(Ld=5)] * 7])
    game.run(check_morale, morale=[5, 5])
    assert not is_fleeing(game)
    game = shot(2, [trooper(Ld=1)] * 8)
    game.run(check_morale, morale=[1, 1])
    assert not is_fleeing(game)


def test_morale_has_a_threshold_to_set():
    game = shot(3, settings={"morale.losses": 0.5})
    game.run(check_morale)
    assert not game.rolled("morale")


@pytest.mark.parametrize(("dice", "is_pinned"), [([4, 4], False), ([4, 5], True)])
def test_pinning_is_one_test_however_many_wounds(dice, is_pinned):
    assert (st.GONE_TO_GROUND in shot(3, SQUAD, "pinning", pinning=dice)["Them"].statuses) == is_pinned


def test_pinning_needs_an_unsaved_wound_from_the_pinning_weapon():
    game = facing([trooper(gun("Carbine", "pinning", S=5)), trooper(gun(AP=3))], [trooper(Sv=3)] * 8)
    assert alive(fire(game, hit=[6, 6], wound=[6, 6], save=[3])) == 7
    assert not game.rolled("pinning")


def test_fearless_passes_morale_and_pinning_with_no_dice():
    game = shot(4, [trooper("fearless")] * 8, "pinning")
    game.run(check_morale)
    assert not game["Them"].statuses


def test_stubborn_does_not_help_against_pinning():
    game = facing(trooper(gun("Mortar", "blast", "barrage", type="ordnance")), [trooper("stubborn")] * 8)
    assert needed(fire(game, scatter=[5], wound=[4], pinning=[1, 1]), "pinning") == [7]


def test_tank_hunters_pass_a_tank_shock_and_nothing_else():
    game = facing(trooper("tank-hunters"))
    assert game.run(holds, Nerve(game["Us"], "tank-shock"))
    assert not game.run(holds, Nerve(game["Us"], "casualties"), morale=[6, 6])


def test_fall_back_goes_two_dice_towards_the_units_own_edge_unslowed():
    game = on_table(trooper(), trooper(), terrain=[piece("wood", 20, 2, 40, 35)])
    game.run(fall_back, "Us", fall_back=[3, 4])
    game.run(fall_back, "Them", fall_back=[3, 4])
    assert game.poses("Us")[0][:2] + game.poses("Them")[0][:2] == pytest.approx((30, 3, 30, 28), abs=0.1)


def test_fall_back_goes_on_each_move_and_ends_at_the_edge():
    game = broken(on_table(trooper(), trooper()))
    game.run(take_movement_phase, "Us", regroup=[6, 6], fall_back=[3, 3])
    assert alive(game, "Us") == 1
    game.run(take_movement_phase, "Us", regroup=[6, 6], fall_back=[2, 2])
    assert alive(game, "Us") == 0


def test_fall_back_destroys_the_trapped():
    walls = [(25, 7, 35, 9), (25, 11, 35, 13), (27, 9, 29, 11), (31, 9, 33, 11)]
    game = on_table(trooper(), trooper(), terrain=[piece("rock", *wall) for wall in walls])
    game.run(fall_back, "Us", fall_back=[3, 3])
    assert alive(game, "Us") == 0


def test_fall_back_has_dice_to_set():
    game = on_table(trooper(), trooper(), settings={"fall-back.dice": 1})
    game.run(fall_back, "Us", fall_back=[4])
    assert game.poses("Us")[0][1] == pytest.approx(6, abs=0.1)


def test_fall_back_allows_fire_as_if_moving_and_running_but_no_charge():
    game = facing([trooper(gun()), trooper(gun("Cannon", type="heavy"))])
    game.run(fall_back, "Us")
    assert game.game.ask.may_run(game["Us"], True)
    assert attacks(fire(game, hit=[1])) == 1
    assert charge_targets(game.game, game["Us"]) == []


def test_fall_back_takes_no_pinning_test_and_fails_morale_with_no_dice():
    game = broken(on_table(trooper(gun("Rifle", "pinning")), [trooper()] * 2), "Them")
    fire(game, hit=[6], wound=[4]).run(check_morale, fall_back=[1, 1])
    assert game.poses("Them")[0][1] == pytest.approx(23, abs=0.1)


@pytest.mark.parametrize(("dice", "left"), [([4, 4], 1), ([4, 5], 0)])
def test_fall_back_regroups_or_dies_when_charged_however_few_are_left(dice, left):
    game = broken(facing(trooper(), SQUAD, range=2), "Them")
    remove(game.game, "shooting", game["Them"].models[1:])
    charged(game, regroup=dice)
    assert (alive(game), game["Us"].is_locked) == (left, bool(left))


@pytest.mark.parametrize(
    ("dead", "stated", "dice", "rallies"),
    [
        (4, {}, [4, 4], True),
        (4, {}, [4, 5], False),
        (5, {}, [], False),
        (0, {"range": 6}, [], False),
        (0, {"range": 6.1}, [4, 4], True),
        (0, {"coherent": False}, [], False),
    ],
)
def test_regroup_needs_half_the_unit_in_coherency_and_no_enemy_near(dead, stated, dice, rallies):
    game = broken(facing(SQUAD, **stated))
    remove(game.game, "shooting", game["Us"].models[:dead])
    game.run(regroups, Nerve(game["Us"], "turn"), regroup=dice)
    assert is_fleeing(game, "Us") != rallies


def test_regroup_leaves_a_move_of_three_inches_and_counts_as_moving():
    def rally(inches):
        game = broken(on_table(trooper(gun(type="heavy")), trooper()))
        game.run(take_movement_phase, "Us", answers={"move": [[(30, 10 + inches, 0, 90)]]}, regroup=[4, 4])
        return game

    assert rally(3).poses("Us")[0][1] == 13
    assert attacks(fire(rally(0))) == 0
    with pytest.raises(IllegalAnswer, match="further"):
        rally(3.5)
