"""Rallying, and standing before a tank."""

from fractions import Fraction

import pytest

from houserule.rules.fifth.casualties import remove
from houserule.rules.fifth.morale import regroups
from houserule.rules.fifth.subjects import Nerve
from tests.rules.fifth.motor_pool import STANDARD, cannon, move, squad
from tests.rules.fifth.skirmish import Skirmish, chances, gun, rulebook, unit, vehicle

TEST = Fraction(13, 18)


def chance_of_rallying(left, leader=None, switches=None, **stated):
    rules = rulebook("biomorph", **switches or {})

    def make():
        hero = squad("Hero", 1, "independent-character", role=leader or "hq")
        game = Skirmish(rules, [squad("It", 10), hero], squad("Foe", 1), **stated)
        if leader:
            game.state.join(game["Hero"], game["It"])
        remove(game.game, "shooting", game["It"].models[left:])
        game.state.mark(game["It"], "falling-back")
        return game

    def rally(battle, fleeing):
        regroups(battle, Nerve(fleeing, "turn"))

    return chances(make, rally, "It", read=lambda game: "falling-back" in game["It"].statuses).get(False, 0)


@pytest.mark.parametrize("inches", [2, 20])
@pytest.mark.parametrize(("left", "chance"), [(6, 1), (5, TEST), (1, TEST)])
def test_easy_rally_is_automatic_above_half_and_a_test_below_however_near_the_enemy(left, chance, inches):
    assert chance_of_rallying(left, range=inches) == chance


def test_easy_rally_is_automatic_with_an_hq_character_and_no_other():
    assert (chance_of_rallying(1, "hq"), chance_of_rallying(1, "elites")) == (1, TEST)


def test_easy_rally_at_half():
    assert chance_of_rallying(5, switches={"settings": {"easy-rally.at-half": "automatic"}}) == 1


def test_easy_rally_still_needs_coherency():
    assert chance_of_rallying(9, coherent=False) == 0


def test_easy_rally_switched_off():
    assert [chance_of_rallying(left, switches={"off": ["easy-rally"]}) for left in (4, 9)] == [0, TEST]


def shocked(answer, *kit, Ld=8, **dice):
    tank = unit("Tank", vehicle("tank"), points=150)
    game = Skirmish("biomorph", tank, squad("Mob", 5, *kit or [cannon()], Ld=Ld, points=60), [])
    game.place("Tank", 30, 24).place("Mob", 30, 30, step=(1.5, 0.3))
    game.run(move, "Tank", answers={"move": "tank-shock", "death-or-glory": answer}, **dice)
    return game


def fate(game):
    return len(game["Mob"].models), "falling-back" in game["Mob"].statuses


def test_early_death_or_glory_that_stops_the_tank_needs_no_morale_test():
    assert fate(shocked("Trooper: Cannon", penetration=[6], damage=[2])) == (5, False)


def test_early_death_or_glory_that_fails_kills_the_model_and_breaks_the_unit():
    assert fate(shocked("Trooper: Cannon", penetration=[1], fall_back=[1, 2])) == (4, True)


def test_early_death_or_glory_that_fails_does_not_break_the_fearless():
    assert fate(shocked("Trooper: Cannon", cannon(), "fearless", penetration=[1])) == (4, False)


def test_early_death_or_glory_is_not_offered_again_after_the_morale_test():
    game = shocked("Test morale", morale=[1, 2])
    assert [decision.topic for decision in game.asked].count("death-or-glory") == 1
    assert "early-death-or-glory" not in game.game.fired
    assert fate(shocked("Test morale", morale=[6, 6], fall_back=[1, 2])) == (5, True)


@pytest.mark.parametrize(("weapon", "tries"), [(cannon("melta", S=8, AP=1), True), (gun(), False), (gun(S=6), False)])
def test_early_death_or_glory_the_standard_bot_tries_only_with_a_gun_fit_for_it(weapon, tries):
    assert ("early-death-or-glory" in shocked(STANDARD, weapon, loose=True).game.fired) == tries
