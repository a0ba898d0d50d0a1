"""Exact odds of an attack, with no map, against arithmetic."""

from collections import Counter
from fractions import Fraction as F

from houserule.engine.game import Game
from houserule.engine.ruleset import Setup
from houserule.rules.forgotten.attack import declare, opening, stages
from houserule.rules.forgotten.profiles import Weapon
from houserule.rules.forgotten.state import CAUTIOUS, DOWN, NORMAL, OUT, UP
from houserule.rules.forgotten.subjects import Situation
from tests.odds.endings import exact_outcomes
from tests.rules.forgotten.drill import GRENADE, KNIFE, RIFLE, armies, rulebook, trooper

PLAIN = Situation(range=10, pace=CAUTIOUS)


def odds(weapon, way, situation=PLAIN, **switches):
    """By (the target's harm, whether it is shocked, the attacker's harm)."""
    game = Game(rulebook(**switches), Setup(armies(trooper(weapon), trooper(KNIFE)), stated=True))
    attack = declare(game, *game.state.models, weapon, way, situation)
    chances = Counter()
    for end, chance in exact_outcomes(game, stages(attack), opening(attack)).items():
        chances[end.harm, end.is_shocked, end.own_harm] += chance
    return chances


def test_one_shot_hits_on_6_downs_on_6_to_8_and_puts_out_on_9():
    assert odds(RIFLE, "fire") == {(UP, False, UP): F(3, 4), (DOWN, False, UP): F(3, 20), (OUT, False, UP): F(1, 10)}


def test_two_shots_shock_when_both_scare_and_will_fails():
    scares = F(1, 10) + F(1, 2) * F(1, 2)
    assert odds(Weapon("Gun", "gun", 5, 24, 2), "fire")[UP, True, UP] == scares**2 * F(4, 10)


def test_modifiers_can_run_off_the_die():
    hopeless = Situation(range=20, in_cover=True, pace=NORMAL, held=True)
    assert odds(RIFLE, "fire", hopeless) == {(UP, False, UP): 1}
    assert odds(RIFLE, "fire", hopeless, settings={"paces.moving-modifier": 0})[OUT, False, UP] == F(1, 10) * F(2, 10)


def test_a_grenade_that_misses_still_catches_its_target_on_a_scatter_of_4_or_less():
    assert odds(GRENADE, "grenade")[OUT, False, UP] == (F(1, 2) + F(1, 2) * F(4, 10)) * F(2, 10)
    assert odds(GRENADE, "grenade", off=["grenade-scatter"])[OUT, False, UP] == F(1, 2) * F(2, 10)


def test_equals_at_close_quarters_each_win_45_times_in_100():
    chances = odds(KNIFE, "close-quarters", Situation(range=0))
    assert chances[OUT, False, UP] == chances[UP, False, OUT] == F(45, 100) * F(2, 10)
