"""A curve through a line of cells, so that no one lucky cell decides where a goal is met."""

from collections.abc import Callable, Sequence

import numpy as np
from numpy.polynomial import Polynomial
from scipy.special import chdtri

from houserule.lab.statistics import Floats, Sample

Curve = Callable[[Floats], Floats]

_MISFIT = 0.2
"""A curve is given up if luck alone would leave the points so far from it less often than this."""


def fit(places: Sequence[float], samples: Sequence[Sample], near: float | None = None) -> Curve:
    """A straight line or else a parabola, if the points allow one, and otherwise the points joined up.

    With `near`, it is fitted to as many of the points nearest to there as allow it, and the rest are joined to it.
    """
    x, y = np.array(places, dtype=float), np.array([sample.mean for sample in samples])
    pulls = np.array([sample.pulls for sample in samples])
    nearest = np.argsort(np.abs(x - (near or 0)), kind="stable")
    fitted = y.copy()
    for count in [len(x)] if near is None else range(len(x), 2, -1):
        some = nearest[:count]
        if (polynomial := _simplest(x[some], y[some], pulls[some])) is not None:
            if count == len(x):
                return lambda at: np.asarray(polynomial(at))
            fitted[some] = polynomial(x[some])
            break
    return lambda at: np.interp(at, x, fitted)


def _simplest(x: Floats, y: Floats, pulls: Floats) -> Polynomial | None:
    for degree in range(1, min(2, len(x) - 2) + 1):
        terms = np.vander((x - x.mean()) / np.ptp(x), degree + 1)
        leave = np.eye(len(x)) - terms @ np.linalg.pinv(terms)
        freedom = len(x) - degree - 1
        # Luck that all the cells share moves the whole curve, and so is no part of the scatter about it.
        scatter = np.square(leave @ pulls).sum() * chdtri(freedom, _MISFIT) / freedom
        if np.square(leave @ y).sum() <= scatter + 1e-18:
            return Polynomial.fit(x, y, degree)
    return None
