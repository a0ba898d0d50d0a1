"""docs/public-api.txt: reading it, writing it, and what would break it."""

import re
from pathlib import Path

FILE = Path(__file__).parents[2] / "docs" / "public-api.txt"
HEADING = """\
# The public API of houserule. Every later release keeps all of this; see api.md.
# `make api` adds what is new. Nothing here is ever removed or changed.
# Numbered arguments may be given by position, and the others only by name. "= ..." marks one that may be left out.
"""
WIDTH = 120


def read(text):
    lines = [line for line in re.sub(r"\n +", " ", text).splitlines() if line and line[0] != "#"]
    return {key: items.split("; ") if items else [] for key, _, items in (line.partition(": ") for line in lines)}


def written(entries):
    lines = [""]
    for key, items in entries.items():
        lines.append(key + ":" * bool(items))
        for at, item in enumerate(items, 1):
            item += ";" * (at < len(items))
            if len(lines[-1]) + len(item) >= WIDTH:
                lines.append("   ")
            lines[-1] += f" {item}"
    return HEADING + "\n".join(lines) + "\n"


def breaches(promised, now):
    """What has gone or changed, and any new argument or field that older callers and files would lack."""
    found = []
    for key, items in promised.items():
        if key not in now:
            found.append(f"{key} is gone")
            continue
        found += [f"{key} no longer has `{item}`" for item in items if item not in now[key]]
        new = [item for item in now[key] if item not in items and not item.startswith(("-", "("))]
        if key.startswith(("hook ", "observation ")):
            found += [f"{key} cannot gain `{item}`" for item in new]
        elif key.startswith(("def ", "event ", "command ")):
            found += [f"{key} has a new `{item}`, which needs a default" for item in new if " = " not in item]
    return found
