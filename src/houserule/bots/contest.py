"""The usual choice against its rivals, on the same fresh dice, until one is clearly best or the steps run out."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from math import fsum, sqrt

from houserule.bots.fortunes import Fortunes
from houserule.engine.game import Player
from houserule.engine.lookout import Lookout

NOISE = 3
"""The luck in one pair of futures over the true difference between two close options, as variances."""
PROOF = 0.25
"""A rival must end so many doubts ahead, on at least two futures."""
CERTAINTY = 1.5
"""At so many doubts ahead, it has won."""


@dataclass(slots=True)
class Rival:
    """An option, against the usual choice. All is in chances of winning."""

    option: int
    handicap: float
    """How far behind its prospect leaves it."""
    spread: float
    """How wrong that may be."""
    daring: float
    """It stays in while it is less than so many doubts behind."""
    gains: list[float] = field(default_factory=list)
    """In each future so far."""

    @property
    def shown(self) -> float:
        """Its mean gain, less the part that is likely to be luck."""
        return fsum(self.gains) / (len(self.gains) + NOISE)

    @property
    def edge(self) -> float:
        return self.shown - self.handicap

    @property
    def doubt(self) -> float:
        """The standard error of its edge."""
        count = len(self.gains)
        variance = (self.spread * self.spread + fsum(gain * gain for gain in self.gains) / (1 + NOISE)) / (1 + count)
        return sqrt(variance * NOISE / (count + NOISE))

    @property
    def hope(self) -> float:
        return self.edge + self.daring * self.doubt

    @property
    def is_proven(self) -> bool:
        return self.is_ahead_by(PROOF)

    def is_ahead_by(self, doubts: float) -> bool:
        return len(self.gains) > 1 and self.edge > doubts * self.doubt


class Contest:
    """At one decision. `player` plays both sides of each future."""

    def __init__(self, lookout: Lookout, fortunes: Fortunes, player: Player) -> None:
        self.steps = 0
        """Answers given in futures. Making one counts as a step for each unit."""
        self._lookout, self._fortunes, self._player = lookout, fortunes, player

    def winner(self, usual: int, rivals: Sequence[Rival], allowance: float) -> int:
        """Each future goes to the most hopeful rival. One that began well has its second even past the allowance."""
        usual_chances: list[float] = []
        while True:
            rival = max(rivals, key=lambda each: each.hope)
            number = len(rival.gains)
            is_owed = number == 1 and rival.edge > 0
            if rival.hope <= 0 or rival.is_ahead_by(CERTAINTY) or (self.steps >= allowance and not is_owed):
                break
            if number == len(usual_chances):
                usual_chances.append(self._chance_after(usual, number))
            rival.gains.append(self._chance_after(rival.option, number) - usual_chances[number])
        proven = [rival for rival in rivals if rival.is_proven]
        return max(proven, key=lambda each: each.edge).option if proven else usual

    def _chance_after(self, option: int, number: int) -> float:
        future, fortunes = self._lookout.future(number), self._fortunes.branch()
        self.steps += len(self._lookout.unit_sides)
        answer = option
        while True:
            future.answer(answer)
            self.steps += 1
            fortunes.read(future.events, to_horizon=True)
            if fortunes.is_at_horizon or future.decision is None:
                return fortunes.chance
            answer = self._player.decide(future.decision)
