"""Army lists for Firefight. The reader is imported late, since pydantic is slow to load."""

from typing import TYPE_CHECKING, Any

from houserule.rules.firefight.profiles import UnitProfile

if TYPE_CHECKING:
    from houserule.armies.plain import PlainFiles


def files() -> "PlainFiles[Any, UnitProfile]":
    from houserule.rules.firefight.lists.muster import FILES

    return FILES
