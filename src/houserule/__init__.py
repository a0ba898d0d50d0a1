"""Playtest homebrew wargame rules.

The names below are the public API. They load on first use, so that importing the package costs nothing.
"""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from houserule.api.ablate import ablate
    from houserule.api.balance import balance
    from houserule.api.exploits import exploit
    from houserule.api.games import army, army_template, list_rules, play, replay
    from houserule.api.odds import army_odds, attack_odds
    from houserule.api.patching import list_words, new_patch
    from houserule.api.playtests import duel, playtest
    from houserule.api.sheets import sheet
    from houserule.api.stores import results
    from houserule.api.sweep import sweep
    from houserule.api.tuning import tune
    from houserule.engine.errors import HouseruleError
    from houserule.web.server import serve

_HOMES = {
    "HouseruleError": "engine.errors",
    "ablate": "api.ablate",
    **dict.fromkeys(("army", "army_template", "list_rules", "play", "replay"), "api.games"),
    **dict.fromkeys(("duel", "playtest"), "api.playtests"),
    **dict.fromkeys(("army_odds", "attack_odds"), "api.odds"),
    **dict.fromkeys(("list_words", "new_patch"), "api.patching"),
    "results": "api.stores",
    "exploit": "api.exploits",
    "balance": "api.balance",
    "serve": "web.server",
    "sheet": "api.sheets",
    "sweep": "api.sweep",
    "tune": "api.tuning",
}

__all__ = [
    "HouseruleError",
    "ablate",
    "army",
    "army_odds",
    "army_template",
    "attack_odds",
    "balance",
    "duel",
    "exploit",
    "list_rules",
    "list_words",
    "new_patch",
    "play",
    "playtest",
    "replay",
    "results",
    "serve",
    "sheet",
    "sweep",
    "tune",
]


def __getattr__(name: str) -> Any:
    if name not in __all__:
        raise AttributeError(f"module 'houserule' has no attribute {name!r}")
    from importlib import import_module

    return getattr(import_module(f"houserule.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
