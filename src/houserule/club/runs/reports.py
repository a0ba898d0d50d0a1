"""The reports in the club's folder, whether the workshop or a command wrote them, and the files that they link."""

import re
from html import unescape
from pathlib import Path
from typing import Any

from houserule.api.exploits import FOLDER
from houserule.armies.finding import files_in
from houserule.club.errors import Missing

_TITLE = re.compile(r"<title>(.*?) · houserule</title>", re.DOTALL)
_HEAD_BYTES = 4000


def reports_in(folder: Path) -> list[dict[str, Any]]:
    """From the latest."""
    reports = [
        {"name": name, "title": title, "written": (folder / name).stat().st_mtime}
        for name in files_in(folder)
        if name.endswith(".html") and (title := _title_of(folder / name))
    ]
    return sorted(reports, key=lambda report: report["written"], reverse=True)


def find_report(folder: Path, name: str) -> Path:
    if name not in files_in(folder) or not name.endswith(".html") or not _title_of(folder / name):
        raise Missing("there is no such report. It may have been moved or removed.")
    return folder / name


def find_exhibit(folder: Path, name: str) -> Path:
    """A saved game or an army that a search for exploits has left."""
    if name not in files_in(folder / FOLDER):
        raise Missing("there is no such file. It may have been moved or removed.")
    return folder / FOLDER / name


def _title_of(file: Path) -> str | None:
    """None for a page that is no report."""
    try:
        with file.open("rb") as opened:
            found = _TITLE.search(opened.read(_HEAD_BYTES).decode(errors="replace"))
    except OSError:
        return None
    return unescape(found[1]) if found else None
