"""Who measures for fire and for blows: the game's table or, at a real one, the players."""

from dataclasses import dataclass, field
from typing import Protocol

from houserule.engine.state import State
from houserule.rules.firefight.ground import UNBOUND
from houserule.rules.firefight.hooks import Battle
from houserule.rules.firefight.state import Unit
from houserule.rules.firefight.subjects import Kind, Situation


class Tape(Protocol):
    def enemies_of(self, unit: Unit) -> list[tuple[float, Unit]]:
        """Nearest first, with their gaps."""

    def gaps_to(self, unit: Unit, foe: Unit) -> list[float]:
        """From each model to the nearest of a foe's."""

    def ranges(self, unit: Unit, target: Unit) -> list[float]:
        """The same, to the nearest that it sees."""

    def situation(self, kind: Kind, unit: Unit, target: Unit, ranges: list[float]) -> Situation: ...


@dataclass(slots=True, eq=False)
class Measurements(State):
    """What the players have said, by the numbers of a model or a unit and of the unit that it is measured to."""

    inches: dict[str, float] = field(default_factory=dict)
    cover: dict[str, bool] = field(default_factory=dict)


class StatedTape:
    """What has not been stated is out of all reach."""

    def __init__(self, game: Battle) -> None:
        self._state, self._said = game.state, game.memory(Measurements)

    def state(self, unit: Unit, target: Unit, inches: dict[int, float], in_cover: bool = False) -> None:
        """`inches` are by the models' numbers."""
        self._said.cover[f"{unit.id} {target.id}"] = in_cover
        for model in unit.roster:
            self._said.inches.pop(f"{model.id} {target.id}", None)
        self._said.inches |= {f"{model} {target.id}": each for model, each in inches.items()}

    def forget(self, unit: Unit) -> None:
        for enemy in self._state.fielded(1 - unit.side):
            self.state(unit, enemy, {})

    def enemies_of(self, unit: Unit) -> list[tuple[float, Unit]]:
        gaps = [(min(self.ranges(unit, enemy), default=UNBOUND), enemy) for enemy in self._state.fielded(1 - unit.side)]
        return sorted(gaps, key=lambda each: each[0])

    def ranges(self, unit: Unit, target: Unit) -> list[float]:
        return [self._said.inches.get(f"{model} {target.id}", UNBOUND) for model in unit.ids]

    def gaps_to(self, unit: Unit, foe: Unit) -> list[float]:
        return self.ranges(unit, foe)

    def situation(self, kind: Kind, unit: Unit, target: Unit, ranges: list[float]) -> Situation:
        return Situation(kind, min(ranges), self._said.cover.get(f"{unit.id} {target.id}", False), target.is_down)


def tape_of(game: Battle) -> Tape:
    return game.state.table or StatedTape(game)
