"""Hands out a schedule's games to a cluster, a batch for each game process, and gathers their outcomes."""

import pickle
import time
from collections.abc import Generator, Iterable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, wait
from math import ceil
from typing import Any
from uuid import uuid4

from houserule.lab import pool
from houserule.lab.cluster.backlog import LOSSES_TO_FAIL, Backlog
from houserule.lab.cluster.link import Link, read_address, require_dask
from houserule.lab.cluster.orders import Briefing, Order, Report, Trouble, rule_keys
from houserule.lab.cluster.roster import Hand, Roster
from houserule.lab.keys import product_version
from houserule.lab.plan import Fixture, Plan, Steward
from houserule.lab.worker import Outcome

BATCH_SECONDS = 2.0
"""A hand rests while its outcomes go home and its next batch comes. This is long enough to make that a small share."""
MOST_IN_BATCH = 2000
MOST_FALSE_STARTS = 3

_TICK = 0.25
_GROWTH = 8
_LEAST_CHOICE = 24
"""The games that are read ahead for each hand are two batches, and at least so many."""
_Outcomes = Iterator[tuple[Fixture, Outcome]]


class Cluster:
    """A crew on Dask. It connects when a game is first needed. `jobs` is the most games at a time, if there is one."""

    def __init__(self, address: str, jobs: int | None = None) -> None:
        self.batches = 0
        self.seconds_in_play = 0.0
        """Summed over the hands."""
        self._address = read_address(address)
        self._jobs = None if jobs is None else pool.count_jobs(jobs)
        require_dask()
        self._run = uuid4().hex
        self._shift: tuple[Link, Roster] | None = None
        self._steward: Steward | None = None
        self._briefing = b""
        self._has_played = False

    def play(self, plan: Plan, batches: Iterable[Sequence[Fixture]]) -> Generator[tuple[Fixture, Outcome], None, None]:
        """The outcome of every fixture, as it comes."""
        backlog = Backlog(plan, batches)
        backlog.read_up_to(1)
        if not backlog:
            return
        try:
            self._take_up(plan)
            if not self._shift:
                self._shift = (link := Link(self._address)), Roster(link, self._address)
            yield from self._work(backlog, *self._shift)
        except BaseException:
            self.close()
            raise

    def close(self) -> None:
        if self._shift:
            (link, roster), self._shift = self._shift, None
            link.close(self._run, list({hand.worker.address for hand in roster.hands}))

    def _take_up(self, plan: Plan) -> None:
        if not self._steward or self._steward.plan is not plan:
            self._steward = Steward(plan, self._steward)
            self._briefing = pickle.dumps(Briefing(plan, rule_keys(self._steward)))

    def _work(self, backlog: Backlog, link: Link, roster: Roster) -> _Outcomes:
        passed = 0.0
        while backlog or not backlog.is_all_read or any(hand.errand for hand in roster.hands):
            for hand in roster.review(passed, self._has_played):
                yield from _lose(_recall(hand, link), backlog)
            self._hand_out(backlog, link, roster)
            passed = _pause(roster)
            outcomes = list(self._gather(backlog, link, roster))
            # Hands play on while their last games are stored.
            self._hand_out(backlog, link, roster)
            yield from outcomes

    def _hand_out(self, backlog: Backlog, link: Link, roster: Roster) -> None:
        hands = roster.hands[: self._jobs]
        if not (free := [hand for hand in hands if not hand.errand]) or not link.is_open:
            return
        backlog.read_up_to(sum(max(_LEAST_CHOICE, 2 * hand.games) for hand in hands))
        # The last games are shared out, so that all hands end together.
        share = ceil(len(backlog) / len(hands)) if backlog.is_all_read else MOST_IN_BATCH
        claimed = set().union(*(hand.contests for hand in hands))
        for hand in free:
            # With two suspects on a worker, its death would be blamed on both.
            if backlog.suspects and not any(each.has_suspect and each.worker is hand.worker for each in hands):
                hand.owed, hand.has_suspect = [backlog.suspects.popleft()], True
            else:
                hand.owed = backlog.take(
                    min(hand.games, max(share, hand.games // 8), MOST_IN_BATCH), hand.contests, claimed
                )
                claimed |= hand.contests
            if hand.owed:
                self._send(hand, link)

    def _send(self, hand: Hand, link: Link) -> None:
        briefing = None if hand.briefing is self._briefing else self._briefing
        order = Order(self._run, hand.name, briefing, hand.owed, 2 * BATCH_SECONDS, pool.PATIENCE)
        self.batches += 1
        hand.briefing = self._briefing
        hand.errand = link.send(hand.worker.address, f"houserule-{uuid4().hex}", pickle.dumps(order))

    def _gather(self, backlog: Backlog, link: Link, roster: Roster) -> _Outcomes:
        for hand in list(roster.hands):
            if not hand.errand or not hand.errand.answer.done():
                continue
            report, owed = _read(hand.errand.answer), hand.owed
            hand.errand, hand.owed, hand.has_suspect = None, [], False
            if report is None:
                hand.briefing, hand.name = None, uuid4().hex
                yield from _lose(owed, backlog)
                continue
            yield from self._settle(hand, owed, report, backlog)
            if report.trouble is Trouble.REFUSED or hand.false_starts >= MOST_FALSE_STARTS:
                for each in roster.refuse(hand.worker, report.why):
                    backlog.put(_recall(each, link))

    def _settle(self, hand: Hand, owed: list[Fixture], report: Report, backlog: Backlog) -> _Outcomes:
        yield from zip(owed, report.outcomes, strict=False)
        rest = owed[len(report.outcomes) :]
        hand.false_starts = hand.false_starts + 1 if report.trouble is Trouble.UNBRIEFED else 0
        if report.trouble:
            hand.briefing, hand.contests = None, set()
        elif report.outcomes:
            self._has_played = True
            self.seconds_in_play += report.seconds
            fitting = BATCH_SECONDS * len(report.outcomes) / max(report.seconds, 1e-6)
            hand.games = max(1, min(round(fitting), _GROWTH * hand.games, MOST_IN_BATCH))
        has_died = rest and report.trouble is Trouble.DIED
        if (rest and report.trouble is Trouble.STALLED) or (has_died and backlog.has_died_before(rest[0])):
            yield rest.pop(0), report.why
        backlog.put(rest)


def _pause(roster: Roster) -> float:
    """Until something is answered. Counting at most a tick keeps a suspended run from looking like a dead cluster."""
    began = time.monotonic()
    awaited: list[Future[Any]] = [hand.errand.answer for hand in roster.hands if hand.errand]
    if awaited := [*awaited, roster.roll] if roster.roll else awaited:
        wait(awaited, _TICK, FIRST_COMPLETED)
    else:
        time.sleep(_TICK)
    return min(time.monotonic() - began, _TICK)


def _lose(fixtures: list[Fixture], backlog: Backlog) -> _Outcomes:
    return ((each, f"{LOSSES_TO_FAIL} Dask workers in turn died with this game") for each in backlog.lose(fixtures))


def _recall(hand: Hand, link: Link) -> list[Fixture]:
    if hand.errand:
        link.recall(hand.errand)
    owed, hand.owed, hand.errand = hand.owed, [], None
    return owed


def _read(answered: Future[bytes | str | Exception | None]) -> Report | None:
    """None if Dask lost the order."""
    match None if answered.cancelled() else answered.result():
        case None:
            return None
        case bytes(pickled):
            report: Report = pickle.loads(pickled)
            return report
        case str(version):
            why = f"it has houserule {version}, and this machine has {product_version()}"
        case ModuleNotFoundError(name="houserule"):
            why = "houserule is not installed there"
        case error:
            why = f"it has another version of houserule, or a broken one ({type(error).__name__}: {error})"
    return Report([], 0.0, Trouble.REFUSED, why)
