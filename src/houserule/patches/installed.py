"""Rule sets by name: each folder of `houserule.rules` that has a `ruleset` module, and those of plugins."""

import os
from importlib import import_module
from pathlib import Path

from houserule.engine.errors import HouseruleError, unknown
from houserule.engine.ruleset import RuleSet

PLUGINS = "HOUSERULE_PLUGINS"
"""Names modules, between commas, that each have a list `RULE_SETS`. Workers inherit it with the environment."""

_FOLDERS = "houserule.rules"


def rule_set_names() -> list[str]:
    """Every rule set that can be played."""
    return list(dict.fromkeys([*_built_in(), *_plugged_in()]))


def is_installed(name: str) -> bool:
    folded = name.strip().casefold()
    return folded in _built_in() or folded in _plugged_in()


def installed_rule_set(name: str) -> RuleSet:
    """One rule set. No other built-in one is imported, but for its bases."""
    folded = name.strip().casefold()
    if folded in _built_in():
        rule_set: RuleSet = import_module(f"{_FOLDERS}.{folded}.ruleset").RULE_SET
        return rule_set
    plugged_in = _plugged_in()
    if folded not in plugged_in:
        raise unknown("rule set", name, rule_set_names())
    return plugged_in[folded]


def _built_in() -> list[str]:
    roots = import_module(_FOLDERS).__path__
    return sorted(module.parent.name for root in roots for module in Path(root).glob("*/ruleset.py"))


def _plugged_in() -> dict[str, RuleSet]:
    found: dict[str, RuleSet] = {}
    for module in filter(None, map(str.strip, os.environ.get(PLUGINS, "").split(","))):
        try:
            found |= {each.name.casefold(): each for each in import_module(module).RULE_SETS}
        except (ImportError, AttributeError) as error:
            raise HouseruleError(f"the plugin {module!r} cannot be loaded ({error}).", place=PLUGINS) from None
    return found
