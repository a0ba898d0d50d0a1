"""Which games an experiment plays. It depends on the seed alone, and any prefix of it is about balanced."""

from abc import abstractmethod
from collections.abc import Callable, Sequence
from math import lcm
from random import Random
from typing import NamedTuple, TypeVar, overload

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


class _Seeds(Sequence[list[Fixture]]):
    """The fixtures of each seed. They are made only as they are asked for."""

    _length: int

    def __len__(self) -> int:
        return self._length

    @overload
    def __getitem__(self, place: int) -> list[Fixture]: ...
    @overload
    def __getitem__(self, place: slice) -> list[list[Fixture]]: ...
    def __getitem__(self, place: int | slice) -> list[Fixture] | list[list[Fixture]]:
        places = range(self._length)[place]
        return list(map(self._fixtures, places)) if isinstance(places, range) else self._fixtures(places)

    @abstractmethod
    def _fixtures(self, index: int) -> list[Fixture]: ...


class Schedule(_Seeds):
    """It has exactly `games` in each arm."""

    def __init__(self, rota: Rota, seatings: Seatings, seed: int, games: int) -> None:
        self._rota, self._seatings, self._seed = rota, seatings, seed
        self._tables = lcm(*(len(grounds.tables) for grounds in rota.grounds))
        self._missions = lcm(*(len(grounds.missions) for grounds in rota.grounds))
        self.cycle = len(rota.pairings) * self._tables * self._missions
        """The seeds after which every pairing has met on every table and in every mission."""
        self._length = self._in_last = 0
        while games > 0:
            self._in_last = games
            games -= len(seatings(rota.pairings[self._length % len(rota.pairings)], self._length))
            self._length += 1

    def _fixtures(self, index: int) -> list[Fixture]:
        pairing, ground = _weave(index, len(self._rota.pairings), self._tables * self._missions)
        table, mission = _weave(ground, self._tables, self._missions)
        seated = self._seatings(self._rota.pairings[pairing], index)
        seed = (self._seed * MOST_GAMES + index) % SEEDS
        return [
            Fixture(arm, seed, armies, bots, _turn(grounds.tables, table), _turn(grounds.missions, mission))
            for arm, grounds in enumerate(self._rota.grounds)
            for armies, bots in (seated[: self._in_last] if index == self._length - 1 else seated)
        ]


class Together(_Seeds):
    """Several schedules of the same seeds as one, so that a seed counts for all of them or for none."""

    def __init__(self, schedules: Sequence[Sequence[Sequence[Fixture]]]) -> None:
        self._schedules, self._length = schedules, min(map(len, schedules))

    def _fixtures(self, index: int) -> list[Fixture]:
        return [fixture for schedule in self._schedules for fixture in schedule[index]]


def _weave(index: int, first: int, second: int) -> tuple[int, int]:
    """Steps through two cycles at once. Whenever they would repeat, the second slips by one, so all pairs come up."""
    return index % first, (index + index // lcm(first, second)) % second


def _turn(choices: Sequence[T], index: int) -> T:
    return choices[index % len(choices)]
