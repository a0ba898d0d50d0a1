"""Games' records in SQLite, by everything that decides them."""

import json
import os
import sqlite3
import sys
import time
import weakref
from array import array
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from math import isnan, nan
from pathlib import Path
from typing import Any
from urllib.parse import quote

from houserule.engine.dice import SEEDS
from houserule.engine.errors import HouseruleError
from houserule.lab.filing import USUAL_STORE
from houserule.lab.keys import Part, Setting
from houserule.lab.records import Record, checked

VERSION = 1
APPLICATION = int.from_bytes(b"HRul")
SECONDS_BETWEEN_WRITES = 2.0
"""The most play that a killed run can lose."""
PATIENCE = 60.0
"""The seconds to wait for another run to finish writing."""

_AT_ONCE = 500
_SMALLEST_DATABASE = 512
_NOT_A_STORE = "this is not a store of results."
_DAMAGED = "the store is damaged. Move it away, and the next run begins a new one."
_PLAIN = (
    "winner, first, attacker, turns, margin, lead_changes, first_turn_damage, "
    "dice_rolled, roll_steps, models_moved, decisions"
)
_RECORD = f"setting, {_PLAIN}, losses, dealt, survived, offered, taken, metrics"
_TABLES = (
    "CREATE TABLE parts (id INTEGER PRIMARY KEY, kind TEXT, name TEXT, key TEXT UNIQUE, document TEXT)",
    """CREATE TABLE settings (
        id INTEGER PRIMARY KEY, rules INTEGER, army_0 INTEGER, army_1 INTEGER, bot_0 TEXT, bot_1 TEXT,
        battlefield INTEGER, mission INTEGER, UNIQUE (rules, army_0, army_1, bot_0, bot_1, battlefield, mission))""",
    """CREATE TABLE games (
        id INTEGER PRIMARY KEY, setting INTEGER, seed INTEGER, winner INTEGER, first INTEGER, attacker INTEGER,
        turns INTEGER, margin REAL, lead_changes INTEGER, first_turn_damage REAL, dice_rolled INTEGER,
        roll_steps INTEGER, models_moved INTEGER, decisions INTEGER, losses BLOB, dealt BLOB, survived BLOB,
        offered BLOB, taken BLOB, metrics BLOB, fired BLOB, UNIQUE (setting, seed))""",
)


