"""What a small game is made of. Its field is a lane: all that matters of a unit's place is how far along it stands."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeAlias

from houserule.engine.decisions import Step
from houserule.engine.game import Game
from houserule.engine.hooks import Hooks, moment, value
from houserule.engine.rolls import Roll
from houserule.engine.state import UNSAVED, GameState, State

Scores = tuple[float, float]


@dataclass(frozen=True)
class Squad:
    """A unit of an army list. `stats` is the game's own named tuple, and `wounds` is of each model."""

    name: str
    models: int
    points: float
    stats: Any
    wounds: int = 1
    qualities: tuple[str, ...] = ()

    @property
    def model_count(self) -> int:
        return self.models

    @property
    def weapon_counts(self) -> dict[str, int]:
        return {}

    def describe(self) -> list[str]:
        stats = [f"{name.replace('_', '-')} {number}" for name, number in self.stats._asdict().items()]
        return [", ".join([*stats, f"wounds {self.wounds}", *self.qualities])]


@dataclass(slots=True, eq=False)
class Unit(State):
    """A squad in play."""

    id: int = field(metadata=UNSAVED)
    side: int = field(metadata=UNSAVED)
    squad: Squad = field(metadata=UNSAVED)
    wounds: int
    """What all its models have left between them."""
    at: float
    """In inches from the edge of seat 0."""
    moved: bool = False
    """In its side's latest turn."""

    @property
    def stats(self) -> Any:
        return self.squad.stats

    @property
    def qualities(self) -> tuple[str, ...]:
        return self.squad.qualities

    @property
    def models(self) -> int:
        """Those that are alive."""
        return -(-self.wounds // self.squad.wounds)

    @property
    def wound_points(self) -> float:
        return self.squad.points / (self.squad.models * self.squad.wounds)


class Strike(NamedTuple):
    """One unit's attack on another. It is the subject of every roll of the attack."""

    attacker: Unit
    target: Unit
    range: float

    def attacker_rolls(self, game: "Battle", roll: Roll, count: int) -> int:
        """How many of `count` tests the attacker passes."""
        return game.roll_many(roll, self, count, self.attacker.id).passed

    def target_rolls(self, game: "Battle", roll: Roll, count: int) -> int:
        """How many of `count` tests the target passes."""
        return game.roll_many(roll, self, count, self.target.id).passed


@dataclass(slots=True, eq=False, kw_only=True)
class Lane(GameState):
    length: float = field(metadata=UNSAVED)
    attack: Callable[["Battle", Strike], int] = field(metadata=UNSAVED)
    """The game's own."""
    units: list[Unit]
    active: int = 0

    def living(self, side: int) -> list[Unit]:
        return [unit for unit in self.units if unit.side == side and unit.wounds]


class SmallHooks(Hooks):
    @value
    def speed(self, unit: Unit, usual: float) -> float:
        """The inches that it may move."""
        return usual

    @value
    def may_attack(self, strike: Strike, usual: bool) -> bool:
        """Whether a target is allowed. With no rule, any living enemy is."""
        return usual

    @value
    def wounds_dealt(self, strike: Strike, usual: int) -> int:
        """What an attack comes to, once its dice are rolled."""
        return usual

    @value
    def scores(self, nothing: None, usual: Scores) -> Scores:
        """If the game ended now, in army points: at first, those that each side has destroyed. Bots move for them."""
        return usual

    @moment
    def after_attack(self, strike: Strike) -> Step[None]:
        """The target has lost its wounds."""
        yield from ()

    @moment
    def after_turn(self, side: int) -> Step[None]:
        """A side's turn is over."""
        yield from ()


Battle: TypeAlias = Game[Lane, SmallHooks]


def scores(game: Battle) -> Scores:
    destroyed = [0.0, 0.0]
    for unit in game.state.units:
        destroyed[1 - unit.side] += unit.squad.points - unit.wounds * unit.wound_points
    first, second = game.ask.scores(None, (destroyed[0], destroyed[1]))
    return round(first, 2), round(second, 2)


def wounds_of(game: Battle, strike: Strike) -> int:
    """Rolls an attack, and changes nothing."""
    wounds = game.state.attack(game, strike)
    if not isinstance(wounds, int):
        raise TypeError(f"the game's `attack` must return a whole number of wounds, not {wounds!r:.40}")
    return max(0, game.ask.wounds_dealt(strike, wounds))
