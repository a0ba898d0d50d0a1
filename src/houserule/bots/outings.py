"""Playing futures from one decision, and counting what they cost."""

from collections.abc import Callable
from typing import Any

from houserule.bots.fortunes import Fortunes
from houserule.bots.players import StandardBot
from houserule.engine.decisions import Decision
from houserule.engine.lookout import Lookout

Answering = Callable[[Decision], Any]
_ENEMY = StandardBot()


class Outings:
    """The enemy is expected to play as `standard`."""

    def __init__(self, lookout: Lookout, fortunes: Fortunes, own: StandardBot) -> None:
        self.steps = 0
        """The recorded decisions in its futures. Making a future counts as one for every four units."""
        self.fortunes, self.own, self._lookout = fortunes, own, lookout

    def play(self, number: int, *, first: int | None = None, this_turn: Answering | None = None) -> Fortunes:
        """To the horizon. `first` answers the decision in hand, and `this_turn` the side's others in this turn."""
        future, fortunes = self._lookout.future(number), self.fortunes.branch(is_whole_turn=first is None)
        if first is not None:
            future.answer(first)
            fortunes.read(future.events, to_horizon=True)
        while (decision := future.decision) and not fortunes.is_at_horizon:
            if decision.owner != fortunes.side:
                future.answer(_ENEMY.decide(decision))
            else:
                future.answer((this_turn if this_turn and fortunes.is_same_turn else self.own.decide)(decision))
            fortunes.read(future.events, to_horizon=True)
        self.steps += 1 + len(self._lookout.unit_sides) // 4 + fortunes.decisions - self.fortunes.decisions
        return fortunes
