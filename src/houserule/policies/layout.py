"""Where each number stands in an observation. Trained policies depend on it, so it never changes."""

from collections.abc import Mapping
from functools import lru_cache
from hashlib import sha256
from math import prod
from types import MappingProxyType
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from houserule.policies.picks import ROWS

Numbers = NDArray[np.float32]
Observation = dict[str, NDArray[Any]]

UNITS = 24
"""Rows for each side."""
OBJECTIVES = 8
BOUND = 10.0
"""No number is further from zero. Rule sets give huge distances and costs to what is out of the question."""
_SIGNS = 12


def _named(plain: str, *words: str) -> tuple[str, ...]:
    return (*plain.split(), *(f"{word}_{sign}" for word in words for sign in range(_SIGNS)))


COLUMNS: Mapping[str, tuple[str, ...]] = MappingProxyType(
    {
        "game": _named("turn seat goes_first attacker score enemy_score left enemy_left", "mission"),
        "decision": _named(
            "present choose subset assign place path bookkeeping picked least most unseen", "topic", "item"
        ),
        "units": _named("present acting points left models weapons dealt away on_map x y z distance", "status"),
        "objectives": _named("present x y ours theirs"),
        "options": _named(
            "present usual done attacks order picked "
            "has_prospect deals risks progress later statuses spends distance chance "
            "has_unit unit_is_enemy unit_points unit_left "
            "on_map x y travel to_enemy to_objective",
            "kind",
            "label",
        ),
    }
)
"""The names of the columns of each part of an observation."""


class Parts(NamedTuple):
    """An observation as tables. `units` has the player's own side and then the enemy's, `options` a row per action."""

    game: Numbers
    decision: Numbers
    units: Numbers
    objectives: Numbers
    options: Numbers


_ROWS = {"units": (2, UNITS), "objectives": (OBJECTIVES,), "options": (ROWS,)}
_SHAPES = [(*_ROWS.get(part, ()), len(COLUMNS[part])) for part in Parts._fields]
SIZE = sum(map(prod, _SHAPES))


def split(observation: Observation | Numbers) -> Parts:
    """The parts of an observation, of its vector, or of a batch of vectors. They are views, and not copies."""
    numbers = observation["observation"] if isinstance(observation, dict) else observation
    parts, start = [], 0
    for shape in _SHAPES:
        parts.append(numbers[..., start : (start := start + prod(shape))].reshape(numbers.shape[:-1] + shape))
    return Parts(*parts)


@lru_cache(maxsize=4096)
def signs(word: str) -> tuple[float, ...]:
    """A word as numbers. Any patch can bring words of its own, so there is no list to look them up in."""
    digest = sha256(word.encode(errors="replace")).digest()
    return tuple((byte % 2 * 2.0 - 1) * bool(word) for byte in digest[:_SIGNS])
