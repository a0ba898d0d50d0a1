"""A claim's figure, read from the games that it is about."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import NamedTuple

from houserule.engine.claims import ARMY_SCORE, STRONGER_ARMY_SCORE, Claim
from houserule.lab.claims.conditions import places_of, scoring_army
from houserule.lab.ledger import Ledger, Played
from houserule.lab.metrics import gauges_of, sample_all
from houserule.lab.programme import Programme
from houserule.lab.results import Unit
from houserule.lab.statistics import OUTCOME, Reading, Sample
from houserule.patches.claims import metric_key


class Figure(NamedTuple):
    label: str
    unit: Unit
    samples: list[Sample]
    """By arm."""


def read_figure(claim: Claim, programme: Programme, ledger: Ledger) -> Figure | None:
    """None if these games have no such metric, as where none has an attacker."""
    name, armies = metric_key(claim.metric), programme.steward.plan.armies
    if name == STRONGER_ARMY_SCORE:
        samples = [Sample(stronger_army_scores(arm.games), ledger.seeds, OUTCOME) for arm in ledger.arms]
        return Figure("The stronger army's score", "share", samples)
    gauges = gauges_of(programme, ledger)
    if scoring_army(claim):
        name = ARMY_SCORE + armies[min(places_of([scoring_army(claim)], armies))].name
    gauge = gauges.get(name) or next((each for key, each in gauges.items() if metric_key(key) == name), None)
    return gauge and Figure(gauge.label, gauge.unit, next(sample_all(ledger, [gauge])))


def stronger_army_scores(games: Iterable[Played]) -> Iterator[Reading]:
    """Of whichever army had the better record before each seed. Armies that are really equal come to 50%.

    To go by the whole run's record would count an army's luck twice: once to pick it, and again in its score.
    """
    played, won = Counter[int](), Counter[int]()
    for sample, of_seed in groupby(games, lambda game: game.sample):
        contests = [game for game in of_seed if len(set(game.fixture.armies)) == 2]
        for game in contests:
            first, second = ((won[army] + 1) / (2 * played[army] + 2) for army in game.fixture.armies)
            if first != second:
                yield Reading(sample, game.record.score(int(second > first)))
        for game in contests:
            for seat, army in enumerate(game.fixture.armies):
                played[army] += 1
                won[army] += round(2 * game.record.score(seat))
