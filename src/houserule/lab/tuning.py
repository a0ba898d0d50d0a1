"""Searches for better weights for `standard` by CMA-ES, and checks them on games that the search did not see."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from math import exp, log, sqrt
from statistics import fmean

from houserule.bots.weights import Weights
from houserule.engine.dice import SEEDS
from houserule.engine.errors import HouseruleError
from houserule.lab.commands import USUAL_BOT, tune_command
from houserule.lab.ledger import Ledger, Played
from houserule.lab.metrics import Gauge, compare
from houserule.lab.plan import Fixture, Steward
from houserule.lab.programme import Programme, Terms, draw_up
from houserule.lab.results import Failure
from houserule.lab.schedule import MOST_GAMES, round_robin, shuffled, swapping_bots
from houserule.lab.statistics import OUTCOME
from houserule.lab.tuned import Tuning, TuningCheck
from houserule.lab.venue import Venue
from houserule.patches import Shelf, rules_for_mustering

CANDIDATES = 10
"""In each round of the search."""
MOST_ROUNDS = 40
FEWEST_GAMES = 200
FEWEST_CHECK_GAMES = 4
FIRST_STEP = 0.7
"""In the logarithm of a weight, so the first candidates mostly lie between half and twice the start."""
WIDEST_RATIO = 50.0
"""Between any weight and that of `deals`, which stays at 1: only ratios bear on a choice."""
_BOUND = log(WIDEST_RATIO)
TIE_BREAK = 0.1
"""What losses count for, beside a win. They tell apart candidates that all lose every game."""


def run_tuning(terms: Terms, venue: Venue, bot: str, start: Weights, *, games: int, check_games: int) -> Tuning:
    """`bot` is the name that `start` was given by."""
    for option, count, least in (("--games", games, FEWEST_GAMES), ("--check-games", check_games, FEWEST_CHECK_GAMES)):
        if not least <= count <= MOST_GAMES:
            raise HouseruleError(f"must be from {least} to {MOST_GAMES:,}, not {count}.", place=option)
    programme, seen, unseen = _divide_armies(terms)
    seeds = _seeds(programme, seen, games // (2 * CANDIDATES), 0)
    groups = [group for group in (unseen, seen) if group]
    each = check_games // (2 * len(groups))
    trials = [_seeds(programme, group, each, len(seeds) + place * each) for place, group in enumerate(groups)]
    total = 2 * (CANDIDATES * len(seeds) + each * len(groups))
    ladder = _Ladder(venue, programme.steward, total)
    search, ledger = _Search(start, terms.seed, min(MOST_ROUNDS, round(sqrt(len(seeds))))), None
    try:
        search.run(ladder, seeds)
        if search.means and not ladder.interrupted:
            # Taken in turn, so that a check which is cut short has games of both kinds.
            ledger = ladder.play([seed for row in zip(*trials, strict=True) for seed in row], [search.best])
    except KeyboardInterrupt:
        ladder.interrupted = True
    if not search.means:
        if ladder.interrupted:
            raise KeyboardInterrupt
        first = ladder.failures[0]
        raise HouseruleError(f"nothing can be tuned, since games fail: {first.error}. To repeat: {first.command}")
    names = [source.name for source in programme.steward.plan.armies]
    return Tuning(
        rules=" ".join(programme.steward.plan.arms[0].words),
        start=start,
        weights=search.best,
        rounds=len(search.means),
        games=ladder.games,
        checks=tuple(_check(ledger, group, names, group is unseen) for group in groups)
        if ledger and ledger.games
        else (),
        interrupted=ladder.interrupted,
        failures=tuple(ladder.failures),
        command=tune_command(terms, bot, games, check_games),
    )


def _divide_armies(terms: Terms) -> tuple[Programme, list[int], list[int]]:
    """The armies to tune on, which are the user's if any are given, and the shipped ones that are kept back."""
    shelf = Shelf()
    shipped = rules_for_mustering(*terms.arms[0], shelf).system.armies()
    programme = draw_up(replace(terms, armies=(*terms.armies, *shipped)), shelf)
    sources = programme.steward.plan.armies
    every = shuffled(range(len(sources)), terms.seed)
    unseen = [army for army in every if sources[army].typed not in terms.armies]
    if not terms.armies:
        unseen = unseen[: min(len(every) // 2, max(2, len(every) // 3))]
    return programme, sorted(set(every) - set(unseen)), sorted(unseen)


def _seeds(programme: Programme, armies: Sequence[int], count: int, skipped: int) -> list[Fixture]:
    """Set-ups among these armies, one to a seed, with the bots still to be seated."""
    among = programme._replace(rota=programme.rota._replace(pairings=round_robin(armies, mirrors=True)))
    seeds = among.fixtures(lambda pairing, _: [(pairing, (USUAL_BOT, USUAL_BOT))], count)
    return [fixture._replace(seed=(fixture.seed + skipped) % SEEDS) for [fixture] in seeds]


def _name(weights: Weights) -> str:
    return f"{USUAL_BOT}:{weights.typed}"


def _seat(game: Played) -> int:
    """The challenger's."""
    return 1 - game.fixture.bots.index(USUAL_BOT)


class _Ladder:
    """Plays challengers against the usual weights, and keeps count over the whole run."""

    def __init__(self, venue: Venue, steward: Steward, total: int) -> None:
        self._venue, self._steward = venue, steward
        venue.to_come = total
        self.games = 0
        self.failures: list[Failure] = []
        self.interrupted = False

    def play(self, seeds: Sequence[Fixture], challengers: Sequence[Weights]) -> Ledger:
        """Each challenger plays each seed from both seats."""
        seatings = [swapping_bots(name, USUAL_BOT) for name in dict.fromkeys(map(_name, challengers))]
        fixtures = [
            [seed._replace(bots=bots) for seating in seatings for _, bots in seating(seed.armies, 0)] for seed in seeds
        ]
        self._venue.to_come -= 2 * len(seeds) * len(challengers)
        ledger = self._venue.play(self._steward, fixtures)
        self.games += ledger.games
        self.failures += ledger.failures
        self.interrupted = ledger.interrupted
        return ledger


class _Search:
    def __init__(self, start: Weights, seed: int, rounds: int) -> None:
        import numpy as np
        from cmaes import CMA

        unit = max(start.deals, max(start) / WIDEST_RATIO) or 1.0
        # A little inside the bounds, where the optimiser must begin.
        mean = np.clip([log(max(weight / unit, 1e-9)) for weight in start[1:]], -0.95 * _BOUND, 0.95 * _BOUND)
        bounds = np.array([[-_BOUND, _BOUND]] * len(mean))
        self._optimiser = CMA(mean, FIRST_STEP, bounds, seed=seed % 2**32, population_size=CANDIDATES)
        self._rounds = rounds
        self.means: list[list[float]] = []

    def run(self, ladder: _Ladder, seeds: Sequence[Fixture]) -> None:
        """Every round has fresh seeds, and all of its candidates play the same ones."""
        for number in range(self._rounds):
            points = [self._optimiser.ask() for _ in range(CANDIDATES)]
            candidates = [_weights_at(point) for point in points]
            share = seeds[number * len(seeds) // self._rounds : (number + 1) * len(seeds) // self._rounds]
            played = ladder.play(share, candidates).arms[0].games
            if ladder.interrupted or not (played or self.means):
                return
            if played:
                merits = [
                    fmean(_merit(game) for game in played if _name(each) in game.fixture.bots) for each in candidates
                ]
                self._optimiser.tell([(point, -merit) for point, merit in zip(points, merits, strict=True)])
                self.means.append(self._optimiser.mean.tolist())

    @property
    def best(self) -> Weights:
        """The middle of the last third of the search. The candidate that scored most was mostly the luckiest."""
        last = self.means[len(self.means) * 2 // 3 :]
        return _weights_at(map(fmean, zip(*last, strict=True)))


def _weights_at(point: Iterable[float]) -> Weights:
    return Weights(1.0, *(float(f"{exp(each):.3g}") for each in point))


def _merit(game: Played) -> float:
    record, seat = game.record, _seat(game)
    lead = sum(record.losses[1::2]) - sum(record.losses[::2])
    return record.score(seat) + TIE_BREAK * (lead if seat == record.first else -lead)


def _check(ledger: Ledger, armies: Sequence[int], names: Sequence[str], is_unseen: bool) -> TuningCheck:
    def read(game: Played) -> list[float]:
        return [game.record.score(_seat(game))] if game.fixture.armies[0] in armies else []

    games = sum(len(read(game)) for game in ledger.arms[0].games)
    score = compare(ledger, Gauge("", "share", OUTCOME, read)).rules
    return TuningCheck(tuple(names[army] for army in armies), is_unseen, games, score)
