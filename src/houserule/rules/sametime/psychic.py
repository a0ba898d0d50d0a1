"""The shared Psychic phase."""

from houserule.engine.decisions import Step
from houserule.engine.rules import Rule, rule
from houserule.rules.ninth import rolls
from houserule.rules.ninth.hooks import Battle, Phases
from houserule.rules.ninth.psychic import cast_all, cast_once, cast_roll_of, castings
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
            able = [each for each in queue if castings(game, units[each])]
        if not able:
            queue.clear()
            return
        by_side = [[each for each in able if units[each].side == side] for side in (0, 1)]
        if not all(by_side):
            unable = [each for each in queue if each not in able]
            yield from cast_all(game, able)
            queue[:] = able + unable
            return
        named = []
        for psykers in by_side:
            psykers.sort(key=lambda each: -casting_bonus(game, units[each]))
            unit = yield from owner_picks(game, self.id, psykers)
            assert unit
            named.append(unit)
        winner = roll_off(game, named)
        if not (yield from cast_once(game, winner)):
            queue.remove(winner.id)


def roll_off(game: Battle, named: list[Unit]) -> Unit:
    roll = rolls.ROLL_OFF.but(rule=PsychicRollOff.id)
    while True:
        first, second = (game.roll(roll.plus(casting_bonus(game, unit)), unit.side, unit.id).total for unit in named)
        if first != second:
            return named[second > first]


def casting_bonus(game: Battle, unit: Unit) -> int:
    """All that is added to its rolls to cast, by its own list or by a patch."""
    with game.supposing:
        return game.shape(cast_roll_of(unit), unit).modifier
