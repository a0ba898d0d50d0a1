"""Games between lists that are drawn for the occasion. A bout is two lists, which play two seeds from both seats."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from random import Random
from time import monotonic
from typing import Any, NamedTuple

from houserule.engine.dice import SEEDS
from houserule.engine.errors import HouseruleError
from houserule.lab.balance.tariffs import Tariff, plan_at, write_patch
from houserule.lab.filing import page_name
from houserule.lab.lists import ArmyList, Catalogue, draw_list, save_list
from houserule.lab.plan import Fixture, Source, Steward
from houserule.lab.programme import Programme
from houserule.lab.results import Failure
from houserule.lab.schedule import MOST_GAMES, Pairing, swapping_seats
from houserule.lab.venue import Venue

SEEDS_IN_BOUT = 2
"""Bots size up each new pair of lists, which costs about as much as one seed."""
GAMES_IN_BOUT = 2 * SEEDS_IN_BOUT
AT_ONCE, AT_ONCE_WITH_OWN_RULES = 50, 4
"""Bouts in one plan. Workers remember each pair, and every list's own rules are asked in all of its plan's games."""


class Order(NamedTuple):
    """What one side's list is to be like."""

    limit: float
    tastes: Sequence[float]
    """For each of its army's units."""


Ordering = Callable[[Pairing, Random], Sequence[Order | None]]
"""Gives an order for each side. With None it plays its army as written."""


class Result(NamedTuple):
    """Of one game."""

    score: float
    """The first list's."""
    margin: float
    mission: str | None


class Bout(NamedTuple):
    armies: Pairing
    counts: Sequence[Sequence[int]]
    """By side: how many of each of its army's units."""
    paid: Sequence[float]
    results: Sequence[Result] = ()


@dataclass
class Ring:
    """Plays bouts, and keeps count."""

    programme: Programme
    venue: Venue
    bot: str
    folder: Path | None
    """Gets the lists and prices of any game that fails, so that it can be played again."""
    games: int = 0
    failures: list[Failure] = field(default_factory=list)

    def play(
        self, tariffs: Sequence[Tariff], numbers: range, ordering: Ordering, until: float | None
    ) -> Iterator[Sequence[Bout]]:
        """For each number that it gets to, a bout at each tariff, or none if a game failed.

        A bout's number decides its seeds, its armies and its orders.
        """
        step = AT_ONCE_WITH_OWN_RULES if self.programme.steward.armies_with_rules else AT_ONCE
        for start in range(0, len(numbers), step):
            if start and until is not None and monotonic() > until:
                return
            some = numbers[start : start + step]
            self.venue.to_come = max(0, self.venue.to_come - len(some) * len(tariffs) * GAMES_IN_BOUT)
            played = self._play(tariffs, some, ordering, until)
            yield from played
            if len(played) < len(some) or self.venue.interrupted:
                return

    def _play(
        self, tariffs: Sequence[Tariff], numbers: range, ordering: Ordering, until: float | None
    ) -> list[Sequence[Bout]]:
        card = _Card(self.programme, tariffs, self.bot, self.folder or Path())
        drawn = [[card.draw(arm, number, ordering) for arm in range(len(tariffs))] for number in numbers]
        # One entry for a whole bout: it then counts whole or not at all, and stays with one worker.
        entries = [[fixture for _, fixtures in arms for fixture in fixtures] for arms in drawn]
        ledger = self.venue.play(card.steward(), entries, until=until)
        self.games += ledger.games
        self.failures += ledger.failures
        results: dict[tuple[int, int], list[Result]] = defaultdict(list)
        for arm, games in enumerate(ledger.arms):
            for game in games.games:
                seat = game.fixture.armies.index(drawn[game.sample][arm][1][0].armies[0])
                results[game.sample, arm].append(
                    Result(game.record.score(seat), game.record.margin, game.fixture.mission)
                )
        lost = {failure.seed for failure in ledger.failures}
        played: list[Sequence[Bout]] = []
        for sample, arms in enumerate(drawn):
            if (sample, 0) in results:
                played.append([bout._replace(results=results[sample, arm]) for arm, (bout, _) in enumerate(arms)])
            elif any(fixture.seed in lost for fixture in entries[sample]):
                played.append(())
                if self.folder:
                    card.keep(entries[sample])
            else:
                break
        return played


class _Card:
    """The bouts of one plan."""

    def __init__(self, programme: Programme, tariffs: Sequence[Tariff], bot: str, folder: Path) -> None:
        self._programme, self._tariffs, self._bot, self._folder = programme, tariffs, bot, folder
        self._home = Steward(plan_at(programme, tariffs))
        self._sources: list[Source] = list(self._home.plan.armies)
        self._numbers: dict[tuple[int, ArmyList], int] = {}

    def steward(self) -> Steward:
        return Steward(replace(self._home.plan, armies=tuple(self._sources)), self._home)

    def draw(self, arm: int, number: int, ordering: Ordering) -> tuple[Bout, list[Fixture]]:
        rota, seed = self._programme.rota, self._programme.terms.seed
        random, pairing = Random(f"{seed} {number}"), rota.pairings[number % len(rota.pairings)]
        tables, missions = rota.grounds[0]
        seeds = [(seed * MOST_GAMES + SEEDS_IN_BOUT * number + each) % SEEDS for each in range(SEEDS_IN_BOUT)]
        blanks = [
            Fixture(arm, each, pairing, ("", ""), random.choice(tables), random.choice(missions)) for each in seeds
        ]
        grounds, sides = list(map(self._home.setup, blanks)), []
        for army, order in zip(pairing, ordering(pairing, random), strict=True):
            book = Catalogue.under(self._home.rulebooks[arm], self._home.armies[army], order and order.limit, grounds)
            taken, own_random = book.as_written, Random(random.random())
            if order:
                tastes = [sum(order.tastes[unit] for unit in each.units) / len(each.units) for each in book.choices]
                # A limit may be too low for the force chart.
                with suppress(HouseruleError):
                    taken = draw_list(book, own_random, tastes)
            sides.append((self._enter(army, book, taken), book.unit_counts(taken), book.points(taken)))
        (first, second), counts, paid = zip(*sides, strict=True)
        seatings = swapping_seats(self._bot)((first, second), number)
        fixtures = [each._replace(armies=armies, bots=bots) for each in blanks for armies, bots in seatings]
        return Bout(pairing, counts, paid), fixtures

    def _enter(self, army: int, book: Catalogue, taken: ArmyList) -> int:
        if taken == book.as_written:
            return army
        if (army, taken) not in self._numbers:
            self._numbers[army, taken] = len(self._sources)
            name, document = self._sources[army].name, book.document(taken)
            self._sources.append(Source(self._file(name, document), name, document))
        return self._numbers[army, taken]

    def _file(self, name: str, document: dict[str, Any]) -> str:
        return str(self._folder / f"{page_name(f'list {name}', repr(document))}.toml")

    def keep(self, fixtures: Sequence[Fixture]) -> None:
        for fixture in fixtures:
            if patch := self._tariffs[fixture.arm].patch:
                write_patch(patch)
            for army in fixture.armies:
                if army >= len(self._home.armies):
                    typed, _, document = self._sources[army]
                    save_list(self._home.rulebooks[0], document, Path(typed), self._sources[0].typed)
