"""Patches' rules that give or take away an option, and so leave no event to show that they fired."""

from collections.abc import Callable
from typing import Any

from houserule.engine.game import Game
from houserule.engine.rulebook import Rulebook


def is_patched(rules: Rulebook, *hooks: str) -> bool:
    """Whether a patch's rule uses any of these hooks. Work that only a patch could call for is skipped if not."""
    key = is_patched, hooks
    found: bool | None = rules.cache.get(key)
    if found is None:
        own = [rules.entries[rule].rule for rule in rules.patch_rules]
        found = rules.cache[key] = any(hasattr(rule, hook) for rule in own for hook in hooks)
    return found


def credit_patches(game: Game[Any, Any], ask: Callable[[], object]) -> None:
    """Puts again a question that was only supposed, for the sake of the patches that change its answer."""
    for rule in game.trace(ask)[1] if game.is_live else ():
        if rule in game.rules.patch_rules:
            game.note(rule)
