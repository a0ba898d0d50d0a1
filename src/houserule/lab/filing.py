"""Where a run's report goes."""

import re
from hashlib import sha256
from pathlib import Path
from uuid import uuid4

from houserule.engine.errors import HouseruleError
from houserule.lab.results import ReportedRun

USUAL_STORE = "results.sqlite"
_INCIDENTAL = ("seconds", "reused", "report", "_games")


def store_in(out: str) -> Path:
    """Where results are kept unless the user says. An `out` that names a file of weights has them beside it."""
    path = Path(out)
    return (path.parent if path.suffix.casefold() == ".toml" else path) / USUAL_STORE


def writable_folder(path: str | Path) -> Path:
    """Makes the folder if need be, and proves that a file can be written there."""
    try:
        folder = Path(path).expanduser()
        folder.mkdir(parents=True, exist_ok=True)
        # Where Windows denies access, `tempfile` tries other names without end.
        (probe := folder / f".houserule-{uuid4().hex}").touch()
        probe.unlink()
    except FileExistsError:
        raise HouseruleError("this is a file, and a folder is needed.", file=str(path)) from None
    except (OSError, ValueError, RuntimeError) as error:
        reason = getattr(error, "strerror", None) or error
        raise HouseruleError(f"nothing can be written in this folder ({reason}).", file=str(path)) from None
    return folder


def report_name(title: str, result: ReportedRun) -> str:
    """It goes by what was found, and not by how long that took or how much the store had."""
    found = {name: value for name, value in vars(result).items() if name not in _INCIDENTAL}
    return f"{page_name(title, repr(found))}.html"


def page_name(title: str, content: str) -> str:
    """Ends in a hash of the content, so only a run that found exactly the same can overwrite a page."""
    words = "-".join(re.findall(r"[a-z0-9]+", title.casefold()))[:60].rstrip("-")
    return f"{words}-{sha256(content.encode(errors='replace')).hexdigest()[:10]}"
