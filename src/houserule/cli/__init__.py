"""Private. The command line: arguments in, the public API's results out."""

import errno
import io
import os
import sys

from houserule.cli.commands import app
from houserule.cli.slips import as_meant
from houserule.engine.errors import HouseruleError

BAD_INPUT = 2


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    # Given its arguments in any other way, Typer would not expand `~` on Windows.
    sys.argv[1:] = as_meant(sys.argv[1:], app)
    try:
        try:
            app(prog_name="houserule")
        finally:
            sys.stdout.flush()
    except HouseruleError as error:
        _refuse(str(error))
    except Exception as error:
        if _is_closed_pipe(error):
            # The reader has gone. Python flushes once more as it exits, and would complain.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            sys.exit(1)
        from houserule.patches.faults import describe_crash, is_users_fault

        if not is_users_fault(error):
            raise
        _refuse(f"{describe_crash(error)}.")


def _is_closed_pipe(error: Exception) -> bool:
    """Windows calls writing to one an invalid argument."""
    is_invalid = isinstance(error, OSError) and error.errno == errno.EINVAL and error.filename is None
    return isinstance(error, BrokenPipeError) or (sys.platform == "win32" and is_invalid)


def _refuse(message: str) -> None:
    from houserule.report.terminal_text import plain

    print(f"Error: {plain(message)}", file=sys.stderr)
    sys.exit(BAD_INPUT)
