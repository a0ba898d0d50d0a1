"""Takes a patch, or a whole game, apart into the changes that can be tried one by one."""

import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import combinations

from houserule.engine.rulebook import Rulebook, Switches
from houserule.engine.rules import Rule
from houserule.lab.ablate.study import Part, Study, joined
from houserule.lab.plan import ArmPlan
from houserule.patches.missions import MissionRule


def study_rules(rules: Rulebook, base: Rulebook | None) -> Study:
    """All that `rules` changes in `base` or, with no base, all of its rules that are in force."""
    changes = {part.name: part for part in (_changes(rules, base) if base else _removable(rules))}
    added = {name: rules.entries[name].rule for name, part in changes.items() if part.undone.off}
    needs = {name: set(_needs(added[name], changes, rules)) if name in added else set() for name in changes}
    groups = _grouped(changes, [*_displacing(added), *_sharing_words(added, rules)], needs)
    needed = _closed(
        {name: set().union(*(needs[each] for each in members)) for name, members in groups.items()}, groups
    )
    aside = _untriable(rules, groups, needed, added)
    parts = {
        name: Part(
            name,
            tuple(dict.fromkeys(rule_id for each in members for rule_id in changes[each].rule_ids)),
            " ".join(changes[each].summary for each in members),
            undone=joined(changes[each].undone for each in members),
            needs=frozenset(needed[name] - aside.keys()),
            mixes=base is not None,
        )
        for name, members in groups.items()
        if name not in aside
    }
    if base is None:
        aside = {name: why for name, why in aside.items() if not any(added[each].essential for each in groups[name])}
    return Study("patch" if base else "game", ArmPlan(rules.source.typed, rules.switches), parts, tuple(parts), aside)


def _removable(rules: Rulebook) -> Iterator[Part]:
    for rule_id, entry in rules.entries.items():
        if entry.in_force:
            yield Part(rule_id, (rule_id,), entry.rule.summary, undone=Switches(off=(rule_id,)))


def _changes(rules: Rulebook, base: Rulebook) -> Iterator[Part]:
    """The rules that are added or switched on, those that are switched off, and the settings that are changed."""
    for rule_id, entry in rules.entries.items():
        was, ids = base.entries.get(rule_id), (rule_id,)
        if not (was and was.enabled):
            if entry.enabled:
                yield Part(rule_id, ids, entry.rule.summary, undone=Switches(off=ids))
            continue
        old, new = was.rule.settings, entry.rule.settings
        changed = tuple((rule_id, name, value) for name, value in old.items() if value != new[name])
        if not entry.enabled:
            summary = f"Switches off: {was.rule.summary}"
            yield Part(f"without {rule_id}", ids, summary, undone=Switches(on=ids, settings=changed))
            continue
        for _, name, value in changed:
            summary = f"It was {str(value).lower()}. {was.rule.summary}"
            undone = Switches(settings=((rule_id, name, value),))
            yield Part(f"{rule_id}.{name}={str(new[name]).lower()}", ids, summary, undone=undone)


def _needs(rule: Rule, changes: Mapping[str, Part], rules: Rulebook) -> Iterator[str]:
    """Beside those that it declares: the switching off of a rival for the same place, and another's roll."""
    yield from (need for need in rule.needs if need in changes)
    for name, part in changes.items():
        for rival in (rules.entries[rule_id].rule for rule_id in part.undone.on):
            if {*rival.replaces, *rival.removes} & {*rule.replaces, *rule.removes}:
                yield name
    for roll in rules.rolls.values():
        if roll.rule in changes and roll.rule != rule.id and _says(rule, roll.name):
            yield roll.rule


def _displacing(added: Mapping[str, Rule]) -> Iterator[tuple[str, str]]:
    for rule in added.values():
        yield from ((rule.id, other) for other in (*rule.replaces, *rule.removes, *rule.overrides) if other in added)


def _sharing_words(added: Mapping[str, Rule], rules: Rulebook) -> Iterator[tuple[str, str]]:
    """Rules from patch files that speak of the same status, counter or quality of a patch's own."""
    if not any(rule.wording for rule in added.values()):
        return
    from houserule.patches.written.wording import WrittenRuleSet

    for patch in rules.rule_sets:
        if isinstance(patch, WrittenRuleSet):
            for word in (*patch.own_statuses, *patch.qualities, *(counter.name for counter in patch.counters)):
                yield from combinations([rule.id for rule in added.values() if _says(rule, word)], 2)


def _says(rule: Rule, word: str) -> bool:
    spellings = "[-_ ]".join(map(re.escape, word.split("-")))
    lines = (line for line in rule.wording if not line.casefold().startswith(("needs:", "replaces:", "removes:")))
    return any(re.search(rf"(?<!\w){spellings}(?:e?s)?(?!\w)", line, re.IGNORECASE) for line in lines)


def _grouped(
    names: Iterable[str], ties: Iterable[tuple[str, str]], needs: Mapping[str, set[str]]
) -> dict[str, list[str]]:
    """Tied changes are one part. So are any that then need each other, however far round."""
    leads_to = {name: set(needs[name]) for name in names}
    for one, other in ties:
        leads_to[one].add(other)
        leads_to[other].add(one)
    reach = _closed(leads_to, {name: [name] for name in leads_to})
    circles = (
        [each for each in reach if each == name or (each in reach[name] and name in reach[each])] for name in reach
    )
    return {" + ".join(members): members for members in circles}


def _closed(needs: Mapping[str, set[str]], groups: Mapping[str, list[str]]) -> dict[str, set[str]]:
    """For each group, every other that it leads to. `needs` names their members."""
    group_of = {member: name for name, members in groups.items() for member in members}
    closed = {}
    for name in needs:
        found = [name]
        for each in found:
            found += {group_of[need] for need in needs[each]}.difference(found)
        closed[name] = set(found[1:])
    return closed


def _untriable(
    rules: Rulebook, groups: Mapping[str, list[str]], needed: Mapping[str, set[str]], added: Mapping[str, Rule]
) -> dict[str, str]:
    """These stay as they are in every arm."""
    aside: dict[str, str] = {}
    for name, members in groups.items():
        if any(each in added and added[each].essential for each in members):
            aside |= {need: f"{name} needs it, and cannot be switched off" for need in groups if need in needed[name]}
            aside[name] = "it cannot be switched off, so every game had it"
        elif any(isinstance(added.get(each), MissionRule) for each in members):
            aside[name] = "it is a mission, and every version of the rules is given the same ones"
        elif all(each in added and rules.entries[each].dormant for each in members):
            aside.setdefault(name, f"it is dormant ({rules.entries[members[0]].dormant})")
    return aside
