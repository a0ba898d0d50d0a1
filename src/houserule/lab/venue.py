"""Where an experiment's games are played: it takes what the store has, and has workers play the rest."""

import time
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from itertools import groupby
from typing import Protocol, Self

from houserule.lab.commands import play_command
from houserule.lab.keys import Keys
from houserule.lab.ledger import ArmLedger, Games, Ledger
from houserule.lab.plan import Fixture, Plan, Steward
from houserule.lab.pool import Pool, count_jobs
from houserule.lab.results import Failure
from houserule.lab.store import Store
from houserule.lab.worker import Outcome

Progress = Callable[[int, int], None]
"""Is told how many games are done, and of how many. It may raise KeyboardInterrupt to stop the run."""
Seeds = Sequence[Sequence[Fixture]]

_SEEDS_AT_ONCE = 50


class Crew(Protocol):
    """Workers. They last from one plan to the next, and keep what they know of its rules and armies."""

    def play(self, plan: Plan, batches: Iterable[Sequence[Fixture]]) -> Generator[tuple[Fixture, Outcome], None, None]:
        """The outcome of every fixture, as it comes. `batches` is read only a little ahead of the play."""

    def close(self) -> None: ...


@dataclass
class _Sitting:
    """One schedule, as far as it has gone."""

    steward: Steward
    seeds: Seeds
    keys: Keys
    to_play: int
    begun: int = 0
    """Seeds."""
    reused: int = 0
    settings: dict[tuple[int, object], int] = field(default_factory=dict)

    def game(self, fixture: Fixture) -> tuple[int, int]:
        """Its setting's number in the store, and its seed."""
        return self.settings[fixture.arm, fixture[2:]], fixture.seed


class Venue:
    """A game is played only once here. So an experiment that grows asks for its whole schedule again each time, and one
    that was killed is simply run again."""

    def __init__(self, crew: Crew, store: Store | None = None, progress: Progress | None = None) -> None:
        self.store = store or Store()
        self.played = 0
        """Games, apart from those that the store had."""
        self.to_come = 0
        """For the progress: the games that the experiment expects to play after the schedule in hand."""
        self.interrupted = False
        """After Ctrl-C nothing more is played, and `play` gives only what is stored."""
        self._crew, self._progress = crew, progress
        self._has_results = False
        self._failed: dict[tuple[int, int], str] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        """Ledgers can still be read."""
        self._crew.close()

    def play(self, steward: Steward, seeds: Seeds, *, until: float | None = None) -> Ledger:
        """No seed is begun once `time.monotonic()` has passed `until`, and those in hand are finished.

        On Ctrl-C it returns what it has, unless the whole experiment has nothing.
        """
        began = time.monotonic()
        sitting = _Sitting(steward, seeds, Keys(steward), self.played + sum(map(len, seeds)))
        try:
            self._play(sitting, until)
        except KeyboardInterrupt:
            self.interrupted = True
        finally:
            self.store.write()
        arms, spoilt, failures = self._write_up(sitting)
        games = sum(len(arm.games) for arm in arms) + spoilt
        self._has_results |= bool(games or failures)
        if self.interrupted and not self._has_results:
            raise KeyboardInterrupt
        return Ledger(arms, failures, games, self.interrupted, time.monotonic() - began, min(games, sitting.reused))

    def _play(self, sitting: _Sitting, until: float | None) -> None:
        rule_ids = [list(rules.entries) for rules in sitting.steward.rulebooks]
        with closing(self._crew.play(sitting.steward.plan, self._missing(sitting, until))) as outcomes:
            for fixture, outcome in outcomes:
                if isinstance(outcome, str):
                    self._failed[sitting.game(fixture)] = outcome
                else:
                    fired = [outcome.fired.get(rule_id, 0) for rule_id in rule_ids[fixture.arm]]
                    self.store.add(*sitting.game(fixture), outcome.record, fired)
                self.played += 1
                if self._progress:
                    self._progress(self.played, sitting.to_play - sitting.reused + self.to_come)

    def _missing(self, sitting: _Sitting, until: float | None) -> Iterator[Sequence[Fixture]]:
        """A batch is one arm's games of one seed."""
        for sample, stored in enumerate(self._look_up(sitting, len(sitting.seeds))):
            missing = [each for each, row in stored if not row and sitting.game(each) not in self._failed]
            if missing and sample and until is not None and time.monotonic() > until:
                return
            sitting.begun, sitting.reused = sample + 1, sitting.reused + len(stored) - len(missing)
            if not self.interrupted:
                yield from (list(batch) for _, batch in groupby(missing, lambda fixture: fixture.arm))

    def _look_up(self, sitting: _Sitting, count: int) -> Iterator[list[tuple[Fixture, int]]]:
        """The fixtures of so many seeds, each with its row in the store, or 0."""
        for start in range(0, count, _SEEDS_AT_ONCE):
            seeds = sitting.seeds[start : min(count, start + _SEEDS_AT_ONCE)]
            self._enter(sitting, seeds)
            rows = iter(self.store.rows_of(sitting.game(fixture) for fixtures in seeds for fixture in fixtures))
            yield from ([(fixture, next(rows)) for fixture in fixtures] for fixtures in seeds)

    def _enter(self, sitting: _Sitting, seeds: Seeds) -> None:
        met = {(fixture.arm, fixture[2:]): fixture for fixtures in seeds for fixture in fixtures}
        if new := [setting for setting in met if setting not in sitting.settings]:
            numbers = self.store.numbers_of([sitting.keys.setting(met[setting]) for setting in new])
            sitting.settings.update(zip(new, numbers, strict=True))

    def _write_up(self, sitting: _Sitting) -> tuple[list[ArmLedger], int, tuple[Failure, ...]]:
        """The arms, the games played in seeds that a failure spoilt, and the failures."""
        plan, spoilt, failures = sitting.steward.plan, 0, []
        arms = [ArmLedger(Games(self.store, list(rules.entries))) for rules in sitting.steward.rulebooks]
        for sample, stored in enumerate(self._look_up(sitting, sitting.begun)):
            fixtures, rows = [fixture for fixture, _ in stored], [row for _, row in stored]
            if failed := [fixture for fixture in fixtures if self._failed and sitting.game(fixture) in self._failed]:
                spoilt += len(failed) + sum(map(bool, rows))
                failures += [
                    Failure(
                        " ".join(plan.arms[each.arm].words),
                        each.seed,
                        self._failed[sitting.game(each)],
                        play_command(plan, each),
                    )
                    for each in failed
                ]
            elif all(rows):
                for fixture, row in stored:
                    arms[fixture.arm].games.enter(sample, fixture, row)
        return arms, spoilt, tuple(failures)


def run(steward: Steward, seeds: Seeds, jobs: int | None, progress: Progress | None = None) -> Ledger:
    """One schedule on this machine, with nothing kept."""
    with Venue(Pool(count_jobs(jobs)), progress=progress) as venue:
        return venue.play(steward, seeds)
