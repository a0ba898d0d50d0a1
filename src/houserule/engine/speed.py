"""Tells users when their copy runs as plain Python, and what would mend that."""

import sys

from houserule.engine.splitmix import is_compiled

_COMPILERS = {"win32": "Microsoft's C++ Build Tools", "darwin": "Apple's Command Line Tools"}


def why_slow() -> str:
    """Empty if it is not."""
    if is_compiled():
        return ""
    compiler = _COMPILERS.get(sys.platform, "gcc and Python's headers")
    return (
        "houserule is not compiled, because no C compiler worked when it was installed. Games are the same, but much "
        f"slower. For full speed, install {compiler}, and then houserule again."
    )
