"""From the results of many lists to what each kind of unit is worth.

A list's strength is the log of its units' total worth, and the expected result is tanh(slope x the gap in strength).
Lists of unequal cost give the slope, which turns an edge into points. Without them no price could be told.

A price also acts within a game: it may be what a unit gives away when it dies, and bots pick targets by it. So being
underpriced may count for more or less than the points saved. That feedback is fitted too. It vanishes at fair prices.
"""

from typing import NamedTuple

import numpy as np
from scipy.optimize import least_squares
from scipy.special import stdtr, stdtrit

from houserule.lab.results import Estimate
from houserule.lab.statistics import ERROR_RATE, Floats

PRICE_DOUBT = 0.5
"""Before any game: the standard deviation of log(worth / listed price)."""
USUAL_SLOPE, SLOPE_DOUBT = 1.5, 1.5
FEEDBACK_DOUBT = 0.4
USUAL_NOISE, LEAST_NOISE = 0.5, 0.05


class Evidence(NamedTuple):
    """A row for each pair of lists that met. No list is in two rows, so the rows are independent."""

    counts: Floats
    """By row, side and kind of unit."""
    paid: Floats
    """By row and side: its cost at the prices that it played under."""
    results: Floats
    """For the first side, from -1 to 1."""


class Worth(NamedTuple):
    points: Estimate
    p_value: float
    """The chance of a worth so far from the listed price, if that were fair."""


def fit_worths(evidence: Evidence, listed: Floats, anchor: Floats) -> list[Worth]:
    """`listed` prices are above 0. The scale is such that the `anchor` count of each kind costs what it did."""
    model = _Model(evidence, listed)
    rows, guess, noise = len(evidence.results), np.zeros(len(listed) + 2), USUAL_NOISE
    for _ in range(2):
        guess = least_squares(model.misfit, guess, model.slopes, args=(noise,)).x
        slopes = model.slopes(guess, noise)
        spread = np.linalg.inv(slopes.T @ slopes)
        leverage = np.einsum("ij,ij->i", slopes[:rows] @ spread, slopes[:rows])
        # As each would be if its own row had been left out of the fit.
        errors = model.misfit(guess, noise)[:rows] / (1 - leverage)
        squares = float(np.sum(errors**2 * (1 - leverage))) * noise**2
        noise = max(LEAST_NOISE, float(np.sqrt((squares + 4 * USUAL_NOISE**2) / (rows + 4))))
    # Close matches vary more than routs do, and say more. The sandwich estimate allows for that.
    weighted = slopes * np.concatenate([errors, np.ones(len(guess))])[:, None]
    robust = spread @ weighted.T @ weighted @ spread
    worths = listed * np.exp(guess[:-2])
    worths *= (anchor @ listed) / (anchor @ worths)
    scaled = np.eye(len(listed)) - anchor * worths / (anchor @ worths)
    variances = np.maximum(*(np.diag(scaled @ each[:-2, :-2] @ scaled.T) for each in (spread, robust)))
    freedom = max(4.0, rows - float(leverage.sum()))
    reach = float(stdtrit(freedom, 1 - ERROR_RATE / 2))
    return [
        Worth(
            Estimate(float(worth), float(worth * np.exp(-reach * error)), float(worth * np.exp(reach * error))),
            2 * float(stdtr(freedom, -abs(np.log(worth / price)) / error)),
        )
        for worth, price, error in zip(worths, listed, np.sqrt(np.maximum(variances, 1e-12)), strict=True)
    ]


class _Model:
    """Its unknowns are each kind's log(worth / listed price), the log of the slope over its usual, and the feedback."""

    def __init__(self, evidence: Evidence, listed: Floats) -> None:
        self._counts, self._results, self._listed = evidence.counts, evidence.results, listed
        self._paid_gap = np.log(evidence.paid[:, 0] / evidence.paid[:, 1])
        self._doubts = np.array([*[PRICE_DOUBT] * len(listed), SLOPE_DOUBT, FEEDBACK_DOUBT])

    def _expected(self, guess: Floats) -> tuple[Floats, Floats]:
        """The results, and how each unknown moves them."""
        parts = self._counts * (self._listed * np.exp(guess[:-2]))
        totals = parts.sum(axis=2)
        shares, gap = parts / totals[:, :, None], np.log(totals[:, 0] / totals[:, 1])
        slope, boost = USUAL_SLOPE * np.exp(guess[-2]), np.exp(guess[-1])
        edge = slope * (self._paid_gap + boost * (gap - self._paid_gap))
        moves = [slope * boost * (shares[:, 0] - shares[:, 1]), edge, slope * boost * (gap - self._paid_gap)]
        expected = np.tanh(edge)
        return expected, np.column_stack(moves) * (1 - expected**2)[:, None]

    def _surprise(self, guess: Floats) -> tuple[Floats, Floats]:
        """How unlikely each unknown was before any game, and how each moves that.

        The doubt is of a price's effect in play. Else the fit would gain by small errors in price and a great feedback.
        """
        kinds = len(self._listed)
        scales = np.array([*[np.exp(guess[-1])] * kinds, 1, 1]) / self._doubts
        moves = np.diag(scales)
        moves[:kinds, -1] = (scales * guess)[:kinds]
        return scales * guess, moves

    def misfit(self, guess: Floats, noise: float) -> Floats:
        return np.concatenate([(self._expected(guess)[0] - self._results) / noise, self._surprise(guess)[0]])

    def slopes(self, guess: Floats, noise: float) -> Floats:
        return np.vstack([self._expected(guess)[1] / noise, self._surprise(guess)[1]])
