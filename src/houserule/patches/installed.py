"""Rule sets by name: each folder of `houserule.rules` that has a `ruleset` module, and those of plugins."""

import sys
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING

from houserule.engine.errors import HouseruleError, unknown
from houserule.engine.ruleset import RuleSet
from houserule.patches.faults import USERS_PACKAGES, loading

if TYPE_CHECKING:
    from importlib.metadata import EntryPoint

PLUGINS = "houserule.rule_sets"
"""The group of entry points. Each has a rule set's name, and points to a patch's module or to a RuleSet."""

_FOLDERS = "houserule.rules"
_loading: set[str] = set()


def rule_set_names() -> list[str]:
    """Every rule set that can be played by name."""
    return list(dict.fromkeys([*_built_in(), *_plugins(*sys.path)]))


def is_installed(name: str) -> bool:
    folded = name.strip().casefold()
    return folded in _built_in() or folded in _plugins(*sys.path)


def installed_rule_set(name: str) -> RuleSet:
    """One rule set. No other is imported, but for its bases."""
    folded = name.strip().casefold()
    if folded in _built_in():
        rule_set: RuleSet = import_module(f"{_FOLDERS}.{folded}.ruleset").RULE_SET
        return rule_set
    if not is_installed(name):
        raise unknown("rule set", name, rule_set_names())
    if folded in _loading:
        raise HouseruleError(f"the plugin {folded!r} stands on itself.")
    _loading.add(folded)
    try:
        return _plug_in(_plugins(*sys.path)[folded])
    finally:
        _loading.remove(folded)


def sound_rule_sets() -> Iterator[RuleSet]:
    """All that load. A broken plugin must not stop the games that do not name it."""
    for name in rule_set_names():
        with suppress(HouseruleError):
            yield installed_rule_set(name)


def _built_in() -> list[str]:
    roots = import_module(_FOLDERS).__path__
    return sorted(module.parent.name for root in roots for module in Path(root).glob("*/ruleset.py"))


@cache
def _plugins(*search_path: str) -> "dict[str, EntryPoint]":
    from importlib.metadata import entry_points

    return {entry.name.casefold(): entry for entry in entry_points(group=PLUGINS)}


@cache
def _plug_in(entry: "EntryPoint") -> RuleSet:
    from dataclasses import replace

    from houserule.patches.programmed import rule_set_of

    plugin = f"the plugin {entry.name!r}"
    USERS_PACKAGES.add(entry.module.partition(".")[0])
    with loading(plugin):
        found = entry.load()
    if isinstance(found, ModuleType):
        found = rule_set_of(found, entry.name, installed_rule_set)
    if not isinstance(found, RuleSet):
        raise HouseruleError(f"{entry.value} is neither a module nor a RuleSet.", file=plugin)
    # Saved games and workers ask for it again by its name.
    return found if found.name.casefold() == entry.name.casefold() else replace(found, name=entry.name)
