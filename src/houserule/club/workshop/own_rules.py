"""A patch's own `[[rule]]` sections, as the editor holds them and as sentences."""

from collections.abc import Mapping
from typing import Annotated, Any

from pydantic import Field

from houserule.club.workshop.desk import Asked, Patch, Phrase, capital, one_line, slug, spoken, unused_id
from houserule.club.workshop.forms import Form, read_by
from houserule.club.workshop.menus import menus_for
from houserule.engine.errors import HouseruleError
from houserule.patches.written.headings import LONGEST_TEXT, OTHER_NAMES, Heading
from houserule.patches.written.rule_sections import KEYS
from houserule.patches.written.sections import MOST_IN_LIST, Section

PARTS = ("when", "if", "do", "test", "pass", "fail", "cost", "limit")
_MENU_OF = {"pass": "do", "fail": "do"}
_MORE = {
    "units": "only for",
    "for-each": "for each",
    "roll": "rolls",
    "needs": "needs",
    "replaces": "replaces",
    "removes": "removes",
    "worth": "worth to bots",
}


class RuleDraft(Asked):
    """`parts` has the phrases of each of `PARTS`. Whatever else the rule has in its file stays as it is."""

    index: int | None = None
    name: Phrase = ""
    text: str = Field("", max_length=LONGEST_TEXT)
    parts: dict[Phrase, Annotated[list[Phrase], Field(max_length=MOST_IN_LIST)]] = Field({}, max_length=len(PARTS))
    optional: bool = False


def _section(table: Mapping[str, Any]) -> Section:
    return Section(table, KEYS, OTHER_NAMES)


def _meaning(typed: str) -> str:
    section = _section({typed: ""})
    return next(key for key in KEYS if key in section)


def _is_nested(section: Section, key: str) -> bool:
    return any(isinstance(each, Mapping) for each in section.items(key))


def draft_of(patch: Patch, index: int) -> RuleDraft:
    section = _section(table := patch.section("rule", index))
    return RuleDraft(
        index=index,
        name=capital(Heading.read(table, section, "", "").name),
        text=section.text("text", longest=LONGEST_TEXT),
        parts={key: section.texts(key) for key in PARTS if key in section and not _is_nested(section, key)},
        optional=section.truth("optional", "cost" in section),
    )


def rule_id(patch: Patch, index: int) -> str:
    table = patch.section("rule", index)
    return Heading.read(table, _section(table), "", "").id


def _values(draft: RuleDraft) -> dict[str, Any]:
    """As the file has them, with None for a key that it lacks."""
    lists = {key: [one_line(each) for each in draft.parts.get(key, ()) if each.strip()] for key in PARTS}
    parts = {key: each if len(each) > 1 else min(each, default=None) for key, each in lists.items()}
    optional = None if draft.optional == bool(lists["cost"]) else draft.optional
    return {"name": one_line(draft.name) or None, "text": one_line(draft.text) or None, **parts, "optional": optional}


def put_rule(patch: Patch, draft: RuleDraft) -> str:
    """A rule keeps its id when it is renamed, since switches, claims and other rules may name it."""
    values, manuscript = _values(draft), patch.manuscript()
    if draft.index is None:
        changes = {"id": unused_id(slug(draft.name) or "my-rule", list(patch.rules.entries)), **values}
    else:
        before, section = _values(draft_of(patch, draft.index)), _section(patch.section("rule", draft.index))
        changes = {key: value for key, value in values.items() if value != before[key] and not _is_nested(section, key)}
        if "name" in changes:
            changes["id"] = rule_id(patch, draft.index)
    manuscript.put_section("rule", draft.index, changes, _meaning)
    return manuscript.text


def try_rule(patch: Patch, draft: RuleDraft) -> dict[str, Any]:
    """All that the editor shows: the menus that suit the draft, how they read its phrases, and any fault."""
    menus = _menus(patch, draft)
    readings = {key: [read_by(menus.get(key, ()), each) for each in draft.parts.get(key, ())] for key in PARTS}
    section = _section({} if draft.index is None else patch.section("rule", draft.index))
    return {
        "menus": {key: [form.to_json() for form in forms] for key, forms in menus.items() if key not in _MENU_OF},
        "readings": {
            key: [each and {"form": each.form.title, "values": each.values} for each in found]
            for key, found in readings.items()
        },
        "nested": [key for key in PARTS if _is_nested(section, key)],
        "sentence": sentence(patch, draft),
        "more": more_of(patch, draft.index),
        "fault": _fault(patch, draft),
    }


def _menus(patch: Patch, draft: RuleDraft) -> dict[str, list[Form]]:
    menus = menus_for(patch.words, min(draft.parts.get("when", ()), default=""), draft.parts.get("do", ()))
    return menus | {key: menus[other] for key, other in _MENU_OF.items() if "test" in menus}


def _fault(patch: Patch, draft: RuleDraft) -> dict[str, Any] | None:
    """With the key and the number of the phrase at fault, if it is any one's."""
    try:
        _ = Patch(patch.name, put_rule(patch, draft)).rules
    except HouseruleError as error:
        place = error.place.partition(" > ")[2]
        for key in PARTS:
            for at, phrase in enumerate(draft.parts.get(key, ())):
                if place == key or place.startswith(f"{key} `{one_line(phrase)}`"):
                    return {"key": key, "at": at, "words": capital(error.cause)}
        return {"key": None, "at": None, "words": capital(error.cause)}
    return None


def sentence(patch: Patch, draft: RuleDraft) -> str:
    menus = _menus(patch, draft)

    def said(key: str) -> str:
        phrases = [each for each in draft.parts.get(key, ()) if each.strip()]
        readings = [read_by(menus.get(key, ()), each) for each in phrases]
        opening = "when " * (key == "when")
        return " and ".join(
            reading.form.said(reading.values) if reading else opening + phrase.removeprefix(opening)
            for phrase, reading in zip(phrases, readings, strict=True)
        )

    cost = said("cost") and f"pay {said('cost')}"
    choice = f"its owner may {cost or 'choose this'}" if draft.optional else cost
    opening = ", ".join(filter(None, (said("when"), said("if") and f"if {said('if')}", choice))) or "at all times"
    deeds = ", then ".join(filter(None, (said("do"), said("test"))))
    sentences = [
        f"{opening}: {deeds or '…'}",
        said("pass") and f"if that is passed: {said('pass')}",
        said("fail") and f"if that is failed: {said('fail')}",
        said("limit") and f"at most {said('limit')}",
    ]
    return " ".join(f"{capital(each)}{'.' * (each[-1] != '…')}" for each in sentences if each)


def more_of(patch: Patch, index: int | None) -> list[str]:
    """What a rule has that the menus do not show."""
    section = _section({} if index is None else patch.section("rule", index))
    more = [f"{label} {spoken(', '.join(section.texts(key)))}" for key, label in _MORE.items() if key in section]
    more += [f"a table of {len(section.table('table'))} rows"] * ("table" in section)
    more += [f"{spoken(name)} is {value}" for name, value in section.table("settings").items()]
    return more + ["effects with tests or conditions of their own"] * any(_is_nested(section, key) for key in PARTS)
