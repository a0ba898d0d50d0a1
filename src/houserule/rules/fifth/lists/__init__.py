"""Army lists for 5th edition. The readers are imported late, since pydantic is slow to load."""

from collections.abc import Collection, Mapping
from typing import Any

from houserule.engine.army import Army, ArmyFiles
from houserule.rules.fifth.profiles import UnitProfile

__all__ = ["SHIPPED", "army_files", "load_army", "read_army"]

SHIPPED: tuple[str, ...] = ("elite", "gunline", "horde", "raiders")


def read_army(name_or_path: str, qualities: Collection[str]) -> Army[UnitProfile]:
    """A shipped army or a user's file, whose rules may be any of the registered `qualities`."""
    from houserule.rules.fifth.lists.files import FILES
    from houserule.rules.fifth.lists.muster import read_file

    return read_file(FILES.find(name_or_path), qualities)


def load_army(document: Mapping[str, Any]) -> Army[UnitProfile]:
    """The army whose `document` this is, whatever its qualities."""
    from houserule.rules.fifth.lists.muster import read_document

    return read_document(document)


def army_files() -> ArmyFiles:
    from houserule.rules.fifth.lists.files import FILES

    return FILES
