"""A rule set's army files, of whatever kind: opening them, knowing them for its own, and saving them."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from houserule.armies import spellings
from houserule.armies.finding import find_army
from houserule.armies.forms import at
from houserule.armies.roster import game_of, is_roster
from houserule.armies.sheets.columns import Layout
from houserule.armies.sheets.grids import MOST_SHEET_BYTES, Row, delimiter_of, read_csv
from houserule.armies.sheets.reading import SheetArmy
from houserule.engine.army import Army
from houserule.engine.errors import HouseruleError
from houserule.engine.files import decode, read_bytes, read_toml

_SHEETS = (".csv", ".tsv", ".xlsx", ".xlsm")
_OTHER_SHEETS = (".xls", ".xlsb", ".ods", ".numbers")
_OLD_EXCEL = b"\xd0\xcf\x11\xe0"


@dataclass(frozen=True)
class ArmyFormat:
    game: str
    other_names: Collection[str]
    """What else a file's `game` may say."""
    editions: Collection[int]
    """Those whose rosters it reads."""
    stat_line: str
    marks: Collection[str]
    """Keys that its armies have, and those of other games do not."""
    layout: Layout
    shipped: Sequence[str]
    folder: Path
    """Holds `shipped/` and `template.toml`."""

    def find(self, name_or_path: str) -> Path:
        return find_army(name_or_path, self.shipped, self.folder / "shipped")

    @contextmanager
    def opened(self, path: Path) -> Iterator[dict[str, Any]]:
        """The keys of a TOML file or a spreadsheet. Bad input met inside is given its file, and its cell."""
        with at(file=str(path)):
            rows = self._rows(path)
            data = read_toml(path) if rows is None else {}
            if not declared_game(data):
                self._check_stats(keys_in(data) if rows is None else self._titles(rows))
            sheet = None if rows is None else SheetArmy(rows, self.layout)
            try:
                yield sheet.data if sheet else data
            except HouseruleError as error:
                raise (sheet.locate(error) if sheet else error) from None

    def check_game(self, data: object) -> None:
        if (game := declared_game(data)) and not self._is_called(game):
            raise HouseruleError(
                f"this army is for {game[:60]!r}, and these rules are for {self.game!r}.", place="game"
            )

    def recognises(self, name_or_path: str) -> bool:
        try:
            path = self.find(name_or_path)
            if is_roster(path):
                return game_of(path).edition in self.editions
            rows = self._rows(path)
            data = read_toml(path) if rows is None else {}
        except HouseruleError:
            return False
        if game := declared_game(data):
            return self._is_called(game)
        return self._is_marked(keys_in(data) if rows is None else self._titles(rows))

    def save(self, army: Army[Any], path: str, source: str, read: Callable[[str], Army[Any]]) -> None:
        from houserule.armies.saving import save_army

        save_army(army, Path(path), self.layout, self.find(source), read)

    def write_template(self, path: str, read: Callable[[str], Army[Any]]) -> None:
        from houserule.armies.saving import write_template

        write_template(self.folder / "template.toml", Path(path), self.layout, read)

    def _is_called(self, game: str) -> bool:
        return spellings.fold(game) in (self.game, *self.other_names)

    def _is_marked(self, keys: Collection[str]) -> bool:
        return not {*map(spellings.fold, keys)}.isdisjoint(map(spellings.fold, self.marks))

    def _check_stats(self, keys: Collection[str]) -> None:
        strange = [key for key in keys if 0 < len(key) <= 2 and spellings.fold(key) not in self.layout.titles]
        if strange and not self._is_marked(keys) and {"ws", "bs"} & {*map(spellings.fold, keys)}:
            raise HouseruleError(
                f"this army seems to be for another game: it has {' and '.join(strange[:3])}, "
                f"and the stats of {self.game!r} are {self.stat_line}."
            )

    def _titles(self, rows: Sequence[Row]) -> list[str]:
        headers = filter(None, (self.layout.header(row.cells) for row in rows))
        titles = [column.title.partition("(")[0].strip() for header in headers for column in header]
        if not titles:
            raise HouseruleError(
                f"no row names the columns, as in: Unit, Role, Points, Model, Count, {self.stat_line}, Weapon. "
                f"`houserule army --template mine.xlsx --rules {self.game}` writes a file to start from."
            )
        return list(dict.fromkeys(titles))

    def _rows(self, path: Path) -> list[Row] | None:
        """None if the file is no spreadsheet. Its content counts for more than its ending."""
        ending = path.suffix.casefold()
        if ending == ".toml":
            return None
        content = read_bytes(path, MOST_SHEET_BYTES)
        if ending in _OTHER_SHEETS or content.startswith(_OLD_EXCEL):
            raise HouseruleError("this kind of spreadsheet is not read. Save it as .xlsx or CSV, with no password.")
        if content.startswith(b"PK\3\4"):
            from houserule.armies.sheets.workbooks import read_workbook

            return read_workbook(content)
        text = decode(content, str(path))
        delimiter = delimiter_of(text, lambda cells: sum(bool(each.keys) for each in self.layout.header(cells) or ()))
        if delimiter:
            return read_csv(text, delimiter)
        return [] if ending in _SHEETS else None


def declared_game(data: object) -> str:
    keys = data.items() if isinstance(data, Mapping) else ()
    return next((str(value) for key, value in keys if spellings.fold(str(key)) == "game"), "")


def keys_in(data: Mapping[str, Any]) -> list[str]:
    """Those of the file and its sections that hold values, and so are not the names of weapons or profiles."""
    keys: dict[str, None] = {}
    waiting: list[object] = [data]
    while waiting:
        section = waiting.pop()
        if isinstance(section, Mapping):
            keys |= {key: None for key, value in section.items() if not isinstance(value, Mapping)}
            waiting += section.values()
        elif isinstance(section, list):
            waiting += section
    return list(keys)
