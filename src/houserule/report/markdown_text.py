"""Keeps users' words from being taken as Markdown."""

import re

from houserule.report.terminal_text import plain

_MARKUP = re.compile(r"[\\`*_\[\]<>&|~#$@]|:(?=[/\w]\D)|(?<=www)\.|^[-+=](?=\s|[-=\s]*$)", re.IGNORECASE)
_NUMBERED = re.compile(r"^(\d+)([.)])(?=\s|$)")


def escaped(words: object) -> str:
    """One line, which a renderer shows as it was written: with no emphasis, list, tag or link."""
    line = plain(" ".join(str(words).split()))
    return _NUMBERED.sub(r"\1\\\2", _MARKUP.sub(r"\\\g<0>", line))
