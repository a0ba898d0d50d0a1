"""Tells rulings from tuning numbers: a ruling's type lists its answers, where a number's gives a range."""

from typing import Any, Literal, get_args, get_origin, get_type_hints

from houserule.engine.rulebook import Rulebook, Switches
from houserule.engine.rules import Between, Rule, Setting
from houserule.lab.ablate.study import Part, Study
from houserule.lab.plan import ArmPlan


def rulings_of(rule: Rule) -> dict[str, tuple[Setting, ...]]:
    """Each ruling's answers, by the name that users type."""
    kinds = get_type_hints(type(rule), include_extras=True)
    return {name: answers for name in rule.settings if (answers := _answers(kinds[name.replace("-", "_")]))}


def _answers(kind: Any) -> tuple[Setting, ...]:
    if kind is bool:
        return True, False
    if get_origin(kind) is Literal:
        return get_args(kind)
    match get_args(kind):
        case (number, Between(least, most)) if number is int and most - least == 1:
            return int(least), int(most)
    return ()


def study_rulings(rules: Rulebook, base: Rulebook | None) -> Study:
    """A part for each other answer to each ruling, in the rules that `base` does not have in force."""
    parts, aside = {}, {}
    for rule_id, entry in rules.entries.items():
        was = base.entries.get(rule_id) if base else None
        if was and (was.enabled or not entry.enabled):
            continue
        for name, answers in rulings_of(entry.rule).items():
            now = entry.rule.settings[name]
            if not entry.in_force:
                why = f"is dormant ({entry.dormant})" if entry.enabled else f"is off (add --with {rule_id})"
                aside[f"{rule_id}.{name}"] = f"its rule {why}"
                continue
            for place, other in enumerate(answer for answer in answers if answer != now):
                typed = f"{rule_id}.{name}={str(other).lower()}"
                summary = f"As it stands: {str(now).lower()}. {entry.rule.summary}"
                made = Switches(settings=((rule_id, name, str(other).lower()),))
                parts[typed] = Part(typed, (rule_id,), summary, made=made, mixes=not place)
    return Study("rulings", ArmPlan(rules.source.typed, rules.switches), parts, tuple(parts), aside)
