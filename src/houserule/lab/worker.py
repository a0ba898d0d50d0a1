"""A worker process. It plays the fixtures that it is sent, and imports nothing heavy."""

import gc
import signal
import sys
from contextlib import suppress
from itertools import count
from multiprocessing.connection import Connection

from houserule.engine.shortcuts import quicken_all
from houserule.lab.plan import Fixture, Plan, Referee
from houserule.lab.records import Finished, fold
from houserule.patches.faults import describe_crash

Outcome = Finished | str
"""A game's record, or why there is none."""


def serve(connection: Connection) -> None:
    """Takes a plan and answers None once it is ready. Then answers each fixture, in order, until the line closes."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    sys.stdout = sys.stderr  # A rule that prints must not spoil the JSON.
    gc.set_threshold(100_000)
    with suppress(EOFError, OSError):
        plan: Plan = connection.recv()
        referee = Referee(plan)
        quicken_all()
        gc.freeze()
        played = count(1)
        connection.send(None)
        while True:
            for fixture in connection.recv():
                connection.send(_play(referee, fixture))
                _clear_away(next(played))


def _clear_away(played: int) -> None:
    """A finished game is one large cycle, and is cheapest to free at once, while it is still in the processor's cache.

    What has outlived a game is nearly all caches, so it is seldom looked through again.
    """
    gc.collect(0 if played % 500 else 2)


def _play(referee: Referee, fixture: Fixture) -> Outcome:
    try:
        return fold(referee.play(fixture))
    except Exception as error:
        return describe_crash(error)
