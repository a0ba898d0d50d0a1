"""Every rule of a patch and its base, with its switch and its settings."""

import re
from functools import lru_cache
from typing import Any, Literal, get_args, get_origin, get_type_hints

from houserule.club.workshop.desk import Patch, capital, spoken
from houserule.engine.errors import unknown
from houserule.engine.rulebook import Entry
from houserule.engine.rules import Rule, Setting
from houserule.lab.sheets import contents_of
from houserule.patches.written.sections import Section
from houserule.report.sheet import ORIGINS


def chapters_of(patch: Patch) -> list[dict[str, Any]]:
    return [
        {"heading": heading, "rules": [_shown(patch, patch.rules.entries[each]) for each in ids]}
        for heading, ids in contents_of(patch.rules).items()
        if ids
    ]


def _shown(patch: Patch, entry: Entry) -> dict[str, Any]:
    rule, before = entry.rule, patch.base.entries.get(entry.rule.id)
    usual, controls = _usual_settings(patch, rule), _controls(rule)
    settings = [
        {"name": name, "label": capital(spoken(name)), "value": value, "usual": usual[name], **controls[name]}
        for name, value in rule.settings.items()
    ]
    return {
        "id": rule.id,
        "name": capital(spoken(rule.id)),
        "summary": rule.summary,
        "origin": f"{entry.rule_set}, {ORIGINS[entry.origin]}" if before else "this patch",
        "on": entry.enabled,
        "essential": rule.essential,
        "dormant": _why_dormant(entry),
        "change": _change(entry, before),
        "settings": settings,
    }


def _why_dormant(entry: Entry) -> str:
    return capital(re.sub(r"(?<=by )\S+|(?<=needs )[^,]+", lambda it: f"“{capital(spoken(it[0]))}”", entry.dormant))


def _change(entry: Entry, before: Entry | None) -> str:
    """How it differs from the base."""
    if not before:
        return "new"
    if entry.enabled != before.enabled:
        return "switched on" if entry.enabled else "switched off"
    if entry.in_force != before.in_force:
        return "back in force" if entry.in_force else "now dormant"
    return "changed" if entry.rule.settings != before.rule.settings else ""


def _usual_settings(patch: Patch, rule: Rule) -> dict[str, Setting]:
    before = patch.base.entries.get(rule.id)
    return (before.rule if before else type(rule)()).settings


@lru_cache(maxsize=1024)
def _controls(rule: Rule) -> dict[str, dict[str, Any]]:
    kinds = get_type_hints(type(rule), include_extras=True)
    return {name: _control(kinds[name.replace("-", "_")]) for name in rule.settings}


def _control(kind: Any) -> dict[str, Any]:
    if kind in (bool, str):
        return {"kind": "truth" if kind is bool else "text"}
    if get_origin(kind) is Literal:
        return {"kind": "choice", "choices": list(get_args(kind))}
    number, (least, most) = get_args(kind) or (kind, (None, None))
    return {"kind": "whole" if number is int else "number", "least": least, "most": most}


def _entry(patch: Patch, rule_id: str) -> Entry:
    if rule_id not in patch.rules.entries:
        raise unknown("rule", rule_id, patch.rules.entries)
    return patch.rules.entries[rule_id]


def switch_lists(patch: Patch, rule_id: str, to: Literal["with", "without", ""]) -> dict[str, list[str] | None]:
    """Those of `with` and `without` that must change, for the rule to be in the list `to` alone."""
    changes = {}
    for key in ("with", "without"):
        ids = Section({key: patch.keys.get(key, [])}, [key]).words(key)
        if (rule_id in ids) != (key == to):
            changes[key] = [*ids, rule_id] if key == to else [each for each in ids if each != rule_id] or None
    return changes


def switch(patch: Patch, rule_id: str, on: bool) -> str:
    """The file says only what differs from the base."""
    rule, before = _entry(patch, rule_id).rule, patch.base.entries.get(rule_id)
    is_borrowed = not before and not rule.wording
    usual = before.enabled if before else is_borrowed or not rule.optional
    manuscript = patch.manuscript()
    manuscript.put_at_top(switch_lists(patch, rule_id, "" if on == usual else "with" if on else "without"))
    return manuscript.text


def set_setting(patch: Patch, rule_id: str, name: str, typed: Setting) -> str:
    rule = _entry(patch, rule_id).rule
    if name not in rule.settings:
        raise unknown("setting", name, rule.settings)
    value = rule.with_setting(name, typed).settings[name]
    plainly = int(value) if isinstance(value, float) and value.is_integer() else value
    manuscript = patch.manuscript()
    manuscript.put_setting(rule_id, name, None if value == _usual_settings(patch, rule)[name] else plainly)
    return manuscript.text
