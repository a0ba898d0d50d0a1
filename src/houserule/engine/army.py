"""What every room knows of an army, whatever its rule set."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Generic, NamedTuple, Protocol, TypeVar

from houserule.engine.adding import sum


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
    """An army list, as it was read."""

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


class ArmyFiles(Protocol):
    """What a game knows of its own army files, beyond reading them. `read` reads one under the rules in force."""

    def recognises(self, name_or_path: str) -> bool:
        """Whether a file is meant for this game, though it may have mistakes."""

    def save(self, army: Army[Any], path: str, source: str, read: Callable[[str], Army[Any]]) -> None:
        """Writes a file that loads as `army`, whole or not at all, and never over its `source`."""

    def write_template(self, path: str, read: Callable[[str], Army[Any]]) -> None:
        """Writes a small army to start from, unless the file exists."""
