"""Odds, asked for as a player would type them."""

from fractions import Fraction
from functools import cache, partial
from math import comb, sqrt

from houserule.engine.specs import read_spec
from houserule.odds.attacks import attack_odds, mean
from houserule.patches import find_rules, read_army

_named = cache(find_rules)


def ask(rules, attacker, target, **limits):
    rules = _named(rules) if isinstance(rules, str) else rules
    return attack_odds(rules, *(read_spec(each, partial(read_army, rules)) for each in (attacker, target)), **limits)


def exact(rules, attacker, target, **limits):
    odds = ask(rules, attacker, target, **limits)
    assert odds.is_exact
    assert sum(odds.slain.values()) == 1
    return odds


def wounds(rules, attacker, target):
    return mean(exact(rules, attacker, target).wounds)


def binomial(tries, chance):
    return {k: comb(tries, k) * chance**k * (1 - chance) ** (tries - k) for k in range(tries + 1)}


def two_dice_at_most(total):
    return Fraction(sum(a + b <= total for a in range(1, 7) for b in range(1, 7)), 36)


def is_near(share, chance, samples):
    """Within four standard errors, and two plays for a rare thing."""
    return abs(share - chance) <= 4 * sqrt(chance * (1 - chance) / samples) + 2 / samples
