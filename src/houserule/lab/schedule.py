"""Which games an experiment plays. It depends on the seed alone, and any prefix of it is about balanced."""

from collections.abc import Callable, Sequence
from math import lcm
from random import Random
from typing import NamedTuple, TypeVar

from houserule.engine.dice import SEEDS
from houserule.lab.plan import Fixture

T = TypeVar("T")

MOST_GAMES = 1_000_000
"""In each arm. It is also the gap between the games' seeds of one run and the next, which so never overlap."""

Pairing = tuple[int, int]
Seating = tuple[Pairing, tuple[str, str]]
"""The armies and the bots, by seat."""
Seatings = Callable[[Pairing, int], Sequence[Seating]]
"""The games of one seed, from its armies and its place in the schedule."""


class Grounds(NamedTuple):
    """The tables and missions that one arm rotates through. Either is a lone None if its rules have none."""

    tables: Sequence[int | None]
    missions: Sequence[str | None]


class Rota(NamedTuple):
    pairings: Sequence[Pairing]
    grounds: Sequence[Grounds]
    """By arm."""


def round_robin(armies: Sequence[int], *, mirrors: bool) -> list[Pairing]:
    """Every pair once, in rounds that use each army equally."""
    count = len(armies)
    return [
        (armies[first], armies[(first + gap) % count])
        for gap in [*range(1, count // 2 + 1), *([0] if mirrors else [])]
        for first in range(count // 2 if 2 * gap == count else count)
    ]


def swapping_seats(bot: str) -> Seatings:
    """Each army takes each seat, unless both are the same army."""
    return lambda pairing, _: [(armies, (bot, bot)) for armies in dict.fromkeys([pairing, (pairing[1], pairing[0])])]


def swapping_bots(first: str, second: str) -> Seatings:
    """Each bot takes each seat, with the army that is in it."""
    if first == second:
        return swapping_seats(first)
    return lambda pairing, _: [(pairing, (first, second)), (pairing, (second, first))]


def shuffled(choices: Sequence[T], seed: int) -> list[T]:
    """The order of a rotation, so that short runs with different seeds do not all play the same few set-ups."""
    return Random(seed).sample(choices, len(choices))


def schedule(rota: Rota, seatings: Seatings, seed: int, games: int) -> list[list[Fixture]]:
    """The fixtures of each seed, with exactly `games` in each arm."""
    tables = lcm(*(len(grounds.tables) for grounds in rota.grounds))
    missions = lcm(*(len(grounds.missions) for grounds in rota.grounds))
    seeds: list[list[Fixture]] = []
    while games > 0:
        index = len(seeds)
        pairing, ground = _weave(index, len(rota.pairings), tables * missions)
        table, mission = _weave(ground, tables, missions)
        seated = seatings(rota.pairings[pairing], index)[:games]
        games -= len(seated)
        own_seed = (seed * MOST_GAMES + index) % SEEDS
        seeds.append(
            [
                Fixture(arm, own_seed, armies, bots, _turn(grounds.tables, table), _turn(grounds.missions, mission))
                for arm, grounds in enumerate(rota.grounds)
                for armies, bots in seated
            ]
        )
    return seeds


def _weave(index: int, first: int, second: int) -> tuple[int, int]:
    """Steps through two cycles at once. Whenever they would repeat, the second slips by one, so all pairs come up."""
    return index % first, (index + index // lcm(first, second)) % second


def _turn(choices: Sequence[T], index: int) -> T:
    return choices[index % len(choices)]
