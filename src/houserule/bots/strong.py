"""The bot that looks ahead. It rehearses each turn, and puts to the test the close calls that were not rehearsed."""

from math import fsum, sqrt
from typing import Any

from houserule.bots.alternatives import alternatives
from houserule.bots.contest import Rival, pick_rivals, winner
from houserule.bots.fortunes import Fortunes
from houserule.bots.outings import Outings
from houserule.bots.players import ODDS, StandardBot
from houserule.bots.reasons import Part, Reasoned, Weighed
from houserule.bots.rehearsal import FIRST_ROUND, Rehearsal
from houserule.bots.weights import Weights
from houserule.engine.decisions import Decision, Offer
from houserule.engine.errors import HouseruleError
from houserule.engine.lookout import Lookout
from houserule.engine.prospects import Prospect

LEAST_EFFORT, MOST_EFFORT = 0.25, 16
OPENING, CLOSING = Weights(risks=0.45, later=0.4, progress=0.65, spends=0.7), Weights(spends=0.7)
LAST_OPENING_TURN = 3
ROUNDS = (0, 12, 20, 24, 26, 28)
"""By turn, and the same from the last on: how many game turns' worth of futures it may play in a level game."""
LEAST_ROUND = 65
"""In steps. A small game is allowed as many as if its turns were this long, and so plays more futures."""
LATE_SHARE = 0.65
"""Of that, what a rehearsal may take from the last of those turns on, when single choices settle games."""
CROWD = 7
"""An army of fewer units gains too little by trying them all at once."""
MUCH = 0.02
"""In chance of winning. Where a rival may gain less, a contest's allowance goes by the square root of the gain."""
CONTEST_SHARE = 0.6
"""The most that one contest is allowed of what is left for the turn."""
DARING = 0.7
"""At the usual effort, a rival stays in while it is less than so many doubts behind."""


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
    """It keeps no plan from one of its turns to the next, so a game saved as one begins goes on as it would have."""

    def __init__(self, effort: float = 1.0) -> None:
        self.steps = 0
        """Those that it has spent in all."""
        self._effort = effort
        self._lookout: Lookout | None = None
        self._turn: _Turn | None = None
        self._fortunes: dict[int, Fortunes] = {}

    def borrow(self, lookout: Lookout) -> None:
        self._lookout, self._turn, self._fortunes = lookout, None, {}

    def decide(self, decision: Decision) -> Any:
        own, reasoned = self._think(decision)
        return reasoned.answer if reasoned else own.decide(decision)

    def reason(self, decision: Decision) -> Reasoned:
        """Where it looked ahead, each option is scored by how far it is ahead of its first choice."""
        own, reasoned = self._think(decision)
        return reasoned or own.reason(decision)

    def _think(self, decision: Decision) -> tuple[StandardBot, Reasoned | None]:
        """How it plays at first sight, and what came of looking ahead, if it did."""
        if (lookout := self._lookout) is None:
            raise RuntimeError("strong looks ahead, so it needs `game.play(players)` or `game.seat(players)`")
        if (fortunes := self._fortunes.get(side := decision.owner)) is None:
            fortunes = self._fortunes[side] = Fortunes(side, lookout.unit_sides, lookout.unit_points, lookout.turns)
        fortunes.read(lookout.events)
        own = StandardBot(OPENING if fortunes.turn <= LAST_OPENING_TURN else CLOSING)
        if not fortunes.own_turns or not isinstance(decision, Offer) or not (prospects := decision.prospects(ODDS)):
            return own, None
        if self._turn is None or self._turn.which != (side, fortunes.own_turns):
            self._turn = _Turn(lookout, fortunes.branch(), own, self._effort)
            self.steps += self._turn.steps
        spent, turn = self._turn.steps, self._turn
        reasoned = turn.weigh(decision, list(prospects), Outings(lookout, fortunes, own))
        self.steps += turn.steps - spent
        return own, reasoned


class _Turn:
    """What the bot has learnt and spent, from the start of one of its turns to the start of the next."""

    def __init__(self, lookout: Lookout, fortunes: Fortunes, own: StandardBot, effort: float) -> None:
        self.which = fortunes.side, fortunes.own_turns
        self._lookout, self._daring = lookout, DARING * sqrt(sqrt(effort))
        self._round = max(fortunes.decisions / fortunes.turn, 2 * len(lookout.unit_sides))
        """About how many steps a game turn takes."""
        self._suspense: float | None = None
        self._rehearsal: Rehearsal | None = None
        allowance = effort * ROUNDS[min(fortunes.turn, len(ROUNDS) - 1)] * max(LEAST_ROUND, self._round)
        outings = Outings(lookout, fortunes, own)
        if lookout.unit_sides.count(fortunes.side) >= CROWD:
            self._rehearsal = Rehearsal(outings)
            self._rehearsal.run(allowance * (LATE_SHARE if fortunes.turn >= len(ROUNDS) - 1 else 1))
            self._suspense = self._rehearsal.suspense
        self.steps = outings.steps
        self._allowance = allowance * (self._suspense or fortunes.suspense)

    def weigh(self, decision: Offer[Any], prospects: list[Prospect], outings: Outings) -> Reasoned | None:
        fortunes, weights = outings.fortunes, outings.own.weights
        usual, others = alternatives(decision, prospects, weights, fortunes.army)
        if self._rehearsal and (times := self._rehearsal.times_met(decision, usual)) > FIRST_ROUND:
            judged = [(other.option, self._rehearsal.judge(decision, usual, other)) for other in others]
            weighed = [Weighed(usual, 0.0), *[_weighed(option, parts) for option, parts in judged if parts]]
            answer = max(weighed, key=lambda each: each.score).option
            measure = f"army points against its first choice, after {times} rehearsals of the turn"
            return Reasoned(answer, weighed, measure) if len(weighed) > 1 else None
        most = self._lookout.unit_points[decision.unit] if decision.unit >= 0 else fortunes.army
        point = fortunes.point_at(self._suspense or fortunes.suspense)
        if not (rivals := pick_rivals(prospects, weights, most, point, self._daring)):
            return None
        allowance = CONTEST_SHARE * (self._allowance - self.steps) * sqrt(min(1, rivals[0].hope / MUCH))
        if allowance < 2 * self._round:
            return None
        answer = winner(outings, usual, rivals, allowance)
        self.steps += outings.steps
        weighed = [Weighed(usual, 0.0), *[_weighed(rival.option, _shown(rival)) for rival in rivals if rival.gains]]
        return Reasoned(answer, weighed, "points of winning chance, against its first choice")


def _shown(rival: Rival) -> tuple[Part, ...]:
    futures = f"{len(rival.gains)} future{'s' * (len(rival.gains) > 1)}"
    unsure = 0.0 if rival.is_proven else max(0.0, rival.edge)
    parts = ("at first sight", -rival.handicap), (futures, rival.shown), ("too unsure", -unsure)
    return tuple(Part(words, 100 * chance) for words, chance in parts)


def _weighed(option: int, parts: tuple[Part, ...]) -> Weighed:
    return Weighed(option, fsum(part.score for part in parts), tuple(part for part in parts if part.score))
