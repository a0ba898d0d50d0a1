"""A finished game, folded from its events into the few numbers that experiments keep."""

from array import array
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from math import isfinite
from typing import Any, NamedTuple

from houserule.engine.events import Damaged, Decided, Destroyed, Ended, Moved, Rolled, Standing, TurnBegan
from houserule.engine.game import Game

_LARGEST_FIGURE = 1e100


@dataclass(frozen=True, slots=True)
class Record:
    """Losses are shares of an army's points. The *first* side has the first turn, or seat 0 where nobody does."""

    winner: int | None
    first: int
    attacker: int | None
    turns: int
    margin: float
    lead_changes: int
    first_turn_damage: float | None
    """What the second side lost before the first player turn was over. None where nobody goes first."""
    dice_rolled: int
    roll_steps: int
    models_moved: int
    decisions: int
    losses: Sequence[float]
    """The first side's and then the second's, for each game turn."""
    dealt: Sequence[float]
    """Points, by unit."""
    survived: Sequence[float]
    """A share, by unit."""
    offered: Sequence[int]
    """In the order of `Rulebook.options`, as is `taken`."""
    taken: Sequence[int]
    metrics: tuple[float | None, ...]
    """In the order of `Rulebook.metrics`."""

    def score(self, seat: int) -> float:
        """A win is 1 and a draw 1/2."""
        return 0.5 if self.winner is None else float(self.winner == seat)


def checked(record: Record, options: int, metrics: int) -> Record:
    """Raises ValueError unless a game could have given it. A store has no checksum, and a bad cell must stop here."""
    counts = record.turns, record.lead_changes, record.dice_rolled, record.roll_steps, record.models_moved
    amounts = record.margin, record.first_turn_damage or 0, *record.losses, *record.dealt, *record.survived
    lengths = len(record.losses) % 2, len(record.dealt), len(record.offered), len(record.taken), len(record.metrics)
    if not (
        {record.winner, record.attacker} <= {None, 0, 1}
        and record.first in (0, 1)
        and all(type(count) is int and count >= 0 for count in (*counts, record.decisions))
        and sum(map(abs, (*amounts, *filter(None, record.metrics)))) < _LARGEST_FIGURE
        and min((*record.offered, *record.taken), default=0) >= 0
        and lengths == (0, len(record.survived), options, options, metrics)
    ):
        raise ValueError("a game's figures are impossible")
    return record


class Finished(NamedTuple):
    """A game's record, and the counts that are added to its arm's and not kept."""

    record: Record
    fired: dict[str, int]


class _Losses:
    """Who lost what, when and to whom."""

    def __init__(self, game: Game[Any, Any]) -> None:
        armies = game.setup.armies
        self.first = game.state.first or 0
        self.sides = game.setup.unit_sides
        self.army_points = [army.points or 1 for army in armies]
        self.points = [float(unit.points) for army in armies for unit in army.units]
        self.left = list(self.points)
        self.destroyed: set[int] = set()
        self.dealt = [0.0] * len(self.points)
        self.by_turn: list[float] = []
        self.opening = 0.0

    def add(self, unit: int, by: int, points: float, turn: int, is_opening: bool) -> None:
        points = min(points, self.left[unit])
        self.left[unit] -= points
        side = self.sides[unit]
        if by >= 0 and self.sides[by] != side:
            self.dealt[by] += points
        share = points / self.army_points[side]
        self.by_turn += [0.0] * (2 * turn - len(self.by_turn))
        self.by_turn[2 * (turn - 1) + (side != self.first)] += share
        if is_opening and side != self.first:
            self.opening += share

    def survived(self) -> list[float]:
        return [
            self.left[unit] / points if points else float(unit not in self.destroyed)
            for unit, points in enumerate(self.points)
        ]


def fold(game: Game[Any, Any]) -> Finished:
    losses = _Losses(game)
    choices: dict[tuple[tuple[str, ...], tuple[str, ...]], int] = {}
    leads: list[float] = []
    dice = steps = moved = player_turns = 0
    turn, is_opening = 1, True
    for event in game.events:
        if isinstance(event, Rolled):
            if event.faces:
                dice += len(event.faces)
                steps += 1
        elif isinstance(event, Decided):
            choice = event.offered, event.taken
            choices[choice] = choices.get(choice, 0) + 1
        elif isinstance(event, Moved):
            moved += len(event.models)
        elif isinstance(event, Damaged):
            losses.add(event.unit, event.by, event.points, turn, is_opening)
        elif isinstance(event, Destroyed):
            losses.add(event.unit, -1, losses.left[event.unit], turn, is_opening)
            losses.destroyed.add(event.unit)
        elif isinstance(event, TurnBegan):
            player_turns += 1
            turn, is_opening = max(1, event.turn), is_opening and player_turns == 1
        elif isinstance(event, Standing):
            leads.append(event.scores[0] - event.scores[1])
            turn, is_opening = event.turn + (not player_turns), False
        elif isinstance(event, Ended):
            leads.append(event.scores[0] - event.scores[1])
    leaders = [lead > 0 for lead in leads if lead]
    offers, takings = dict.fromkeys(game.rules.options, 0), dict.fromkeys(game.rules.options, 0)
    for (offered, taken), times in choices.items():
        for counts, kinds in ((offers, offered), (takings, taken)):
            for kind in counts.keys() & kinds:
                counts[kind] += times
    record = Record(
        winner=game.state.winner,
        first=losses.first,
        attacker=game.state.attacker,
        turns=game.state.turn,
        margin=abs(leads[-1]) if leads else 0.0,
        lead_changes=sum(before != after for before, after in pairwise(leaders)),
        first_turn_damage=None if game.state.first is None else losses.opening,
        dice_rolled=dice,
        roll_steps=steps,
        models_moved=moved,
        decisions=sum(choices.values()),
        losses=array("d", losses.by_turn),
        dealt=array("d", losses.dealt),
        survived=array("d", losses.survived()),
        offered=array("i", offers.values()),
        taken=array("i", takings.values()),
        metrics=tuple(_finite(metric.measure(game)) for metric in game.rules.metrics),
    )
    return Finished(record, game.fired)


def _finite(value: float | None) -> float | None:
    return float(value) if value is not None and isfinite(value) else None
