"""A player's roster from BattleScribe or New Recruit, in any of its layouts, as one tree. Knows no game's rules."""

import io
import math
import re
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple
from xml.etree.ElementTree import Element

from houserule.armies import spellings
from houserule.armies.battlescribe import Listing, name_of, read_listing
from houserule.armies.containers import MOST_XML_BYTES, parse_xml, read_text
from houserule.armies.roster_json import parse_json
from houserule.armies.schema import MOST_POINTS
from houserule.engine.adding import sum
from houserule.engine.errors import HouseruleError
from houserule.engine.files import read_bytes

MOST_SELECTIONS = 10_000
MOST_LISTINGS = 200
"""The profiles and rules of one selection, and likewise its categories."""

_ENDINGS = (".ros", ".rosz", ".json")
_FORTY_THOUSAND = re.compile(r"(?:warhammer|wh)40(?:000|k)(?:(\d\d?)(?:st|nd|rd|th|e)(?:edition|ed)?)?")


class Game(NamedTuple):
    """What a roster says that it is for."""

    name: str

    @property
    def edition(self) -> int | None:
        """Of Warhammer 40,000: 0 if the name gives none, and None for any other game.

        By name, since 8th and 9th edition share one id.
        """
        found = _FORTY_THOUSAND.fullmatch(spellings.fold(self.name))
        return int(found[1] or 0) if found else None

    def refusal(self, wanted: str, file: str) -> HouseruleError:
        made = f"is for {self.name}" if self.name else "does not say which game it is for"
        cause = (
            f"this roster {made}, and {wanted}. "
            "Rosters of Warhammer 40,000 9th edition load for `ninth`, and those of 3rd to 7th edition for `fifth`."
        )
        return HouseruleError(cause, file=file)


@dataclass(eq=False)
class Selection:
    """A unit, a model, a piece of wargear or a setting. Its `kind` does not reliably say which."""

    name: str
    kind: str
    number: int
    """The total, not the number for each of its parent."""
    points: float
    """Its own, already multiplied by its number."""
    power: float
    listings: list[Listing]
    categories: list[str]
    """The primary one comes first."""
    selections: "list[Selection]"

    def walk(self) -> "Iterator[Selection]":
        yield self
        for child in self.selections:
            yield from child.walk()

    @property
    def total_points(self) -> float:
        return sum(each.points for each in self.walk())

    @property
    def total_power(self) -> float:
        return sum(each.power for each in self.walk())


class Force(NamedTuple):
    """A detachment."""

    catalogue: str
    listings: list[Listing]
    selections: list[Selection]


class Roster(NamedTuple):
    name: str
    game: Game
    points: float | None
    """The total that the file states."""
    forces: list[Force]
    """Nested ones too."""


def is_roster(path: Path) -> bool:
    """Whether a file is meant as a roster, by its content or else its ending. It may still be broken."""
    if path.suffix.casefold() in _ENDINGS:
        return True
    try:
        content = read_bytes(path, MOST_XML_BYTES)
        if content.startswith(b"PK"):
            with zipfile.ZipFile(io.BytesIO(content)) as archive:
                return any(name.casefold().endswith(_ENDINGS) for name in archive.namelist())
    except (HouseruleError, zipfile.BadZipFile, OSError, ValueError, NotImplementedError):
        return False
    head = content[:4000].replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe \t\r\n")
    return (head.startswith(b"<") and b"<roster" in head) or (head.startswith(b"{") and b'"roster"' in head)


def game_of(path: Path) -> Game:
    """The game that a roster is for. Of XML, only the first tag is parsed."""
    return _game(next(_elements(path)))


def open_roster(path: Path) -> Roster:
    root, *_ = _elements(path)
    if sum(1 for _ in root.iter("selection")) > MOST_SELECTIONS:
        raise HouseruleError(f"it is over the limit of {MOST_SELECTIONS:,} selections.", file=str(path))
    try:
        forces = [_force(each) for each in root.iter("force")]
        stated = _cost(root, "pts", "points")
    except HouseruleError as error:
        raise HouseruleError(error.cause, file=str(path), place=error.place) from None
    name = name_of(root)
    # Both builders offer a name that tells two armies apart less well than their files' names do.
    if name.casefold() in ("new roster", "unnamed", "unnamed list"):
        name = name_of(Element("roster", name=path.stem))
    return Roster(name, _game(root), stated, forces)


def _elements(path: Path) -> Iterator[Element]:
    text, file = read_text(path).lstrip(), str(path)
    if not text.startswith(("<", "{", "[")):
        cause = "this is not a roster's XML or JSON. Save or export the roster itself, not its printed summary."
        raise HouseruleError(cause if text else "the file is empty.", file=file)
    elements = parse_xml(text, file) if text.startswith("<") else iter([parse_json(text, file)])
    root = next(elements)
    if root.tag != "roster":
        what = {"catalogue": "a catalogue", "gameSystem": "a game system"}.get(root.tag, "some other XML")
        raise HouseruleError(f"this is {what}, not a roster (.ros or .rosz).", file=file)
    yield root
    yield from elements


def _game(root: Element) -> Game:
    return Game(spellings.one_line(root.get("gameSystemName", "")[: spellings.MOST_LETTERS]))


def _force(element: Element) -> Force:
    selections = [_selection(each) for each in element.iterfind("selections/selection")]
    # The old layout files each unit under its role.
    for category in element.iterfind("categories/category"):
        for each in category.iterfind("selections/selection"):
            selections.append(_selection(each))
            selections[-1].categories.insert(0, name_of(category))
    return Force(spellings.one_line(element.get("catalogueName", "")), _listings(element), selections)


def _selection(element: Element) -> Selection:
    number = _figure(element.get("number", "1"), "number", element)
    if number < 0 or not number.is_integer():
        raise HouseruleError(f"its number is {number:g}, which is no count.", place=_place(element))
    categories = sorted(_few(element, "categories/category"), key=lambda each: each.get("primary") != "true")
    return Selection(
        name_of(element),
        element.get("type", "upgrade").strip().casefold(),
        int(number),
        _cost(element, "pts", "points") or 0.0,
        _cost(element, "pl", "power", "powerlevel") or 0.0,
        _listings(element),
        [name_of(each) for each in categories],
        [_selection(each) for each in element.iterfind("selections/selection")],
    )


def _listings(element: Element) -> list[Listing]:
    return [read_listing(each) for each in (*_few(element, "profiles/profile"), *_few(element, "rules/rule"))]


def _few(element: Element, path: str) -> list[Element]:
    found = element.findall(path)
    if len(found) > MOST_LISTINGS:
        cause = f"it is over the limit of {MOST_LISTINGS} {path.partition('/')[0]}."
        raise HouseruleError(cause, place=_place(element))
    return found


def _cost(element: Element, *names: str) -> float | None:
    costs = {spellings.fold(each.get("name", "")): each.get("value", "0") for each in element.iterfind("costs/cost")}
    for name in names:
        if (written := costs.get(name, element.get(name))) is not None:
            cost = _figure(written, "cost", element)
            if abs(cost) > MOST_POINTS:
                raise HouseruleError(f"its cost is over the limit of {MOST_POINTS:,}.", place=_place(element))
            return cost
    return None


def _figure(written: str, what: str, element: Element) -> float:
    try:
        figure = float(written)
    except ValueError:
        figure = math.nan
    if not math.isfinite(figure):
        raise HouseruleError(f"its {what} is {written[:40]!r}, which is not a number.", place=_place(element))
    return figure


def _place(element: Element) -> str:
    return f'{element.tag} "{name_of(element)}"'
