"""Writing a run's HTML report."""

from collections.abc import Callable
from dataclasses import replace
from os import fspath
from pathlib import Path
from typing import TypeVar

from houserule.api.arguments import File
from houserule.lab.filing import report_name, writable_folder
from houserule.lab.results import ReportedRun

R = TypeVar("R", bound=ReportedRun)


def report_folder(out: File | None) -> Path | None:
    """Ask before any game, so that a folder which cannot be written costs none."""
    return None if out is None else writable_folder(fspath(out))


def with_report(result: R, folder: Path | None, title: str, write: Callable[[R, Path], None]) -> R:
    """Writes the report, if there is a folder, and gives the result with its path."""
    if folder is None:
        return result
    path = folder.absolute() / report_name(title, result)
    write(result, path)
    return replace(result, report=path)
