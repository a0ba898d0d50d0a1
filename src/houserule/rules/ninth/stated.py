"""The stated space, in which someone simply says what the range and the cover are."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from houserule.engine.decisions import Step
from houserule.rules.ninth.hooks import Battle
from houserule.rules.ninth.space import Sighting, Space
from houserule.rules.ninth.state import Model, Unit
from houserule.rules.ninth.traits import DENSE


class Stated(NamedTuple):
    """The answers, which hold between any two enemy units that are not engaged."""

    range: float = 12.0
    sees: bool = True
    traits: int = 0
    """Of the terrain that covers the target."""
    between_friends: float = 0.0


class StatedSpace(Space):
    """In a melee every model may strike any unit that its own is engaged with."""

    def __init__(self, game: Battle) -> None:
        self.game = game
        self.stated = Stated()

    def save(self) -> dict[str, Any]:
        return self.stated._asdict()

    def load(self, saved: dict[str, Any]) -> None:
        self.stated = Stated(**saved)

    def _between(self, unit: Unit, other: Unit) -> float:
        if other in unit.foes or other is unit:
            return 0.0
        return self.stated.between_friends if unit.side == other.side else self.stated.range

    def gap(self, models: list[Model], others: list[Model]) -> float:
        return self._between(models[0].unit, others[0].unit) if models and others else float("inf")

    def by_distance(self, unit: Unit, others: Sequence[Unit]) -> list[tuple[float, Unit]]:
        return sorted([(self._between(unit, other), other) for other in others], key=lambda pair: pair[0])

    def remove(self, model: Model) -> None:
        """There is nothing to take it off."""

    def sees(self, unit: Unit, target: Unit) -> bool:
        return self.stated.sees

    def sighting(self, unit: Unit, target: Unit, firers: list[Model] | None = None) -> Sighting:
        count, stated = len(firers or unit.models), self.stated
        ranges = [self._between(unit, target)] * count
        return Sighting(ranges, [stated.sees] * count, [bool(stated.traits & DENSE)] * count, self.cover(target, unit))

    def cover(self, unit: Unit, attacker: Unit) -> Mapping[int, int]:
        traits = self.stated.traits
        return dict.fromkeys(unit.ids, traits) if traits and self.game.ask.takes_cover(unit, False) else {}

    def charge_needs(self, unit: Unit, targets: list[Unit]) -> float:
        return self.stated.range - self.game.ask.engagement_range(None, 0.0)

    def charge(self, unit: Unit, targets: list[Unit], inches: float) -> Step[bool]:
        yield from ()
        if inches >= self.charge_needs(unit, targets):
            self.game.state.engage(unit, list(targets))
        return bool(unit.foes)


def state_answers(game: Battle, stated: Stated) -> None:
    """Gives a game with a stated set-up its answers."""
    game.state.space.load(stated._asdict())
