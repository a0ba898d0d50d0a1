"""Private. Finds rule sets by name, loads users' patches and plugins, and reads their switches."""

from houserule.patches.armies import game_of, read_army
from houserule.patches.finding import base_of, find_rule_set, find_rules, has_own_rules, rules_for_mustering
from houserule.patches.installed import rule_set_names
from houserule.patches.shelf import Shelf
from houserule.patches.switches import read_switches, switch_words

__all__ = [
    "Shelf",
    "base_of",
    "find_rule_set",
    "find_rules",
    "game_of",
    "has_own_rules",
    "read_army",
    "read_switches",
    "rule_set_names",
    "rules_for_mustering",
    "switch_words",
]
