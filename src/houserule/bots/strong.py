"""The bot that looks ahead: `standard`, with its close calls put to the test."""

from collections.abc import Sequence
from typing import Any

from houserule.bots.contest import Contest, Rival
from houserule.bots.fortunes import Fortunes
from houserule.bots.players import ODDS, StandardBot
from houserule.bots.reasons import Part, Reasoned, Weighed
from houserule.engine.decisions import Decision, Offer
from houserule.engine.errors import HouseruleError
from houserule.engine.lookout import Lookout
from houserule.engine.prospects import Prospect

LEAST_EFFORT, MOST_EFFORT = 0.1, 100
STEPS = 6000
"""The allowance for a dead heat in a level game, with a whole army at stake."""
MOST_RIVALS = 5
SPREAD = 0.4
"""How far a prospect may be out, as a share of what is at stake."""
TRUST = 0.4
"""What is left of a prospect's say in matters that futures show for themselves."""


def read_effort(given: str) -> float:
    """The number in `strong:4`."""
    try:
        effort = float(given.replace(",", ".") or 1)
    except ValueError:
        effort = 0
    if not LEAST_EFFORT <= effort <= MOST_EFFORT:
        cause = f"strong takes a number from {LEAST_EFFORT} to {MOST_EFFORT}, not {given[:60]!r}."
        raise HouseruleError(f"{cause} `strong:4` thinks four times as long as `strong`.", place="--bot")
    return effort


class StrongBot:
    """Each decision has its allowance from the position alone, so a saved game goes on as it would have."""

    def __init__(self, effort: float = 1.0) -> None:
        self.steps = 0
        """Those that it has spent. They have no bearing on its play."""
        self._effort = effort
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
        stake = min(most, max(map(_stake, prospects)))
        rivals = self._rivals(decision, prospects, scores, stake, fortunes.point)
        if not rivals or not fortunes.has_begun:
            return usual, []
        closeness = max(rival.hope / rival.spread for rival in rivals)
        allowance = self._effort * STEPS * stake / fortunes.army * closeness * fortunes.tension
        if allowance < _least_steps(len(lookout.unit_sides)):
            return usual, []
        contest = Contest(lookout, fortunes, self._standard)
        answer = contest.winner(usual, rivals, allowance)
        self.steps += contest.steps
        return answer, [rival for rival in rivals if rival.gains]

    def _rivals(
        self, decision: Offer[Any], prospects: Sequence[Prospect], scores: list[float], stake: float, point: float
    ) -> list[Rival]:
        """The next best options that have any hope. Of those that look just alike, only the first."""
        usual, *others = sorted(range(len(scores)), key=lambda option: -scores[option])
        # A future ends too soon to show what an option does for the mission and for later turns.
        distant = self._standard.weights._replace(deals=0, risks=0, statuses=0).scores(prospects)
        seen, rivals = {(decision.options[usual].kind, scores[usual])}, []
        for option in others:
            if (look := (decision.options[option].kind, scores[option])) not in seen:
                seen.add(look)
                behind = TRUST * (scores[usual] - scores[option]) + (1 - TRUST) * max(
                    0, distant[usual] - distant[option]
                )
                rivals.append(Rival(option, behind * point, SPREAD * stake * point))
        return [rival for rival in rivals if rival.spread > 0 and rival.hope > 0][:MOST_RIVALS]


def _stake(prospect: Prospect) -> float:
    gains = abs(prospect.deals) + abs(prospect.progress) + abs(prospect.later) + abs(prospect.statuses)
    return prospect.chance * gains + abs(prospect.risks)


def _least_steps(units: int) -> int:
    """About what one pair of futures takes."""
    return 2 * (20 + 3 * units)
