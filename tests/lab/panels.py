"""Synthetic playtests by three bots, whose true changes are known."""

from collections import Counter

import numpy as np

from houserule.lab.playtest.players_compared import judge_players
from houserule.lab.statistics import AMOUNT, OUTCOME
from tests.lab.experiments import sample


def _figures(random, seeds, changes):
    """Two each of a score, an amount with shared luck, a skewed amount and a rare event. Levels vary by bot."""

    def wins(chance):
        return sample(random.random((seeds, 2)) < chance, OUTCOME)

    def amounts(draw):
        return [[sample(draw(bot, change), AMOUNT), sample(draw(bot, 0), AMOUNT)] for bot, change in enumerate(changes)]

    figures = {}
    for copy in range(2):
        luck = random.normal(2000, 400, (seeds, 1))
        figures |= {
            f"score {copy}": [
                [wins(0.3 + 0.1 * bot + 0.1 * by), wins(0.3 + 0.1 * bot)] for bot, by in enumerate(changes)
            ],
            f"amount {copy}": amounts(
                lambda bot, by, luck=luck: luck + random.normal(99 * bot + 40 * by, 150, (seeds, 2))
            ),
            f"skewed {copy}": amounts(lambda bot, by: random.exponential(10 + bot + 2 * by, (seeds, 2))),
            f"rare {copy}": amounts(lambda bot, by: random.poisson(0.02 + 0.02 * by, (seeds, 2))),
        }
    return figures


def claims(changes, seeds, runs):
    """The share of runs with any claim of each kind. `changes` are by bot, in steps that 100 seeds often miss."""
    random, counts = np.random.default_rng(0), Counter()
    for _ in range(runs):
        judged = judge_players(_figures(random, seeds, changes)).values()
        counts.update({each.standing for each in judged})
        counts["apart"] += any(each.apart for each in judged)
        counts["anything"] += any(each.standing != "nothing" for each in judged)
    return Counter({kind: count / runs for kind, count in counts.items()})
