from functools import cache
from itertools import pairwise
from pathlib import Path

import pytest

from houserule.lab.plan import ArmPlan
from houserule.lab.programme import Terms, draw_up
from houserule.lab.schedule import Schedule

ALTERNATING = str(Path(__file__).parents[2] / "examples" / "alternating.py")


@cache
def battle(seed):
    programme = draw_up(Terms((ArmPlan(ALTERNATING),), seed=seed))
    [[fixture]] = Schedule(programme.rota, lambda pairing, _: [(pairing, ("standard", "standard"))], seed, 1)
    return programme.steward.play(fixture)


def rounds(game):
    """For each round, each unit that activated, with the events up to the next."""
    found = []
    for event in game.events:
        if event.kind == "turn-began":
            found.append([])
        elif event.kind == "did" and event.what == "activates":
            found[-1].append((event.unit, []))
        elif found and found[-1]:
            found[-1][-1][1].append(event)
    return found


@pytest.mark.parametrize("seed", range(2))
def test_the_sides_alternate_until_one_runs_out_and_no_unit_goes_twice(seed):
    game = battle(seed)
    assert len(rounds(game)) == 5
    for activations in rounds(game):
        units = [unit for unit, _ in activations]
        assert len(set(units)) == len(units)
        sides = [game.setup.unit_sides[unit] for unit in units]
        repeat = next((at for at, (one, other) in enumerate(pairwise(sides)) if one == other), len(sides))
        assert len(set(sides[repeat:])) <= 1


def test_the_first_pick_passes_each_round():
    game = battle(0)
    first, second, third = (game.setup.unit_sides[activations[0][0]] for activations in rounds(game)[:3])
    assert (first, second, third) == (game.state.first, 1 - game.state.first, game.state.first)


def test_the_bot_moves_shoots_and_charges_within_one_activation():
    deeds = [
        tuple(dict.fromkeys(e.kind for e in events if e.kind in ("moved", "attacked", "charged") and e.unit == unit))
        for seed in range(2)
        for activations in rounds(battle(seed))
        for unit, events in activations[:-1]
    ]
    assert ("moved", "attacked", "charged") in deeds
