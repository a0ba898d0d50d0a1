"""A patch of the tiny game that goes wrong on purpose, in the games of one seed."""

import os
import time
from typing import Literal

from houserule.engine.decisions import Choose, Option
from houserule.engine.rules import Count, Rule, rule
from houserule.engine.ruleset import RuleSet
from tests.tiny_game import TINY


@rule("fault")
class Fault(Rule):
    """Goes wrong at the end of a round."""

    seed: Count = 1
    how: Literal["crash", "circle", "hang", "die", "chatter"] = "crash"

    def round_ends(self, game, turn):
        if game.setup.seed != self.seed:
            return
        if self.how == "crash":
            raise ZeroDivisionError("a planted fault")
        if self.how == "die":
            os._exit(9)
        if self.how == "chatter":
            print("a stray line", flush=True)
        while self.how == "hang":
            time.sleep(1)
        while self.how == "circle":
            yield from Choose(self.id, 0, "again", [Option("yes", 0), Option("no", 1)], routine=True)


FAULTY = RuleSet(name="faulty", title="A faulty patch", origin="ours", base=TINY, rules=[Fault])
RULE_SETS = [FAULTY]