class Store:
    """With no file it is a nameless one, which vanishes. Any number of runs may share a file."""

    def __init__(self, file: Path | None = None, *, create: bool = True) -> None:
        self.file = file
        self._parts: dict[int, Part] = {}
        self._rules: dict[int, Any] = {}
        self._waiting: list[tuple[Any, ...]] = []
        self._written = time.monotonic()
        with self._explaining():
            address = _address(file, create) if file else ""
            self.connection = sqlite3.connect(
                address, PATIENCE, isolation_level=None, check_same_thread=False, uri=True
            )
        self._close = weakref.finalize(self, self.connection.close)
        if self._is_set_up():
            # Writing to a damaged file would spoil more of it.
            if create and self.ask("PRAGMA quick_check(1)") != [("ok",)]:
                raise HouseruleError(_DAMAGED, file=str(file))
        elif create:
            self._set_up()
        else:
            raise HouseruleError(_NOT_A_STORE, file=str(file))

    def close(self) -> None:
        self._close()

    def numbers_of(self, settings: Sequence[Setting]) -> list[int]:
        """Each is entered if it is new."""
        parts: dict[str, int] = {}

        def number(part: Part) -> int:
            if part.key not in parts:
                row = part.kind, part.name.encode(errors="replace").decode(), part.key, json.dumps(part.document)
                self.connection.execute("INSERT OR IGNORE INTO parts VALUES (NULL, ?, ?, ?, ?)", row)
                [[parts[part.key]]] = self.connection.execute("SELECT id FROM parts WHERE key = ?", [part.key])
            return parts[part.key]

        numbers = []
        with self._writing():
            for each in settings:
                row = number(each.rules), *map(number, each.armies), *each.bots, *map(number, each[3:])
                self.connection.execute("INSERT OR IGNORE INTO settings VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)", row)
                [[found]] = self.connection.execute(
                    "SELECT id FROM settings WHERE (rules, army_0, army_1, bot_0, bot_1, battlefield, mission) "
                    "= (?, ?, ?, ?, ?, ?, ?)",
                    row,
                )
                numbers.append(found)
        return numbers

    def rows_of(self, games: Iterable[tuple[int, int]]) -> list[int]:
        """Each game is a setting's number and a seed. Its row is 0 if it is not stored."""
        query = "SELECT id FROM games WHERE setting = ? AND seed = ?"
        with self._explaining(), self.connection:
            self.connection.execute("BEGIN")  # The file is locked once, which costs more than looking a game up.
            found = [self.connection.execute(query, (setting, signed(seed))).fetchone() for setting, seed in games]
        return [row[0] if row else 0 for row in found]

    def game(self, row: int) -> tuple[Setting, int]:
        """Its setting and its seed."""
        [[last]] = self.ask("SELECT coalesce(max(id), 0) FROM games")
        found = self.ask("SELECT setting, seed FROM games WHERE id = ?", row) if 0 < row <= last else []
        if not found:
            held = f"Its games go from 1 to {last}." if last else "It is empty."
            raise HouseruleError(f"the store has no game {row}. {held}", file=str(self.file))
        with self.reading():
            return self.setting(found[0][0]), found[0][1] % SEEDS

    def games(self, last: int) -> Iterator[tuple[int, int, int, Record]]:
        """Each one's row, setting's number, seed and record, as far as the row `last`."""
        query, row = "SELECT id, setting, seed FROM games WHERE id > ? AND id <= ? ORDER BY id LIMIT ?", 0
        while some := self.ask(query, row, last, _AT_ONCE):
            for (row, setting, seed), record in zip(some, self.records([each[0] for each in some]), strict=True):
                yield row, setting, seed % SEEDS, record

    def setting(self, number: int) -> Setting:
        with self.reading():
            query = "SELECT bot_0, bot_1, rules, army_0, army_1, battlefield, mission FROM settings WHERE id = ?"
            [[bot_0, bot_1, *parts]] = self.ask(query, number)
            rules, army_0, army_1, table, mission = map(self._part, parts)
            return Setting(rules, (army_0, army_1), (str(bot_0), str(bot_1)), table, mission)

    def _part(self, number: int) -> Part:
        if number not in self._parts:
            [[kind, name, key, document]] = self.ask("SELECT kind, name, key, document FROM parts WHERE id = ?", number)
            self._parts[number] = Part(kind, str(name), key, json.loads(document))
        return self._parts[number]

    @contextmanager
    def reading(self) -> Iterator[None]:
        """Around the use of what the file holds, which SQLite may find sound when it is not."""
        try:
            yield
        except (LookupError, TypeError, ValueError, AttributeError, RecursionError) as error:
            raise HouseruleError(f"{_DAMAGED} ({error!r})", file=str(self.file)) from None

    def add(self, setting: int, seed: int, record: Record, fired: Sequence[int]) -> None:
        """`fired` is in the order of the rulebook. The game is written within a few seconds, or at `write`."""
        plain = [getattr(record, name) for name in _PLAIN.split(", ")]
        metrics = [nan if value is None else value for value in record.metrics]
        amounts = [_packed("d", each) for each in (record.losses, record.dealt, record.survived)]
        counts = [_packed("i", each) for each in (record.offered, record.taken)]
        row = setting, signed(seed), *plain, *amounts, *counts, _packed("d", metrics), _packed("i", fired)
        self._waiting.append(row)
        if time.monotonic() - self._written > SECONDS_BETWEEN_WRITES:
            self.write()

    def write(self) -> None:
        if self._waiting:
            with self._writing():
                marks = ", ?" * len(self._waiting[0])
                self.connection.executemany(f"INSERT OR IGNORE INTO games VALUES (NULL{marks})", self._waiting)
            self._waiting.clear()
        self._written = time.monotonic()

    def records(self, rows: Sequence[int]) -> Iterator[Record]:
        with self.reading():
            for setting, *plain, losses, dealt, survived, offered, taken, metrics in self._columns(_RECORD, rows):
                amounts = _unpacked("d", losses), _unpacked("d", dealt), _unpacked("d", survived)
                own = tuple([None if isnan(value) else value for value in _unpacked("d", metrics)])
                fields: list[Any] = [*plain, *amounts, _unpacked("i", offered), _unpacked("i", taken), own]
                rules = self._rules_of(setting)
                yield checked(Record(*fields), len(rules["options"]), len(rules["metrics"]))

    def firings(self, rows: Sequence[int]) -> Iterator[Sequence[int]]:
        with self.reading():
            for setting, packed in self._columns("setting, fired", rows):
                if len(fired := _unpacked("i", packed)) != len(self._rules_of(setting)["rule_ids"]):
                    raise ValueError("a game's counts do not match its rules")
                yield fired

    def _rules_of(self, setting: int) -> Any:
        if setting not in self._rules:
            self._rules[setting] = self.setting(setting).rules.document
        return self._rules[setting]

    def ask(self, query: str, *values: object) -> list[Any]:
        """All the rows at once, so that no other run is kept waiting while they are used."""
        try:
            return self.connection.execute(query, values).fetchall()
        except sqlite3.Error as error:
            raise self._refusal(error) from None

    def _columns(self, names: str, rows: Sequence[int]) -> Iterator[Sequence[Any]]:
        for start in range(0, len(rows), _AT_ONCE):
            some = rows[start : start + _AT_ONCE]
            found = self.ask(f"SELECT id, {names} FROM games WHERE id IN ({', '.join('?' * len(some))})", *some)
            by_row = {each[0]: each[1:] for each in found}
            yield from map(by_row.__getitem__, some)

    def _is_set_up(self) -> bool:
        [(application, version, tables)] = self.ask(
            "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_master) "
            "FROM pragma_application_id, pragma_user_version"
        )
        if application != APPLICATION and (tables or application):
            raise HouseruleError("this is another program's database, and not a store of results.", file=str(self.file))
        if tables and version != VERSION:
            cause = f"the store has format version {version}, and this release reads version {VERSION}."
            raise HouseruleError(f"{cause} A newer houserule may open it.", file=str(self.file))
        return bool(tables)

    def _set_up(self) -> None:
        with self._writing():
            if not self._is_set_up():  # Another run may have come first.
                for statement in (
                    *_TABLES,
                    f"PRAGMA application_id = {APPLICATION}",
                    f"PRAGMA user_version = {VERSION}",
                ):
                    self.connection.execute(statement)

    @contextmanager
    def _writing(self) -> Iterator[None]:
        """All or nothing."""
        with self._explaining(), self.connection:
            self.connection.execute("BEGIN IMMEDIATE")
            yield

    @contextmanager
    def _explaining(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.Error as error:
            raise self._refusal(error) from None

    def _refusal(self, error: sqlite3.Error) -> HouseruleError:
        kept = " The games already stored are safe, and the same command goes on from them." if self.file else ""
        causes = {
            sqlite3.SQLITE_FULL: f"the disk is full. Make some room.{kept}",
            sqlite3.SQLITE_IOERR: f"the disk failed to read or write, and may be full.{kept}",
            sqlite3.SQLITE_BUSY: f"another program has kept this file locked for {PATIENCE:g} s.{kept}",
            sqlite3.SQLITE_READONLY: "the store is read-only. Name a copy of it with --store, or give --no-store.",
            sqlite3.SQLITE_NOTADB: _NOT_A_STORE,
            sqlite3.SQLITE_CORRUPT: _DAMAGED,
        }
        cause = causes.get(getattr(error, "sqlite_errorcode", 0) & 0xFF, f"this cannot be used as a store ({error}).")
        return HouseruleError(cause, file=str(self.file or "the folder for temporary files"))


def open_store(typed: str) -> Store:
    """One that exists, to read from. A folder stands for the store in it."""
    file = Path(os.path.expanduser(typed))
    file = file / USUAL_STORE if os.path.isdir(file) else file
    if not os.path.exists(file):
        raise HouseruleError("there is no store here. A run such as `playtest` makes one.", file=str(file))
    return Store(file, create=False)


def is_database(file: str) -> bool:
    path = Path(os.path.expanduser(file))
    with suppress(OSError, ValueError):
        if path.is_file():
            with path.open("rb") as opened:
                return opened.read(16) == b"SQLite format 3\0"
    return False


def _address(file: Path, create: bool) -> str:
    """Even a reader may have to write, to undo the half of a write that a killed run left."""
    if "\0" in str(file) or (os.path.exists(file) and not file.is_file()):
        raise HouseruleError("this is a folder, or otherwise no ordinary file.", file=str(file))
    # SQLite would take a file of one byte for an empty one.
    if os.path.exists(file) and 0 < file.stat().st_size < _SMALLEST_DATABASE:
        raise HouseruleError(_NOT_A_STORE, file=str(file))
    return f"file:{quote(os.fsencode(file.absolute()), safe='')}?mode={'rwc' if create else 'rw'}"


def signed(seed: int) -> int:
    """SQLite's whole numbers stop at half of the seeds, so the upper half wraps round."""
    return seed - SEEDS if seed >= SEEDS // 2 else seed


def _packed(kind: str, numbers: Sequence[Any]) -> bytes:
    return _little_endian(array(kind, numbers)).tobytes()


def _unpacked(kind: str, packed: bytes) -> Sequence[Any]:
    return _little_endian(array(kind, packed))


def _little_endian(numbers: "array[Any]") -> "array[Any]":
    if sys.byteorder == "big":
        numbers.byteswap()
    return numbers
