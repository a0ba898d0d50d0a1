"""A worker process. It plays the fixtures that it is sent, and imports nothing heavy."""

import gc
import signal
import sys
import traceback
from contextlib import suppress
from multiprocessing.connection import Connection
from pathlib import Path

from houserule.lab.plan import Fixture, Plan, Referee
from houserule.lab.records import Finished, fold

Outcome = Finished | str
"""A game's record, or why there is none."""


def serve(connection: Connection) -> None:
    """Takes a plan and answers None once it is ready. Then answers each fixture, in order, until the line closes."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    sys.stdout = sys.stderr  # A rule that prints must not spoil the JSON.
    with suppress(EOFError, OSError):
        plan: Plan = connection.recv()
        referee = Referee(plan)
        _collect_seldom()
        connection.send(None)
        while True:
            for fixture in connection.recv():
                connection.send(_play(referee, fixture))


def _collect_seldom() -> None:
    """Games make many short-lived objects, and looking for cycles among them at the usual rate costs a twentieth."""
    gc.freeze()
    gc.set_threshold(100_000)


def _play(referee: Referee, fixture: Fixture) -> Outcome:
    try:
        return fold(referee.play(fixture))
    except Exception as error:
        return describe_crash(error)


def describe_crash(error: BaseException) -> str:
    """One line, with the place in the code."""
    frame = traceback.extract_tb(error.__traceback__)[-1]
    return f"{type(error).__name__}: {str(error)[:300]} ({Path(frame.filename).name}, line {frame.lineno})"
