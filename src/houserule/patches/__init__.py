"""Finds rule sets by name, and reads a user's switches."""

from houserule.patches.finding import base_of, find_rule_set, find_rules, known_qualities, rule_set_names
from houserule.patches.switches import read_switches, switch_words

__all__ = [
    "base_of",
    "find_rule_set",
    "find_rules",
    "known_qualities",
    "read_switches",
    "rule_set_names",
    "switch_words",
]
