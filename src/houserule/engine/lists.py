"""What a game knows of making new army lists from the units of one that it has read."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from houserule.engine.army import Army
from houserule.engine.glossary import NONE


class Copy(NamedTuple):
    """One unit of a new list."""

    of: int
    """The number of the army's unit that it copies."""
    name: str
    links: Mapping[str, str]
    """Those of its `ListRules.links` that the new list keeps, with the new names."""
    points: float | None = None
    """None keeps its listed price."""


class ListRules(ABC):
    """As it stands, any units go together."""

    chart: Mapping[str, tuple[int, int]] = NONE
    """The force chart: the least and the most units in each slot."""

    @abstractmethod
    def document(self, army: Army[Any], name: str, copies: Sequence[Copy]) -> dict[str, Any]:
        """The army's document, under this name and with these units in place of its own."""

    def slot(self, unit: Any) -> str:
        """Where a unit stands in the chart. A slot that the chart lacks has no limits."""
        return ""

    def most_copies(self, unit: Any) -> int | None:
        return None

    def links(self, unit: Any) -> Mapping[str, str]:
        """The name of each unit that this one starts in or with, by the key that says so in its file."""
        return {}

    def is_dedicated(self, unit: Any) -> bool:
        """Whether it can only be bought for a unit that links to it."""
        return False
