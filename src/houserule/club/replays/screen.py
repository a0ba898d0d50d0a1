"""The games that can be replayed, and the few that are open."""

import json
import time
import zlib
from collections import OrderedDict
from collections.abc import Callable
from functools import lru_cache
from hashlib import sha256
from pathlib import Path
from threading import Lock
from typing import Any, Literal

from houserule.api.exploits import FOLDER
from houserule.armies.finding import files_in
from houserule.club.cabinet import Cabinet
from houserule.club.errors import Missing
from houserule.club.library import Library, plain_name
from houserule.club.matches import Matches
from houserule.club.replays.reel import Recording
from houserule.club.replays.saved import check_trust, reading, recording_of, summary_of
from houserule.club.replays.showing import Showing
from houserule.club.replays.stored import store_of
from houserule.club.runs.reports import find_exhibit
from houserule.engine.errors import HouseruleError
from houserule.engine.files import read_bytes
from houserule.engine.saves import MOST_BYTES, read_save, read_trusted
from houserule.lab.replays import replay_stored

Kind = Literal["match", "upload", "exploit", "game"]

MOST_OPEN = 6
MOST_UPLOADS = 30
"""Beyond these, the oldest is forgotten. Its owner still has the file."""
MOST_EXPLOITS = 200

_TABLE = "CREATE TABLE IF NOT EXISTS saves (id TEXT PRIMARY KEY, name TEXT, added REAL, summary TEXT, content BLOB)"


class Screen:
    def __init__(self, cabinet: Cabinet, library: Library, matches: Matches, folder: Path) -> None:
        cabinet.prepare(_TABLE)
        self._cabinet, self._library, self._matches, self._folder = cabinet, library, matches, folder
        self._open: OrderedDict[str, Showing] = OrderedDict()
        self._lock = Lock()

    def open(self, kind: Kind, name: str) -> str:
        """Gives the key of its showing."""
        if kind == "game":
            return self._open_stored(name)
        if kind == "match":
            with self._matches.using(name) as match:
                content, file = match.hand_out().encode(), ""
        elif kind == "exploit":
            content, file = read_bytes(find_exhibit(self._folder, name), MOST_BYTES), name
        else:
            with self._cabinet.opened() as db:
                row = db.execute("SELECT content, name FROM saves WHERE id = ?", (name,)).fetchone()
            if not row:
                raise Missing("that save is no longer kept here. Open its file again.")
            content, file = zlib.decompress(row[0]), row[1]
        return self._open_save(content, file)

    def showing(self, key: str) -> Showing:
        with self._lock:
            if key not in self._open:
                raise Missing("this replay is no longer open. Reload the page.")
            self._open.move_to_end(key)
            return self._open[key]

    def add_upload(self, name: str, content: bytes) -> str:
        """Keeps a save if it can be replayed, and gives the name that opens it."""
        name = plain_name(name)
        key = self._open_save(content, name)
        with reading(name):
            row = key, name, time.time(), json.dumps(summary_of(read_save(content, name))), zlib.compress(content, 1)
        with self._cabinet.opened() as db:
            db.execute("INSERT OR REPLACE INTO saves VALUES (?, ?, ?, ?, ?)", row)
            latest = "SELECT id FROM saves ORDER BY rowid DESC LIMIT ?"
            db.execute(f"DELETE FROM saves WHERE id NOT IN ({latest})", (MOST_UPLOADS,))
        return key

    def remove_upload(self, name: str) -> None:
        with self._cabinet.opened() as db:
            db.execute("DELETE FROM saves WHERE id = ?", (name,))

    def uploads(self) -> list[dict[str, Any]]:
        with self._cabinet.opened() as db:
            rows = db.execute("SELECT id, name, added, summary FROM saves ORDER BY rowid DESC").fetchall()
        return [json.loads(summary) | {"id": key, "file": name, "played": added} for key, name, added, summary in rows]

    def exploits(self) -> list[dict[str, Any]]:
        """The latest games that searches for exploits have left."""
        files = [self._folder / FOLDER / name for name in files_in(self._folder / FOLDER) if name.endswith(".json")]
        dated = sorted(((file.stat().st_mtime, file) for file in files), reverse=True)[:MOST_EXPLOITS]
        return [found | {"id": file.name, "played": at} for at, file in dated if (found := _summary_in(file, at))]

    def _open_save(self, content: bytes, file: str) -> str:
        def show() -> Showing:
            saved = read_save(content, file)
            with reading(file):
                showing = Showing(recording_of(saved, read_trusted(self._library.trusted)))
                # What could never be sent to the page is refused now, before it is kept.
                json.dumps([showing.overview, showing.reel.has_table(0) and showing.position(0)], allow_nan=False)
            return showing

        return self._put_on(content, show)

    def _open_stored(self, name: str) -> str:
        if not (name.isascii() and name.isdecimal() and len(name) < 16):
            raise Missing("a game of a playtest goes by its number.")
        with store_of(self._folder) as store:
            setting, seed = store.game(int(name))

            def show() -> Showing:
                with store.reading():
                    check_trust(setting.rules.document["files"], read_trusted(self._library.trusted))
                game, account = replay_stored(store, int(name), self._library.trusted)
                recording = Recording(game.rules, game.setup, game.inputs, game.events, setting.bots)
                return Showing(recording, "" if account.as_stored else account.notice)

            return self._put_on(repr((name, setting, seed)).encode(errors="replace"), show)

    def _put_on(self, identity: bytes, show: Callable[[], Showing]) -> str:
        key = sha256(identity).hexdigest()[:24]
        with self._lock:
            showing = self._open.get(key)
        showing = showing or show()
        with self._lock:
            self._open[key] = showing
            self._open.move_to_end(key)
            while len(self._open) > MOST_OPEN:
                self._open.popitem(last=False)
        return key


@lru_cache(maxsize=2 * MOST_EXPLOITS)
def _summary_in(file: Path, _written: float) -> dict[str, Any] | None:
    try:
        with reading(file.name):
            return summary_of(read_save(read_bytes(file, MOST_BYTES), file.name))
    except HouseruleError:
        return None
