"""A game process on a cluster. It hears its foreman on standard input, and answers on standard output."""

import os
import pickle
import signal
import sys
import threading
import time
from queue import SimpleQueue
from typing import BinaryIO

from houserule.engine.errors import HouseruleError
from houserule.lab.cluster.orders import Briefing, rule_keys
from houserule.lab.worker import Desk
from houserule.patches.faults import describe_crash


def serve() -> None:
    """Answers a briefing with why it is refused, or "", and a batch with its outcomes and then None."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    heard, spoken = _take_pipes()
    work: SimpleQueue[object] = SimpleQueue()
    threading.Thread(target=_listen, args=(heard, work), daemon=True).start()
    desk = Desk()

    def say(answer: object) -> None:
        spoken.write(pickle.dumps(answer))
        spoken.flush()

    while True:
        match work.get():
            case bytes(briefing):
                say(_take_up(desk, briefing))
            case (list(fixtures), float(seconds)):
                until = time.monotonic() + seconds
                for fixture in fixtures:
                    say(desk.play(fixture))
                    desk.clear_away()
                    if time.monotonic() > until:
                        break
                say(None)


def _take_pipes() -> tuple[BinaryIO, BinaryIO]:
    """A rule that prints, or reads, must not spoil them."""
    heard, spoken = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    return heard, spoken


def _listen(heard: BinaryIO, work: SimpleQueue[object]) -> None:
    """The process ends with its foreman, even in a game that hangs."""
    try:
        while True:
            work.put(pickle.load(heard))
    finally:
        os._exit(0)


def _take_up(desk: Desk, pickled: bytes) -> str:
    try:
        briefing: Briefing = pickle.loads(pickled)
        own_keys = rule_keys(desk.take_up(briefing.plan))
    except Exception as error:
        cause = error if isinstance(error, HouseruleError) else describe_crash(error)
        return f"it lacks a plugin or a package that these rules need ({cause})"
    for parcel in briefing.plan.policies.values():
        try:
            parcel.open()
        except Exception as error:
            cause = error if isinstance(error, HouseruleError) else describe_crash(error)
            return f"it cannot load the policy {parcel.typed} ({cause})"
    for arm, own, wanted in zip(briefing.plan.arms, own_keys, briefing.rule_keys, strict=True):
        if own != wanted:
            return f"it has another version of the code or the plugins behind {arm.rules!r}"
    return ""


if __name__ == "__main__":
    serve()
