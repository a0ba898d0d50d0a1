"""Running tests that were collected once, in a forked process for each break."""

import multiprocessing
import os
import signal
from collections.abc import Callable, Sequence
from time import process_time
from traceback import walk_tb
from typing import Literal, NamedTuple, TypeVar

import pytest

from houserule.engine.dice import ScriptedDice
from houserule.engine.errors import IllegalAnswer
from houserule.engine.game import Game
from scripts.bite.breaks import Break

T = TypeVar("T")

DEAREST = 1.0
"""A test that takes more CPU-seconds than this is not used, since a break that survives pays for every test."""
HANG = 3.0
LONGEST_WAIT = 900.0
"""For a whole process, in case it hangs where no signal is heeded."""

Outcome = Literal["passed", "failed", "crashed", "overran", "skipped"]


class Overran(BaseException):
    """No `except Exception` may swallow it."""


class Rehearsal(NamedTuple):
    """How a test goes with nothing broken."""

    outcome: Outcome
    seconds: float
    fired: frozenset[str]


class Watcher:
    """A plugin that keeps what a test raises."""

    raised: BaseException | None = None

    def pytest_runtest_makereport(self, call: pytest.CallInfo[None]) -> None:
        if call.excinfo and not self.raised:
            self.raised = call.excinfo.value


def outcome_of(raised: BaseException | None) -> Outcome:
    """A test has failed only if play went against what it wrote out: a value, an answer or the dice."""
    if raised is None:
        return "passed"
    if isinstance(raised, Overran):
        return "overran"
    if isinstance(raised, pytest.skip.Exception):
        return "skipped"
    by_the_dice = any(frame.f_code is ScriptedDice.faces.__code__ for frame, _ in walk_tb(raised.__traceback__))
    return (
        "failed"
        if by_the_dice or isinstance(raised, AssertionError | IllegalAnswer | pytest.fail.Exception)
        else "crashed"
    )


def _run(test: pytest.Item, seconds: float) -> Outcome:
    def overrun(number: int, frame: object) -> None:
        raise Overran

    [watcher] = [each for each in test.config.pluginmanager.get_plugins() if isinstance(each, Watcher)]
    watcher.raised = None
    signal.signal(signal.SIGPROF, overrun)
    signal.setitimer(signal.ITIMER_PROF, seconds)
    try:
        test.ihook.pytest_runtest_protocol(item=test, nextitem=None)
    except Overran:
        return "overran"
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
    return outcome_of(watcher.raised)


def _forked(work: Callable[[], T]) -> T:
    context = multiprocessing.get_context("fork")
    near, far = context.Pipe(duplex=False)

    def quietly() -> None:
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
        far.send(work())

    child = context.Process(target=quietly)
    child.start()
    far.close()
    try:
        if not near.poll(LONGEST_WAIT):
            raise TimeoutError("the tests hang")
        result: T = near.recv()
        return result
    finally:
        child.kill()
        child.join()


def rehearse(tests: Sequence[pytest.Item]) -> list[Rehearsal]:
    def work() -> list[Rehearsal]:
        games, begin, rehearsals = [], Game.__init__, []

        def keeping(game, *arguments, **more):  # type: ignore[no-untyped-def]
            games.append(game)
            begin(game, *arguments, **more)

        Game.__init__ = keeping  # type: ignore[method-assign]
        for test in tests:
            games.clear()
            began = process_time()
            outcome = _run(test, DEAREST)
            fired = frozenset(rule for game in games for rule in game.fired)
            rehearsals.append(Rehearsal(outcome, process_time() - began, fired))
        return rehearsals

    return _forked(work)


def first_to_fail(broken: Break, tests: dict[pytest.Item, Rehearsal]) -> str | None:
    """Tests that name the rule go first, then those in which it fired, and the cheapest first among equals."""

    def promise(test: pytest.Item) -> tuple[bool, bool, float]:
        return broken.rule.replace("-", "_") not in test.name, broken.rule not in tests[test].fired, tests[test].seconds

    def work() -> str | None:
        broken.make()
        return next((test.nodeid for test in sorted(tests, key=promise) if _run(test, HANG) == "failed"), None)

    return _forked(work)
