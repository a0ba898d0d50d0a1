"""The shared Psychic phase."""

from houserule.engine.decisions import Step
from houserule.engine.rules import Rule, rule
from houserule.rules.ninth import rolls
from houserule.rules.ninth.hooks import Battle, Phases
from houserule.rules.ninth.psychic import cast_all, cast_once, castings, psyker_of
from houserule.rules.ninth.state import Unit
from houserule.rules.ninth.turns import owner_picks


@rule("psychic-roll-off", needs=("shared-round", "cast"))
class PsychicRollOff(Rule):
    """While both sides can cast, each names a psyker and they roll off with its bonus. The winner tries one power."""

    def turn_phases(self, game: Battle, nothing: None, usual: Phases) -> Phases:
        return tuple(phase._replace(activate=self._activate) if phase.name == "psychic" else phase for phase in usual)

    def _activate(self, game: Battle, queue: list[int]) -> Step[None]:
        units = game.state.units
        with game.supposing:
            queue[:] = [each for each in queue if castings(game, units[each])]
        by_side = [[each for each in queue if units[each].side == side] for side in (0, 1)]
        if not all(by_side):
            yield from cast_all(game, queue)
            return
        named = []
        for able in by_side:
            named.append((yield from owner_picks(game, self.id, able)))
        first, second = (self._roll(game, unit) for unit in named)
        while first == second:
            first, second = (self._roll(game, unit) for unit in named)
        winner = named[second > first]
        if winner and not (yield from cast_once(game, winner)):
            queue.remove(winner.id)

    def _roll(self, game: Battle, unit: Unit | None) -> int:
        assert unit
        psyker = psyker_of(unit)
        return game.roll(
            rolls.ROLL_OFF.but(rule=self.id, modifier=psyker.bonus if psyker else 0), unit.side, unit.id
        ).total
