"""Patches written out in a test, and a duel of 9th edition to try them in."""

from fractions import Fraction
from textwrap import dedent

from houserule.engine.files import parse_toml
from houserule.engine.rulebook import Rulebook, Switches
from houserule.odds.enumeration import results
from houserule.patches import find_rule_set
from houserule.patches.written import read_patch
from tests.rules.ninth.skirmish import Skirmish, gun, trooper, unit


def patched(text, base="ninth", **switches):
    document = parse_toml(f'base = "{base}"\n{dedent(text)}', "mine.toml")
    return Rulebook([read_patch(document, "mine.toml", find_rule_set)], Switches(**switches))


def one_rule(base="ninth", top="", **keys):
    """With `if_` for `if`, and underscores for hyphens."""
    lines = [f"{key.strip('_').replace('_', '-')} = {value!r}" for key, value in keys.items()]
    lines = [line.replace("True", "true") for line in lines]
    return patched("\n".join([dedent(top), "[[rule]]", 'id = "mine"', *lines]), base)


def duel(rules, weapon=None, size=5, **stated):
    """Five Guards with a rifle each, and as many Raiders. Both hit on 3+ and wound on 4+."""
    guards = unit("Guards", [trooper("INFANTRY", weapon or gun("Rifle"), name="Guard")] * size)
    return Skirmish(rules, guards, unit("Raiders", [trooper(gun("Rifle"), name="Raider")] * size), **stated)


def chance(roll):
    return sum((share for result, share in results(roll, True) if result.passed), Fraction(0))


def mean(roll):
    return sum(share * result.total for result, share in results(roll, True))
