"""A quick reference: the rules in force under their headings, with what patches and switches changed."""

from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any, Literal, NamedTuple

from houserule.engine.rulebook import Entry, Rulebook
from houserule.engine.rules import Origin, Setting
from houserule.lab.notebook import Result
from houserule.patches import switch_words

Change = Literal["added", "switched-on", "settings", "switched-off", "replaced", "removed", "dormant"]


class Edition(NamedTuple):
    """One of the rule sets that a rulebook is made of."""

    name: str
    title: str
    version: str


@dataclass(frozen=True)
class Ruling:
    """A rule, as it stands in one rulebook."""

    id: str
    rule_set: str
    origin: Origin
    summary: str
    wording: tuple[str, ...]
    settings: Mapping[str, Setting]
    usual_settings: Mapping[str, Setting]
    """The defaults of those settings that differ from them. The summary's numbers are the defaults."""
    replaces: tuple[str, ...]
    removes: tuple[str, ...]
    in_force: bool
    reason: str
    """Why it is not in force."""
    change: Change | None
    """How it differs from the unpatched game."""
    see_also: tuple[str, ...] = ()
    """Later patches' rules that build on it, and so may overrule its summary."""


@dataclass(frozen=True)
class Book:
    """What a rulebook is made of."""

    name: str
    title: str
    editions: tuple[Edition, ...]
    switches: tuple[str, ...]

    def to_json(self) -> dict[str, Any]:
        editions = [each._asdict() for each in self.editions]
        return {"name": self.name, "title": self.title, "rule_sets": editions, "switches": list(self.switches)}


@dataclass(frozen=True, repr=False)
class Sheet(Result):
    """A quick reference. `text` is the whole of it, and `files` are those that were written."""

    book: Book
    chapters: Mapping[str, tuple[Ruling, ...]]
    """The rules in force, by heading."""
    set_aside: tuple[Ruling, ...]
    text: str = ""
    files: tuple[Path, ...] = ()

    @property
    def in_force(self) -> list[Ruling]:
        return [ruling for chapter in self.chapters.values() for ruling in chapter]

    def to_json(self) -> dict[str, Any]:
        return self.book.to_json() | {
            "rules": [asdict(ruling) for ruling in (*self.in_force, *self.set_aside)],
            "chapters": {heading: [ruling.id for ruling in chapter] for heading, chapter in self.chapters.items()},
            "text": self.text,
            "files": [str(file) for file in self.files],
        }


def book_of(rules: Rulebook) -> Book:
    editions = tuple(Edition(each.name, each.title, each.version) for each in rules.rule_sets)
    return Book(rules.name, rules.title or rules.name, editions, tuple(switch_words(rules.switches)))


def draw_up_sheet(rules: Rulebook) -> Sheet:
    unpatched = Rulebook(rules.rule_sets[:1]).entries
    declared = {rule.id: rule for each in rules.rule_sets for rule in each.rules}
    rulings = {
        rule_id: _ruling(entry, unpatched.get(rule_id), declared.get(rule_id, type(entry.rule))().settings)
        for rule_id, entry in rules.entries.items()
    }
    chapters = {
        heading: _cross_referred(rules, [rulings[rule_id] for rule_id in ids if rulings[rule_id].in_force])
        for heading, ids in contents_of(rules).items()
    }
    return Sheet(
        book_of(rules),
        {heading: chapter for heading, chapter in chapters.items() if chapter},
        tuple(ruling for ruling in rulings.values() if not ruling.in_force),
    )


def _ruling(entry: Entry, unpatched: Entry | None, defaults: Mapping[str, Setting]) -> Ruling:
    rule = entry.rule
    usual = {name: value for name, value in defaults.items() if rule.settings.get(name, value) != value}
    reason = entry.dormant if entry.enabled else "optional, and off" if rule.optional else "switched off"
    change: Change | None
    if entry.in_force:
        change = (
            "added" if not unpatched else "switched-on" if not unpatched.in_force else "settings" if usual else None
        )
    elif not entry.enabled:
        change = None if rule.optional else "switched-off"
    elif unpatched and unpatched.dormant == reason:
        change = None
    else:
        change = (
            "replaced" if reason.startswith("replaced") else "removed" if reason.startswith("removed") else "dormant"
        )
    # A written rule with no summary of its own is summed up by its wording, which need not be read twice.
    summary = "" if rule.summary == "; ".join(rule.wording) else rule.summary
    return Ruling(
        rule.id,
        entry.rule_set,
        entry.origin,
        summary,
        rule.wording,
        rule.settings,
        usual,
        rule.replaces,
        rule.removes,
        entry.in_force,
        reason,
        change,
    )


def _cross_referred(rules: Rulebook, chapter: list[Ruling]) -> tuple[Ruling, ...]:
    amendments: dict[str, list[str]] = {}
    for ruling in chapter:
        needs = rules.entries[ruling.id].rule.needs
        if needs and not (ruling.replaces or ruling.removes) and rules.entries[needs[0]].rule_set != ruling.rule_set:
            amendments.setdefault(needs[0], []).append(ruling.id)
    return tuple(replace(ruling, see_also=tuple(amendments.get(ruling.id, ()))) for ruling in chapter)


def contents_of(rules: Rulebook) -> dict[str, list[str]]:
    """Every rule's id under a heading. A patch's own chapters come first; its rules go beside those they alter."""
    contents: dict[str, list[str]] = {}
    headings: dict[str, str] = {}
    for rule_set in rules.rule_sets:
        named = {rule.id: heading for heading, chapter in rule_set.chapters.items() for rule in chapter}
        own: dict[str, list[str]] = {heading: [] for heading in rule_set.chapters if heading not in contents}
        for rule in [entry.rule for entry in rules.entries.values() if entry.rule_set == rule_set.name]:
            if rule.id in headings:
                continue
            kin = [other for other in (*rule.replaces, *rule.removes, *rule.needs) if other in headings]
            loose = "House rules" if rule_set.base else "Rules"
            heading = headings[rule.id] = named.get(rule.id) or (headings[kin[0]] if kin else loose)
            if heading in contents:
                contents[heading].insert(_place(rules, contents[heading], kin, rule_set.name), rule.id)
            else:
                own.setdefault(heading, []).append(rule.id)
        contents = own | contents
    return contents


def _place(rules: Rulebook, chapter: list[str], kin: Iterable[str], rule_set: str) -> int:
    """After the rule that it alters, or else at the top, and behind those of its own patch that are there already."""
    place = next((chapter.index(other) + 1 for other in kin if other in chapter), 0)
    while place < len(chapter) and rules.entries[chapter[place]].rule_set == rule_set:
        place += 1
    return place
