"""The headline figures of a playtest: how each is read from a game, and which of them changed."""

from array import array
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from houserule.engine.rulebook import Rulebook
from houserule.lab import statistics
from houserule.lab.ledger import Ledger, Played
from houserule.lab.minutes import table_minutes
from houserule.lab.programme import Programme
from houserule.lab.records import Record
from houserule.lab.results import Comparison, Estimate, Unit
from houserule.lab.statistics import AMOUNT, OUTCOME, SHARE, Reading, Sample, Scale

ARMY_SCORE = "score:"
HEADLINE_SCORES = ("first_player_score", "attacker_score", "first_army_score")

_AT_ONCE = 12
"""The gauges that share one pass through the store."""


class Gauge(NamedTuple):
    """A figure, and how to read it. A game gives any number of values: none, one, or one for each seat."""

    label: str
    unit: Unit
    scale: Scale
    read: Callable[[Played], Iterable[float]]


def compare(ledger: Ledger, gauge: Gauge) -> Comparison:
    return compare_all(ledger, [gauge])[0]


def compare_all(ledger: Ledger, gauges: Sequence[Gauge]) -> list[Comparison]:
    return [contrast_arms(gauge, arms)[0] for gauge, arms in zip(gauges, sample_all(ledger, gauges), strict=True)]


def samples_of(programme: Programme, ledger: Ledger) -> dict[str, list[Sample]]:
    """Every metric's readings, by arm."""
    gauges = gauges_of(programme, ledger)
    return dict(zip(gauges, sample_all(ledger, list(gauges.values())), strict=True))


def sample_all(ledger: Ledger, gauges: Sequence[Gauge]) -> Iterator[list[Sample]]:
    """Each gauge's readings, by arm."""
    seeds = ledger.seeds
    for start in range(0, len(gauges), _AT_ONCE):
        some = gauges[start : start + _AT_ONCE]
        by_arm = [_read(arm.games, some) for arm in ledger.arms]
        for place, gauge in enumerate(some):
            yield [Sample(map(Reading, *each[place]), seeds, gauge.scale) for each in by_arm]


def _read(games: Iterable[Played], gauges: Sequence[Gauge]) -> "list[tuple[array[int], array[float]]]":
    readings = [(array("I"), array("d")) for _ in gauges]
    readers = [
        (gauge.read, samples.append, values.append) for gauge, (samples, values) in zip(gauges, readings, strict=True)
    ]
    for game in games:
        for read, add_sample, add_value in readers:
            for value in read(game):
                add_sample(game.sample)
                add_value(value)
    return readings


def contrast_arms(gauge: Gauge, arms: Sequence[Sample]) -> tuple[Comparison, float | None]:
    """The first arm against the second, and the chance of such a difference between arms that are alike."""
    rules, *others = arms
    base = statistics.mean(others[0]) if others else None
    difference, p_value = (statistics.difference(rules, others[0]) if others else None) or (None, None)
    return Comparison(gauge.label, gauge.unit, statistics.mean(rules), base, difference), p_value


def judge(programme: Programme, ledger: Ledger) -> dict[str, Comparison]:
    """Every metric, with those marked that changed."""
    gauges = gauges_of(programme, ledger)
    listed = list(gauges.values())
    tested = dict(zip(gauges, map(contrast_arms, listed, sample_all(ledger, listed)), strict=True))
    echoes = find_echoes(programme)
    p_values = {name: p for name, (_, p) in tested.items() if p is not None and name not in echoes}
    changed = statistics.holm(p_values)
    return {name: replace(metric, changed=echoes.get(name, name) in changed) for name, (metric, _) in tested.items()}


def headline_scores(programme: Programme, ledger: Ledger) -> list[Estimate | None]:
    """The change in each or, where there is nothing to compare with, its level."""
    gauges = [gauge for name, gauge in gauges_of(programme, ledger).items() if name in HEADLINE_SCORES]
    return [each.difference or each.rules for each in compare_all(ledger, gauges)]


