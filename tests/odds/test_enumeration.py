from collections import Counter
from fractions import Fraction
from itertools import product
from math import comb

import pytest

from houserule.engine.decisions import Choose, Option
from houserule.engine.dice import ScriptedDice
from houserule.engine.rolls import Roll
from houserule.odds.calculator import Calculator
from houserule.odds.enumeration import distribution
from tests.odds.endings import exact_outcomes
from tests.tiny_game import KEEN, STRIKE, TINY, new_game

D4 = Roll("test", "rule", needs=3, sides=4)


def brute_force(procedure, dice):
    """Runs every script of so many D4s. Faces left over change nothing, so all scripts are equally likely."""
    counts = Counter(procedure(ScriptedDice(test=faces)) for faces in product(range(1, 5), repeat=dice))
    return {outcome: Fraction(count, 4**dice) for outcome, count in counts.items()}


@pytest.mark.parametrize(
    "changes",
    [
        {},
        {"reroll": "ones", "modifier": -1, "always_passes": (4,)},
        {"reroll": "failures", "reroll_needs": 4, "triggers": ((4, "rend"), (1, "jam"))},
        {"reroll": "passes", "on_tie": "glance", "modifier": 3, "cap": 1},
        {"dice": 2, "needs": 5, "under": True, "always_fails": (2,)},
        {"dice": 2, "keep": -1},
        {"bonus": (4, 4), "needs": 6},
        {"certain": True},
    ],
    ids=str,
)
def test_three_tests_match_brute_force(changes):
    def volley(dice):
        tally = dice.tally(D4.but(**changes), 3, -1)
        return tally.passed, tuple(sorted(tally.triggers))

    assert distribution(volley) == brute_force(volley, 6)


def test_rolls_that_depend_on_earlier_ones_match_brute_force():
    def attack(dice):
        shots = dice.throw(D4.but(needs=None, dice=2, keep=-1), -1).total
        return dice.tally(D4, dice.tally(D4, min(shots, 2), -1).passed, -1).passed

    assert distribution(attack) == brute_force(attack, 6)


def test_faces_that_nothing_tells_apart_are_one_branch():
    runs = []
    distribution(lambda dice: runs.append(dice.tally(D4, 20, -1)))
    assert len(runs) == 21


def strike(game, count):
    return game.roll_many(STRIKE.needing(7), 0, count).passed


def keep_or_discard(game, count):
    return (yield from Choose("strikes", 0, "keep", [Option("keep", count), Option("discard", 0)]))


@pytest.mark.parametrize(("rule_set", "each"), [(TINY, Fraction(2, 8)), (KEEN, Fraction(3, 8))])
def test_a_chain_runs_the_rules_in_force_and_leaves_the_game_alone(rule_set, each):
    game = new_game(rule_set)
    game.is_live = True
    before = game.dice.save()
    stages, both = [strike, keep_or_discard, strike], each * each
    binomial = {n: comb(5, n) * both**n * (1 - both) ** (5 - n) for n in range(6)}
    assert exact_outcomes(game, stages, 5) == binomial
    assert Calculator.outcomes(game, stages, 5) == pytest.approx({n: float(p) for n, p in binomial.items()})
    assert (game.events, game.fired, game.dice.save(), game.is_live) == ([], {}, before, True)


def test_the_calculator_gives_the_textbook_chances():
    two_dice = Roll("test", "rule", dice=2)
    assert Calculator.chance(two_dice.but(needs=7, under=True)) == pytest.approx(21 / 36)
    assert Calculator.totals(two_dice.but(keep=1)) == pytest.approx({n: (2 * n - 1) / 36 for n in range(1, 7)})
