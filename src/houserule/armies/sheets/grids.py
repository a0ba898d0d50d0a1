"""A spreadsheet's cells, before any of them has a meaning, and CSV files."""

import csv
import io
import re
from collections.abc import Callable, Sequence
from datetime import date
from typing import NamedTuple

from houserule.engine.errors import HouseruleError

MOST_SHEET_BYTES = 2_000_000
MOST_ROWS = 5000
"""That are not blank."""
MOST_COLUMNS = 200
MOST_CELL_LETTERS = 30_000

_DELIMITERS = ",;\t|"
_ROWS_SAMPLED = 100
_NEEDS_GUARD = re.compile(r"'*[=+@]|'*-(?!\d*$)|'+-")


class Dated(NamedTuple):
    """What a spreadsheet made of something like 12-48."""

    day: date
    shows_day: bool = True
    shows_year: bool = True


class Formula(NamedTuple):
    """One with no usable result."""

    text: str


Cell = str | Dated | Formula


class Row(NamedTuple):
    sheet: str
    """Empty unless the file has several."""
    number: int
    cells: Sequence[Cell]

    def place(self, column: int | None = None, title: str = "") -> str:
        sheet = f'sheet "{self.sheet}", ' if self.sheet else ""
        if column is None:
            return f"{sheet}row {self.number}"
        letters = (chr(ord("A") + column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)
        return f"{sheet}row {self.number}, column {letters}" + (f" ({title[:40]})" if title else "")


def keep(rows: list[Row], sheet: str, number: int, cells: list[Cell]) -> None:
    """Adds a row unless it is blank, within the limits."""
    while cells and cells[-1] == "":
        cells.pop()
    if not cells:
        return
    rows.append(Row(sheet, number, cells))
    if len(rows) > MOST_ROWS or len(cells) > MOST_COLUMNS:
        cause = f"a spreadsheet has at most {MOST_ROWS:,} rows and {MOST_COLUMNS} columns."
        raise HouseruleError(cause, place=rows[-1].place())
    if any(len(cell) > MOST_CELL_LETTERS for cell in cells):
        raise HouseruleError(f"a cell holds at most {MOST_CELL_LETTERS:,} letters.", place=rows[-1].place())


def delimiter_of(text: str, score: Callable[[Sequence[str]], int]) -> str | None:
    """The delimiter under which an early line scores best as a header. None if no line scores at all."""
    lines = [line[:5000] for line in text.split("\n") if line.strip(f' "{_DELIMITERS}')][:_ROWS_SAMPLED]
    scores = {
        mark: max((score(next(csv.reader([line], delimiter=mark, skipinitialspace=True))) for line in lines), default=0)
        for mark in _DELIMITERS
    }
    best = max(scores, key=scores.__getitem__)
    return best if scores[best] else None


def read_csv(text: str, delimiter: str) -> list[Row]:
    rows: list[Row] = []
    number = 0
    # A quotation mark that is never closed swallows the rest of the file, this last line included.
    end = "\x1a"
    lines = io.StringIO(f"{text.rstrip(end)}\n{end}")
    try:
        for number, cells in enumerate(csv.reader(lines, delimiter=delimiter, skipinitialspace=True), 1):
            if cells == [end]:
                return rows
            keep(rows, "", number, [_unguarded(cell.strip()) for cell in cells])
    except csv.Error:
        number += 1
    raise HouseruleError("a quotation mark opens a cell, and nothing closes it.", place=f"row {number}")


def _unguarded(text: str) -> Cell:
    if text.startswith("'") and _NEEDS_GUARD.match(text[1:]):
        return text[1:]
    if re.fullmatch(r"'[\d+-][\d+\-/\" ]*", text):
        return text[1:]
    return Formula(text) if text.startswith("=") else text


def write_csv(table: Sequence[Sequence[str]]) -> bytes:
    """With the mark that makes Excel read UTF-8, and an apostrophe before any text that would run as a formula."""
    text = io.StringIO()
    csv.writer(text).writerows([f"'{cell}" if _NEEDS_GUARD.match(cell) else cell for cell in row] for row in table)
    return text.getvalue().encode("utf-8-sig")