def find_echoes(programme: Programme) -> dict[str, str]:
    """The metrics that only restate another. They are neither tested nor told a second time."""
    armies = programme.steward.plan.armies
    return {ARMY_SCORE + army.name: "first_army_score" for army in armies[: 2 if len(armies) == 2 else 1]}


def first_player_score(game: Played) -> Sequence[float]:
    return [game.record.score(game.record.first)]


def _attacker_score(game: Played) -> Sequence[float]:
    return [] if game.record.attacker is None else [game.record.score(game.record.attacker)]


def _each_game(label: str, unit: Unit, scale: Scale, read: Callable[[Record], float | None]) -> Gauge:
    return Gauge(label, unit, scale, lambda game: [] if (value := read(game.record)) is None else [value])


def gauges_of(programme: Programme, ledger: Ledger) -> dict[str, Gauge]:
    """Every metric, by name."""
    armies = programme.steward.plan.armies
    scores = {ARMY_SCORE + army.name: _army_score(index, army.name) for index, army in enumerate(armies)}
    if len(armies) > 1:
        first_army = _army_score(0, armies[0].name)
    else:
        first_army = _each_game(f"The score of the first {armies[0].name}", "share", OUTCOME, lambda r: r.score(0))
    has_attacker = any(game.record.attacker is not None for arm in ledger.arms for game in arm.games)
    roles = {"attacker_score": Gauge("The attacker's score", "share", OUTCOME, _attacker_score)} if has_attacker else {}
    gauges = {
        "first_player_score": Gauge("The first player's score", "share", OUTCOME, first_player_score),
        **roles,
        "first_army_score": first_army,
        "draws": _each_game("The share of drawn games", "share", OUTCOME, lambda r: r.winner is None),
        "margin": _each_game("The winning margin", "count", AMOUNT, lambda r: r.margin),
        "lead_changes": _each_game("Changes of the lead", "count", AMOUNT, lambda r: r.lead_changes),
        "first_turn_damage": _each_game(
            "The second player's losses in the opening turn", "share", SHARE, lambda r: r.first_turn_damage
        ),
        "points_lost": _each_game("An army's losses in a game", "share", SHARE, lambda r: sum(r.losses) / 2),
        "turns": _each_game("Turns played", "count", AMOUNT, lambda r: r.turns),
        "table_minutes": _each_game("Time at the table", "minutes", AMOUNT, table_minutes),
        "dice_rolled": _each_game("Dice rolled", "count", AMOUNT, lambda r: r.dice_rolled),
        "roll_steps": _each_game("Separate rolls", "count", AMOUNT, lambda r: r.roll_steps),
        "models_moved": _each_game("Models moved", "count", AMOUNT, lambda r: r.models_moved),
        "decisions": _each_game("Decisions made", "count", AMOUNT, lambda r: r.decisions),
    }
    return gauges | _own_gauges(programme.steward.rulebooks) | scores


def _army_score(army: int, name: str) -> Gauge:
    def read(game: Played) -> list[float]:
        armies = game.fixture.armies
        return [game.record.score(armies.index(army))] if armies.count(army) == 1 else []

    return Gauge(f"The score of {name}", "share", OUTCOME, read)


def _own_gauges(rulebooks: Sequence[Rulebook]) -> dict[str, Gauge]:
    """The rule sets' metrics. An arm whose rules lack one gives no values for it."""
    places = [{metric.name: index for index, metric in enumerate(rules.metrics)} for rules in rulebooks]

    def reader(name: str) -> Callable[[Played], list[float]]:
        def read(game: Played) -> list[float]:
            place = places[game.fixture.arm].get(name)
            value = None if place is None else game.record.metrics[place]
            return [] if value is None else [value]

        return read

    return {
        metric.name: Gauge(metric.label, metric.unit, Scale(*metric.bounds), reader(metric.name))
        for rules in rulebooks
        for metric in rules.metrics
    }
