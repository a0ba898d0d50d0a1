"""What this copy of houserule is: its release, and whether it is compiled."""

import sys

from typer import Exit


def show_version(asked: bool) -> None:
    if not asked:
        return
    from importlib.metadata import version
    from platform import python_version

    from houserule.engine.speed import why_slow

    print(f"houserule {version('houserule')}, on Python {python_version()}")
    print(why_slow() or "It is compiled.")
    raise Exit


def warn_if_slow() -> None:
    """Before the wait, and not only in the report that follows it."""
    from houserule.engine.speed import why_slow

    if why := why_slow():
        print(why, file=sys.stderr, flush=True)
