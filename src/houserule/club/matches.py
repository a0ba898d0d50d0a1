"""All the matches: kept in the cabinet, found by their links, and played one request at a time."""

import json
import time
from collections import OrderedDict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field
from secrets import token_hex, token_urlsafe
from threading import Condition, Lock
from typing import Any, NamedTuple

from houserule.club.cabinet import Cabinet
from houserule.club.errors import Forbidden, Missing, Stale
from houserule.club.library import Library
from houserule.club.match import Match, Seat
from houserule.club.views import full_title
from houserule.engine.errors import IllegalAnswer
from houserule.engine.saves import read_trusted, restore_game, terms_of
from houserule.patches import find_rules

MOST_IN_MEMORY = 40
GIVING_WAY = 0.03
"""Seconds."""
LONGEST_PAUSE = 600.0
"""Seconds between two steps. A longer gap is a break, and only this much of it counts as play."""

_TABLES = """
CREATE TABLE IF NOT EXISTS matches (
    id TEXT PRIMARY KEY, step INTEGER, played REAL, seconds REAL, summary TEXT, standing TEXT, terms TEXT);
CREATE TABLE IF NOT EXISTS links (token TEXT PRIMARY KEY, match TEXT REFERENCES matches ON DELETE CASCADE, sides TEXT);
CREATE TABLE IF NOT EXISTS record (
    match TEXT REFERENCES matches ON DELETE CASCADE, part TEXT, number INTEGER, item TEXT,
    PRIMARY KEY (match, part, number)) WITHOUT ROWID;
"""


class Link(NamedTuple):
    token: str
    match: str
    sides: tuple[int, ...]


@dataclass
class _Open:
    lock: Lock = field(default_factory=Lock)
    match: Match | None = None
    users: int = 0


