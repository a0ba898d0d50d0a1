"""All that one server keeps, in one folder."""

from collections.abc import Sequence
from pathlib import Path
from secrets import token_urlsafe

from houserule.club.bouts import Bouts
from houserule.club.cabinet import Cabinet
from houserule.club.library import Library
from houserule.club.matches import Matches
from houserule.club.replays.screen import Screen
from houserule.club.runs.bench import Bench
from houserule.club.testers import Testers
from houserule.club.workshop.desk import Desk
from houserule.lab.filing import writable_folder


class Club:
    """`folder` is the `--out` of the other commands, so their reports and stored games are here too."""

    def __init__(self, folder: str | Path, offered: Sequence[str] = ()) -> None:
        self.folder = writable_folder(folder)
        self.library = Library(self.folder / "workshop", offered)
        self.desk = Desk(self.library)
        self.cabinet = Cabinet(self.folder / "games.sqlite")
        self.key = self._host_key()
        """Whoever has this is the host. It outlasts the server, so that open pages and bookmarks do."""
        self.matches = Matches(self.cabinet, self.library)
        self.bouts = Bouts(self.cabinet, self.library)
        self.testers = Testers(self.folder / "testers", self.matches, self.bouts)
        self.screen = Screen(self.cabinet, self.library, self.matches, self.folder)
        self.bench = Bench(self.cabinet, self.library, self.folder, self.testers.folder)

    def _host_key(self) -> str:
        self.cabinet.prepare("CREATE TABLE IF NOT EXISTS host (only INTEGER PRIMARY KEY, key TEXT)")
        with self.cabinet.opened() as db:
            db.execute("INSERT OR IGNORE INTO host VALUES (1, ?)", (token_urlsafe(24),))
            return str(db.execute("SELECT key FROM host").fetchone()[0])

    def close(self) -> None:
        self.bench.close()
        self.cabinet.close()
