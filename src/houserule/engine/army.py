"""What every room knows of an army, whatever its rule set."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Generic, NamedTuple, Protocol, TypeVar


class ListedUnit(Protocol):
    """A unit as an army list gives it."""

    @property
    def name(self) -> str: ...

    @property
    def points(self) -> float: ...

    @property
    def model_count(self) -> int: ...

    @property
    def weapon_counts(self) -> Mapping[str, int]: ...

    def describe(self) -> list[str]:
        """Its type, stat lines and weapons, a line each, for a player to check."""


U = TypeVar("U", bound=ListedUnit, covariant=True)


class Unmodelled(NamedTuple):
    """Something of a unit's that was read, and that games ignore."""

    unit: str
    what: str


@dataclass(frozen=True, eq=False)
class Army(Generic[U]):
    name: str
    game: str
    """The name of the base rule set that it is for."""
    units: tuple[U, ...]
    document: Mapping[str, Any]
    """The army as JSON data that names no other file. Saved games and workers rebuild it from this."""
    unmodelled: tuple[Unmodelled, ...] = ()
    notices: tuple[str, ...] = ()

    @cached_property
    def points(self) -> float:
        return sum(unit.points for unit in self.units)

    @property
    def model_count(self) -> int:
        return sum(unit.model_count for unit in self.units)
