"""The rules in force as a tester's file states them, so that another version can be told from this one."""

import json
from collections.abc import Mapping
from hashlib import sha256
from typing import Any

from houserule.engine.files import parse_toml
from houserule.engine.rulebook import Rulebook
from houserule.engine.sources import PatchFile, PatchFiles
from houserule.lab.testers.games import LONGEST_LINE, LONGEST_NAME, MOST_RULES, PlayedRule, PlayedRules, clipped
from houserule.patches.written.phrases import as_word

_PROSE = {"text", "description", "summary"}
_NO_RULES = {"name", "version", "author", "base", "format", "claim", "claims", "metric", "metrics"}
"""The keys of a patch that change no game. Its base speaks through its own rules."""


def state_rules(rules: Rulebook, files: PatchFiles, fired: Mapping[str, int]) -> PlayedRules:
    """The patch's rules come first, and then those that fired most. `files` are the users' patches among them."""
    named = [each for each in rules.rule_sets if each.name in rules.name.split("+")]
    lineage = list(dict.fromkeys(each for one in named for each in one.lineage))
    changed = {rule for each in lineage[1:] for rule in (*each.switched_on, *(one[0] for one in each.settings))}
    names = [each.name for each in lineage]
    stated = [
        PlayedRule(
            id=clipped(rule_id, LONGEST_NAME),
            summary=clipped(entry.rule.summary, LONGEST_LINE),
            patch=entry.rule_set in names[1:] or rule_id in changed,
            fired=fired.get(rule_id, 0),
            digest=_digest([entry.rule.settings, entry.rule.wording]) if entry.rule_set in names else "",
        )
        for rule_id, entry in rules.entries.items()
        if entry.in_force
    ]
    return PlayedRules(
        name=clipped(rules.name, LONGEST_NAME),
        title=clipped(rules.title, LONGEST_NAME),
        version=clipped(lineage[-1].version, LONGEST_NAME),
        lineage=tuple(clipped(name, LONGEST_NAME) for name in names),
        patch_digest=_digest(sorted({_digest(_substance(patch)) for patch in files.values()})) if files else "",
        rules=tuple(sorted(stated, key=lambda rule: (not rule.patch, -rule.fired, rule.id))[:MOST_RULES]),
    )


def _substance(patch: PatchFile) -> Any:
    """Where a patch is kept makes no difference, and in TOML nor do its layout, its comments and its prose."""
    if patch.is_python:
        return (patch.text or "").strip()
    document = parse_toml(patch.text or "", patch.file)
    return _without_prose({key: value for key, value in document.items() if as_word(key) not in _NO_RULES})


def _without_prose(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _without_prose(each) for key, each in value.items() if as_word(key) not in _PROSE}
    return list(map(_without_prose, value)) if isinstance(value, list) else value


def _digest(content: Any) -> str:
    return sha256(json.dumps(content, sort_keys=True, default=str).encode()).hexdigest()[:12]
