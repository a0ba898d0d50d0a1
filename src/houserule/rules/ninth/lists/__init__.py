"""Army lists for 9th edition. The readers are imported late, since pydantic is slow to load."""

from collections.abc import Collection, Mapping
from pathlib import Path
from typing import Any

from houserule.engine.army import Army
from houserule.rules.ninth.profiles import UnitProfile

__all__ = ["SHIPPED", "load_army", "read_army"]

SHIPPED: tuple[str, ...] = ("elite", "gunline", "horde", "raiders")


def read_army(name_or_path: str, qualities: Collection[str]) -> Army[UnitProfile]:
    """A shipped army or a user's file, whose abilities may be any of the registered `qualities`."""
    from houserule.armies.finding import find_army
    from houserule.rules.ninth.lists.muster import read_file

    return read_file(find_army(name_or_path, SHIPPED, Path(__file__).parent / "shipped"), qualities)


def load_army(document: Mapping[str, Any]) -> Army[UnitProfile]:
    """The army whose `document` this is, whatever its qualities."""
    from houserule.rules.ninth.lists.muster import read_document

    return read_document(document)
