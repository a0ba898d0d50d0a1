"""Excel's .xlsx files, opened within limits."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator, Sequence
from contextlib import closing
from datetime import date
from itertools import repeat
from typing import Any

from openpyxl import Workbook, load_workbook
from openpyxl.styles import Font
from openpyxl.utils import get_column_letter

from houserule.armies.sheets.grids import Cell, Dated, Formula, Row, keep
from houserule.engine.adding import sum
from houserule.engine.errors import HouseruleError

MOST_UNZIPPED_BYTES = 10_000_000
MOST_ELEMENTS = 200_000
MOST_PARTS = 500

_MOST_CELLS_PASSED = 2_000_000
"""Empty rows and cells too: a file of a few bytes can put one cell a billion rows down."""
_TEXT = "@"
_WIDEST_COLUMN = 40


def read_workbook(content: bytes) -> list[Row]:
    """The rows of each visible sheet in turn."""
    try:
        has_formulas = _inspect(content)
        with warnings.catch_warnings():
            # About drop-down lists, styles and the like, which are not read.
            warnings.simplefilter("ignore")
            return _rows(content, has_formulas)
    except HouseruleError:
        raise
    except Exception:
        # openpyxl lets every error of the zip and XML parsers through, and has many of its own.
        raise HouseruleError("this workbook is damaged, or is not an .xlsx file. Save it again as .xlsx.") from None


def _inspect(content: bytes) -> bool:
    """Refuses a workbook that is over the limits, and says whether it has any formula."""
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        parts = archive.infolist()
        # Python unpacks no more than a part declares, but the other methods unpack a whole block at once.
        if any(part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for part in parts):
            raise HouseruleError("this workbook is packed in an unusual way. Save it again as .xlsx.")
        if len(parts) > MOST_PARTS or sum(part.file_size for part in parts) > MOST_UNZIPPED_BYTES:
            raise HouseruleError(
                f"it unzips to over the limit of {MOST_UNZIPPED_BYTES / 1e6:g} MB or {MOST_PARTS} parts."
            )
        texts = []
        for part in parts:
            with archive.open(part) as inner:
                texts.append(inner.read(part.file_size + 1))
    if sum(text.count(b"<") - text.count(b"</") for text in texts) > MOST_ELEMENTS:
        raise HouseruleError(f"it is over the limit of {MOST_ELEMENTS:,} elements. Copy the army to a new workbook.")
    return any(re.search(rb"[<:]f[ >]", text) for text in texts)


def _lines(content: bytes, *, results: bool) -> Iterator[tuple[str, int, Sequence[Any]]]:
    with closing(load_workbook(io.BytesIO(content), read_only=True, data_only=results, keep_links=False)) as book:
        sheets: list[Any] = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
        for sheet in sheets:
            # Some programs declare a size that is wrong.
            sheet.reset_dimensions()
            for number, cells in enumerate(sheet.iter_rows(), 1):
                yield sheet.title if len(sheets) > 1 else "", number, cells


def _rows(content: bytes, has_formulas: bool) -> list[Row]:
    rows: list[Row] = []
    passed = 0
    typed = (cells for _, _, cells in _lines(content, results=False)) if has_formulas else repeat(())
    for (sheet, number, cells), formulas in zip(_lines(content, results=True), typed, strict=False):
        passed += 1 + len(cells)
        if passed > _MOST_CELLS_PASSED:
            raise HouseruleError("its cells are spread too far. Copy the army to a new workbook.")
        if cells:
            keep(rows, sheet, number, list(map(_cell, cells, formulas or cells)))
    return rows


def _cell(result: Any, typed: Any) -> Cell:
    value = result.value
    if typed.data_type == "f":
        text = str(typed.value)
        # Its result would lose the sign of +1. A formula whose result is empty text has the type "str".
        if re.fullmatch(r"=\+\d+", text) or result.data_type == "e" or (value is None and result.data_type != "str"):
            return Formula(text)
    if isinstance(value, date):
        shown = re.sub(r"\[.*?\]", "", result.number_format).casefold()
        return Dated(value, "d" in shown, "y" in shown)
    return "" if value is None else str(value).strip()


def write_workbook(table: Sequence[Sequence[str]]) -> bytes:
    """Every column is formatted as text, so that what is typed later stays as typed."""
    book = Workbook()
    sheet = book.worksheets[0]
    sheet.title = "Army"
    sheet.freeze_panes = "A2"
    for column, texts in enumerate(zip(*table, strict=True), 1):
        dimensions = sheet.column_dimensions[get_column_letter(column)]
        dimensions.width = min(_WIDEST_COLUMN, max(3, *map(len, texts)) + 2)
        dimensions.number_format = _TEXT
        for row, text in enumerate(texts, 1):
            is_number = re.fullmatch(r"0|-?[1-9][0-9]{0,8}", text)
            cell = sheet.cell(row, column, int(text) if is_number else text or None)
            cell.number_format = _TEXT
            if text and not is_number:
                # openpyxl takes text that starts with = for a formula.
                cell.data_type = "s"
            if row == 1:
                cell.font = Font(bold=True)
    content = io.BytesIO()
    book.save(content)
    return content.getvalue()
