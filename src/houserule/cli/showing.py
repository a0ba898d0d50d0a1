"""What every command does with its switches and its result."""

import json
import sys
from contextlib import AbstractContextManager, redirect_stdout
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from houserule.report.terminal import Result

INTERRUPTED = 130


def switched(on: list[str] | None, off: list[str] | None, settings: list[str] | None) -> dict[str, Any]:
    return {"with_rules": on or (), "without_rules": off or (), "settings": settings or ()}


def stray_prints_aside() -> AbstractContextManager[object]:
    """A rule that prints must not spoil the JSON."""
    return redirect_stdout(sys.stderr)


def show_json(content: dict[str, Any]) -> None:
    print(json.dumps(content, indent=2, allow_nan=False))


def show_result(result: "Result", as_json: bool) -> None:
    if as_json:
        show_json(result.to_json())
    else:
        from houserule.report.terminal import show

        show(result)
