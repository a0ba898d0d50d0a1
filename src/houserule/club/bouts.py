"""All the refereed games: each is kept in the cabinet behind its link, with its earlier steps for undo."""

import json
import time
import zlib
from collections.abc import Callable
from functools import lru_cache
from secrets import token_hex, token_urlsafe
from typing import Any, NamedTuple

from houserule.club.bout import Bout, Position
from houserule.club.cabinet import Cabinet
from houserule.club.errors import Missing, Stale
from houserule.club.fixtures import Challenge, new_game
from houserule.club.library import Library
from houserule.club.matches import LONGEST_PAUSE, MOST_IN_MEMORY
from houserule.engine.errors import HouseruleError, IllegalAnswer
from houserule.engine.referee import Line, has_referee
from houserule.engine.rulebook import Rulebook
from houserule.engine.ruleset import Setup
from houserule.engine.saves import load_terms, read_trusted, terms_of
from houserule.patches import find_rules

MOST_UNDOS = 200
LONGEST_TABLE_PAUSE = 3 * LONGEST_PAUSE
"""Seconds. Real models take longer to move, and a phone may lie untouched for a whole player's turn."""

_TABLES = """
CREATE TABLE IF NOT EXISTS bouts (
    id TEXT PRIMARY KEY, token TEXT UNIQUE, step INTEGER, played REAL, seconds REAL, rolls INTEGER,
    summary TEXT, terms TEXT);
CREATE TABLE IF NOT EXISTS positions (
    bout TEXT REFERENCES bouts ON DELETE CASCADE, step INTEGER, position BLOB, PRIMARY KEY (bout, step));
"""


class Kept(NamedTuple):
    """A refereed game, at its latest step."""

    id: str
    """It is no secret, as its link's token is."""
    step: int
    seconds: float
    may_undo: bool
    bout: Bout


class Refereed(NamedTuple):
    """The record of a game at a real table."""

    id: str
    rules: Rulebook
    setup: Setup
    """It has the armies and their names, and also a seed, which no guest may see."""
    terms: dict[str, Any]
    """The rules and the armies as JSON data, as in a saved game."""
    is_over: bool
    winner: int | None
    turns: int
    seconds: float
    log: list[Line]


