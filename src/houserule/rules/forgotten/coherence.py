"""What it costs a model to be out of touch with its team."""

from typing import Literal

from houserule.engine.rolls import Roll
from houserule.engine.rules import Inches, Modifier, Rule, rule
from houserule.rules.forgotten import rolls
from houserule.rules.forgotten.events import tell
from houserule.rules.forgotten.hooks import Battle
from houserule.rules.forgotten.state import OUT, Model
from houserule.rules.forgotten.stats import quality_test
from houserule.rules.forgotten.subjects import Nerve


@rule("coherence")
class Coherence(Rule):
    """A model over 4" from its team tests to advance, leave cover or skip its nearest target, and is at -1 on Will."""

    inches: Inches = 4.0
    contact: Literal["any-mate", "every-mate"] = "any-mate"
    will_modifier: Modifier = -1

    def is_out_of_contact(self, game: Battle, model: Model, usual: bool) -> bool:
        """A downed mate still counts. A model that was fielded alone has no team to lose touch with."""
        members = model.team.models
        if usual or len(members) == 1:
            return usual
        mates = [mate.id for mate in members if mate is not model and mate.harm < OUT]
        board = game.state.board
        if not mates or board is None:
            return not mates
        gaps = board.distances(board.pose(model.id), mates)
        return (min(gaps) if self.contact == "any-mate" else max(gaps)) > self.inches

    def shock_roll(self, game: Battle, nerve: Nerve, usual: Roll) -> Roll:
        return usual.plus(self.will_modifier) if nerve.out_of_contact else usual


def dares(game: Battle, model: Model, to: str) -> bool:
    """The quality test of a model that is out of contact."""
    tell(game, Coherence.id, model, f"is out of contact, and tests to {to}")
    return game.throw(quality_test(game, rolls.COHERENCE, model.team), model.unit).passed
