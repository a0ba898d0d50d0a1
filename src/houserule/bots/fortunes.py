"""Who is winning, read from the events that every game has."""

from collections.abc import Sequence
from copy import copy
from functools import cache
from math import sqrt

from houserule.engine.adding import sum
from houserule.engine.events import Damaged, Decided, Destroyed, Ended, Event, Standing, TurnBegan
from houserule.engine.ruleset import USUAL_TURNS

# Rounded from fits of the result to the position after each turn, which come out much alike in the shipped games.
MATERIAL = 2.5
"""The lead that comes of having killed one whole army more than the enemy has."""
SCORE = 0.14
"""The lead that comes of having all the score, for each turn squared, in a game of `USUAL_TURNS`."""
MOST_SCORE = 3.5
MARGIN = 0.1
"""How much of a finished game's worth lies in its margin, so that a game that is won or lost is still played well."""
LEAST_SUSPENSE = 0.2
"""A game may be won in ways that neither losses nor standings show."""


@cache
def _is_telling(kind: type) -> bool:
    """A game may tell of these with kinds of its own."""
    return issubclass(kind, Damaged | Decided | Destroyed | Ended | Standing | TurnBegan)


class Fortunes:
    """One side's, as far as the events have been read."""

    def __init__(
        self, side: int, unit_sides: Sequence[int], unit_points: Sequence[float], turns: int = USUAL_TURNS
    ) -> None:
        self._pace = USUAL_TURNS / max(1, turns)
        self.army = sum(unit_points) / 2 or 1.0
        """The points of an army."""
        self.turn = 0
        """The game turn, which is 0 during deployment."""
        self.own_turns = 0
        """How many turns the side has begun, with those that both sides share."""
        self.decisions = 0
        """Those on record, of both sides."""
        self.result: float | None = None
        self.side, self._unit_sides, self._unit_points = side, unit_sides, unit_points
        self._lost = [0.0] * len(unit_points)
        self._dealt = [0.0] * len(unit_points)
        self._last_blow: Damaged | None = None
        self._score = 0.0
        self._has_turns, self._is_shared, self._span = False, True, 2
        self._read = self._turns = self._standings = 0

    def branch(self, *, is_whole_turn: bool = False) -> "Fortunes":
        """For following one future from here. A whole turn that both sides share holds the enemy's reply already."""
        twin = copy(self)
        twin._span = 1 if is_whole_turn and self._is_shared else 2
        twin._lost, twin._dealt, twin._turns, twin._standings = list(self._lost), list(self._dealt), 0, 0
        return twin

    @property
    def is_same_turn(self) -> bool:
        """As that in which it branched."""
        return not self._turns and not self._standings

    @property
    def is_at_horizon(self) -> bool:
        """Whether, since it branched, the turn in hand and the enemy's reply have been played."""
        return self._turns >= self._span or self._standings >= self._span

    def read(self, events: Sequence[Event], *, to_horizon: bool = False) -> None:
        """Takes in those of a game's events that are new."""
        for event in events[self._read :]:
            kind: type = type(event)
            if not _is_telling(kind):
                continue
            if isinstance(event, Decided):
                self.decisions += 1
            elif isinstance(event, Ended):
                self.result = 0.5 if event.winner is None else float(event.winner == self.side)
            elif to_horizon and self.is_at_horizon:
                continue
            elif isinstance(event, Damaged):
                self._last_blow = event
                self._lose(event.unit, event.points)
            elif isinstance(event, Destroyed):
                self._lose(event.unit, self._unit_points[event.unit])
            elif isinstance(event, TurnBegan):
                self._has_turns, self.turn, self._turns = True, max(1, event.turn), self._turns + 1
                self._is_shared = event.side is None
                self.own_turns += event.side != 1 - self.side
            elif isinstance(event, Standing):
                self._standings += 1
                if not self._has_turns:
                    self.turn, self.own_turns = event.turn + 1, self.own_turns + 1
                ours, theirs = event.scores[self.side], event.scores[1 - self.side]
                share = (ours - theirs) / (abs(ours) + abs(theirs) + 1)
                turn = event.turn * self._pace
                self._score = share * min(MOST_SCORE, SCORE * turn * turn)
        self._read = len(events)

    def _lose(self, unit: int, points: float) -> None:
        """Whatever is left of a unit that is destroyed goes to the credit of whoever has just hurt it."""
        points = min(points, self._unit_points[unit] - self._lost[unit])
        self._lost[unit] += points
        blow = self._last_blow
        if blow and blow.unit == unit and blow.by >= 0 and self._unit_sides[blow.by] != self._unit_sides[unit]:
            self._dealt[blow.by] += points

    def exchange(self, unit: int) -> float:
        """The points that a unit has cost its enemies, less those that it has lost."""
        return self._dealt[unit] - self._lost[unit]

    @property
    def chance(self) -> float:
        """Of winning, with a draw as a half. The curve needs only `sqrt`, which is the same on every machine."""
        lead = self._lead()
        chance = 0.5 + 0.5 * lead / sqrt(1 + lead * lead)
        return chance if self.result is None else (1 - MARGIN) * self.result + MARGIN * chance

    @property
    def suspense(self) -> float:
        """1 in a level game, and least in one that looks as good as over."""
        return max(LEAST_SUSPENSE, 4 * self.chance * (1 - self.chance))

    def point_at(self, suspense: float) -> float:
        """What one army point adds to the chance of winning."""
        return 0.5 * MATERIAL / self.army * suspense * sqrt(suspense)

    def _lead(self) -> float:
        killed = 0.0
        for lost, side in zip(self._lost, self._unit_sides, strict=True):
            killed += -lost if side == self.side else lost
        return MATERIAL * killed / self.army + self._score
