"""Alternating activations.

There are no player turns. The players take turns to pick one unit, which moves, casts, shoots and charges before the
next is picked. Reinforcements arrive before the first pick. Fights and morale come once, at the end of the round.

    houserule playtest examples/alternating.py
"""

from dataclasses import dataclass
from functools import partial

from houserule.kit import Did, Phase, Rule, State, rule
from houserule.kit.ninth import owner_picks, psyker_of, statuses

BASE = "ninth"

PARTS = ("movement", "psychic", "shooting", "charge")


@dataclass
class Initiative(State):
    """What a rule remembers is kept in the game, so that a saved game has it too."""

    side: int = 0


@rule("shared-round")
class SharedRound(Rule):
    """Both armies share each round, and gain command points and score at the same moment."""

    def acting_sides(self, game, nothing, usual):
        return game.state.active, 1 - game.state.active


@rule("activations", needs="shared-round")
class Activations(Rule):
    """The players take turns to pick a unit, which moves, casts, shoots and charges. The first pick passes each round.

    A player who has run out of units waits. For stratagems, all the activations of a round are one phase.
    """

    first_pick_passes: bool = True

    def turn_phases(self, game, nothing, usual):
        parts = {phase.name: phase for phase in usual if phase.name in PARTS}
        rest = tuple(phase for phase in usual if phase.name not in PARTS)
        return (*rest, Phase(30, "activations", partial(self._line_up, parts), partial(self._activate, parts)))

    def _line_up(self, parts, game):
        """The units of both armies, in the order in which they would have moved."""
        passes = self.first_pick_passes and game.state.turn % 2 == 0
        game.memory(Initiative).side = 1 - game.state.active if passes else game.state.active
        if "psychic" in parts:
            parts["psychic"].begin(game)
        return parts["movement"].begin(game)

    def _activate(self, parts, game, queue):
        units, initiative = game.state.units, game.memory(Initiative)
        own = [each for each in queue if units[each].side == initiative.side and units[each].where != "gone"]
        unit = yield from owner_picks(game, self.id, queue, own)
        if unit is None:
            return
        initiative.side = 1 - unit.side
        game.emit(Did(self.id, unit.id, "activates"))
        for name in PARTS:
            if name in parts and self._takes_part(unit, name):
                yield from parts[name].activate(game, [unit.id])

    def _takes_part(self, unit, name):
        if name == "movement":
            return statuses.ARRIVED not in unit.statuses
        return unit.where == "field" and (name != "psychic" or psyker_of(unit))