class Bouts:
    def __init__(self, cabinet: Cabinet, library: Library) -> None:
        cabinet.prepare(_TABLES)
        self._cabinet, self._library = cabinet, library
        self._terms = lru_cache(MOST_IN_MEMORY)(self._read_terms)

    def add(self, challenge: Challenge, rolls: bool = False) -> str:
        """Gives the token of its link."""
        if not has_referee(rules := find_rules(self._library.typed(challenge.rules))):
            raise HouseruleError(f"{rules.title} has no referee. It can be played in the browser.")
        name, token, terms = token_hex(8), token_urlsafe(24), terms_of(new_game(self._library, challenge))
        bout = Bout(*load_terms(terms, find_rules, read_trusted(self._library.trusted)), rolls=rolls)
        with self._cabinet.opened() as db:
            row = name, token, time.time(), rolls, _summary(bout), json.dumps(terms)
            db.execute("INSERT INTO bouts VALUES (?, ?, 0, ?, 0, ?, ?, ?)", row)
            db.execute("INSERT INTO positions VALUES (?, 0, ?)", (name, _packed(bout.position)))
        return token

    def listed(self) -> list[dict[str, Any]]:
        """A summary of each, with its token, from the latest."""
        with self._cabinet.opened() as db:
            rows = db.execute("SELECT id, token, played, seconds, summary FROM bouts ORDER BY played DESC").fetchall()
        return [json.loads(row[4]) | dict(zip(("id", "token", "played", "seconds"), row, strict=False)) for row in rows]

    def remove(self, name: str) -> None:
        with self._cabinet.opened() as db:
            db.execute("DELETE FROM bouts WHERE id = ?", (name,))

    def step(self, token: str) -> int:
        return int(self._row(token, "step")[0])

    def played(self, token: str) -> float:
        """When its last step was taken."""
        return float(self._row(token, "played")[0])

    def get(self, token: str, back: int = 0) -> Kept:
        """`back` is how many steps to go back by."""
        with self._cabinet.opened() as db:
            name, step, seconds, rolls = self._row(token, "id, step, seconds, rolls")
            latest = "SELECT position FROM positions WHERE bout = ? ORDER BY step DESC LIMIT 2 OFFSET ?"
            rows = db.execute(latest, (name, back)).fetchall()
        if not rows:
            raise IllegalAnswer("there is nothing to undo.")
        position = Position(**json.loads(zlib.decompress(rows[0][0])))
        return Kept(name, step, seconds, len(rows) > 1, Bout(*self._terms(token), position, bool(rolls)))

    def record(self, token: str) -> Refereed:
        name, _, seconds, _, bout = self.get(token)
        outcome, terms = bout.outcome, json.loads(self._row(token, "terms")[0])
        result = outcome is not None, outcome.winner if outcome else None, bout.referee.turn
        return Refereed(name, bout.rules, bout.setup, terms, *result, seconds, bout.log())

    def change(self, token: str, step: int, deed: Callable[[Bout], None]) -> Kept:
        """Raises Stale unless the game stands at `step`. After any failure it is as it was."""
        kept = self._at(token, step)
        before = _packed(kept.bout.position)
        deed(kept.bout)
        with self._cabinet.opened() as db:
            self._advance(db, kept)
            if (after := _packed(kept.bout.position)) != before:
                db.execute("INSERT INTO positions VALUES (?, ?, ?)", (kept.id, step + 1, after))
                old = "SELECT step FROM positions WHERE bout = ?1 ORDER BY step DESC LIMIT -1 OFFSET ?2"
                db.execute(f"DELETE FROM positions WHERE bout = ?1 AND step IN ({old})", (kept.id, MOST_UNDOS + 1))
        return self.get(token)

    def undo(self, token: str, step: int) -> Kept:
        kept = self._at(token, step, back=1)
        with self._cabinet.opened() as db:
            self._advance(db, kept)
            last = "SELECT max(step) FROM positions WHERE bout = ?1"
            db.execute(f"DELETE FROM positions WHERE bout = ?1 AND step = ({last})", (kept.id,))
        return self.get(token)

    def _at(self, token: str, step: int, back: int = 0) -> Kept:
        if self.step(token) != step or (kept := self.get(token, back)).step != step:
            raise Stale
        return kept

    def _advance(self, db: Any, kept: Kept) -> None:
        """Of two phones that act at once, the second is refused here."""
        changed = db.execute(
            "UPDATE bouts SET step = step + 1, seconds = seconds + min(?1, max(0, ?2 - played)), played = ?2,"
            " rolls = ?3, summary = ?4 WHERE id = ?5 AND step = ?6",
            # The clock starts at the first tap, since a game may be made long before it is played.
            (LONGEST_TABLE_PAUSE * bool(kept.step), time.time(), kept.bout.rolls, _summary(kept.bout), *kept[:2]),
        )
        if not changed.rowcount:
            raise Stale

    def _row(self, token: str, columns: str) -> Any:
        with self._cabinet.opened() as db:
            row = db.execute(f"SELECT {columns} FROM bouts WHERE token = ?", (token,)).fetchone()
        if not row:
            raise Missing("this link leads to no game. Ask for it again, and copy all of it.")
        return row

    def _read_terms(self, token: str) -> tuple[Rulebook, Setup]:
        return load_terms(json.loads(self._row(token, "terms")[0]), find_rules, read_trusted(self._library.trusted))


def _packed(position: Position) -> bytes:
    return zlib.compress(json.dumps(vars(position)).encode(), 1)


def _summary(bout: Bout) -> str:
    outcome = bout.outcome
    named = {"rules": bout.rules.name, "title": bout.rules.title, "sides": bout.setup.names.sides}
    winner = outcome.winner if outcome else None
    return json.dumps(named | {"turn": bout.referee.turn, "over": outcome is not None, "winner": winner})
