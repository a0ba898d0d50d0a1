"""The bot that looks ahead: `standard`, with its close calls put to the test."""

from collections.abc import Sequence
from math import fsum, sqrt
from typing import Any

from houserule.bots.contest import Contest, Rival
from houserule.bots.fortunes import Fortunes
from houserule.bots.players import ODDS, StandardBot
from houserule.bots.reasons import Part, Reasoned, Weighed
from houserule.engine.decisions import Decision, Offer
from houserule.engine.errors import HouseruleError
from houserule.engine.lookout import Lookout
from houserule.engine.prospects import Prospect

LEAST_EFFORT, MOST_EFFORT = 0.25, 16
STEPS = 550
"""The allowance of a decision at which a rival may gain `MUCH`. Below that it goes by the square root of the gain."""
MUCH = 0.02
"""In chance of winning."""
DARING = 0.7
"""At the usual effort, a rival stays in while it is less than so many doubts behind."""
MOST_RIVALS = 4
TRUST = 0.5
"""What is left of a prospect's say in matters that futures show for themselves."""


def read_effort(given: str) -> float:
    """The number in `strong:4`."""
    try:
        effort = float(given.replace(",", ".") or 1)
    except ValueError:
        effort = 0
    if not LEAST_EFFORT <= effort <= MOST_EFFORT:
        cause = f"strong takes a number from {LEAST_EFFORT} to {MOST_EFFORT}, not {given[:60]!r}."
        raise HouseruleError(f"{cause} `strong:4` thinks about four times as long as `strong`.", place="--bot")
    return effort


class StrongBot:
    """Each decision has its allowance from the position alone, so a saved game goes on as it would have."""

    def __init__(self, effort: float = 1.0) -> None:
        self.steps = 0
        """Those that it has spent. They have no bearing on its play."""
        self._effort = effort
        self._daring = DARING * sqrt(sqrt(effort))
        self._standard = StandardBot()
        self._lookout: Lookout | None = None

    def borrow(self, lookout: Lookout) -> None:
        self._lookout = lookout

    def decide(self, decision: Decision) -> Any:
        return self._think(decision)[0]

    def reason(self, decision: Decision) -> Reasoned:
        """Where it looked ahead, each option is scored by how far it is ahead of the usual choice."""
        answer, rivals = self._think(decision)
        if not rivals:
            return self._standard.reason(decision)
        weighed = [Weighed(self._standard.decide(decision), 0.0)]
        for rival in rivals:
            futures = f"{len(rival.gains)} future{'s' * (len(rival.gains) > 1)}"
            parts = [Part("at first sight", -100 * rival.handicap), Part(futures, 100 * rival.shown)]
            if rival.edge > 0 and not rival.is_proven:
                parts.append(Part("too unsure", -100 * rival.edge))
            weighed.append(Weighed(rival.option, sum(part.score for part in parts), tuple(p for p in parts if p.score)))
        return Reasoned(answer, weighed, "points of winning chance, against the choice of `standard`")

    def _think(self, decision: Decision) -> tuple[Any, list[Rival]]:
        """The answer, and the rivals that were tried."""
        if (lookout := self._lookout) is None:
            raise RuntimeError("strong looks ahead, so it needs `game.play(players)` or `game.seat(players)`")
        if not isinstance(decision, Offer) or not (prospects := decision.prospects(ODDS)):
            return self._standard.decide(decision), []
        scores = self._standard.weights.scores(prospects)
        usual = scores.index(max(scores))
        fortunes = Fortunes(decision.owner, lookout.unit_sides, lookout.unit_points)
        fortunes.read(lookout.events)
        most = lookout.unit_points[decision.unit] if decision.unit >= 0 else fortunes.army
        rivals = self._rivals(prospects, scores, most, fortunes.point) if fortunes.has_begun else []
        if not rivals:
            return usual, []
        allowance = self._effort * STEPS * sqrt(min(1, rivals[0].hope / MUCH))
        if allowance < _least_steps(len(lookout.unit_sides)):
            return usual, []
        contest = Contest(lookout, fortunes, self._standard)
        answer = contest.winner(usual, rivals, allowance)
        self.steps += contest.steps
        return answer, [rival for rival in rivals if rival.gains]

    def _rivals(self, prospects: Sequence[Prospect], scores: list[float], most: float, point: float) -> list[Rival]:
        """The most hopeful options, best first. One that is much like a better rival would tell nothing new."""
        usual = scores.index(max(scores))
        # A future ends too soon to show what an option does for the mission and for later turns.
        distant = self._standard.weights._replace(deals=0, risks=0, statuses=0).scores(prospects)
        rivals = []
        for option, prospect in enumerate(prospects):
            behind = TRUST * (scores[usual] - scores[option]) + (1 - TRUST) * max(0, distant[usual] - distant[option])
            spread = min(most / 2, _spread(prospect, prospects[usual]))
            rivals.append(Rival(option, behind * point, spread * point, self._daring))
        chosen: list[Rival] = []
        for rival in sorted(rivals, key=lambda each: -each.hope):
            own = prospects[rival.option]
            if rival.hope <= 0 or len(chosen) == MOST_RIVALS:
                break
            unlike = _unlikeness(own, prospects[usual])
            if rival.option != usual and all(_unlikeness(own, prospects[o.option]) > unlike / 3 for o in chosen):
                chosen.append(rival)
        return chosen


def _parts(prospect: Prospect) -> tuple[float, ...]:
    gains = prospect.deals, prospect.progress, prospect.later, prospect.statuses
    return *(prospect.chance * gain for gain in gains), prospect.risks, prospect.spends


def _unlikeness(first: Prospect, second: Prospect) -> float:
    return fsum(abs(one - other) for one, other in zip(_parts(first), _parts(second), strict=True))


def _spread(first: Prospect, second: Prospect) -> float:
    """How far two options' prospects may mislead, in army points: most where they score alike for unlike reasons."""
    return 0.45 * _unlikeness(first, second) + 0.15 * max(0, first.chance * first.deals, second.chance * second.deals)


def _least_steps(units: int) -> int:
    """About what one pair of futures takes."""
    return 2 * (20 + 3 * units)
