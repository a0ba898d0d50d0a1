# cython: cdivision=True, infer_types=True
"""Directions in whole degrees, from a rounded table so that every platform agrees."""

import math

import cython

if not cython.compiled:

    def norm(dx: float, dy: float) -> float:
        """The compiled twin is in compass.pxd."""
        return math.sqrt(dx * dx + dy * dy)


def _cosines() -> list[float]:
    """Built by reflection, so that opposite directions are exact opposites."""
    quarter = [round(math.cos(math.radians(degrees)), 12) for degrees in range(91)]
    half = quarter + [-value for value in quarter[89:0:-1]]
    return half + [0.0 - value for value in half]


COSINES = _cosines()


def wrap(degrees: cython.int) -> cython.int:
    """The same direction, from 0 to 359. C and Python disagree on the first remainder, and agree on the second."""
    return (degrees % 360 + 360) % 360


def cosine(degrees: cython.int) -> float:
    return COSINES[wrap(degrees)]


def sine(degrees: cython.int) -> float:
    return COSINES[wrap(degrees - 90)]


def bearing_of(dx: float, dy: float, otherwise: cython.int) -> cython.int:
    """The whole degree nearest to a direction, or `otherwise` if there is no direction."""
    across = abs(dx)
    up = abs(dy)
    if across + up < 1e-9:
        return otherwise
    low = 0
    high = 90
    while high - low > 1:
        middle = (low + high) >> 1
        if up * COSINES[middle] > across * COSINES[90 - middle]:
            low = middle
        else:
            high = middle
    if across * COSINES[high] + up * COSINES[90 - high] > across * COSINES[low] + up * COSINES[90 - low]:
        low = high
    if dx < 0:
        low = 180 - low
    return wrap(-low if dy < 0 else low)


def fan(turn: cython.int, step: cython.int) -> cython.int:
    """The angles 0, step, -step, 2 * step and so on, for a search that starts straight ahead."""
    angle = ((turn + 1) >> 1) * step
    return angle if turn & 1 else -angle
