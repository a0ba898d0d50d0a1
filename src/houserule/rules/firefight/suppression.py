"""Losing one's nerve, and finding it again."""

from houserule.engine.events import StatusGained
from houserule.engine.rolls import Roll
from houserule.engine.rules import Modifier, Rule, rule
from houserule.rules.common.events import Did
from houserule.rules.common.phases import Phase
from houserule.rules.firefight import rolls
from houserule.rules.firefight.attack import Harm, keep_nerve, to_keep_nerve
from houserule.rules.firefight.hooks import Battle, Phases
from houserule.rules.firefight.profiles import VEHICLE
from houserule.rules.firefight.state import Unit
from houserule.rules.firefight.statuses import BUTTONED, SUPPRESSED, UNTIL_LIFTED
from houserule.rules.firefight.subjects import NerveTest


def word_for_suppressed(game: Battle, unit: Unit) -> str:
    figure = next(iter(unit.figures))
    return BUTTONED if VEHICLE in game.ask.qualities(figure, figure.profile.qualities) else SUPPRESSED


def suppress(game: Battle, rule_id: str, unit: Unit, until: int = UNTIL_LIFTED) -> None:
    """Suppresses the unit, if the rules allow that."""
    if not unit.is_suppressed and game.ask.may_be_suppressed(unit, False):
        unit.mark(SUPPRESSED, until)
        game.emit(StatusGained(rule_id, unit.id, word_for_suppressed(game, unit)))


@rule("suppression")
class Suppression(Rule):
    """A unit hit in a phase tests Nerve at its end, at -1 for each casualty, or is suppressed until it recovers."""

    each_casualty: Modifier = -1

    def turn_phases(self, game: Battle, nothing: None, usual: Phases) -> Phases:
        return (*usual, Phase(50, "recovery", self._recover))

    def may_be_suppressed(self, game: Battle, unit: Unit, usual: bool) -> bool:
        return True

    def tests_nerve(self, game: Battle, test: NerveTest, usual: bool) -> bool:
        return usual or (test.hits > 0 and not test.unit.is_suppressed)

    def nerve_roll(self, game: Battle, test: NerveTest, usual: Roll) -> Roll:
        return usual.plus(self.each_casualty * test.casualties)

    def try_nerves(self, game: Battle, nothing: None) -> None:
        for unit in game.state.units:
            if unit.hits and unit.models:
                if not unit.is_suppressed:
                    game.emit(Did(self.id, unit.id, "tests its nerve"))
                if keep_nerve(unit, len(unit.models), game, Harm(0, unit.hits, 0, unit.casualties)).is_suppressed:
                    suppress(game, self.id, unit)

    def _recover(self, game: Battle) -> None:
        for unit in game.state.fielded(game.state.active):
            if unit.is_suppressed:
                game.emit(Did(self.id, unit.id, "tries to recover"))
                if game.throw(to_keep_nerve(game, rolls.RECOVERY, NerveTest(unit)), unit.id).passed:
                    unit.lift(SUPPRESSED)
                    game.emit(Did(self.id, unit.id, "recovers"))
