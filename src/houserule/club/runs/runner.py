"""The process of one run. It reads its call from the first line of its input, and stops when that input ends.

So a run ends with its server, even one that was killed. Each line of its output is a JSON object of news.
"""

import json
import os
import sys
import time
from collections.abc import Callable
from pathlib import Path
from threading import Event, Thread
from typing import Any

from houserule.api.ablate import ablate
from houserule.api.balance import balance
from houserule.api.exploits import exploit
from houserule.api.playtests import playtest
from houserule.api.sweep import sweep
from houserule.engine.errors import HouseruleError
from houserule.patches.faults import describe_crash

EXPERIMENTS: dict[str, Callable[..., Any]] = {
    each.__name__: each for each in (playtest, ablate, sweep, exploit, balance)
}
SECONDS_BETWEEN_NEWS = 0.25
MOST_SENTENCES = 4
NICENESS = 10
"""People's moves come before a run's games."""


def main() -> None:
    news, sys.stdout = sys.stdout, sys.stderr
    stopped, told = Event(), 0.0

    def tell(**what: Any) -> None:
        try:
            print(json.dumps(what), file=news, flush=True)
        except OSError:
            stopped.set()

    def progress(done: int, total: int) -> None:
        nonlocal told
        if time.monotonic() > told + SECONDS_BETWEEN_NEWS:
            told = time.monotonic()
            tell(done=done, total=total)
        if stopped.is_set():
            raise KeyboardInterrupt

    def listen() -> None:
        while os.read(line, 1):
            pass
        stopped.set()

    call = json.loads(sys.stdin.readline())
    # Workers must not inherit an input that is being read: on Windows they would hang as they start.
    line = os.dup(0)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    Thread(target=listen, daemon=True).start()
    if hasattr(os, "nice"):
        os.nice(NICENESS)
    try:
        result = EXPERIMENTS[call["kind"]](**call["arguments"], progress=progress).to_json()
    except KeyboardInterrupt:
        tell(state="stopped")
    except HouseruleError as error:
        tell(state="failed", error=error.without_folder())
    except Exception as error:
        tell(state="failed", error=f"{describe_crash(error)}.")
        raise
    else:
        tell(
            state="stopped" if result["interrupted"] else "finished",
            done=result["games"],
            failed=result["failed"],
            report=Path(result["report"]).name,
            sentences=[result["headline"]] if "headline" in result else result["sentences"][:MOST_SENTENCES],
            claims=[{key: claim[key] for key in ("words", "verdict")} for claim in result.get("claims", ())],
        )


if __name__ == "__main__":
    main()
