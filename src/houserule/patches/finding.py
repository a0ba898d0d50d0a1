"""From RULES, as a user types it, to the rules in force."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from houserule.engine.rulebook import Rulebook, Switches
from houserule.engine.ruleset import Metric, RuleSet
from houserule.engine.sources import PatchFiles, RuleSource
from houserule.patches.installed import sound_rule_sets
from houserule.patches.shelf import Shelf


def find_rule_set(name_or_path: str) -> RuleSet:
    """One rule set, installed or in a file."""
    return Shelf().rule_set(name_or_path)


def find_rules(
    name: str,
    switches: Switches = Switches(),  # noqa: B008
    armies: Iterable[Mapping[str, Any]] = (),
    files: Shelf | PatchFiles | None = None,
    lent: Sequence[Metric] = (),
) -> Rulebook:
    """The rules in force for RULES such as `a`, `mine.toml` or `a+mine.py`, with those of the armies' documents.

    `files` is a shelf to share with other calls, or the only files that there are.
    """
    shelf = files if isinstance(files, Shelf) else Shelf(files)
    named = shelf.rule_sets(name)
    source = RuleSource("+".join(map(shelf.typed, named)), dict(shelf.files))
    return Rulebook(named, switches, source=source, of_armies=_army_rules(armies, named), lent=lent)


def rules_for_mustering(name: str, switches: Switches, shelf: Shelf) -> Rulebook:
    """The rules to read armies under. A switch may name an army's own rule, so those of unknown rules wait."""
    known = {rule.id for named in shelf.rule_sets(name) for each in named.lineage for rule in each.rules}

    def among_known(ids: Sequence[str]) -> tuple[str, ...]:
        return tuple(typed for typed in ids if typed.strip().casefold().replace("_", "-") in known)

    return find_rules(name, Switches(among_known(switches.on), among_known(switches.off)), (), shelf)


def base_of(name: str, shelf: Shelf | None = None) -> str | None:
    """What a rule set is compared with: `a` for `a+b`, a patch's base, and nothing for a whole game."""
    shelf = shelf or Shelf()
    *earlier, last = shelf.rule_sets(name)
    if earlier:
        return "+".join(map(shelf.typed, earlier))
    return "+".join(map(shelf.typed, (*last.beside, last.base))) if last.base else None


def lent_metrics(names: Iterable[str], shelf: Shelf) -> list[Metric]:
    """Those that are read from the games of all these rules. Where two have one name, the earlier rules' is meant."""
    lent: dict[str, Metric] = {}
    for name in dict.fromkeys(names):
        lenders = [each for named in shelf.rule_sets(name) for each in named.lineage if each.lends_metrics]
        own = {metric.name: metric for each in lenders for metric in each.metrics}
        lent |= {key: metric for key, metric in own.items() if key not in lent}
    return list(lent.values())


def known_qualities(rules: Rulebook) -> frozenset[str]:
    """What an army for this game may use. A list written for a patch must also play under the patch's base."""
    kin = [each for each in sound_rule_sets() if each.lineage[0] is rules.rule_sets[0]]
    return frozenset(quality for each in (*rules.rule_sets, *kin) for quality in each.qualities)


def has_own_rules(army: Mapping[str, Any]) -> bool:
    return bool(army.get("rule") or army.get("change"))


def _army_rules(armies: Iterable[Mapping[str, Any]], named: Sequence[RuleSet]) -> list[RuleSet]:
    rule_sets = list(dict.fromkeys(each for rule_set in named for each in rule_set.lineage))
    distinct: list[Mapping[str, Any]] = []
    own: list[RuleSet] = []
    for document in armies:
        # The reader of TOML rules is slow to import, and most armies have none.
        if document not in distinct and has_own_rules(document):
            distinct.append(document)
            from houserule.patches.written import army_rules

            own.append(army_rules(document, rule_sets, [each.name for each in own]))
    return own
