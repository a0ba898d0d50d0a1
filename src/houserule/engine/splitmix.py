# cython: cdivision=True
"""The hash behind seeded dice. Every product is masked, so that compiled and plain Python give the same bits."""

import cython

MASK = cython.declare(cython.ulonglong, 0xFFFFFFFFFFFFFFFF)
GOLDEN = cython.declare(cython.ulonglong, 0x9E3779B97F4A7C15)
FIRST = cython.declare(cython.ulonglong, 0xBF58476D1CE4E5B9)
SECOND = cython.declare(cython.ulonglong, 0x94D049BB133111EB)


@cython.cfunc
@cython.inline
def _mix(state: cython.ulonglong, value: cython.ulonglong) -> cython.ulonglong:
    z: cython.ulonglong = (state + (value + 1) * GOLDEN) & MASK
    z = ((z ^ (z >> 30)) * FIRST) & MASK
    z = ((z ^ (z >> 27)) * SECOND) & MASK
    return z ^ (z >> 31)


def mix(state: cython.ulonglong, value: cython.ulonglong) -> int:
    """Output number `value` of the splitmix64 generator that starts at `state`."""
    return int(_mix(state, value))


def faces(
    stream: cython.ulonglong, roll: cython.ulonglong, occurrence: cython.ulonglong, sides: cython.int, count: cython.int
) -> list[int]:
    """The faces of one handful of dice. Each depends on its place in the handful, and not on the handful's size."""
    handful: cython.ulonglong = _mix(_mix(stream, roll), occurrence)
    wide: cython.ulonglong = sides
    rolled: list[int] = []
    die: cython.int
    for die in range(count):
        rolled.append(1 + (((_mix(handful, die) >> 32) * wide) >> 32))
    return rolled


def is_compiled() -> bool:
    """Whether this module runs as machine code."""
    return bool(cython.compiled)
