"""The file that keeps people's games. Each step is on the disk before it is answered."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from threading import RLock

from houserule.engine.errors import HouseruleError

VERSION = 1
_APPLICATION = int.from_bytes(b"HRcl")


class Cabinet:
    """One SQLite file. Each part of the club makes its own tables, with `prepare`."""

    def __init__(self, file: Path) -> None:
        self.file = file
        self._lock = RLock()
        with self._explaining():
            self._db = sqlite3.connect(file, check_same_thread=False, timeout=10)
            [(application,)], [(version,)] = map(self._db.execute, ("PRAGMA application_id", "PRAGMA user_version"))
            if application != _APPLICATION and self._db.execute("SELECT 1 FROM sqlite_schema").fetchone():
                raise HouseruleError("this is some other database, and not houserule's file of games.", file=str(file))
            if version > VERSION:
                cause = f"this file has format version {version}, and this release reads version {VERSION}."
                raise HouseruleError(f"{cause} A newer houserule may open it.", file=str(file))
        self.prepare(
            f"PRAGMA application_id = {_APPLICATION}; PRAGMA user_version = {VERSION};"
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; PRAGMA foreign_keys = ON;"
        )

    def prepare(self, script: str) -> None:
        with self._lock, self._explaining():
            self._db.executescript(script)

    @contextmanager
    def opened(self) -> Iterator[sqlite3.Connection]:
        """All that is written within this is kept, or none of it."""
        with self._lock, self._explaining(), self._db:
            yield self._db

    def close(self) -> None:
        with self._lock:
            self._db.close()

    @contextmanager
    def _explaining(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.DatabaseError as error:
            cause = f"games cannot be read or kept here ({error}). What was kept before is unchanged."
            raise HouseruleError(cause, file=str(self.file)) from None
