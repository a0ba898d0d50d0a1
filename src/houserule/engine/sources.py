"""Where the rules in force came from, so that another process, or a saved game, can compose them again."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import NamedTuple


class PatchFile(NamedTuple):
    """A user's patch as it was read."""

    file: str
    text: str | None
    """None for a saved game's Python patch, which is never stored."""

    @property
    def is_python(self) -> bool:
        return self.file.casefold().endswith(".py")


PatchFiles = Mapping[str, PatchFile]
"""By each path that a file was asked for under."""


class RuleSource(NamedTuple):
    typed: str
    """The RULES of a command line that asks for them."""
    files: PatchFiles = MappingProxyType({})
