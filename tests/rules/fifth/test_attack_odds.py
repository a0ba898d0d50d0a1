"""Chances worked out by hand, against the rules' own code under every fall of the dice."""

from fractions import Fraction

import pytest

from houserule.odds.enumeration import distribution
from houserule.rules.fifth import rolls
from houserule.rules.fifth.blows import attacks_each, melee_strike
from houserule.rules.fifth.markers import scatter
from houserule.rules.fifth.morale import passes
from houserule.rules.fifth.shooting import shoot
from houserule.rules.fifth.subjects import Nerve, Situation, Strike
from tests.rules.fifth.firing_range import attacks, charged, endings, facing, mean_unsaved, volley_endings
from tests.rules.fifth.skirmish import blade, chances, gun, trooper

ARMOURED = [trooper(Sv=3)] * 20


def chance_of(game, procedure, *arguments):
    """Of each result of a procedure that changes nothing."""
    return distribution(lambda dice: game.play(dice, procedure, *arguments))


def strike_of(game, **fields):
    us = game["Us"]
    return Strike(us, us.models, us.models[0].profile.guns[0].modes[0], game["Them"], **fields)


def test_twenty_rifle_shots_at_power_armour():
    assert mean_unsaved(volley_endings(facing([trooper(gun())] * 20, ARMOURED))) == Fraction(20, 9)


@pytest.mark.parametrize(
    ("weapon", "chance"),
    [(gun("Cannon", "rending", S=6, AP=4), Fraction(7, 27)), (gun("Rifle", "sniper", S=0), Fraction(5, 27))],
)
def test_one_rending_or_sniper_shot_at_power_armour(weapon, chance):
    assert mean_unsaved(volley_endings(facing(trooper(weapon), ARMOURED))) == chance


@pytest.mark.parametrize(
    ("firer", "chance"),
    [(trooper(gun("Pair", "twin-linked"), BS=3), Fraction(3, 4)), (trooper(gun(), BS=6), Fraction(31, 36))],
)
def test_hits_with_a_reroll(firer, chance):
    hit = chances(lambda: facing(firer, trooper(T=10)), shoot, "Us", "Them", read=lambda g: bool(g.rolled("wound")))
    assert hit[True] == chance


@pytest.mark.parametrize(("strength", "ap", "chance"), [(4, 0, Fraction(1, 12)), (7, 2, Fraction(5, 6))])
def test_one_hit_against_feel_no_pain(strength, ap, chance):
    game = facing(trooper(gun()), trooper("feel-no-pain", Sv=3))
    hit = strike_of(game, strength=strength, ap=ap, automatic=True)
    assert mean_unsaved(endings(game, Situation("shooting", game["Them"], [hit], game["Them"].groups))) == chance


@pytest.mark.parametrize(("strength", "chance"), [(8, Fraction(5, 18)), (7, 0)])
def test_one_shot_kills_a_hero(strength, chance):
    ends = volley_endings(facing(trooper(gun(S=strength, AP=3)), trooper(W=3, Sv=3, inv=4)))
    assert sum(each for end, each in ends.items() if end.left == ((0, ()),)) == chance


def test_ten_chargers_with_two_weapons():
    game = charged(facing([trooper(blade(), blade())] * 10, [trooper(WS=3, T=3, Sv=5)] * 30))
    us, them = game["Us"], game["Them"]
    strike = melee_strike(game.game, us, us.models, us.models[0].profile.melee[0], them)
    strike.count = 10 * attacks_each(game.game, strike, 1)
    assert mean_unsaved(endings(game, Situation("melee", them, [strike], them.groups))) == Fraction(80, 9)


@pytest.mark.parametrize(("margin", "chance"), [(0, Fraction(13, 18)), (3, Fraction(5, 18)), (8, Fraction(1, 36))])
def test_leadership_eight_holds(margin, chance):
    game = facing(trooper())
    assert chance_of(game, passes, rolls.MORALE, Nerve(game["Us"], "combat"), margin)[True] == chance


@pytest.mark.parametrize(("initiative", "chance"), [(4, Fraction(7, 12)), (2, Fraction(5, 6))])
def test_initiative_four_sweeps(initiative, chance):
    game = facing(trooper(), trooper(I=initiative))
    assert chance_of(game, lambda battle: battle.ask.is_caught(game["Them"], [game["Us"]]))[True] == chance


def test_a_blast_stays_where_it_is_aimed():
    game = facing(trooper(gun("Launcher", "blast")))
    assert chance_of(game, scatter, strike_of(game), True, False)[0] == Fraction(4, 9)


def test_a_target_two_feet_away_is_seen_at_night():
    def night():
        game = facing(trooper(gun()), trooper(T=10), range=24)
        game.state.deployment = "dawn-of-war"
        return game

    assert chances(night, shoot, "Us", "Them", read=attacks)[1] == Fraction(5, 12)
