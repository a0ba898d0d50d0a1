"""Plays fixtures on several cores.

The standard pools cannot say which game a dead worker was playing, nor stop a worker that hangs, so each worker here
has a pipe of its own.
"""

import multiprocessing
import os
import signal
import sys
import threading
import time
from collections import deque
from collections.abc import Generator, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import islice
from multiprocessing.connection import wait
from types import ModuleType

from houserule.engine.errors import HouseruleError
from houserule.lab.plan import ArmPlan, Fixture, Plan
from houserule.lab.worker import Outcome, serve

PATIENCE = 120.0
"""The seconds that one game may take. A usual one takes a thousandth of that."""

_TICK = 0.5
_AHEAD = 2
"""A worker is sent another batch when it has this few games left, so that it never waits for one."""
_CHOICE = 12
"""How far down the schedule workers may look for a batch that suits them, for each of them."""


def count_jobs(jobs: int | None) -> int:
    """The workers to start: one for each core that this process may use, unless the user says."""
    if jobs is None:
        jobs = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    elif jobs < 1:
        raise HouseruleError(f"must be 1 or more, not {jobs}.", place="--jobs")
    return min(jobs, 60) if sys.platform == "win32" else jobs  # Windows can wait on only so many pipes.


Contest = tuple[ArmPlan, frozenset[str]]


def contest_of(plan: Plan, fixture: Fixture) -> Contest:
    return plan.arms[fixture.arm], frozenset(plan.armies[army].name for army in fixture.armies)


class _Worker:
    def __init__(self) -> None:
        context = multiprocessing.get_context("spawn")
        self.connection, theirs = context.Pipe()
        self.process = context.Process(target=serve, args=(theirs,), daemon=True)
        with without_main(), deaf_to_interrupts():
            self.process.start()
        theirs.close()
        self.is_briefed = self.is_ready = False
        self.owed: deque[Fixture] = deque()
        self.waited = 0.0
        self.contests: set[Contest] = set()

    def top_up(self, plan: Plan, waiting: deque[Sequence[Fixture]], workers: Sequence["_Worker"]) -> None:
        # A dead worker is noticed when its pipe is next read.
        with suppress(OSError):
            if not self.is_briefed:
                self.is_briefed = True
                self.connection.send(plan)
            if self.is_ready and waiting and len(self.owed) <= _AHEAD:
                self.owed += (fixtures := self._take(plan, waiting, workers))
                self.connection.send(fixtures)

    def _take(self, plan: Plan, waiting: deque[Sequence[Fixture]], workers: Sequence["_Worker"]) -> Sequence[Fixture]:
        """A pair's first game in a process is slow, while bots size it up, so pairs stay with those who know them."""

        def suits(fixtures: Sequence[Fixture]) -> bool:
            contest = contest_of(plan, fixtures[0])
            return contest in self.contests or not any(contest in worker.contests for worker in workers)

        fixtures = next(filter(suits, waiting), waiting[0])
        waiting.remove(fixtures)
        self.contests.add(contest_of(plan, fixtures[0]))
        return fixtures

    def stop(self) -> None:
        self.process.kill()
        self.process.join()
        self.connection.close()


class Pool:
    """Workers on this machine. They start when they are first needed, and last from one plan to the next."""

    def __init__(self, jobs: int) -> None:
        self._jobs = jobs
        self._workers: list[_Worker] = []

    def play(self, plan: Plan, batches: Iterable[Sequence[Fixture]]) -> Generator[tuple[Fixture, Outcome], None, None]:
        """The outcome of every fixture, as it comes."""
        rest, workers = iter(batches), self._workers
        waiting = deque(islice(rest, _CHOICE * self._jobs))
        if not waiting:
            return
        for worker in workers:
            worker.is_briefed = worker.is_ready = False
        try:
            while len(workers) < min(self._jobs, len(waiting)):
                workers.append(_Worker())
            while waiting or any(worker.owed or not worker.is_ready for worker in workers):
                for worker in workers:
                    worker.top_up(plan, waiting, workers)
                waiting += islice(rest, max(0, _CHOICE * self._jobs - len(waiting)))
                yield from self._listen(waiting)
        except BaseException:
            self.close()
            raise

    def _listen(self, waiting: deque[Sequence[Fixture]]) -> Iterator[tuple[Fixture, Outcome]]:
        began, workers = time.monotonic(), self._workers
        ready = wait([worker.connection for worker in workers], _TICK)
        # Counting at most a tick keeps a suspended run, or a sleeping laptop, from looking like a stalled game.
        passed = min(time.monotonic() - began, _TICK)
        for index, worker in enumerate(workers):
            if worker.connection in ready:
                loss = yield from _hear(worker)
            else:
                worker.waited += passed if worker.owed else 0.0
                loss = f"Stalled: the game had not ended after {PATIENCE:g} s" if worker.waited > PATIENCE else ""
            if loss:
                worker.stop()
                workers[index] = _Worker()
                if worker.owed:
                    yield worker.owed.popleft(), loss
                if worker.owed:
                    waiting.appendleft(list(worker.owed))

    def close(self) -> None:
        while self._workers:
            self._workers.pop().stop()


def _hear(worker: _Worker) -> Generator[tuple[Fixture, Outcome], None, str]:
    """Reads one message. Returns how the worker was lost, if it was."""
    try:
        outcome = worker.connection.recv()
    except (EOFError, OSError):
        worker.process.join(_TICK)
        if not worker.is_ready:
            raise HouseruleError(f"a worker process could not start (exit code {worker.process.exitcode}).") from None
        return f"The worker process died (exit code {worker.process.exitcode})"
    worker.is_ready, worker.waited = True, 0.0
    if outcome is not None:
        yield worker.owed.popleft(), outcome
    return ""


@contextmanager
def without_main() -> Iterator[None]:
    """A spawned process runs its parent's script again. Workers need nothing of it, and it may have no main guard."""
    main, sys.modules["__main__"] = sys.modules["__main__"], ModuleType("__main__")
    try:
        yield
    finally:
        sys.modules["__main__"] = main


@contextmanager
def deaf_to_interrupts() -> Iterator[None]:
    """A child inherits this, so Ctrl-C cannot reach it even while it starts."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    usual = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, usual)
