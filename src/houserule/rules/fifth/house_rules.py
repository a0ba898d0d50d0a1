"""Knowing when a user's own rules are in force, since the game cuts corners that hold only for the built-in ones."""

from typing import Any, NamedTuple

from houserule.engine.game import Game
from houserule.engine.hooks import EVERY_INCH
from houserule.engine.rulebook import Rulebook
from houserule.rules.common.house_rules import users_rules

SHAPE_A_HIT = frozenset(
    (
        *("strength", "toughness_against", "armour", "ap", "allows_armour", "armour_save", "invulnerable_save"),
        *("cover_save", "is_overwhelming", "allows_feel_no_pain", "wounds_suffered", "wounds_lost", "weapon_qualities"),
        *("wound_roll", "penetration_roll", "save_roll", "feel_no_pain_roll", "damage_roll"),
    )
)
CHANGE_WEAPONS = frozenset(("weapon_range", "weapon_qualities"))
LIMIT_FIRE = CHANGE_WEAPONS | {"may_fire"}
SHAPE_FIRE = (
    SHAPE_A_HIT
    | LIMIT_FIRE
    | {"fires_as_if_still", "shots", "bursts", "hit_roll", "ballistic_skill", "bars_assault", "may_shoot"}
)
BEAR_ON_ATTACKS = SHAPE_FIRE | {
    *("melee_hit_roll", "attacks", "weapon_skill", "initiative", "may_charge_at", "is_free_to_charge"),
    *("charge_pace", "charges_after_running", "paces", "may_move", "may_run", "run_roll"),
}


class HouseRules(NamedTuple):
    """The rules in force that are not built in, and the hooks that they use."""

    ids: frozenset[str]
    hooks: frozenset[str]
    shape_fire: bool
    bear_on_attacks: bool
    change_weapons: bool


def house_rules(rules: Rulebook) -> HouseRules:
    found: HouseRules | None = rules.cache.get(HouseRules)
    if found is None:
        ids, hooks = users_rules(rules)
        found = HouseRules(ids, hooks, *[bool(hooks & some) for some in (SHAPE_FIRE, BEAR_ON_ATTACKS, CHANGE_WEAPONS)])
        rules.cache[HouseRules] = found
    return found


def range_steps(game: Game[Any, Any]) -> list[float]:
    """In order, the ranges at which house rules may change their answers about a shot."""
    steps: list[float] | None = game.rules.cache.get(range_steps)
    if steps is None:
        own = [game.rules.entries[rule].rule for rule in house_rules(game.rules).ids]
        is_told = all(hasattr(rule, "telling_ranges") or SHAPE_FIRE.isdisjoint(dir(rule)) for rule in own)
        with game.supposing:
            steps = sorted(game.ask.telling_ranges(None, frozenset() if is_told else EVERY_INCH))
        game.rules.cache[range_steps] = steps
    return steps
