"""People's reviewed games, a file for each: those played on this server, and those that testers have sent."""

import os
import tempfile
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache, partial
from pathlib import Path
from threading import Lock
from typing import Literal, NamedTuple

from houserule.club.bouts import Bouts
from houserule.club.chronicle import chronicle_bout, chronicle_match, game_id, moment
from houserule.club.errors import Forbidden, Missing, Stale
from houserule.club.matches import MOST_IN_MEMORY, Matches
from houserule.engine.errors import HouseruleError, unknown
from houserule.lab.filing import writable_folder
from houserule.lab.testers.files import MOST_FILES, Gathered, file_text, files_of, gather, parse_game, read_game
from houserule.lab.testers.games import Opinion, ReviewedGame

_TOO_SOON = "a game is reviewed once it is over."


class Finished(NamedTuple):
    """A game, for the holder of a link to it."""

    game: ReviewedGame
    sides: list[int]
    """Those whose reviews they may write."""
    seconds: float


class Testers:
    """`folder` is what `houserule playtest --testers` takes. A file that is copied there by hand counts too."""

    def __init__(self, folder: Path, matches: Matches, bouts: Bouts) -> None:
        self.folder = writable_folder(folder)
        self._matches, self._bouts = matches, bouts
        self._lock = Lock()
        # Its estimate takes the bots a second or two.
        self._bout_at = lru_cache(MOST_IN_MEMORY)(lambda token, played: chronicle_bout(bouts.record(token), played))

    def gathered(self) -> Gathered:
        with self._lock:
            return gather([writable_folder(self.folder)])

    def game(self, name: str) -> ReviewedGame:
        for game in self.gathered().games:
            if game.id == name:
                return game
        raise Missing("there is no such game. It may have been removed.")

    def at_seat(self, token: str) -> Finished:
        link = self._matches.link(token)
        with self._matches.using(link.match) as match:
            if not match.game.state.is_over:
                raise HouseruleError(_TOO_SOON)
            game = self._up_to_date(
                link.match, self._matches.played(link.match), partial(chronicle_match, link.match, match)
            )
        return Finished(game, [side for side in link.sides if side in game.people], self._matches.seconds(link.match))

    def at_table(self, token: str) -> Finished:
        """Both players share the referee's link."""
        bout = self._bouts.record(token)
        if not bout.is_over:
            raise HouseruleError(_TOO_SOON)
        game = self._up_to_date(bout.id, self._bouts.played(token), partial(self._bout_at, token))
        return Finished(game, game.people, bout.seconds)

    def review(self, finished: Finished, opinion: Opinion) -> Finished:
        """The opinion names the revision that it amends, or 0."""
        game = finished.game
        if opinion.side not in finished.sides:
            raise Forbidden(f"only the player of {game.sides[opinion.side].name} can write that review.")
        in_force = [rule.id for rule in game.rules.rules]
        for rule in opinion.rule_notes:
            if rule not in in_force:
                raise unknown("rule", rule, in_force)
        with self._lock:
            game = (self._kept(game.id) or game).merged(game)
            if opinion.revision != next((each.revision for each in game.reviews if each.side == opinion.side), 0):
                raise Stale
            game = game.with_reviews((opinion.model_copy(update={"revision": opinion.revision + 1}),))
            self._keep(game)
        return finished._replace(game=game)

    def add(self, name: str, content: bytes) -> Literal["new", "amended", "known"]:
        """Imports a tester's file. `name` is only for errors."""
        sent = parse_game(content, name)
        with self._lock:
            known = self._kept(sent.id)
            game = (known or sent).merged(sent)
            if game == known:
                return "known"
            self._keep(game)
        return "amended" if known else "new"

    def remove(self, name: str) -> None:
        with self._lock:
            for path in files_of(self.folder):
                if _holds(path, name):
                    try:
                        path.unlink()
                    except OSError as error:
                        raise HouseruleError(f"cannot be removed ({error.strerror}).", file=path.name) from None

    def _up_to_date(self, name: str, played: float, chronicle: Callable[[float], ReviewedGame]) -> ReviewedGame:
        """What was kept with a review stands, even under a later release, unless the game has gone on since."""
        with self._lock:
            kept = self._kept(game_id(name))
        if kept and kept.played == moment(played):
            return kept
        game = chronicle(played)
        with self._lock:
            if kept := self._kept(game.id):
                self._keep(game := game.with_reviews(kept.reviews))
        return game

    def _kept(self, name: str) -> ReviewedGame | None:
        path = self.folder / f"{name}.json"
        return read_game(path) if path.exists() else None

    def _keep(self, game: ReviewedGame) -> None:
        """Whole or not at all."""
        path, text = self.folder / f"{game.id}.json", file_text(game)
        if not path.exists() and len(files_of(self.folder)) >= MOST_FILES:
            raise HouseruleError(f"there are {MOST_FILES:,} testers' games already, which is the limit. Remove some.")
        try:
            with tempfile.TemporaryDirectory(dir=writable_folder(self.folder)) as drafts:
                with (draft := Path(drafts) / "draft").open("wb") as file:
                    file.write(text.encode())
                    file.flush()
                    os.fsync(file.fileno())
                draft.replace(path)
        except OSError as error:
            raise HouseruleError(f"the review cannot be kept ({error.strerror}).") from None


def _holds(path: Path, name: str) -> bool:
    with suppress(HouseruleError):
        return read_game(path).id == name
    return False
