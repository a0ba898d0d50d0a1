"""Patch notes: how the rules in force differ between two rulebooks of one game."""

from dataclasses import asdict, dataclass
from inspect import unwrap
from pathlib import Path
from types import CodeType
from typing import Any, NamedTuple

from houserule.engine.errors import HouseruleError
from houserule.engine.rulebook import Rulebook
from houserule.engine.rules import Rule, Setting
from houserule.lab.notebook import Result
from houserule.lab.sheets import Book, Ruling, draw_up_sheet


class SettingChange(NamedTuple):
    """A setting that one side lacks is None there."""

    name: str
    was: Setting | None
    now: Setting | None


class VersionChange(NamedTuple):
    """A rule set whose version differs between the two."""

    name: str
    was: str
    now: str


@dataclass(frozen=True)
class Revision:
    """A rule that is in force in both rulebooks, and differs."""

    was: Ruling
    now: Ruling
    settings: tuple[SettingChange, ...]
    is_recoded: bool
    """Its Python differs, which its summary may not show."""

    @property
    def lines_kept(self) -> list[str]:
        return [line for line in _lines(self.now) if line in _lines(self.was)]

    @property
    def lines_gone(self) -> list[str]:
        return [line for line in _lines(self.was) if line not in _lines(self.now)]

    @property
    def lines_new(self) -> list[str]:
        return [line for line in _lines(self.now) if line not in _lines(self.was)]

    @property
    def is_reordered(self) -> bool:
        return _lines(self.was) != _lines(self.now) and not self.lines_gone and not self.lines_new

    def to_json(self) -> dict[str, Any]:
        return {
            "id": self.now.id,
            "was": asdict(self.was),
            "now": asdict(self.now),
            "settings": [change._asdict() for change in self.settings],
            "recoded": self.is_recoded,
        }


@dataclass(frozen=True, repr=False)
class PatchNotes(Result):
    """How two versions of a game differ. `text` is the whole of it, and `files` are those that were written."""

    book: Book
    against: Book
    versions: tuple[VersionChange, ...]
    added: tuple[Ruling, ...]
    removed: tuple[tuple[Ruling, str], ...]
    """Each as it was, and why it has gone."""
    changed: tuple[Revision, ...]
    text: str = ""
    files: tuple[Path, ...] = ()

    def to_json(self) -> dict[str, Any]:
        return self.book.to_json() | {
            "against": self.against.to_json(),
            "versions": [change._asdict() for change in self.versions],
            "added": [asdict(ruling) for ruling in self.added],
            "removed": [asdict(ruling) | {"in_force": False, "reason": reason} for ruling, reason in self.removed],
            "changed": [revision.to_json() for revision in self.changed],
            "text": self.text,
            "files": [str(file) for file in self.files],
        }


def refuse_other_game(rules: Rulebook, against: Rulebook) -> None:
    ours, theirs = rules.rule_sets[0].name, against.rule_sets[0].name
    if ours != theirs:
        raise HouseruleError(
            f"{rules.name!r} is played with the rules of {ours!r}, and {against.name!r} with those of {theirs!r}. "
            "Only two versions of one game can be compared.",
            place="--against",
        )


def draw_up_notes(rules: Rulebook, against: Rulebook) -> PatchNotes:
    refuse_other_game(rules, against)
    new, old = draw_up_sheet(rules), draw_up_sheet(against)
    now, was = ({ruling.id: ruling for ruling in sheet.in_force} for sheet in (new, old))
    reasons = {ruling.id: ruling.reason for ruling in new.set_aside}
    revisions = [
        Revision(
            was[rule_id],
            ruling,
            _setting_changes(was[rule_id], ruling),
            not ruling.wording and _code(rules.entries[rule_id].rule) != _code(against.entries[rule_id].rule),
        )
        for rule_id, ruling in now.items()
        if rule_id in was
    ]
    earlier = {edition.name: edition.version for edition in old.book.editions}
    return PatchNotes(
        new.book,
        old.book,
        tuple(
            VersionChange(name, earlier[name], version)
            for name, _, version in new.book.editions
            if earlier.get(name, version) != version
        ),
        tuple(ruling for rule_id, ruling in now.items() if rule_id not in was),
        tuple((each, reasons.get(each.id, "no longer in the rules")) for each in was.values() if each.id not in now),
        tuple(each for each in revisions if each.settings or each.is_recoded or _lines(each.was) != _lines(each.now)),
    )


def _lines(ruling: Ruling) -> list[str]:
    displaced = [
        f"{verb} {', '.join(ids)}." for verb, ids in (("Replaces", ruling.replaces), ("Removes", ruling.removes)) if ids
    ]
    return [line for line in (ruling.summary, *ruling.wording, *displaced) if line]


def _setting_changes(was: Ruling, now: Ruling) -> tuple[SettingChange, ...]:
    changes = (
        SettingChange(name, was.settings.get(name), now.settings.get(name)) for name in {**was.settings, **now.settings}
    )
    return tuple(change for change in changes if change.was != change.now)


def _code(rule: Rule) -> dict[str, object]:
    """What its own methods do, wherever in a file they stand."""
    methods = {name: unwrap(getattr(type(rule), name)) for name in dir(type(rule)) if not name.startswith("__")}
    return {name: _steps(method.__code__) for name, method in methods.items() if hasattr(method, "__code__")}


def _steps(code: CodeType) -> object:
    constants = [_steps(each) if isinstance(each, CodeType) else each for each in code.co_consts]
    return code.co_code, code.co_names, constants
