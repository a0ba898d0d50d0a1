"""Each row under a header, as what it says of the army, a unit, a model and a weapon."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from difflib import get_close_matches
from typing import Any

from houserule.armies import spellings
from houserule.armies.forms import at
from houserule.armies.sheets import cells
from houserule.armies.sheets.columns import Column, Layout, Part
from houserule.armies.sheets.grids import Dated, Row
from houserule.engine.errors import HouseruleError

_TOTALS = ("total", "totals", "sum", "grandtotal", "totalpoints", "subtotal")
_PROSE = ("name", "shown-as", "transport", "joins", "entry")


@dataclass
class Section:
    """Keys and values, as in an army file, and the cell that each came from."""

    row: str
    values: dict[str, Any] = field(default_factory=dict)
    places: dict[str, str] = field(default_factory=dict)


@dataclass
class Line:
    table: int
    """Counts the headers so far."""
    names_units: bool
    """Whether its header has a Unit column."""
    army: Section
    unit: Section
    model: Section
    weapon: Section


class LineReader:
    def __init__(self, layout: Layout, notices: list[str]) -> None:
        self._layout = layout
        self._notices = notices
        self.unread: dict[tuple[int, int], str] = {}
        """The notice for each column that was passed over, by its table and number."""

    def read(self, rows: Sequence[Row]) -> Iterator[Line]:
        """Whatever stands above a sheet's first header is a title."""
        header: list[Column] = []
        table, sheet = 0, ""
        for row in rows:
            if row.sheet != sheet:
                header, sheet = [], row.sheet
            if columns := self._layout.header(row.cells):
                header, table = columns, table + 1
            elif header and not _is_aside(row, header):
                yield self._line(table, row, header)

    def _line(self, table: int, row: Row, header: Sequence[Column]) -> Line:
        texts = {}
        for number, cell in enumerate(row.cells):
            if cell == "":
                continue
            if number >= len(header):
                cause = "this cell has no column title. In a CSV file, a cell that holds a comma needs quotation marks."
                raise HouseruleError(cause, place=row.place(number))
            if not header[number].keys:
                self._pass_over(table, row, number, header[number])
            elif text := self._text(row, number, header[number]):
                texts[number] = text
        names_units = any(column.keys.get("unit") == "name" for column in header)
        line = Line(table, names_units, *(Section(row.place()) for _ in range(4)))
        for number, part in _owners(texts, header).items():
            key, place = header[number].keys.get(part, "unmodelled"), row.place(number, header[number].title)
            section: Section = getattr(line, part)
            if spellings.is_blank(texts[number]) and key not in self._layout.dashes:
                continue
            text = cells.unquoted(texts[number])
            if key in self._layout.lists:
                section.values.setdefault(key, []).extend(cells.split(texts[number]))
            elif section.values.setdefault(key, text) != text:
                raise HouseruleError(f"this and {section.places[key]} both give `{key}`. Keep one.", place=place)
            section.places[key] = place
        self._restore_plus(line.weapon)
        return line

    def _text(self, row: Row, number: int, column: Column) -> str:
        keys = {*column.keys.values()}
        place = row.place(number, column.title)
        with at(place):
            cell = cells.typed(row.cells[number])
            if isinstance(cell, str) and keys & {*_PROSE, *self._layout.lists}:
                return cell
            dated = cell if isinstance(cell, Dated) else cells.as_date(cell)
            if not dated:
                return cells.number(str(cell))
            text = cells.undated(dated, span="range" in keys, ladder=bool(keys & {*self._layout.ladders}))
        self._notices.append(f"In {place}, a spreadsheet had made a date of what is read as {text}.")
        return text

    def _pass_over(self, table: int, row: Row, number: int, column: Column) -> None:
        if column.is_remark or (table, number) in self.unread:
            return
        close = get_close_matches(spellings.fold(column.title[:60]), self._layout.titles, n=1, cutoff=0.8)
        hint = f" Did you mean {next(iter(self._layout.titles[close[0]].values()))!r}?" if close else ""
        what = f"The column {column.title[:40]!r}" if column.title else f"The untitled column at {row.place(number)}"
        self.unread[table, number] = f"{what} was not read.{hint}"
        self._notices.append(self.unread[table, number])

    def _restore_plus(self, weapon: Section) -> None:
        strength = weapon.values.get("S", "")
        if strength.casefold().startswith(cells.FIXED):
            weapon.values["S"] = strength[len(cells.FIXED) :].strip()
        elif cells.may_have_lost_its_plus(weapon.values):
            # Nothing strikes at a Strength of 1 or 2 of its own, but teeth and claws often do at 3 or 4.
            weapon.values["S"] = f"+{strength}" if int(strength) <= 2 else strength
            self._notices.append(
                f"In {weapon.places['S']}, {strength} is read as {weapon.values['S']}. A spreadsheet drops a plus "
                f'sign, so write "User +{strength}" or "{cells.FIXED} {strength}".'
            )


def _is_aside(row: Row, header: Sequence[Column]) -> bool:
    """Whether a row is a comment or a total. A unit that is really called Total has a role."""
    texts = [cell for cell in row.cells if isinstance(cell, str) and cell]
    if len(row.cells) == 1 and texts and texts[0].startswith("# "):
        return True
    has_role = any(cell and column.keys.get("unit") == "role" for cell, column in zip(row.cells, header, strict=False))
    words = [text for text in texts if text[0].isalpha()]
    return bool(words) and spellings.fold(words[0]) in _TOTALS and (len(words) == 1 or not has_role)


def _owners(texts: dict[int, str], header: Sequence[Column]) -> dict[int, Part]:
    """Whose each cell is. A column that models and weapons share follows the rest of its row."""
    said = [header[number].keys for number, text in texts.items() if not spellings.is_blank(text)]
    sure = {(part, key) for keys in said if len(keys) == 1 for part, key in keys.items()}
    of_weapon = {key for part, key in sure if part == "weapon"}
    of_model = {key for part, key in sure if part == "model"} - {"count", "name"}
    if not any("model" in column.keys and len(column.keys) == 1 for column in header):
        of_weapon.add("name")
    is_melee = any(text.casefold().startswith("melee") for text in texts.values())
    shared: dict[str, list[int]] = {}
    for number, column in enumerate(header):
        if len(column.keys) > 1:
            shared.setdefault(column.keys["weapon"], []).append(number)
    owners: dict[int, Part] = {}
    for number, text in texts.items():
        keys = header[number].keys
        if len(keys) == 1:
            part = next(iter(keys))
            # Dashes fill the cells that do not apply to a row.
            if spellings.is_blank(text) and not (of_weapon if part == "weapon" else of_model):
                continue
        elif of_weapon and of_model:
            twins = shared[keys["weapon"]]
            is_weapons = number == twins[-1] if len(twins) > 1 else keys["weapon"] == "type" and len(of_weapon) > 1
            part = "weapon" if is_weapons else "model"
        elif keys["model"] == "unmodelled" and {part for part, _ in sure} <= {"army"}:
            part = "army"
        else:
            part = "weapon" if of_weapon or (not of_model and is_melee) else "model"
        owners[number] = part
    return owners
