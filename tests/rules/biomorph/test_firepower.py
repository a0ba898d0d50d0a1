"""Rapid fire, gets hot, suppression and pinning."""

from fractions import Fraction

import pytest

from houserule.rules.fifth.charges import charge
from houserule.rules.fifth.morale import check_morale
from houserule.rules.fifth.shooting import shoot, take_shooting_phase
from houserule.rules.fifth.subjects import Outcome, Situation, Strike
from tests.rules.fifth.motor_pool import advance, end_turn, needed, squad
from tests.rules.fifth.skirmish import Skirmish, chances, gun, rulebook, trooper, unit, vehicle

HEAVY = gun("Heavy Bolter", S=5, AP=4, shots=5)
BOLTGUN = gun("Boltgun", AP=5)
SNIPER = gun("Long Rifle", "sniper", shots=3)


@pytest.mark.parametrize(
    ("moved", "inches", "shots"), [(True, 24, 1), (True, 12, 2), (False, 24, 1), (False, 12, 2), (True, 25, 0)]
)
def test_mobile_rapid_fire(moved, inches, shots):
    game = Skirmish("biomorph", squad("It", 1, gun(type="rapid-fire")), squad("Foe", 1), range=inches)
    game.state.mark(game["It"], *["moved"] * moved)
    game.run(shoot, "It", "Foe", hit=[1] * shots)
    assert ("mobile-rapid-fire" in game.game.fired) == (moved and shots == 1)


@pytest.mark.parametrize(("kit", "may_charge"), [((), False), (("relentless",), True)])
def test_mobile_rapid_fire_still_bars_an_assault_unless_relentless(kit, may_charge):
    game = Skirmish("biomorph", squad("It", 1, gun(type="rapid-fire"), *kit), squad("Foe", 1), range=20)
    game.state.mark(game["It"], "moved")
    game.run(shoot, "It", "Foe", hit=[1])
    assert game.game.ask.may_charge(game["It"], True) == may_charge


@pytest.mark.parametrize(("off", "left"), [([], 1), (["no-gets-hot"], 0)])
def test_no_gets_hot(off, left):
    game = Skirmish(rulebook("biomorph", off=off), squad("It", 1, gun("Plasma", "gets-hot")), squad("Foe", 1))
    game.run(shoot, "It", "Foe", hit=[1])
    assert len(game["It"].models) == left


def test_no_gets_hot_rolls_nothing_before_a_blast():
    game = Skirmish("biomorph", squad("It", 1, gun("Plasma", "gets-hot", "blast")), squad("Foe", 1))
    game.run(shoot, "It", "Foe", scatter=[6], wound=[1])
    assert "no-gets-hot" in game.game.fired


def firefight(guns, target=None, **switches):
    firers = unit("Guns", [trooper(each) for each in guns])
    return Skirmish(rulebook("biomorph", **switches), firers, target or squad("It", 10))


def after_wounds(*counts):
    """The tests that follow so many casualties from each of the guns."""

    def tests(battle, guns, target):
        strikes = [Strike(guns, [model], model.profile.guns[0].modes[0], target) for model in guns.models]
        return battle.ask.after_shooting(Outcome(Situation("shooting", target, strikes, target.groups), counts, counts))

    return tests


def chance_of(status, make, *counts):
    return chances(make, after_wounds(*counts), "Guns", "It", read=lambda game: status in game["It"].statuses).get(
        True, 0
    )


@pytest.mark.parametrize(
    ("kit", "passes"), [((), Fraction(1, 12)), (("stubborn",), Fraction(13, 18)), (("fearless",), 1)]
)
def test_check_suppression_after_five_heavy_bolter_wounds_and_one_from_a_boltgun(kit, passes):
    assert chance_of("suppressed", lambda: firefight([HEAVY, BOLTGUN], squad("It", 10, *kit)), 5, 1) == 1 - passes


def test_check_two_step_pinning_after_three_sniper_wounds():
    def entangled():
        game = firefight([SNIPER])
        game.state.mark(game["It"], "entangled")
        return game

    assert chance_of("suppressed", lambda: firefight([SNIPER]), 3) == Fraction(13, 18)
    assert chance_of("gone-to-ground", lambda: firefight([SNIPER]), 3) == Fraction(169, 324)
    assert chance_of("gone-to-ground", entangled, 3) == Fraction(13, 18)


def test_suppression_counts_unsaved_wounds_and_comes_before_pinning_and_morale():
    game = firefight([HEAVY, SNIPER], squad("It", 10, Sv=3))
    tests = {"suppression": [3, 3], "pinning": [1, 2]}
    game.run(shoot, "Guns", "It", hit=[6] * 3 + [1] * 2 + [6, 1, 1], wound=[5] * 4, save=[1, 1, 6, 1], **tests)
    game.run(check_morale, morale=[6, 6])
    assert [(event.roll, event.needs) for event in game.events("rolled")[-3:]] == [
        ("suppression", 8 - 3),
        ("pinning", 8 - 1),
        ("morale", 8),
    ]
    assert {"suppressed", "falling-back"} <= game["It"].statuses.keys()


