"""The command that opens the page."""

from typing import Annotated

from typer import Argument, Option

import houserule
from houserule.cli.build import warn_if_slow
from houserule.cli.options import USUAL_OUT


def serve(
    rules: Annotated[
        list[str] | None, Argument(metavar="[RULES]...", help="Patch files of your own, to offer on the page.")
    ] = None,
    host: Annotated[
        str, Option("--host", metavar="ADDRESS", help="0.0.0.0 lets in friends and phones on your network.")
    ] = "127.0.0.1",
    port: Annotated[int | None, Option("--port", metavar="N", help="Without it, the first free one from 8040.")] = None,
    no_open: Annotated[bool, Option("--no-open", help="Only print the link.")] = False,
    out: Annotated[str, Option("--out", metavar="DIR", help="The folder for games, uploads and reports.")] = USUAL_OUT,
) -> None:
    """Open the table, the workshop and the referee in a browser."""
    warn_if_slow()
    houserule.serve(rules or (), host=host, port=port, open_browser=not no_open, out=out)
