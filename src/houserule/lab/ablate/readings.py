"""What one round's games said, arm by arm, and the contrasts that measure a part."""

from collections.abc import Collection, Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

from houserule.lab.ablate.study import Arm, Side, Twins
from houserule.lab.statistics import Reading, Sample, Scale, Weighed, weigh

View = Literal["alone", "removal", "overall"]
"""The last is the mean of what the part does alone and of what its removal undoes."""


@dataclass
class Readings:
    """One arm's. Seeds go by their place in the round."""

    games: Mapping[int, Sequence[Hashable]]
    """For each seed whose games all ended, something of each game that tells it from a different one."""
    values: Mapping[str, tuple[Scale, Sequence[Reading]]]
    fired: Collection[str] = ()
    _samples: dict[tuple[str, frozenset[int]], Sample] = field(default_factory=dict)

    def sample(self, metric: str, seeds: frozenset[int]) -> Sample:
        if (metric, seeds) not in self._samples:
            scale, readings = self.values[metric]
            kept = (reading for reading in readings if reading.sample in seeds)
            self._samples[metric, seeds] = Sample(kept, max(seeds) + 1, scale)
        return self._samples[metric, seeds]


Round = Mapping[Arm, Readings]
"""It lacks any arm that has no game to show."""


def contrast(played: Round, weights: Mapping[Arm, float], metrics: Collection[str]) -> dict[str, Weighed]:
    """Over the seeds that all these arms finished."""
    if not weights.keys() <= played.keys():
        return {}
    arms = [played[arm] for arm in weights]
    seeds = frozenset(arms[0].games).intersection(*(arm.games for arm in arms))
    known = [metric for metric in metrics if seeds and all(metric in arm.values for arm in arms)]
    by, heaviest = list(weights.values()), max(map(abs, weights.values()))
    weighed = {metric: weigh([arm.sample(metric, seeds) for arm in arms], by, heaviest) for metric in known}
    return {metric: each for metric, each in weighed.items() if each}


def measure(played: Round, sides: Mapping[Side, Twins], metrics: Collection[str]) -> dict[tuple[str, View], Weighed]:
    """A part's effects, by metric and view. Where both sides compare the same two arms, they only mirror each other."""
    views: dict[View, dict[Arm, float]] = {side: {pair.changed: 1, pair.usual: -1} for side, pair in sides.items()}
    if len(sides) > 1:
        overall = views["overall"] = dict.fromkeys([*sides["alone"], *sides["removal"]], 0.0)
        for arm, weight in zip([*sides["alone"], *sides["removal"]], (0.5, -0.5, -0.5, 0.5), strict=True):
            overall[arm] += weight
    return {
        (metric, view): weighed
        for view, weights in views.items()
        for metric, weighed in contrast(played, weights, metrics).items()
    }


def count_differing(played: Round, sides: Mapping[Side, Twins]) -> tuple[int, int]:
    """The games that went otherwise than their twins, and all that had a twin."""
    differ = [
        one != other
        for changed, usual in dict.fromkeys(map(frozenset, sides.values()))
        if changed in played and usual in played
        for seed in played[changed].games.keys() & played[usual].games.keys()
        for one, other in zip(played[changed].games[seed], played[usual].games[seed], strict=True)
    ]
    return sum(differ), len(differ)
