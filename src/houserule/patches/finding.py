"""Rule sets by name: each folder of `houserule.rules` that has a `ruleset` module, and those of plugins."""

import os
from importlib import import_module
from pathlib import Path

from houserule.engine.errors import HouseruleError, unknown
from houserule.engine.rulebook import Rulebook, Switches
from houserule.engine.ruleset import RuleSet

PLUGINS = "HOUSERULE_PLUGINS"
"""Names modules, between commas, that each have a list `RULE_SETS`. Workers inherit it with the environment."""

_FOLDERS = "houserule.rules"


def rule_set_names() -> list[str]:
    """Every rule set that can be played."""
    return list(dict.fromkeys([*_built_in(), *_plugged_in()]))


def find_rule_set(name: str) -> RuleSet:
    """One rule set. No other built-in one is imported, but for its bases."""
    folded = name.strip().casefold()
    if folded in _built_in():
        rule_set: RuleSet = import_module(f"{_FOLDERS}.{folded}.ruleset").RULE_SET
        return rule_set
    plugged_in = _plugged_in()
    if folded not in plugged_in:
        raise unknown("rule set", name, rule_set_names())
    return plugged_in[folded]


def find_rules(name: str, switches: Switches = Switches()) -> Rulebook:  # noqa: B008
    """The rules in force for a name such as `a` or `a+b`."""
    return Rulebook([find_rule_set(part) for part in name.split("+")], switches)


def base_of(name: str) -> str | None:
    """What a rule set is compared with: `a` for `a+b`, a patch's base, and nothing for a whole game."""
    *earlier, last = (find_rule_set(part) for part in name.split("+"))
    if earlier:
        return "+".join(each.name for each in earlier)
    return last.base.name if last.base else None


def known_qualities(rules: Rulebook) -> frozenset[str]:
    """What an army for this game may use. A list written for a patch must also play under the patch's base."""
    kin = [each for each in map(find_rule_set, rule_set_names()) if each.lineage[0] is rules.rule_sets[0]]
    return frozenset(quality for each in (*rules.rule_sets, *kin) for quality in each.qualities)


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
