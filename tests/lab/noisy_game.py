"""A patch of the tiny game with nine rules that only shift the dice, and one that favours whoever goes first."""

from houserule.engine.rules import Rule, rule
from houserule.engine.ruleset import RuleSet
from tests.tiny_game import FIELD, STRIKE


def _flourish(number):
    @rule(f"flourish-{number}")
    class Flourish(Rule):
        """Each band throws dice that count for nothing, so that its strikes fall otherwise."""

        def dice_each(self, game, band, usual):
            game.tally(STRIKE.needing(5), number, band)
            return usual

    return Flourish


@rule("head-start")
class HeadStart(Rule):
    """The side that goes first strikes more easily."""

    def strike_roll(self, game, target, usual):
        return usual.plus(1) if game.setup.unit_sides[target] != game.state.first else usual


RULES = [*map(_flourish, range(1, 6)), HeadStart, *map(_flourish, range(6, 10))]
NOISY = RuleSet(name="noisy", title="Much ado", origin="ours", base=FIELD, rules=RULES)
RULE_SETS = [NOISY]
