"""The options that a player of another temper would take, and names by which to know them again in another future."""

from collections.abc import Hashable, Sequence
from math import fsum
from typing import Any, NamedTuple

from houserule.bots.weights import Weights
from houserule.engine.decisions import Offer, Path
from houserule.engine.prospects import Prospect

TEMPERS = {
    "bold": Weights(risks=0.0),
    "wary": Weights(risks=1.5),
    "dutiful": Weights(progress=5.0),
    "bloodthirsty": Weights(progress=0.1),
    "far-sighted": Weights(later=2.5),
    "hasty": Weights(later=0.1),
}
MOST = 3
TRIFLE = 0.003
"""In armies. Options that can differ by no more are not worth telling apart."""


class Alternative(NamedTuple):
    """Against the usual choice, in army points."""

    option: int
    name: Hashable
    behind: float
    """In score."""
    exchange: float
    """How much more its prospect says that it deals, less how much more it loses."""


def occasion_of(decision: Offer[Any], usual: int) -> Hashable:
    option = decision.options[usual]
    return decision.rule, decision.topic, decision.unit, option.kind, option.label


def alternatives(
    decision: Offer[Any], prospects: Sequence[Prospect], weights: Weights, army: float
) -> tuple[int, list[Alternative]]:
    """The usual choice, and the most hopeful others. A place has no name of its own, so it takes its temper's."""
    scores, kinds = weights.scores(prospects), [(option.kind, option.label) for option in decision.options]
    usual = scores.index(max(scores))
    tempers: dict[int, str] = {}
    for temper, its_weights in TEMPERS.items():
        theirs = its_weights.scores(prospects)
        tempers.setdefault(theirs.index(max(theirs)), temper)
    if unlike := [option for option, kind in enumerate(kinds) if kind != kinds[usual]]:
        tempers.setdefault(max(unlike, key=scores.__getitem__), "")
    hopeful = []
    for option, temper in tempers.items():
        behind, doubt = scores[usual] - scores[option], spread(prospects[option], prospects[usual])
        if option != usual and doubt > max(behind, TRIFLE * army):
            name = *kinds[option], temper if isinstance(decision, Path) or kinds.count(kinds[option]) > 1 else ""
            exchange = _exchange(prospects[option]) - _exchange(prospects[usual])
            hopeful.append((behind - doubt, Alternative(option, name, behind, exchange)))
    return usual, [alternative for _, alternative in sorted(hopeful, key=lambda each: each[0])[:MOST]]


def _exchange(prospect: Prospect) -> float:
    return prospect.chance * prospect.deals - prospect.risks / 2


def _parts(prospect: Prospect) -> tuple[float, ...]:
    deals, risks, progress, later, statuses, spends, _, chance = prospect
    return chance * deals, chance * progress, chance * later, chance * statuses, risks, spends


def unlikeness(first: Prospect, second: Prospect) -> float:
    return fsum([abs(one - other) for one, other in zip(_parts(first), _parts(second), strict=True)])


def spread(first: Prospect, second: Prospect) -> float:
    """How far two options' prospects may mislead, in army points: most where they score alike for unlike reasons."""
    return 0.45 * unlikeness(first, second) + 0.15 * max(0, first.chance * first.deals, second.chance * second.deals)
