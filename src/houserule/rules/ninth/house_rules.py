"""The hooks through which users' rules bear on attacks."""

PERMISSIONS = frozenset(("can_fire", "shoots_after_advancing", "shoots_into_melee", "shoots_while_engaged"))
"""The hooks that say whether one model's weapon may fire."""
ATTACK_HOOKS = PERMISSIONS | {
    *("may_shoot", "needs_sight", "may_strike", "weapon_used", "bursts", "shots", "shots_each", "attacks"),
    *("ballistic_skill", "weapon_skill", "strength", "toughness", "ap", "armour_save", "invulnerable_save"),
    *("invulnerable", "cover_bonus", "ignores_cover", "damage_dealt", "damage_suffered"),
    *("hit_roll", "wound_roll", "save_roll", "damage_roll", "ignore_roll"),
}
