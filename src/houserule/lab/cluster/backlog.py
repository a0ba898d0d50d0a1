"""The games that have been read from a schedule and are not in play."""

from collections import Counter, deque
from collections.abc import Iterable, Sequence, Set

from houserule.lab.plan import Fixture, Plan
from houserule.lab.pool import Contest, contest_of

LOSSES_TO_SUSPECT, LOSSES_TO_FAIL = 2, 4
"""A game that was in hand when so many Dask workers went is sent by itself, and at last given up."""


class Backlog:
    def __init__(self, plan: Plan, batches: Iterable[Sequence[Fixture]]) -> None:
        self.is_all_read = False
        self.suspects: deque[Fixture] = deque()
        self._plan, self._rest = plan, iter(batches)
        self._waiting: dict[Contest, deque[Fixture]] = {}
        self._count = 0
        self._losses: Counter[Fixture] = Counter()
        self._deaths: set[Fixture] = set()

    def __len__(self) -> int:
        return self._count + len(self.suspects)

    def read_up_to(self, games: int) -> None:
        while self._count < games and not self.is_all_read:
            if (batch := next(self._rest, None)) is None:
                self.is_all_read = True
            else:
                self.put(batch)

    def put(self, fixtures: Iterable[Fixture]) -> None:
        for fixture in fixtures:
            self._waiting.setdefault(contest_of(self._plan, fixture), deque()).append(fixture)
            self._count += 1

    def take(self, games: int, known: set[Contest], claimed: Set[Contest]) -> list[Fixture]:
        """A pair's first game in a process is slow, so a hand takes on new pairs only to half fill its batch.

        `known` are this hand's, and gains what it takes. `claimed` are those of all hands.
        """
        taken: list[Fixture] = []
        for contest in sorted(self._waiting, key=lambda each: (each not in known, each in claimed)):
            if len(taken) >= (games if contest in known else games / 2):
                break
            queue = self._waiting[contest]
            taken += [queue.popleft() for _ in range(min(len(queue), games - len(taken)))]
            known.add(contest)
            if not queue:
                del self._waiting[contest]
        self._count -= len(taken)
        return taken

    def lose(self, fixtures: Iterable[Fixture]) -> list[Fixture]:
        """Takes back the games of a Dask worker that has gone, and returns those that are given up."""
        given_up = []
        for fixture in fixtures:
            self._losses[fixture] += 1
            if self._losses[fixture] >= LOSSES_TO_FAIL:
                given_up.append(fixture)
            elif self._losses[fixture] >= LOSSES_TO_SUSPECT:
                self.suspects.append(fixture)
            else:
                self.put([fixture])
        return given_up

    def has_died_before(self, fixture: Fixture) -> bool:
        """Notes that a process died in this game. Once, it may have been killed from outside."""
        has_died = fixture in self._deaths
        self._deaths.add(fixture)
        return has_died
