"""From what a user typed after `--army` to a file."""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path

from houserule.engine.errors import HouseruleError, unknown

_IS_CONFINED = ContextVar("is_confined", default=False)


@contextmanager
def confined() -> Iterator[None]:
    """For reading an upload: within this, a file can name only those in its own folder."""
    token = _IS_CONFINED.set(True)
    try:
        yield
    finally:
        _IS_CONFINED.reset(token)


def find_army(name_or_path: str, shipped: Sequence[str], folder: Path) -> Path:
    """A shipped army's file in `folder`, or the user's own, whose `.toml` may be left off."""
    name = name_or_path.strip().casefold()
    if name in shipped:
        return folder / f"{name}.toml"
    # Windows hides the ending of a file's name, and Notepad adds one of its own.
    for ending in ("", ".toml", ".txt", ".toml.txt"):
        path = os.path.expanduser(name_or_path + ending)
        if os.path.isfile(path):
            return Path(path)
    if not any(mark in name_or_path for mark in "./\\"):
        raise unknown("army", name_or_path, shipped)
    raise no_such_file(Path(name_or_path))


def find_beside(written: str, file: Path) -> Path:
    """A file that `file` names, relative to its own folder. Case is forgiven, as it is on Windows."""
    if _IS_CONFINED.get() and any(mark in written for mark in "/\\:~"):
        cause = f"{written[:100]!r} is in another folder. Upload that file too, and give its name alone."
        raise HouseruleError(cause, file=str(file))
    path = file.parent / os.path.expanduser(written.replace("\\", "/"))
    if os.path.isfile(path):
        return path
    for name in files_in(path.parent):
        if name.casefold() == path.name.casefold():
            return path.parent / name
    raise no_such_file(path)


def files_in(folder: Path) -> list[str]:
    """The names of a folder's files, sorted; none if it cannot be read."""
    try:
        return sorted(entry.name for entry in os.scandir(folder) if entry.is_file())
    except (OSError, ValueError):
        return []


def no_such_file(path: Path) -> HouseruleError:
    from difflib import get_close_matches

    if os.path.isdir(path):
        return HouseruleError("this is a folder, not a file.", file=str(path))
    close = get_close_matches(path.name[:100], files_in(path.parent), n=1)
    return HouseruleError("no such file." + (f" Did you mean {close[0]!r}?" if close else ""), file=str(path))
