"""Playtest homebrew wargame rules.

These names are public, as are those of `houserule.types`, `houserule.zoo`, and `houserule.kit` with its modules.
All else is private. They load on first use, so that importing the package costs nothing.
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
    from houserule.lab.ablate.verdicts import Ablation
    from houserule.lab.accounts import ArmyAccount, Duel, GameAccount, RuleList
    from houserule.lab.attacks import AttackAccount
    from houserule.lab.balance.results import Balance
    from houserule.lab.exploit.results import Exploits
    from houserule.lab.holdings import Holdings
    from houserule.lab.matchups import Matchups
    from houserule.lab.notebook import Result
    from houserule.lab.patch_notes import PatchNotes
    from houserule.lab.patch_words import NewPatch, WordList
    from houserule.lab.playtest.results import Playtest
    from houserule.lab.replays import StoredGameAccount
    from houserule.lab.results import Estimate
    from houserule.lab.sheets import Sheet
    from houserule.lab.sweep.results import Sweep
    from houserule.lab.tuned import Tuning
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
    "Ablation": "lab.ablate.verdicts",
    **dict.fromkeys(("ArmyAccount", "Duel", "GameAccount", "RuleList"), "lab.accounts"),
    "AttackAccount": "lab.attacks",
    "Balance": "lab.balance.results",
    "Exploits": "lab.exploit.results",
    "Holdings": "lab.holdings",
    "Matchups": "lab.matchups",
    "Result": "lab.notebook",
    "PatchNotes": "lab.patch_notes",
    **dict.fromkeys(("NewPatch", "WordList"), "lab.patch_words"),
    "StoredGameAccount": "lab.replays",
    "Estimate": "lab.results",
    "Playtest": "lab.playtest.results",
    "Sheet": "lab.sheets",
    "Sweep": "lab.sweep.results",
    "Tuning": "lab.tuned",
}

__all__ = [
    "Ablation",
    "ArmyAccount",
    "AttackAccount",
    "Balance",
    "Duel",
    "Estimate",
    "Exploits",
    "GameAccount",
    "Holdings",
    "HouseruleError",
    "Matchups",
    "NewPatch",
    "PatchNotes",
    "Playtest",
    "Result",
    "RuleList",
    "Sheet",
    "StoredGameAccount",
    "Sweep",
    "Tuning",
    "WordList",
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


def _load(name: str) -> Any:
    if name not in __all__:
        raise AttributeError(f"module 'houserule' has no attribute {name!r}")
    from importlib import import_module

    return getattr(import_module(f"houserule.{_HOMES[name]}"), name)


if not TYPE_CHECKING:  # Or a type checker would pass any misspelt name.
    __getattr__ = _load


def __dir__() -> list[str]:
    return __all__