@pytest.mark.parametrize(("trigger", "tests"), [("casualty", 0), ("wound", 1)])
def test_suppression_trigger_for_a_wound_that_kills_nobody(trigger, tests):
    game = firefight([HEAVY], squad("It", 3, W=2), settings={"suppression.trigger": trigger})
    game.run(shoot, "Guns", "It", hit=[6, 1, 1, 1, 1], wound=[6], suppression=[1, 2] * tests)
    assert len(game.rolled("suppression")) == tests


@pytest.mark.parametrize("strength", [3, 10])
def test_suppression_follows_a_casualty_shared_with_another_gun_whichever_is_rolled_first(strength):
    guns = [gun("Heavy Bolter", S=5), gun("Other", S=strength)]
    game = firefight(guns, squad("It", 3, W=2, T=6))
    game.run(shoot, "Guns", "It", hit=[6, 6], wound=[6, 6], suppression=[6, 6])
    assert needed(game, "suppression") == [7]


def test_suppression_is_not_tested_for_other_weapons_by_the_fearless_or_by_vehicles():
    for guns, target in (([BOLTGUN], None), ([HEAVY], squad("It", 10, "fearless")), ([HEAVY], unit("It", vehicle()))):
        game = firefight(guns, target)
        game.run(after_wounds(1), "Guns", "It")
        assert "suppression" not in game.game.fired


@pytest.mark.parametrize(("setting", "fails"), [(True, Fraction(35, 36)), (False, 1)])
def test_suppression_double_one_passes(setting, fails):
    settings = {"suppression.double-one-passes": setting}
    assert chance_of("suppressed", lambda: firefight([HEAVY], settings=settings), 7) == fails


def suppressed(*kit, **switches):
    """On a table, in the turn after it was suppressed."""
    game = Skirmish(rulebook("biomorph", **switches), squad("Guns", 1, HEAVY), squad("It", 1, *kit), [])
    game.place("Guns", 30, 2).place("It", 30, 20).run(after_wounds(1), "Guns", "It", suppression=[6, 6])
    end_turn(game)
    return game


def test_suppression_costs_a_point_of_bs_until_the_end_of_the_owners_turn():
    game = suppressed(gun())
    game.run(shoot, "It", "Guns", hit=[3])
    end_turn(game)
    assert (needed(game, "hit"), "suppressed" in game["It"].statuses) == ([4], False)


def test_suppression_makes_moves_and_assaults_difficult_and_runs_a_d3():
    game = suppressed()
    assert advance(game, "It", 6) == 4
    game.place("It", 30, 8).run(charge, "It", "Guns")
    assert not game["It"].is_locked
    game.run(take_shooting_phase, "It", answers={"shoot": "run"}, run=[3])
    assert [event.outcome for event in game.rolled("run")] == [3]


@pytest.mark.parametrize(("kit", "inches", "slowed"), [("move-through-cover", 6, 4), ("jump-infantry", 12, 8)])
def test_suppression_slows_terrain_ignorers_only_if_set(kit, inches, slowed):
    assert advance(suppressed(kit), "It", inches) == inches
    assert advance(suppressed(kit, settings={"suppression.slows-terrain-ignorers": True}), "It", inches) == slowed


def test_two_step_pinning_needs_suppression_now_or_before():
    game = firefight([SNIPER])
    game.run(after_wounds(1), "Guns", "It", suppression=[1, 2])
    game.run(after_wounds(1), "Guns", "It", suppression=[6, 6], pinning=[3, 4])
    assert "gone-to-ground" not in game["It"].statuses
    game.run(after_wounds(1), "Guns", "It", suppression=[1, 2], pinning=[4, 4])
    assert "gone-to-ground" in game["It"].statuses


@pytest.mark.parametrize(("kit", "pinned"), [("stubborn", Fraction(5, 18) ** 2), ("fearless", 0)])
def test_two_step_pinning_of_the_stubborn_and_the_fearless(kit, pinned):
    assert chance_of("gone-to-ground", lambda: firefight([SNIPER], squad("It", 10, kit)), 3) == pinned


@pytest.mark.parametrize("off", ["two-step-pinning", "suppression"])
def test_two_step_pinning_off_or_dormant_leaves_the_one_test_of_the_base_game(off):
    assert chance_of("gone-to-ground", lambda: firefight([SNIPER], off=[off]), 3) == Fraction(5, 18)


@pytest.mark.parametrize(("keeps", "needs"), [(False, 7), (True, 6)])
def test_two_step_pinning_keeps_barrage_penalty_only_if_set(keeps, needs):
    shell = gun("Shell", "blast", "barrage", type="ordnance")
    game = firefight([shell], settings={"two-step-pinning.keeps-barrage-penalty": keeps})
    game.run(after_wounds(1), "Guns", "It", suppression=[6, 6], pinning=[1, 2])
    assert needed(game, "pinning") == [needs]
