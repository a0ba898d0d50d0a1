"""Arms that each have about half of the parts, so that every game says something of every part.

A part's effect there is its mean over the company that it keeps. What two others do only together can be mistaken for
it, so mixes give leads, and never a finding.
"""

from collections.abc import Collection, Sequence
from random import Random

import numpy as np
from scipy.linalg import hadamard

from houserule.lab.ablate.readings import Round, contrast
from houserule.lab.ablate.study import Arm, Study
from houserule.lab.statistics import Weighed

LEAST_FINISHED = 0.8
"""A mix with a smaller share of the seeds is left out, since the seeds that it lacks would be lost to all."""


def mixes_of(study: Study, names: Sequence[str], seed: int) -> list[Arm]:
    """Any two of these parts are together, apart and both absent equally often, as far as their needs allow."""
    rows = hadamard(1 << len(names).bit_length())
    columns = Random(seed).sample(range(1, len(rows)), len(names))
    held = study.home.difference(names)
    chosen = ({name for name, column in zip(names, columns, strict=True) if row[column] > 0} for row in rows)
    return list(dict.fromkeys(study.working(held | each) for each in chosen))


def measure_mixes(played: Round, names: Sequence[str], metrics: Collection[str]) -> dict[str, dict[str, Weighed]]:
    """By least squares, for each part that these arms tell from the others."""
    most = max((len(readings.games) for readings in played.values()), default=0)
    arms = [arm for arm, readings in played.items() if len(readings.games) >= LEAST_FINISHED * most]
    if not arms:
        return {}
    design = np.array([[1.0, *(name in arm for name in names)] for arm in arms])
    weights = np.linalg.pinv(design, 1e-9)
    told_apart = np.isclose(np.diag(weights @ design), 1)
    return {
        name: contrast(played, dict(zip(arms, weights[place].round(12), strict=True)), metrics)
        for place, name in enumerate(names, 1)
        if told_apart[place]
    }
