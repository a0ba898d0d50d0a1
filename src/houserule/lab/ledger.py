"""The games of an experiment, in whole seeds. Their records stay in the store, so a long run takes no more memory."""

from array import array
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple, Self, overload

from houserule.lab.plan import Fixture
from houserule.lab.records import Record
from houserule.lab.results import Failure
from houserule.lab.store import Store

MOST_HELD = 500
"""An arm with no more games than this is read from the store only once."""


class Played(NamedTuple):
    sample: int
    """The place of its seed in the schedule."""
    fixture: Fixture
    record: Record
    row: int = 0
    """Its number in the store."""


class Games(Sequence[Played]):
    """One arm's, in the order of the schedule, however the workers shared them out."""

    def __init__(self, store: Store, rule_ids: Sequence[str]) -> None:
        self._store, self._rule_ids = store, rule_ids
        self._settings: dict[Fixture, int] = {}
        self._samples, self._places, self._seeds, self._rows = array("I"), array("I"), array("Q"), array("Q")

    def enter(self, sample: int, fixture: Fixture, row: int) -> None:
        """Only while the ledger is being written up."""
        self._samples.append(sample)
        self._places.append(self._settings.setdefault(fixture._replace(seed=0), len(self._settings)))
        self._seeds.append(fixture.seed)
        self._rows.append(row)

    def where(self, wanted: Callable[[Fixture], bool]) -> Self:
        some = type(self)(self._store, self._rule_ids)
        for sample, fixture, row in zip(self._samples, self._fixtures(range(len(self))), self._rows, strict=True):
            if wanted(fixture):
                some.enter(sample, fixture, row)
        return some

    def __len__(self) -> int:
        return len(self._rows)

    def __iter__(self) -> Iterator[Played]:
        return iter(self._held) if len(self) <= MOST_HELD else self._read(range(len(self)))

    @overload
    def __getitem__(self, place: int) -> Played: ...
    @overload
    def __getitem__(self, place: slice) -> list[Played]: ...
    def __getitem__(self, place: int | slice) -> Played | list[Played]:
        places = range(len(self))[place]
        return list(self._read(places)) if isinstance(places, range) else next(self._read([places]))

    @cached_property
    def firings(self) -> tuple[Counter[str], Counter[str]]:
        times, games = [0] * len(self._rule_ids), [0] * len(self._rule_ids)
        for fired in self._store.firings(self._rows):
            for place, count in enumerate(fired):
                if count:
                    times[place] += count
                    games[place] += 1
        first, second = (+Counter(dict(zip(self._rule_ids, each, strict=True))) for each in (times, games))
        return first, second

    @cached_property
    def _held(self) -> list[Played]:
        return self[:]

    def _read(self, places: Sequence[int]) -> Iterator[Played]:
        rows = array("Q", map(self._rows.__getitem__, places))
        samples = map(self._samples.__getitem__, places)
        return map(Played, samples, self._fixtures(places), self._store.records(rows), rows)

    def _fixtures(self, places: Iterable[int]) -> Iterator[Fixture]:
        settings = list(self._settings)
        for place in places:
            arm, _, armies, bots, table, mission = settings[self._places[place]]
            yield Fixture(arm, self._seeds[place], armies, bots, table, mission)


@dataclass(frozen=True)
class ArmLedger:
    games: Games

    @property
    def fired(self) -> Counter[str]:
        return self.games.firings[0]

    @property
    def fired_in(self) -> Counter[str]:
        """The number of games in which each rule fired."""
        return self.games.firings[1]


@dataclass(frozen=True)
class Ledger:
    """A seed counts only if all of its games ended, in all arms. Anything less would unbalance the comparison."""

    arms: list[ArmLedger]
    failures: tuple[Failure, ...]
    games: int
    """Those that count, and all of each seed in which one failed."""
    interrupted: bool
    seconds: float
    reused: int = 0
    """Those of the games that were in the store already."""

    @property
    def seeds(self) -> int:
        """One more than the last sample."""
        return max((arm.games[-1].sample + 1 for arm in self.arms if arm.games), default=0)

    def where(self, wanted: Callable[[Fixture], bool]) -> Self:
        """With only some of its games. The counts are still those of the whole run."""
        return replace(self, arms=[ArmLedger(arm.games.where(wanted)) for arm in self.arms])

    def of_arms(self, *arms: int) -> Self:
        """To compare these, in this order. Their fixtures keep the plan's numbers."""
        return replace(self, arms=[self.arms[arm] for arm in arms])
