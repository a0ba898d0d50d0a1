"""A store's games for a spreadsheet, a row each."""

import csv
import os
import re
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path
from unicodedata import normalize

from houserule.armies.sheets.cells import as_date
from houserule.engine.errors import HouseruleError
from houserule.lab.game_table import stored_games
from houserule.lab.notebook.game_rows import Cell
from houserule.lab.store import Store

LONG_NUMBER = 10**11
"""From here a spreadsheet shows 1E+11, and from 16 digits it rounds."""

_AN_EXPORT = re.compile(rb'(\xef\xbb\xbf)?"?game"?[,;]"?rules"?[,;]"?rules_key')
_SIGNED = re.compile(r"[\s\0-\x1f]|[=+\-@#'\u2212]")
_MONTHS = re.compile("january|february|march|april|june|july|august|sept|september|october|november|december")
_TRUTHS = re.compile("true|false|wahr|falsch|vrai|faux|verdadero|falso|vero|waar|onwaar")


def write_results(store: Store, path: Path, *, semicolons: bool = False) -> None:
    """Whole or not at all. Only an earlier export is ever overwritten, so neither a store nor an army is lost."""
    try:
        target = Path(os.path.realpath(os.path.expanduser(path)))
        if target.exists() and not _may_overwrite(target):
            raise HouseruleError("this is not an earlier export, and would be lost. Give another name.", file=str(path))
        draft = target.with_name(f".houserule-{os.getpid()}.csv")
        try:
            target.parent.mkdir(parents=True, exist_ok=True)
            # Excel takes a file for UTF-8 only by its mark.
            with draft.open("w", encoding="utf-8-sig", errors="replace", newline="") as file, store.reading():
                writer = csv.writer(file, delimiter=";" if semicolons else ",", quoting=csv.QUOTE_NONNUMERIC)
                writer.writerows([_shown(cell, semicolons) for cell in row] for row in _rows(store))
            draft.replace(target)
        finally:
            with suppress(OSError):
                draft.unlink()
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", None) or error
        raise HouseruleError(f"cannot be written ({reason}).", file=str(path)) from None


def as_text(name: str) -> str:
    """With an apostrophe before it, if a spreadsheet might take it for a formula, a number, a date or a truth."""
    plain = normalize("NFKC", name).casefold()
    words = re.findall(r"[^\W\d_]+", plain)
    # A short word may be an exponent, a month, a currency or a time of day.
    is_number = re.search(r"\d", plain) and all(len(word) <= 3 or _MONTHS.fullmatch(word) for word in words)
    return f"'{name}" if _SIGNED.match(plain) or is_number or as_date(plain) or _TRUTHS.fullmatch(plain) else name


def _may_overwrite(target: Path) -> bool:
    if not target.is_file():
        return False
    with target.open("rb") as file:
        start = file.read(40)
    return bool(_AN_EXPORT.match(start)) or (not start and target.suffix.casefold() == ".csv")


def _shown(cell: Cell, decimal_commas: bool) -> Cell:
    if not isinstance(cell, float):
        return cell
    rounded = int(cell) if cell.is_integer() else round(cell, 6)
    return str(rounded).replace(".", ",") if decimal_commas else rounded


def _rows(store: Store) -> Iterator[list[Cell]]:
    """The heading, and then the games, in a form that a spreadsheet leaves as it is."""
    columns, games = stored_games(store)
    yield list(map(as_text, columns))
    spelt = cache(as_text)
    for game in games:
        row = dict(zip(columns, game, strict=True))
        row["rules_key"], row["version"] = f"key {row['rules_key']}", f"houserule {row['version']}"
        cells = {
            name: spelt(cell) if isinstance(cell, str) and name != "rules_key" else cell for name, cell in row.items()
        }
        if isinstance(seed := row["seed"], int) and seed >= LONG_NUMBER:
            cells["seed"] = f"'{seed}"
        yield list(cells.values())
