"""The cost of the same games under two plans, in one process."""

import gc
from collections.abc import Sequence
from time import process_time

from houserule.engine.shortcuts import quicken_all
from houserule.lab.plan import Fixture, Steward


def seconds_a_game(stewards: Sequence[Steward], fixtures: Sequence[Sequence[Fixture]]) -> list[float]:
    """Each row of `fixtures` has a game for each steward. They take turns, so that a busy machine slows all alike."""
    quicken_all()
    seconds = [0.0] * len(stewards)
    gc.disable()  # As in a worker, each game is cleared away at its end.
    try:
        for row in fixtures:
            for at, (steward, fixture) in enumerate(zip(stewards, row, strict=True)):
                began = process_time()
                steward.play(fixture)
                gc.collect(0)
                seconds[at] += process_time() - began
    finally:
        gc.enable()
    return [total / len(fixtures) for total in seconds]
