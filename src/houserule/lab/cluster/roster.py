"""Who is on the cluster: workers join, go, fall silent and are refused at any time."""

import logging
import time
from concurrent.futures import Future
from dataclasses import dataclass, field
from uuid import uuid4

from houserule.engine.errors import HouseruleError
from houserule.lab.cluster.link import Errand, Link, Member
from houserule.lab.plan import Fixture
from houserule.lab.pool import Contest

SECONDS_FOR_WORKERS = 60.0
"""How long a run waits on a cluster that has none."""
SECONDS_OF_SILENCE = 30.0
"""After so long a worker, or the scheduler, counts as gone."""

_MOST_NAMED = 5
_log = logging.getLogger("houserule")


@dataclass(eq=False)
class Hand:
    """A game process, as the user's machine knows it."""

    worker: Member
    name: str = field(default_factory=lambda: uuid4().hex)
    briefing: bytes | None = None
    """The one that it has."""
    contests: set[Contest] = field(default_factory=set)
    games: int = 2
    """In its next batch."""
    false_starts: int = 0
    owed: list[Fixture] = field(default_factory=list)
    has_suspect: bool = False
    errand: Errand | None = None


class Roster:
    def __init__(self, link: Link, address: str) -> None:
        self.hands: list[Hand] = []
        self.roll: Future[list[Member]] | None = None
        """The question that the scheduler has yet to answer."""
        self._link, self._address = link, address
        self._next_roll = self._unanswered = self._deserted = 0.0
        self._seen: dict[str, tuple[float, float]] = {}
        """By address: its last heartbeat by the scheduler's clock, and when we learnt of that by ours."""
        self._refused: dict[str, str] = {}

    def review(self, passed: float, has_played: bool) -> list[Hand]:
        """Returns the hands that have gone. `passed` is the time that the crew has waited since it last asked."""
        self._unanswered += passed if self.roll else 0.0
        roll = self.roll if self.roll and self.roll.done() else None
        if not self._link.is_open or self._unanswered > SECONDS_OF_SILENCE or (roll and roll.exception()):
            cause = (
                f"lost the Dask scheduler at {self._address}. Games that were stored are kept: "
                "the same command carries on from them, with or without --cluster."
            )
            raise HouseruleError(cause, place="--cluster")
        gone = []
        if roll:
            gone = self._enter(roll.result())
            # A roll of many workers is dear.
            self.roll, self._unanswered, self._next_roll = None, 0.0, time.monotonic() + 1 + len(self._seen) / 100
        elif not self.roll and time.monotonic() >= self._next_roll:
            self.roll = self._link.call_roll()
        if self.hands:
            self._deserted = 0.0
        elif self._next_roll:
            self._wait_for_workers(passed, has_played)
        return gone

    def refuse(self, worker: Member, why: str) -> list[Hand]:
        """Returns its hands."""
        self._refused[worker.address] = f"{worker}: {why}"
        gone = self._drop({worker.address})
        if self.hands:
            _log.warning("Refused the Dask worker %s: %s.", worker, why)
        return gone

    def _enter(self, members: list[Member]) -> list[Hand]:
        now, before = time.monotonic(), self._seen
        self._seen = {each.address: (each.last_seen, now) for each in members}
        self._seen |= {at: before[at] for at, (beat, _) in self._seen.items() if at in before and before[at][0] == beat}
        self._refused = {at: why for at, why in self._refused.items() if at in self._seen}
        able = {at for at, (_, when) in self._seen.items() if now - when < SECONDS_OF_SILENCE} - self._refused.keys()
        working = {hand.worker.address: hand.worker for hand in self.hands}
        for at in working.keys() - able:
            _log.warning("The Dask worker %s has gone. Its games go to the others.", working[at])
        gone = self._drop(working.keys() - able)
        joined = [each for each in members if each.address in able and each.address not in working]
        self.hands += [Hand(each) for each in joined for _ in range(each.threads)]
        return gone

    def _drop(self, addresses: set[str]) -> list[Hand]:
        gone = [hand for hand in self.hands if hand.worker.address in addresses]
        self.hands = [hand for hand in self.hands if hand.worker.address not in addresses]
        return gone

    def _wait_for_workers(self, passed: float, has_played: bool) -> None:
        """Where all that are left were refused, it is worth waiting only if some other has played, and may restart."""
        refusals = list(self._refused.values())
        if (refusals and not has_played) or self._deserted > SECONDS_FOR_WORKERS:
            cause = f"no worker joined {self._address} in {SECONDS_FOR_WORKERS:g} s. {self._how_to_join}"
            if refusals:
                more = f" And {len(refusals) - _MOST_NAMED} more." if len(refusals) > _MOST_NAMED else ""
                named = "".join(f" {refusal}." for refusal in refusals[:_MOST_NAMED])
                cause = f"every Dask worker was refused.{named}{more} Install what this machine has, and restart them."
            raise HouseruleError(cause, place="--cluster")
        if not self._deserted:
            waiting = f"The cluster has no workers to play. Waiting up to {SECONDS_FOR_WORKERS:g} s."
            _log.warning("%s %s", waiting, self._how_to_join)
        self._deserted += max(passed, 1e-9)

    @property
    def _how_to_join(self) -> str:
        return f"Start one with: dask worker {self._address}"
