"""A BattleScribe catalogue with its game system: profiles, rules, and the entries that bear them. Knows no game."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from xml.etree.ElementTree import Element

from houserule.armies import spellings
from houserule.armies.containers import read_root, read_xml
from houserule.armies.finding import files_in
from houserule.engine.errors import HouseruleError

RULE = "Rule"
"""The kind of a listing that is a rule, not a profile."""


@dataclass(frozen=True, eq=False)
class Listing:
    """A profile or a rule."""

    name: str
    kind: str
    values: Mapping[str, str]
    """By the folded name of the column."""

    @property
    def prose(self) -> str:
        return " ".join(filter(None, self.values.values()))


@dataclass(eq=False)
class Entry:
    """A unit, a model, an upgrade or a group of choices, where the catalogue defines it."""

    name: str
    kind: str
    parent: "Entry | None"
    listings: list[Listing] = field(default_factory=list)
    required: "list[Entry]" = field(default_factory=list)
    """The entries and groups within it that must be taken."""
    default: "Entry | None" = None
    """A group's usual choice."""

    def lineage(self) -> "Iterator[Entry]":
        """Itself and what holds it, as far as the nearest unit."""
        yield self
        if self.parent and self.kind != "unit":
            yield from self.parent.lineage()


@dataclass(frozen=True)
class Catalogue:
    name: str
    game: str
    listings: list[Listing]
    """The catalogue's own, then its game system's."""
    entries: list[Entry]
    notices: list[str]


def read_catalogue(path: Path, game_system: Path | None = None) -> Catalogue:
    """With no `game_system` named, the one with the right id is looked for in the same folder."""
    root = read_xml(path)
    if root.tag != "catalogue":
        what = {"roster": "a roster", "gameSystem": "a game system"}.get(root.tag, "some other XML")
        raise HouseruleError(f"this is {what}, not a BattleScribe catalogue (.cat or .catz).", file=str(path))
    wanted = root.get("gameSystemId", "")
    game_system = game_system or _find_game_system(path.parent, wanted)
    roots = [root]
    if game_system:
        roots.append(read_xml(game_system))
        if roots[1].tag != "gameSystem" or roots[1].get("id") != wanted:
            raise HouseruleError(f"this is not the game system that {path.name} is for.", file=str(game_system))
    index = _Index(roots)
    if index.broken and not game_system:
        cause = "its game system (.gst or .gstz) is not in the same folder. Put it there, or name it as `game-system`."
        raise HouseruleError(cause, file=str(path))
    notices = [
        f"{path.name} draws on the catalogue {name_of(link)!r}, which was not read."
        for link in root.iterfind("catalogueLinks/catalogueLink")
    ]
    game = name_of(roots[1]) if game_system else ""
    return Catalogue(name_of(root), game, list(index.listings.values()), list(index.entries.values()), notices)


def _find_game_system(folder: Path, wanted: str) -> Path | None:
    for name in files_in(folder):
        if name.casefold().endswith((".gst", ".gstz")):
            # Another game's broken file is no reason to stop.
            with suppress(HouseruleError):
                if read_root(folder / name).get("id") == wanted:
                    return folder / name
    return None


def name_of(element: Element) -> str:
    try:
        return spellings.title(element.get("name", "").strip()[: spellings.MOST_LETTERS])
    except ValueError:
        return "Unnamed"


def read_listing(element: Element) -> Listing:
    if element.tag == "rule":
        return Listing(name_of(element), RULE, {"description": spellings.plain(element.findtext("description", ""))})
    values = {
        spellings.fold(each.get("name", "")): spellings.plain(each.text or each.get("value", ""))
        for each in element.iter("characteristic")
    }
    kind = element.get("typeName") or element.get("profileTypeName") or element.get("type", "")
    return Listing(name_of(element), kind.strip(), values)


def _is_required(element: Element) -> bool:
    return any(
        limit.get("type") == "min" and limit.get("value", "0").strip().lstrip("0")[:1].isdigit()
        for limit in element.iterfind("constraints/constraint")
    )


class _Index:
    def __init__(self, roots: list[Element]) -> None:
        elements = [element for root in roots for element in root.iter()]
        self.listings = {each: read_listing(each) for each in elements if each.tag in ("profile", "rule")}
        self.entries: dict[Element, Entry] = {}
        self.broken = False
        self._by_id = {each.get("id", ""): each for each in reversed(elements) if each.get("id")}
        for root in roots:
            self._define(root, None)
        for element, entry in self.entries.items():
            self._link(element, entry)

    def _define(self, element: Element, parent: Entry | None) -> None:
        if element.tag in ("selectionEntry", "selectionEntryGroup"):
            parent = self.entries[element] = Entry(name_of(element), element.get("type", "group"), parent)
        for child in element:
            self._define(child, parent)

    def _link(self, element: Element, entry: Entry) -> None:
        entry.listings = list(self._listings_in(element, set()))
        # Where one thing is chosen from several, a minimum on one of them binds only once it is chosen.
        is_choice = "defaultSelectionEntryId" in element.attrib or (
            entry.kind == "group" and element.find("constraints/constraint[@type='max']") is not None
        )
        for child in element.iterfind("*/*"):
            target = self._target(child) if child.tag == "entryLink" else child
            if target is None or target not in self.entries:
                continue
            if not is_choice and (_is_required(child) or _is_required(target)):
                entry.required.append(self.entries[target])
            if element.get("defaultSelectionEntryId", "?") in (child.get("id"), target.get("id")):
                entry.default = self.entries[target]

    def _listings_in(self, element: Element, seen: set[Element]) -> Iterator[Listing]:
        for child in element.iterfind("*/*"):
            target = self._target(child) if child.tag == "infoLink" else child
            if target is None:
                yield Listing(name_of(child), RULE, {})
            elif child.get("hidden", "").casefold() == "true":
                continue
            elif target in self.listings:
                yield self.listings[target]
            elif target.tag == "infoGroup" and target not in seen and len(seen) < 50:
                seen.add(target)
                yield from self._listings_in(target, seen)

    def _target(self, link: Element) -> Element | None:
        target = self._by_id.get(link.get("targetId", ""))
        self.broken |= target is None
        return target
