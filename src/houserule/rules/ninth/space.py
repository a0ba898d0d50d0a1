"""Where a battle is fought. Attacks, powers, charges and morale learn all that they know of positions from here."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from houserule.engine.decisions import Step
from houserule.engine.scene import Scene
from houserule.rules.ninth.state import Model, Unit
from houserule.rules.ninth.subjects import Wreck

if TYPE_CHECKING:
    from houserule.rules.common.mission_field import MissionField
    from houserule.rules.ninth.hooks import Battle


class Sighting(NamedTuple):
    """A target as a unit sees it. The sequences have an entry for each of the firer's models."""

    ranges: Sequence[float]
    sees: Sequence[bool]
    screened: Sequence[bool]
    cover: Mapping[int, int]


class Space(ABC):
    written: "MissionField | None" = None
    """A user's mission, where one is played on a table."""

    game: "Battle"

    def ranges_in_sight(
        self, unit: Unit, target: Unit, sighting: Sighting, firers: list[Model] | None = None
    ) -> Sequence[float]:
        """From each firer that sees the target to the nearest model that it sees."""
        return sighting.ranges

    @abstractmethod
    def save(self) -> dict[str, Any]: ...

    @abstractmethod
    def load(self, saved: dict[str, Any]) -> None: ...

    def scene(self) -> Scene:
        return Scene()

    def faults(self) -> list[str]:
        return []

    def check(self) -> None:  # noqa: B027
        """Raises HouseruleError if the armies cannot be set up here."""

    # Who is where

    @abstractmethod
    def gap(self, models: list[Model], others: list[Model]) -> float: ...

    @abstractmethod
    def by_distance(self, unit: Unit, others: Sequence[Unit]) -> list[tuple[float, Unit]]:
        """Nearest first. A unit in a transport is where its transport is."""

    @abstractmethod
    def remove(self, model: Model) -> None: ...

    def put_back(self, model: Model) -> bool:
        """Stands a slain model with the rest of its unit, if there is room."""
        return True

    def reckon(self, unit: Unit) -> None:  # noqa: B027
        """Brings whom a unit is engaged with up to date."""

    def casualty_order(self, unit: Unit, attacker: Unit) -> list[Model]:
        """From the model that its owner would miss least."""
        return unit.models[::-1]

    def stragglers(self, unit: Unit) -> list[Model]:
        return []

    def holders(self) -> list[int | None]:
        """The side that holds each objective."""
        return []

    def importance(self, unit: Unit) -> float:
        """What the mission makes a unit worth for standing where it does, in points."""
        return 0.0

    # Attacks

    @abstractmethod
    def sees(self, unit: Unit, target: Unit) -> bool: ...

    @abstractmethod
    def sighting(self, unit: Unit, target: Unit, firers: list[Model] | None = None) -> Sighting:
        """By all of the unit's models or by `firers`, who may have died since they declared their shots."""

    @abstractmethod
    def cover(self, unit: Unit, attacker: Unit) -> Mapping[int, int]:
        """The terrain traits of each model of a unit that has any against this attacker."""

    def room_around(self, wreck: Wreck, models: list[Model]) -> int:
        """How many of these passengers could be set down."""
        return len(models)

    def bail_out(self, unit: Unit, wreck: Wreck) -> Step[list[Model]]:
        """Sets down the passengers of a destroyed transport, and gives those for whom there is no room."""
        yield from ()
        return []

    # Charges and fights

    @abstractmethod
    def charge_needs(self, unit: Unit, targets: list[Unit]) -> float:
        """The inches that a charge must cover."""

    def planned_charge(self, unit: Unit, targets: list[Unit]) -> float:
        """For bots: the least roll for which a way would be found."""
        return self.charge_needs(unit, targets)

    @abstractmethod
    def charge(self, unit: Unit, targets: list[Unit], inches: float) -> Step[bool]:
        """Moves the chargers, if they can engage all the targets."""

    def pile_in(self, rule: str, unit: Unit, inches: float) -> Step[None]:
        yield from ()

    def fighters(self, unit: Unit, target: Unit) -> Sequence[bool]:
        """For each model, whether it may strike the target."""
        return [True] * len(unit.models)
