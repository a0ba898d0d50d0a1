"""What the workshop's page is drawn from."""

from contextlib import suppress
from typing import Any, Literal

from houserule.club.library import Library
from houserule.club.workshop.claims import claims_of, metrics_of
from houserule.club.workshop.desk import Patch, capital, spoken
from houserule.club.workshop.own_rules import draft_of, more_of, rule_id, sentence
from houserule.club.workshop.refits import refit_menus, refit_sentence
from houserule.club.workshop.switchboard import chapters_of, switch_lists
from houserule.engine.errors import HouseruleError
from houserule.engine.files import read_toml
from houserule.patches.installed import sound_rule_sets
from houserule.patches.written.phrases import as_word

SectionKind = Literal["rule", "change", "claim"]

_ONLY_IN_TEXT = {
    "borrow": "borrowed rules",
    "statuse": "statuses",
    "statu": "statuses",
    "qualitie": "qualities",
    "counter": "counters",
    "stat": "new stats",
    "mission": "missions",
    "metric": "metrics",
}


def shelf_of(library: Library) -> dict[str, Any]:
    """The bases to choose from, and the kept patches, the latest first."""
    bases = [
        {"name": each.name, "title": each.title, "game": each.lineage[0].name, "is_patch": bool(each.base)}
        for each in sound_rule_sets()
    ]
    patches: list[dict[str, Any]] = []
    for name, path in library.files("patches").items():
        keys = {}
        with suppress(HouseruleError):
            keys = {as_word(key): str(value)[:200] for key, value in read_toml(path).items()}
        patches.append({"name": name, "title": keys.get("name", path.stem), "base": keys.get("base", "")})
        patches[-1]["saved"] = path.stat().st_mtime
    return {
        "bases": sorted(bases, key=lambda each: (each["game"], each["is_patch"])),
        "patches": sorted(patches, key=lambda each: each["saved"], reverse=True),
    }


def view_of(patch: Patch) -> dict[str, Any]:
    """A file that was spoilt on the disk has only its text and its fault."""
    view = {"name": patch.name, "revision": patch.revision, "text": patch.text}
    try:
        own = patch.rules.rule_sets[-1]
    except HouseruleError as error:
        return view | {"title": patch.name, "fault": error.without_folder()}
    return view | {
        "title": own.title,
        "version": own.version,
        "fault": None,
        "base": patch.base.name,
        "chapters": chapters_of(patch),
        "rules": [_own_rule(patch, index) for index in range(len(patch.sections("rule")))],
        "changes": [
            {"id": each, "name": capital(spoken(each)), "sentence": refit_sentence(table)}
            for each, table in zip(_change_ids(patch), patch.sections("change"), strict=True)
        ],
        "refits": refit_menus(patch),
        "claims": claims_of(patch),
        "metrics": [{"name": name, "label": label, "unit": unit} for name, (label, unit) in metrics_of(patch).items()],
        "only_in_text": [words for key, words in _ONLY_IN_TEXT.items() if patch.keys.get(key)],
    }


def _own_rule(patch: Patch, index: int) -> dict[str, Any]:
    draft = draft_of(patch, index)
    told = {"sentence": sentence(patch, draft), "more": more_of(patch, index)}
    return {"id": rule_id(patch, index), "name": draft.name, "draft": draft.model_dump(), **told}


def _change_ids(patch: Patch) -> list[str]:
    """A patch has its changes after any borrowed rules, and before its own rules and its missions."""
    ids = [rule.id for rule in patch.rules.rule_sets[-1].rules]
    end = len(ids) - len(patch.sections("rule")) - len(patch.sections("mission"))
    return ids[end - len(patch.sections("change")) : end]


def remove_section(patch: Patch, kind: SectionKind, index: int) -> str:
    """A rule takes its switch and its settings with it."""
    patch.section(kind, index)
    manuscript = patch.manuscript()
    manuscript.remove_section(kind, index)
    if kind != "claim":
        gone = rule_id(patch, index) if kind == "rule" else _change_ids(patch)[index]
        manuscript.put_at_top(switch_lists(patch, gone, ""))
        for name in patch.rules.entries[gone].rule.settings:
            manuscript.put_setting(gone, name, None)
    return manuscript.text
