"""Telling users' rules from the built-in ones, so that games pay only for the care that the rules in force need."""

from collections.abc import Callable
from typing import Concatenate, ParamSpec, TypeVar

from houserule.engine.rulebook import Rulebook
from houserule.engine.rules import Rule
from houserule.rules.ninth.hooks import Battle

P = ParamSpec("P")
T = TypeVar("T")

PERMISSIONS = frozenset(("can_fire", "shoots_after_advancing", "shoots_into_melee", "shoots_while_engaged"))
"""The hooks that say whether one model's weapon may fire."""
ATTACK_HOOKS = PERMISSIONS | {
    *("may_shoot", "needs_sight", "may_strike", "weapon_used", "bursts", "shots", "shots_each", "attacks"),
    *("ballistic_skill", "weapon_skill", "strength", "toughness", "ap", "armour_save", "invulnerable_save"),
    *("invulnerable", "cover_bonus", "ignores_cover", "damage_dealt", "damage_suffered"),
    *("hit_roll", "wound_roll", "save_roll", "damage_roll", "ignore_roll"),
}


def _is_house_rule(rule: Rule) -> bool:
    return bool(rule.wording) or not type(rule).__module__.startswith("houserule.rules.")


def amended_hooks(rules: Rulebook) -> frozenset[str]:
    """Those that users' rules in force use."""
    if amended_hooks not in rules.cache:
        own = [entry.rule for entry in rules.entries.values() if entry.in_force and _is_house_rule(entry.rule)]
        names = {name for rule in own for name in dir(rule) if name[0] != "_" and hasattr(rules.hooks, name)}
        rules.cache[amended_hooks] = frozenset(names - {"fielded_army"})
    amended: frozenset[str] = rules.cache[amended_hooks]
    return amended


def sound_out(game: Battle, find: Callable[Concatenate[Battle, P], T], *args: P.args, **kwargs: P.kwargs) -> T:
    """Finds what a player may do. A house rule that shapes the choice has fired, or one that forbids never would."""
    if not game.state.amended or not game.is_live:
        with game.supposing:
            return find(game, *args, **kwargs)
    found, rules = game.trace(lambda: find(game, *args, **kwargs))
    for rule in rules:
        if _is_house_rule(game.rules.entries[rule].rule):
            game.note(rule)
    return found
