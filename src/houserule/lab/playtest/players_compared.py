"""Which findings hold for every bot, and which depend on the player.

That one bot's games show a change and another's do not is no evidence that the bots differ. So each pair of bots is
tested directly, seed by seed, and these tests are corrected together with those of each bot's own changes.
"""

from collections.abc import Mapping, Sequence
from itertools import combinations
from typing import NamedTuple

from houserule.lab import statistics
from houserule.lab.playtest.panel_results import Standing
from houserule.lab.results import Estimate
from houserule.lab.statistics import Difference, Sample

Arms = Sequence[Sample]
"""One bot's readings of one figure: under the rules and, if the base has the figure too, under that."""


class Judged(NamedTuple):
    standing: Standing
    changed: tuple[bool, ...]
    """By bot."""
    gaps: Mapping[tuple[int, int], Estimate]
    """For each pair of bots, the first one's change less the second's. With no base, the figure itself."""
    apart: tuple[tuple[int, int], ...]
    """The pairs that really differ."""


def judge_players(figures: Mapping[str, Sequence[Arms]]) -> dict[str, Judged]:
    """The chance of even one false claim, of a change or of a difference between bots, is within the error rate."""
    tests = {name: _tests(by_bot) for name, by_bot in figures.items()}
    stand = statistics.holm({(name, bots): test.p_value for name in tests for bots, test in tests[name].items()})
    judged = {}
    for name, by_bot in figures.items():
        changed = tuple((name, (bot, bot)) in stand for bot in range(len(by_bot)))
        gaps = {pair: test.estimate for pair, test in tests[name].items() if pair[0] != pair[1]}
        apart = tuple(pair for pair in gaps if (name, pair) in stand)
        is_shared = all(changed) and len({tests[name][bot, bot].estimate.value > 0 for bot in range(len(by_bot))}) == 1
        standing: Standing = (
            "holds" if is_shared else "depends" if apart else "unsettled" if any(changed) else "nothing"
        )
        judged[name] = Judged(standing, changed, gaps, apart)
    return judged


def _tests(by_bot: Sequence[Arms]) -> dict[tuple[int, int], Difference]:
    """A bot paired with itself stands for its own change."""
    tests = {(bot, bot): statistics.difference(*arms) for bot, arms in enumerate(by_bot) if len(arms) > 1}
    for (first, one), (second, other) in combinations(enumerate(by_bot), 2):
        tests[first, second] = statistics.contrast(one, other) if len(one) > 1 else statistics.difference(*one, *other)
    return {pair: test for pair, test in tests.items() if test}
