"""A user's policy in a bot's seat."""

import inspect
import random
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout, suppress
from operator import index
from traceback import walk_tb
from typing import Any

import numpy as np

from houserule.engine.decisions import Decision
from houserule.engine.game import Game
from houserule.patches.faults import WrongAnswer, cause_of
from houserule.policies.observing import Observer
from houserule.policies.parcels import Parcel
from houserule.policies.picks import Menu, picks
from houserule.policies.snapshots import Policy, unwrapped


class PolicyBot:
    def __init__(self, parcel: Parcel, seed: int) -> None:
        policy = parcel.open()
        self._seeds = random.Random(f"policy {seed}")
        self._file, self._line = _home(policy) or (parcel.file or parcel.typed, 1)
        if isinstance(policy, type):
            with self._running():
                policy = policy()
        self._policy, self._takes_info = policy, False
        with suppress(TypeError, ValueError):
            self._takes_info = "info" in inspect.signature(policy).parameters
        self._keeps_books = bool(getattr(policy, "bookkeeping", True))

    def sit_at(self, game: Game[Any, Any]) -> None:
        self._observer = Observer(game, bool(getattr(self._policy, "prospects", True)))

    def decide(self, decision: Decision) -> Any:
        if decision.routine and not self._keeps_books:
            return decision.default
        picking = picks(decision)
        try:
            menu = next(picking)
            while True:
                menu = picking.send(self._pick(decision, menu))
        except StopIteration as end:
            return end.value

    def _pick(self, decision: Decision, menu: Menu) -> int:
        observation = self._observer.observe(decision.owner, menu)
        more = {"info": self._observer.info(menu)} if self._takes_info else {}
        with self._running():
            action = self._policy(observation, **more)
        if (row := row_of(action, menu)) is None:
            raise WrongAnswer(f"the policy answered {refusal(action, menu, decision)}", self._file, self._line, "")
        return row

    @contextmanager
    def _running(self) -> Iterator[None]:
        """The usual sources of chance are seeded, so that games repeat, and are then put back as they were."""
        plain, numpys, seed = random.getstate(), np.random.get_state(), self._seeds.getrandbits(32)
        random.seed(seed)
        np.random.seed(seed)
        try:
            with redirect_stdout(sys.stderr):
                yield
        except (Exception, SystemExit) as error:
            lines = [line for frame, line in walk_tb(error.__traceback__) if frame.f_code.co_filename == self._file]
            cause = f"the policy raised {cause_of(error)}"
            raise WrongAnswer(cause, self._file, lines[-1] if lines else self._line, "") from error
        finally:
            random.setstate(plain)
            np.random.set_state(numpys)


def row_of(action: Any, menu: Menu) -> int | None:
    """None unless the action is a whole number that the mask allows."""
    with suppress(TypeError):
        if not isinstance(action, bool) and 0 <= (row := index(action)) < len(menu.rows):
            return row
    return None


def refusal(action: object, menu: Menu, decision: Decision) -> str:
    return f"{action!r:.60} to {decision.topic!r}, where the mask allows a whole number from 0 to {len(menu.rows) - 1}"


def _home(policy: Policy) -> tuple[str, int] | None:
    """The file and line at which it begins."""
    policy = unwrapped(policy)
    call = policy.__call__ if isinstance(policy, type) else type(policy).__call__
    codes = (getattr(inspect.unwrap(each), "__code__", None) for each in (policy, call))
    return next(((code.co_filename, code.co_firstlineno) for code in codes if code), None)
