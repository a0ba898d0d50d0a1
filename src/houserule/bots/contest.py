"""The usual choice against its rivals, on the same fresh dice, until one is clearly best or the steps run out."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from math import fsum, sqrt

from houserule.bots.alternatives import spread, unlikeness
from houserule.bots.outings import Outings
from houserule.bots.weights import Weights
from houserule.engine.prospects import Prospect

NOISE = 3
"""The luck in one pair of futures over the true difference between two close options, as variances."""
PROOF = 0.25
"""A rival must end so many doubts ahead, on at least two futures."""
CERTAINTY = 1.5
"""At so many doubts ahead, it has won."""
MOST_RIVALS = 4
TRUST = 0.5
"""What is left of a prospect's say in matters that futures show for themselves."""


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


def pick_rivals(
    prospects: Sequence[Prospect], weights: Weights, most: float, point: float, daring: float
) -> list[Rival]:
    """The most hopeful options, best first. One that is much like a better rival would tell nothing new.

    `most` is the army points that can be at stake, and `point` what one of them adds to the chance of winning.
    """
    scores = weights.scores(prospects)
    usual = scores.index(max(scores))
    # A future ends too soon to show what an option does for the mission and for later turns.
    distant = weights._replace(deals=0, risks=0, statuses=0).scores(prospects)
    rivals = []
    for option, prospect in enumerate(prospects):
        behind = TRUST * (scores[usual] - scores[option]) + (1 - TRUST) * max(0, distant[usual] - distant[option])
        rivals.append(Rival(option, behind * point, min(most / 2, spread(prospect, prospects[usual])) * point, daring))
    chosen: list[Rival] = []
    for rival in sorted(rivals, key=lambda each: -each.hope):
        own = prospects[rival.option]
        if rival.hope <= 0 or len(chosen) == MOST_RIVALS:
            break
        unlike = unlikeness(own, prospects[usual])
        if rival.option != usual and all(unlikeness(own, prospects[each.option]) > unlike / 3 for each in chosen):
            chosen.append(rival)
    return chosen


def winner(outings: Outings, usual: int, rivals: Sequence[Rival], allowance: float) -> int:
    """Each future goes to the most hopeful rival. One that began well has its second even past the allowance."""
    usual_chances: list[float] = []
    while True:
        rival = max(rivals, key=lambda each: each.hope)
        number = len(rival.gains)
        is_owed = number == 1 and rival.edge > 0
        if rival.hope <= 0 or rival.is_ahead_by(CERTAINTY) or (outings.steps >= allowance and not is_owed):
            break
        if number == len(usual_chances):
            usual_chances.append(outings.play(number, first=usual).chance)
        rival.gains.append(outings.play(number, first=rival.option).chance - usual_chances[number])
    proven = [rival for rival in rivals if rival.is_proven]
    return max(proven, key=lambda each: each.edge).option if proven else usual
