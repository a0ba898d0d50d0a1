"""Quick references and patch notes."""

from dataclasses import replace
from os import fspath
from pathlib import Path
from typing import overload

from houserule.api.arguments import File, Settings, Several, switches_of
from houserule.engine.errors import HouseruleError, unknown
from houserule.lab.filing import page_name, writable_folder
from houserule.lab.patch_notes import PatchNotes, draw_up_notes
from houserule.lab.sheets import Sheet, draw_up_sheet
from houserule.patches import find_rules
from houserule.report.frame import write_text
from houserule.report.sheet import SUFFIXES, Format, set_out

_FORMATS: dict[str, Format] = {"markdown": "markdown", "md": "markdown", "html": "html", "htm": "html"}


@overload
def sheet(
    rules: File,
    *,
    against: None = None,
    format: str | None = None,
    out: File | None = None,
    with_rules: Several = (),
    without_rules: Several = (),
    settings: Settings = (),
) -> Sheet: ...
@overload
def sheet(
    rules: File,
    *,
    against: File,
    format: str | None = None,
    out: File | None = None,
    with_rules: Several = (),
    without_rules: Several = (),
    settings: Settings = (),
) -> PatchNotes: ...
def sheet(
    rules: File,
    *,
    against: File | None = None,
    format: str | None = None,
    out: File | None = None,
    with_rules: Several = (),
    without_rules: Several = (),
    settings: Settings = (),
) -> Sheet | PatchNotes:
    """A quick reference of `rules` or, with `against`, the patch notes that lead from those rules to these.

    Its `text` is in `format`: "markdown" (the default) or "html". `out` is a .md or .html file, or else a folder,
    which gets both formats unless one is named.
    """
    if format is not None and format.strip().casefold() not in _FORMATS:
        raise unknown("format", format, SUFFIXES, place="--format")
    asked = None if format is None else _FORMATS[format.strip().casefold()]
    file = None if out is None or Path(out).is_dir() else Path(out)
    by_suffix = _FORMATS.get(file.suffix[1:].casefold()) if file else None
    if asked and by_suffix and asked != by_suffix:
        raise HouseruleError(f"a file in {asked} should end in {SUFFIXES[asked]}.", file=str(file))
    if file and file.suffix.casefold() == ".pdf":
        raise HouseruleError("for a PDF, write a .html file and print that from a browser.", file=str(file))
    book = find_rules(fspath(rules), switches_of(with_rules, without_rules, settings))
    result = draw_up_sheet(book) if against is None else draw_up_notes(book, find_rules(fspath(against)))
    text = set_out(result, asked or by_suffix or "markdown")
    pages: dict[Path, str] = {}
    if file and by_suffix:
        pages = {writable_folder(file.parent).absolute() / file.name: text}
    elif out is not None:
        name = page_name(f"{book.name} {'sheet' if against is None else 'notes'}", repr(vars(result)))
        folder = writable_folder(fspath(out)).absolute()
        pages = {folder / (name + SUFFIXES[each]): set_out(result, each) for each in SUFFIXES if asked in (None, each)}
    for path, page in pages.items():
        write_text(page, path)
    return replace(result, text=text, files=tuple(pages))
