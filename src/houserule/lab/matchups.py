"""Every unit of one army against every unit of another, and what a patch moves."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import sqrt
from pathlib import Path
from typing import Any, Literal, NamedTuple

from houserule.engine.army import Army
from houserule.engine.errors import HouseruleError
from houserule.engine.rulebook import Rulebook
from houserule.engine.specs import Spec
from houserule.lab.ledger import Progress
from houserule.odds.attacks import AttackOdds, Chances, attack_odds, mean

Kind = Literal["shooting", "melee"]
KINDS: tuple[Kind, ...] = ("shooting", "melee")
SLAIN, WOUNDS = "slain", "wounds"

MOST_PATHS, SAMPLES = 1500, 200
"""For each attack of a table. They are far below those for one attack alone, since there are hundreds."""
MOST_ATTACKS = 10_000
LEAST_MOVE = 0.005
SURE_MOVE = 4.0
"""Standard errors. With thousands of figures compared, a usual 95% test would mark dozens that chance had moved."""


class Figure(NamedTuple):
    value: float
    error: float
    """Its standard error, which is 0 if it is exact."""


class Move(NamedTuple):
    """A mean (`SLAIN` or `WOUNDS`) or an outcome's chance that differs between the rule sets."""

    what: str
    now: float
    was: float


@dataclass(frozen=True)
class Matchup:
    """One unit's attack on another. Under rules that allow no such attack, its figures are None."""

    attacker: str
    target: str
    models: int
    """The target's."""
    figures: Mapping[str, Figure] | None
    against: Mapping[str, Figure] | None
    is_exact: bool
    moves: tuple[Move, ...]

    def to_json(self) -> dict[str, Any]:
        return {
            "attacker": self.attacker,
            "target": self.target,
            "rules": _figures_json(self.figures),
            "against": _figures_json(self.against),
            "exact": self.is_exact,
            "moved": [move.what for move in self.moves],
        }


@dataclass(frozen=True)
class MatchupTable:
    attacker: str
    target: str
    kind: Kind
    rows: tuple[tuple[Matchup, ...], ...]
    """One for each attacking unit, with a column for each target."""


@dataclass(frozen=True)
class Matchups:
    rules: str
    against: str | None
    tables: tuple[MatchupTable, ...]
    assumed: tuple[str, ...]
    report: Path | None = None

    @property
    def cells(self) -> list[Matchup]:
        return [cell for table in self.tables for row in table.rows for cell in row]

    def to_json(self) -> dict[str, Any]:
        tables = [
            {"attacker": each.attacker, "target": each.target, "kind": each.kind}
            | {"matchups": [cell.to_json() for row in each.rows for cell in row]}
            for each in self.tables
        ]
        about = {"rules": self.rules, "against": self.against, "samples": SAMPLES, "assumed": list(self.assumed)}
        return about | {"tables": tables, "report": str(self.report) if self.report else None}


def _figures_json(figures: Mapping[str, Figure] | None) -> dict[str, Any] | None:
    if figures is None:
        return None
    return {
        name: {"value": value, "low": max(0.0, value - 1.96 * error), "high": value + 1.96 * error}
        for name, (value, error) in figures.items()
    }


def draw_up_tables(
    rulebooks: Sequence[Rulebook],
    pairs: Sequence[tuple[Army[Any], Army[Any]]],
    circumstances: tuple[str, str],
    seed: int,
    progress: Progress | None,
) -> tuple[tuple[MatchupTable, ...], tuple[str, ...]]:
    """The tables, and what most of their attacks assume. `circumstances` are each side's, for shots."""
    total = len(KINDS) * sum(len(ours.units) * len(theirs.units) for ours, theirs in pairs)
    if total > MOST_ATTACKS:
        raise HouseruleError(f"these armies make {total:,} attacks, and the most is {MOST_ATTACKS:,}.", place="--army")
    reckoning = _Reckoning(rulebooks, seed, total, progress)
    tables = []
    for kind in KINDS:
        ours_stated, theirs_stated = circumstances if kind == "shooting" else ("melee", "")
        for ours, theirs in pairs:
            targets = [Spec(theirs_stated, theirs, unit) for unit in theirs.units]
            rows = tuple(
                tuple(reckoning.matchup(kind, Spec(ours_stated, ours, unit), target) for target in targets)
                for unit in ours.units
            )
            tables.append(MatchupTable(ours.name, theirs.name, kind, rows))
    return tuple(tables), reckoning.commonly_assumed()


class _Reckoning:
    """Works out each attack once, however many units are alike."""

    def __init__(self, rulebooks: Sequence[Rulebook], seed: int, total: int, progress: Progress | None) -> None:
        self._rulebooks, self._seed, self._total, self._progress = rulebooks, seed, total, progress
        self._done = 0
        self._assumed: dict[Kind, list[tuple[str, ...]]] = {kind: [] for kind in KINDS}

    def matchup(self, kind: Kind, attacker: Spec, target: Spec) -> Matchup:
        odds = [
            attack_odds(rules, attacker, target, seed=self._seed, most_paths=MOST_PATHS, samples=SAMPLES)
            for rules in self._rulebooks
        ]
        if odds[0].rolls:
            self._assumed[kind].append(odds[0].assumed)
        self._done += 1
        if self._progress:
            self._progress(self._done, self._total)
        now, *others = [_figures(each) if each.rolls else None for each in odds]
        was = others[0] if others else None
        moves = _moves(now or {}, was or {}) if others else ()
        is_exact = all(each.is_exact for each in odds)
        return Matchup(attacker.unit.name, target.unit.name, target.unit.model_count, now, was, is_exact, moves)

    def commonly_assumed(self) -> tuple[str, ...]:
        common = {
            kind: [
                line for line in dict.fromkeys(sum(lists, ())) if 2 * sum(line in each for each in lists) > len(lists)
            ]
            for kind, lists in self._assumed.items()
        }
        both = [line for line in common["shooting"] if line in common["melee"]]
        return (*both, *(f"{kind.capitalize()}: {line}" for kind in KINDS for line in common[kind] if line not in both))


def _figures(odds: AttackOdds) -> dict[str, Figure]:
    def figure(chances: Chances) -> Figure:
        average = float(mean(chances))
        variance = sum(float(chance) * (number - average) ** 2 for number, chance in chances.items())
        # A sample in which something never happened does not show that it cannot.
        return Figure(average, sqrt((variance + 1 / odds.samples) / odds.samples) if odds.samples else 0.0)

    outcomes = {name: figure({0: 1 - chance, 1: chance}) for name, chance in odds.outcomes.items()}
    return {SLAIN: figure(odds.slain), WOUNDS: figure(odds.wounds), **outcomes}


def _moves(now: Mapping[str, Figure], was: Mapping[str, Figure]) -> tuple[Move, ...]:
    moves = []
    for what in {**now, **was}:
        new, old = (figures.get(what, Figure(0.0, 0.0)) for figures in (now, was))
        if abs(new.value - old.value) > max(LEAST_MOVE, SURE_MOVE * sqrt(new.error**2 + old.error**2)):
            moves.append(Move(what, new.value, old.value))
    return tuple(moves)
