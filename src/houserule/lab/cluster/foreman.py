"""What runs inside a Dask worker: it keeps each run's game processes, and stops those that hang or are left idle."""

import os
import pickle
import subprocess
import sys
import threading
import time
from contextlib import suppress
from typing import Any

from houserule.lab.cluster.orders import Order, Report, Trouble
from houserule.lab.keys import product_version
from houserule.lab.pool import PATIENCE
from houserule.lab.worker import Outcome

IDLE_SECONDS = 300.0
"""A run that was killed cannot dismiss its hands."""

_TICK = 0.5
_PIPE_BROKE = (EOFError, OSError, ValueError, pickle.UnpicklingError)


class _Hand:
    """It is no `multiprocessing` process, since a Dask worker is a daemon, and a daemon may start none."""

    def __init__(self, run: str, name: str) -> None:
        self.run = run
        self.process = subprocess.Popen(
            [sys.executable, "-P", "-m", "houserule.lab.cluster.hand"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path))},
        )
        self._allowed, self._waited = IDLE_SECONDS, 0.0
        self._was_stopped = False
        threading.Thread(target=self._watch, args=(name,), daemon=True).start()

    def brief(self, briefing: bytes) -> Report | None:
        """None if all is well."""
        try:
            self._say(briefing, PATIENCE)
            refusal = self._hear()
        except _PIPE_BROKE:
            return Report([], 0.0, Trouble.UNBRIEFED, f"its game process could not start (exit code {self._end()})")
        if not refusal:
            return None
        self.process.kill()
        return Report([], 0.0, Trouble.REFUSED, refusal)

    def play(self, order: Order) -> Report:
        began = time.monotonic()
        outcomes: list[Outcome] = []
        try:
            self._say((order.fixtures, float(order.seconds)), order.patience)
            while (outcome := self._hear()) is not None:
                outcomes.append(outcome)
        except _PIPE_BROKE:
            trouble, why = Trouble.DIED, f"The worker process died (exit code {self._end()})"
            if self._was_stopped:
                trouble, why = Trouble.STALLED, f"Stalled: the game had not ended after {order.patience:g} s"
            return Report(outcomes, time.monotonic() - began, trouble, why)
        self._waited, self._allowed = 0.0, IDLE_SECONDS
        return Report(outcomes, time.monotonic() - began)

    def _say(self, work: object, patience: float) -> None:
        assert self.process.stdin
        self._waited, self._allowed = 0.0, patience
        self.process.stdin.write(pickle.dumps(work))
        self.process.stdin.flush()

    def _hear(self) -> Any:
        assert self.process.stdout
        answer = pickle.load(self.process.stdout)
        self._waited = 0.0
        return answer

    def _end(self) -> int:
        with suppress(subprocess.TimeoutExpired):
            return self.process.wait(_TICK)
        self.process.kill()
        return self.process.wait()

    def _watch(self, name: str) -> None:
        """Counting ticks keeps a machine that slept from looking like a stalled game."""
        while self.process.poll() is None:
            if self._waited > self._allowed:
                self._was_stopped = True
                self.process.kill()
            time.sleep(_TICK)
            self._waited += _TICK
        with _lock:
            if _hands.get(name) is self:
                del _hands[name]
        for pipe in filter(None, (self.process.stdin, self.process.stdout)):
            with suppress(OSError):
                pipe.close()


_hands: dict[str, _Hand] = {}
_lock = threading.Lock()


def carry_out(version: str, pickled: bytes) -> bytes | str:
    """An order's report, or else the version that is here. Every version must answer this call alike."""
    if version != product_version():
        return product_version()
    order: Order = pickle.loads(pickled)
    with _lock:
        hand = _hands.get(order.hand)
        if hand is None or hand.process.poll() is not None:
            if order.briefing is None:
                return pickle.dumps(Report([], 0.0, Trouble.UNBRIEFED, "its game process keeps being stopped"))
            hand = _hands[order.hand] = _Hand(order.run, order.hand)
    return pickle.dumps((order.briefing and hand.brief(order.briefing)) or hand.play(order))


def dismiss(run: str) -> None:
    with _lock:
        for hand in _hands.values():
            if hand.run == run:
                hand.process.kill()
