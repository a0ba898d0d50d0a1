"""The Morale phase."""

from typing import ClassVar

from houserule.engine.decisions import Step
from houserule.engine.prospects import Odds, Prospect
from houserule.engine.rolls import Roll
from houserule.engine.rules import Count, Rule, Target, rule
from houserule.rules.common.phases import Phase
from houserule.rules.ninth import rolls
from houserule.rules.ninth.casualties import lose_models, remove
from houserule.rules.ninth.command import Stratagem, offer
from houserule.rules.ninth.hooks import Battle, Phases
from houserule.rules.ninth.state import Unit
from houserule.rules.ninth.subjects import Rout
from houserule.rules.ninth.turns import begin_phase


def morale_roll(game: Battle, unit: Unit) -> Roll:
    roll = game.shape(rolls.MORALE.but(needs=game.ask.leadership(unit, unit.leadership), modifier=unit.losses), unit)
    cannot_fail = roll.needs is not None and roll.dice * roll.sides + roll.modifier <= roll.needs
    return roll.but(certain=True) if cannot_fail else roll


def take_test(game: Battle, unit: Unit) -> Step[Rout]:
    """One model flees on a failure, and then those that fail their rolls for attrition."""
    roll = morale_roll(game, unit)
    if roll.certain or (yield from game.ask.steels_itself(unit)) or game.throw(roll, unit.id).passed:
        return Rout(unit, 0)
    rest, attrition = _steadier(game, unit), game.shape(rolls.ATTRITION, unit)
    staying = game.tally(attrition, rest, unit.id).passed if rest and not attrition.certain else rest
    return Rout(unit, len(unit.models) - staying)


def _steadier(game: Battle, unit: Unit) -> int:
    """The models that a failed test leaves to roll for attrition."""
    return max(0, len(unit.models) - game.rules[Morale].fleeing)


def flee(game: Battle, rout: Rout) -> Step[None]:
    """Takes off the models that flee."""
    return lose_models(game, Morale.id, rout.unit, rout.fleeing, flee=True)


@rule("morale")
class Morale(Rule):
    """A unit that lost models this turn fails if a die plus its losses beats its Leadership, and one model flees."""

    fleeing: Count = 1

    def turn_phases(self, game: Battle, nothing: None, usual: Phases) -> Phases:
        return (*usual, Phase(70, "morale", morale_phase))

    def test_morale(self, game: Battle, units: list[Unit]) -> Step[list[Rout]]:
        for unit in units:
            yield from flee(game, (yield from take_test(game, unit)))
        return []


def morale_phase(game: Battle) -> Step[None]:
    """The sides alternate, from the active one."""
    begin_phase(game)
    state = game.state
    sides = [[unit for unit in state.fielded(side) if unit.losses] for side in (state.active, 1 - state.active)]
    units = [each[at] for at in range(max(map(len, sides))) for each in sides if at < len(each)]
    for rout in (yield from game.ask.test_morale(units)):
        yield from flee(game, rout)


@rule("attrition", needs="morale")
class Attrition(Rule):
    """After a failed test each other model flees on a 1, or on a 1 or 2 if the unit is now under half strength."""

    stays_on: Target = 2
    under_half: Count = 1

    def attrition_roll(self, game: Battle, unit: Unit, usual: Roll) -> Roll:
        is_weak = 2 * _steadier(game, unit) < len(unit.roster)
        return usual.but(certain=None, needs=self.stays_on + self.under_half * is_weak)


@rule("stragglers")
class Stragglers(Rule):
    """At the end of the Morale phase, a unit that is out of coherency loses models until it is not."""

    def turn_phases(self, game: Battle, nothing: None, usual: Phases) -> Phases:
        return (*usual, Phase(75, self.id, self._remove))

    def _remove(self, game: Battle) -> None:
        for unit in game.state.units:
            if len(unit.ids) > 1 and unit.where == "field" and (unit.losses or unit.statuses):
                remove(game, self.id, game.state.space.stragglers(unit), flee=True)


@rule("insane-bravery", needs=("command-points", "morale"))
class InsaneBravery(Stratagem):
    """Once a game, a unit passes a morale test without rolling."""

    once_a_game: ClassVar[bool] = True
    cost: Count = 2

    def steels_itself(self, game: Battle, unit: Unit) -> Step[bool]:
        def foresee(odds: Odds) -> Prospect:
            share = 1 - _steadier(game, unit) * odds.chance(game.shape(rolls.ATTRITION, unit)) / len(unit.models)
            saved = share * (unit.worth + game.state.space.importance(unit))
            return Prospect(progress=saved, chance=1 - odds.chance(morale_roll(game, unit)))

        return offer(game, self, unit, foresee)
