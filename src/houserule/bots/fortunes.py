"""Who is winning, read from the events that every game has."""

from collections.abc import Sequence
from copy import copy
from math import sqrt

from houserule.engine.events import Damaged, Destroyed, Ended, Event, Standing, TurnBegan

# Rounded from fits of the result to the position after each turn, which come out much alike in the shipped games.
MATERIAL = 2.5
"""The lead that comes of having killed one whole army more than the enemy has."""
SCORE = 0.14
"""The lead that comes of having all the score, for each turn squared: early standings say little."""
MOST_SCORE = 3.5
MARGIN = 0.1
"""How much of a finished game's worth lies in its margin, so that a game that is won or lost is still played well."""


class Fortunes:
    """One side's, as far as the events have been read."""

    def __init__(self, side: int, unit_sides: Sequence[int], unit_points: Sequence[float]) -> None:
        self.army = sum(unit_points) / 2 or 1.0
        """The points of an army."""
        self.has_begun = False
        """Whether deployment is over."""
        self.result: float | None = None
        self._side, self._unit_sides, self._unit_points = side, unit_sides, unit_points
        self._lost = [0.0] * len(unit_points)
        self._score = 0.0
        self._read = self._turns = self._standings = 0

    def branch(self) -> "Fortunes":
        """For following one future from here."""
        twin = copy(self)
        twin._lost, twin._turns, twin._standings = list(self._lost), 0, 0
        return twin

    @property
    def is_at_horizon(self) -> bool:
        """Whether, since it branched, the turn in hand and the next have been played."""
        return self._turns > 1 or self._standings > 1

    def read(self, events: Sequence[Event], *, to_horizon: bool = False) -> None:
        """Takes in those of a game's events that are new."""
        for event in events[self._read :]:
            if isinstance(event, Ended):
                self.result = 0.5 if event.winner is None else float(event.winner == self._side)
            elif to_horizon and self.is_at_horizon:
                continue
            elif isinstance(event, Damaged):
                self._lost[event.unit] += event.points
            elif isinstance(event, Destroyed):
                self._lost[event.unit] = max(self._lost[event.unit], self._unit_points[event.unit])
            elif isinstance(event, TurnBegan):
                self.has_begun, self._turns = True, self._turns + 1
            elif isinstance(event, Standing):
                self.has_begun, self._standings = True, self._standings + 1
                ours, theirs = event.scores[self._side], event.scores[1 - self._side]
                share = (ours - theirs) / (abs(ours) + abs(theirs) + 1)
                self._score = share * min(MOST_SCORE, SCORE * event.turn * event.turn)
        self._read = len(events)

    @property
    def chance(self) -> float:
        """Of winning, with a draw as a half. The curve needs only `sqrt`, which is the same on every machine."""
        lead = self._lead()
        chance = 0.5 + 0.5 * lead / sqrt(1 + lead * lead)
        return chance if self.result is None else (1 - MARGIN) * self.result + MARGIN * chance

    @property
    def point(self) -> float:
        """What one army point adds to that: most in a level game, and little in one that is as good as over."""
        lead = self._lead()
        return 0.5 * MATERIAL / self.army / ((1 + lead * lead) * sqrt(1 + lead * lead))

    def _lead(self) -> float:
        killed = 0.0
        for lost, side in zip(self._lost, self._unit_sides, strict=True):
            killed += -lost if side == self._side else lost
        return MATERIAL * killed / self.army + self._score
