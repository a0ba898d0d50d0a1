"""A `sum` that gives the same bits under every Python, for all code that decides a game.

From 3.12 the built-in one corrects its rounding. That moves a model by a hair, and a seed then plays another game.
"""

import sys
from functools import reduce
from operator import add
from typing import TYPE_CHECKING, Any

__all__ = ["sum"]


def _left_to_right(values: Any, /, start: Any = 0) -> Any:
    return reduce(add, values, start)


if TYPE_CHECKING or sys.version_info < (3, 12):
    from builtins import sum
else:
    sum = _left_to_right
