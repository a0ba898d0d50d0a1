"""A playtest's figures by arm, army, unit, mission, table and turn. They describe, and are never judged."""

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from houserule.engine.army import Army
from houserule.engine.rulebook import Entry, Rulebook
from houserule.lab import statistics
from houserule.lab.ledger import Ledger, Played
from houserule.lab.metrics import ARMY_SCORE, Gauge, compare_all, first_player_score
from houserule.lab.plan import Fixture, Steward
from houserule.lab.playtest.results import Arm, ArmyResult, OptionUse, RuleUse, TurnLosses, UnitResult
from houserule.lab.results import Comparison
from houserule.lab.statistics import AMOUNT, OUTCOME, SHARE, Reading, Sample


def describe_arm(steward: Steward, ledger: Ledger, arm: int) -> Arm:
    rules, played = steward.rulebooks[arm], ledger.arms[arm]
    name = " ".join(steward.plan.arms[arm].words)
    if arm and steward.plan.arms[arm] == steward.plan.arms[0]:
        name += " (again)"
    other = steward.rulebooks[1 - arm] if len(steward.rulebooks) > 1 else Rulebook(rules.rule_sets[:1])
    uses = tuple(
        RuleUse(
            id=rule_id,
            rule_set=entry.rule_set,
            origin=entry.origin,
            summary=entry.rule.summary,
            settings=entry.rule.settings,
            enabled=entry.enabled,
            dormant=entry.dormant,
            under_test=_differs(entry, other.entries.get(rule_id)),
            fired=played.fired[rule_id],
            games=played.fired_in[rule_id],
        )
        for rule_id, entry in rules.entries.items()
    )
    options = tuple(_option(ledger, arm, place, *option) for place, option in enumerate(rules.options.items()))
    margins = Counter(round(float(game.record.margin), 2) for game in played.games)
    return Arm(name, rules.title, len(played.games), uses, options, tuple(sorted(margins.items())))


def _differs(entry: Entry, other: Entry | None) -> bool:
    """Two versions of a patch may give one id to rules that differ."""
    if other is None or (entry.enabled, entry.rule.settings) != (other.enabled, other.rule.settings):
        return True
    if entry.rule.wording or other.rule.wording:
        return entry.rule.wording != other.rule.wording
    return type(entry.rule) is not type(other.rule)


def _option(ledger: Ledger, arm: int, place: int, kind: str, label: str) -> OptionUse:
    counts = ((game.sample, game.record.offered[place], game.record.taken[place]) for game in ledger.arms[arm].games)
    readings = (Reading(sample, taken / offered, offered) for sample, offered, taken in counts if offered)
    share = Sample(readings, ledger.seeds, OUTCOME)
    offers = round(share.weights.sum())
    return OptionUse(kind, label, offers, round(share.mean * offers), statistics.mean(share))


def describe_armies(steward: Steward, ledger: Ledger, metrics: Mapping[str, Comparison]) -> tuple[ArmyResult, ...]:
    return tuple(
        ArmyResult(
            name=source.name,
            points=army.points,
            models=army.model_count,
            score=replace(metrics[ARMY_SCORE + source.name], label=source.name),
            units=_units(steward, ledger, index),
            unmodelled=army.unmodelled,
            unmodelled_share=unmodelled_share(army),
        )
        for index, (source, army) in enumerate(zip(steward.plan.armies, steward.armies, strict=True))
    )


def unmodelled_share(army: Army[Any]) -> float:
    affected = {each.unit for each in army.unmodelled}
    return sum(unit.points for unit in army.units if unit.name in affected) / army.points if army.points else 0.0


def _units(steward: Steward, ledger: Ledger, army: int) -> tuple[UnitResult, ...]:
    units = steward.armies[army].units
    gauges = [gauge for unit in range(len(units)) for gauge in _unit_gauges(steward, army, unit)]
    found = iter(compare_all(ledger.where(lambda fixture: army in fixture.armies), gauges))
    return tuple(UnitResult(unit.name, unit.points, next(found), next(found)) for unit in units)


def _unit_gauges(steward: Steward, army: int, unit: int) -> tuple[Gauge, Gauge]:
    def numbers(game: Played) -> list[int]:
        """The unit's numbers in a game: two, when its army meets itself."""
        first, second = game.fixture.armies
        return [unit] * (first == army) + [len(steward.armies[first].units) + unit] * (second == army)

    listed = steward.armies[army].units[unit]
    dealt = Gauge(listed.name, "points", AMOUNT, lambda game: [game.record.dealt[n] for n in numbers(game)])
    survived = Gauge(listed.name, "share", OUTCOME, lambda game: [game.record.survived[n] for n in numbers(game)])
    return dealt, survived


def by_mission(ledger: Ledger) -> tuple[Comparison, ...]:
    return _first_player_by(ledger, lambda fixture: fixture.mission)


def by_table(steward: Steward, ledger: Ledger) -> tuple[Comparison, ...]:
    tables = steward.plan.tables
    return _first_player_by(ledger, lambda fixture: None if fixture.table is None else tables[fixture.table].name)


def _first_player_by(ledger: Ledger, group: Callable[[Fixture], str | None]) -> tuple[Comparison, ...]:
    def gauge(name: str) -> Gauge:
        return Gauge(name, "share", OUTCOME, lambda g: first_player_score(g) if group(g.fixture) == name else [])

    names = {name for arm in ledger.arms for game in arm.games if (name := group(game.fixture))}
    return tuple(compare_all(ledger, [gauge(name) for name in sorted(names)]))


def losses_by_turn(ledger: Ledger) -> tuple[TurnLosses, ...]:
    def lost(turn: int, side: int) -> Gauge:
        place = 2 * (turn - 1) + side
        return Gauge(f"Turn {turn}", "share", SHARE, lambda game: game.record.losses[place : place + 1] or [0.0])

    last = max((game.record.turns for arm in ledger.arms for game in arm.games), default=0)
    turns = range(1, last + 1)
    found = iter(compare_all(ledger, [lost(turn, side) for turn in turns for side in (0, 1)]))
    return tuple(TurnLosses(turn, next(found), next(found)) for turn in turns)
