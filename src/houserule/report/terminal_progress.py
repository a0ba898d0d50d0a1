"""Progress and the time left, on standard error."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from rich import progress as bars
from rich.console import Console

from houserule.lab.venue import Progress

SECONDS_BETWEEN_LINES = 5.0


@contextmanager
def showing_progress(what: str = "games") -> Iterator[Progress]:
    """A bar on a terminal. In a log or a pipe, a line now and then."""
    console = Console(stderr=True)
    if not console.is_interactive:
        yield _Lines(what)
        return
    columns = bars.BarColumn(), bars.MofNCompleteColumn(), f"{what},", bars.TimeRemainingColumn(compact=True), "left"
    with bars.Progress("Playing", *columns, console=console, transient=True, refresh_per_second=4) as bar:
        task = bar.add_task("", total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total)


class _Lines:
    def __init__(self, what: str) -> None:
        self._what = what
        self._first = self._last = 0.0
        self._done_at_first = 0

    def __call__(self, done: int, total: int) -> None:
        now = time.monotonic()
        if done == 1 or not self._done_at_first:
            self._first, self._done_at_first = now, done
        elif done < total and now - self._last < SECONDS_BETWEEN_LINES:
            return
        self._last = now
        line = f"Played {done:,} of {total:,} {self._what}"
        if self._done_at_first < done < total:
            left = (now - self._first) / (done - self._done_at_first) * (total - done)
            line += f", about {left:.0f} s left" if left < 90 else f", about {left / 60:.0f} min left"
        # Losing the reader of the progress is no reason to lose the run.
        with suppress(OSError):
            print(line, file=sys.stderr, flush=True)