class Matches:
    def __init__(self, cabinet: Cabinet, library: Library) -> None:
        cabinet.prepare(_TABLES)
        self._cabinet, self._library = cabinet, library
        self._open: OrderedDict[str, _Open] = OrderedDict()
        self._lock = Condition()

    def add(self, match: Match, holders: Sequence[tuple[int, ...]]) -> list[Link]:
        """Gives a link for each of the holders, which are the sides that one person or one screen plays."""
        name = token_hex(8)
        links = [Link(token_urlsafe(24), name, sides) for sides in holders]
        with self._cabinet.opened() as db:
            terms = json.dumps(terms_of(match.game))
            db.execute("INSERT INTO matches VALUES (?, ?, ?, 0, '', '', ?)", (name, match.step, time.time(), terms))
            db.executemany(
                "INSERT INTO links VALUES (?, ?, ?)", [(*link[:2], json.dumps(link.sides)) for link in links]
            )
            self._keep(name, match, match.step, 0, 0)
        with self._lock:
            self._open[name] = _Open(match=match)
        return links

    def link(self, token: str) -> Link:
        with self._cabinet.opened() as db:
            row = db.execute("SELECT match, sides FROM links WHERE token = ?", (token,)).fetchone()
        if not row:
            raise Missing("this link leads to no game. Ask for it again, and copy all of it.")
        return Link(token, row[0], tuple(json.loads(row[1])))

    def listed(self) -> list[dict[str, Any]]:
        """A summary of each, with its links, from the latest."""
        with self._cabinet.opened() as db:
            links = db.execute("SELECT token, match, sides FROM links ORDER BY rowid").fetchall()
            rows = db.execute("SELECT id, played, summary FROM matches ORDER BY played DESC").fetchall()
        listed = {name: json.loads(summary) | {"id": name, "played": at, "links": []} for name, at, summary in rows}
        for token, name, sides in links:
            listed[name]["links"].append({"token": token, "sides": json.loads(sides)})
        return list(listed.values())

    def seconds(self, name: str) -> float:
        """How long it has been played for, without breaks."""
        return float(self._row(name, "seconds")[0])

    def played(self, name: str) -> float:
        """When its last step was taken."""
        return float(self._row(name, "played")[0])

    def step(self, name: str) -> int:
        return int(self._row(name, "step")[0])

    def remove(self, name: str) -> None:
        with self._cabinet.opened() as db:
            db.execute("DELETE FROM matches WHERE id = ?", (name,))
        with self._lock:
            self._open.pop(name, None)

    @contextmanager
    def using(self, name: str, step: int | None = None) -> Iterator[Match]:
        """The match, for one caller at a time. Raises Stale unless it stands at `step`. Any new step is kept.

        After a failure it is read again from the cabinet, and so is as it was before.
        """
        with self._held(name) as held:
            if held.match is None or held.match.step != self.step(name):
                held.match = self._load(name)
            match = held.match
            if step is not None and step != match.step:
                raise Stale
            before, boundary = match.step, match.game.boundary
            try:
                yield match
                if match.step != before:
                    now = match.game.boundary
                    self._keep(name, match, before, min(boundary.inputs, now.inputs), min(boundary.events, now.events))
            except BaseException as error:
                if not isinstance(error, IllegalAnswer | Forbidden):
                    held.match = None
                raise

    def give_way(self) -> None:
        """For long work to call often. It waits a little while any match is in use, so that moves come first."""
        with self._lock:
            self._lock.wait_for(lambda: not any(each.users for each in self._open.values()), GIVING_WAY)

    @contextmanager
    def _held(self, name: str) -> Iterator[_Open]:
        with self._lock:
            held = self._open.setdefault(name, _Open())
            held.users += 1
            self._open.move_to_end(name)
            for old in [each for each in list(self._open)[:-MOST_IN_MEMORY] if not self._open[each].users]:
                del self._open[old]
        try:
            with held.lock:
                yield held
        finally:
            with self._lock:
                held.users -= 1
                self._lock.notify_all()

    def _row(self, name: str, columns: str) -> Any:
        with self._cabinet.opened() as db:
            row = db.execute(f"SELECT {columns} FROM matches WHERE id = ?", (name,)).fetchone()
        if not row:
            raise Missing("there is no such game. It may have been removed.")
        return row

    def _keep(self, name: str, match: Match, before: int, inputs: int, events: int) -> None:
        """The first so many inputs and events are kept already."""
        game, now = match.game, time.time()
        seats = [asdict(seat) for seat in match.seats]
        standing = json.dumps({"seats": seats, "undos": match.undos, "boundary": game.boundary._asdict()})
        summary = {
            "rules": game.rules.name,
            "title": full_title(game.rules),
            "sides": game.setup.names.sides,
            "bots": [seat.bot for seat in match.seats],
            "turn": game.state.turn,
            "over": game.state.is_over,
            "winner": game.state.winner,
        }
        fresh = {
            ("inputs", inputs): game.inputs[inputs:],
            ("events", events): [event.save() for event in game.events[events:]],
        }
        with self._cabinet.opened() as db:
            changed = db.execute(
                "UPDATE matches SET step = ?, seconds = seconds + min(?, max(0, ? - played)), played = ?, summary = ?,"
                " standing = ? WHERE id = ? AND step = ?",
                (match.step, LONGEST_PAUSE, now, now, json.dumps(summary), standing, name, before),
            )
            if not changed.rowcount:
                raise Stale  # Another server has the same file.
            for (part, start), items in fresh.items():
                db.execute("DELETE FROM record WHERE match = ? AND part = ? AND number >= ?", (name, part, start))
                rows = [(name, part, number, json.dumps(item)) for number, item in enumerate(items, start)]
                db.executemany("INSERT INTO record VALUES (?, ?, ?, ?)", rows)

    def _load(self, name: str) -> Match:
        with self._cabinet.opened() as db:
            step, standing, terms = self._row(name, "step, standing, terms")
            rows = db.execute("SELECT part, item FROM record WHERE match = ? ORDER BY part, number", (name,)).fetchall()
        standing = json.loads(standing)
        content = json.loads(terms) | {"boundary": standing["boundary"], "inputs": [], "events": []}
        for part, item in rows:
            content[part].append(json.loads(item))
        game = restore_game(content, find_rules, read_trusted(self._library.trusted), "")
        seats = [Seat(**seat | {"away": seat["away"] and tuple(seat["away"])}) for seat in standing["seats"]]
        return Match(game, seats, step, standing["undos"])
