"""A worker process. It plays the fixtures that it is sent, and imports nothing heavy."""

import gc
import os
import signal
import sys
import threading
from contextlib import suppress
from multiprocessing import parent_process
from multiprocessing.connection import Connection

from houserule.engine.shortcuts import quicken_all
from houserule.lab.plan import Fixture, Plan, Steward
from houserule.lab.records import Finished, fold
from houserule.patches.faults import describe_crash

Outcome = Finished | str
"""A game's record, or why there is none."""


class Desk:
    """What a process keeps between games."""

    def __init__(self) -> None:
        self._steward: Steward | None = None
        self._played = 0
        gc.set_threshold(100_000)

    def take_up(self, plan: Plan) -> Steward:
        earlier, self._steward = self._steward, Steward(plan, self._steward)
        if not earlier or (earlier.rulebooks, earlier.armies) != (self._steward.rulebooks, self._steward.armies):
            if earlier:
                del earlier
                gc.unfreeze()
                gc.collect()
            quicken_all()
            gc.freeze()
        return self._steward

    def play(self, fixture: Fixture) -> Outcome:
        assert self._steward
        try:
            return fold(self._steward.play(fixture))
        except Exception as error:
            return describe_crash(error)

    def clear_away(self) -> None:
        """A finished game is one large cycle, and is cheapest to free at once, while it is in the processor's cache.

        What has outlived a game is nearly all caches, so it is seldom looked through again.
        """
        self._played += 1
        gc.collect(0 if self._played % 500 else 2)


def _end_with_parent() -> None:
    """A run that is killed cannot stop its workers, and one in a game that never ends would not see the line close."""
    if parent := parent_process():
        parent.join()
        os._exit(1)


def serve(connection: Connection) -> None:
    """Answers a plan with None once it is ready, and each fixture of a batch in order, until the line closes."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    sys.stdout = sys.stderr  # A rule that prints must not spoil the JSON.
    threading.Thread(target=_end_with_parent, daemon=True).start()
    desk = Desk()
    with suppress(EOFError, OSError):
        while True:
            if isinstance(work := connection.recv(), Plan):
                desk.take_up(work)
                connection.send(None)
                continue
            for fixture in work:
                connection.send(desk.play(fixture))
                desk.clear_away()
