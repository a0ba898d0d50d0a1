"""The command `sheet`."""

import io
import sys
from typing import Annotated

from typer import Option

import houserule
from houserule.cli.options import Json, Rules, Set, With, Without
from houserule.cli.showing import show_json, stray_prints_aside, switched


def sheet(
    rules: Rules,
    against: Annotated[
        str | None, Option("--against", metavar="RULES", help="Write the patch notes from these rules to RULES.")
    ] = None,
    format: Annotated[str | None, Option("--format", metavar="FORMAT", help="markdown or html.")] = None,
    out: Annotated[
        str | None, Option("--out", metavar="DIR", help="A folder, or a .md or .html file. Without it, it is printed.")
    ] = None,
    on: With = None,
    off: Without = None,
    settings: Set = None,
    as_json: Json = False,
) -> None:
    """Write a quick reference of the rules in force, or patch notes."""
    from houserule.report.terminal_text import plain

    with stray_prints_aside():
        result = houserule.sheet(rules, against=against, format=format, out=out, **switched(on, off, settings))
    if as_json:
        show_json(result.to_json())
    elif result.files:
        print("\n".join(f"Saved: {plain(str(file))}" for file in result.files))
    else:
        # Sent to a file, it must be in the encoding that it declares, whatever the system's is.
        if isinstance(sys.stdout, io.TextIOWrapper) and not sys.stdout.isatty():
            sys.stdout.reconfigure(encoding="utf-8", errors="replace")
        print(result.text.rstrip("\n"))
