"""The hooks through which users' rules bear on attacks, and the ranges at which they may change their answers."""

from houserule.engine.hooks import EVERY_INCH
from houserule.rules.common.house_rules import users_rules
from houserule.rules.ninth.hooks import Battle

PERMISSIONS = frozenset(("can_fire", "shoots_after_advancing", "shoots_into_melee", "shoots_while_engaged"))
"""The hooks that say whether one model's weapon may fire."""
AFTER_HITTING = frozenset(
    (
        *("strength", "toughness", "wound_roll", "ap", "armour_save", "invulnerable_save", "invulnerable"),
        *("cover_bonus", "ignores_cover", "save_roll", "damage_roll", "damage_dealt", "damage_suffered"),
    )
)
SHAPE_A_HIT = AFTER_HITTING | {"weapon_used", "ignore_roll"}
ATTACK_HOOKS = (
    PERMISSIONS
    | SHAPE_A_HIT
    | {"may_shoot", "needs_sight", "may_strike", "bursts", "shots", "shots_each", "attacks"}
    | {"ballistic_skill", "weapon_skill", "hit_roll"}
)


def range_steps(game: Battle, hooks: frozenset[str]) -> list[float]:
    """In order, the ranges at which house rules may change their answers to these hooks."""
    steps: list[float] | None = game.rules.cache.get((range_steps, hooks))
    if steps is None:
        ranges: frozenset[float] = frozenset()
        for rule in [game.rules.entries[each].rule for each in users_rules(game.rules).ids]:
            if not hooks.isdisjoint(dir(rule)):
                tell = getattr(rule, "telling_ranges", None)
                ranges = tell(game, None, ranges) if tell else ranges | EVERY_INCH
        steps = game.rules.cache[range_steps, hooks] = sorted(ranges)
    return steps
