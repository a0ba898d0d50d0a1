"""Finds rule sets by name, and reads a user's switches."""

from houserule.patches.armies import game_of, read_army
from houserule.patches.finding import base_of, find_rule_set, find_rules, rule_set_names
from houserule.patches.switches import read_switches, switch_words

__all__ = [
    "base_of",
    "find_rule_set",
    "find_rules",
    "game_of",
    "read_army",
    "read_switches",
    "rule_set_names",
    "switch_words",
]
