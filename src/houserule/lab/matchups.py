"""Every unit of one army against every unit of another, and what a patch moves."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from math import sqrt
from pathlib import Path
from typing import Any, Literal, NamedTuple

from houserule.engine.rulebook import Rulebook
from houserule.engine.specs import Spec
from houserule.lab.notebook import Result
from houserule.lab.results import Estimate
from houserule.odds.attacks import AttackOdds, Chances, attack_odds, mean

Kind = Literal["shooting", "melee"]
KINDS: tuple[Kind, ...] = ("shooting", "melee")
SLAIN, WOUNDS = "slain", "wounds"

MOST_PATHS, SAMPLES = 1000, 100
"""For each attack of a table. They are far below those for one attack alone, since there are hundreds."""
LEAST_MOVE = 0.005
SURE_MOVE = 2.6
"""Standard errors. Luck goes so far one time in a hundred, and never where the patch leaves the dice alone."""


class Figure(NamedTuple):
    """A mean, or the chance of an outcome."""

    value: float
    error: float
    """Its standard error, which is 0 if it is exact."""

    @property
    def estimate(self) -> Estimate:
        """With its 95% interval."""
        return Estimate(self.value, max(0.0, self.value - 1.96 * self.error), self.value + 1.96 * self.error)


_NOTHING = Figure(0.0, 0.0)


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
    is_touched: bool
    """Some sampled plays end differently under the two rule sets, though perhaps too few to show a move."""
    assumed: tuple[str, ...]

    def to_json(self) -> dict[str, Any]:
        return {
            "attacker": self.attacker,
            "target": self.target,
            "rules": _figures_json(self.figures),
            "against": _figures_json(self.against),
            "exact": self.is_exact,
            "moved": [move.what for move in self.moves],
            "touched": self.is_touched or bool(self.moves),
        }


@dataclass(frozen=True)
class MatchupTable:
    """One army's shooting or melee against another army."""

    attacker: str
    target: str
    kind: Kind
    rows: tuple[tuple[Matchup, ...], ...]
    """One for each attacking unit, with a column for each target."""


@dataclass(frozen=True, repr=False)
class Matchups(Result):
    """What `army_odds` found: every unit's attack on every unit of the other army."""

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
    return {name: figure.estimate.to_json() for name, figure in figures.items()}


def match_up(rulebooks: Sequence[Rulebook], attacker: Spec, target: Spec, seed: int, idle: Collection[str]) -> Matchup:
    """Both rule sets are exact, or else both are sampled with the same dice, so that only the patch can part them."""
    reckon = partial(attack_odds, attacker=attacker, target=target, seed=seed, samples=SAMPLES, other_words=idle)
    odds = [reckon(rulebooks[0], most_paths=MOST_PATHS)]
    odds += [reckon(rules, most_paths=2 * MOST_PATHS if odds[0].is_exact else 0) for rules in rulebooks[1:]]
    if odds[0].is_exact and not odds[-1].is_exact:
        odds[0] = reckon(rulebooks[0], most_paths=0)
    now, was = odds[0], odds[-1]
    parts = _differences(now, was)
    means = _figures(now), _figures(was)
    return Matchup(
        attacker.unit.name,
        target.unit.name,
        target.unit.model_count,
        means[0] if now.rolls else None,
        means[1] if was.rolls and odds[1:] else None,
        now.is_exact,
        tuple(
            Move(what, *(figures.get(what, _NOTHING).value for figures in means))
            for what, (size, error) in parts.items()
            if abs(size) > max(LEAST_MOVE, SURE_MOVE * error)
        ),
        any(error for _, error in parts.values()),
        now.assumed if now.rolls else (),
    )


def _figures(odds: AttackOdds) -> dict[str, Figure]:
    def figure(chances: Chances) -> Figure:
        average = float(mean(chances))
        variance = sum(float(chance) * (number - average) ** 2 for number, chance in chances.items())
        # A sample in which something never happened does not show that it cannot.
        return Figure(average, sqrt((variance + 2 / odds.samples) / odds.samples) if odds.samples else 0.0)

    outcomes = {name: figure({0: 1 - chance, 1: chance}) for name, chance in odds.outcomes.items()}
    return {SLAIN: figure(odds.slain), WOUNDS: figure(odds.wounds), **outcomes}


def _plays(odds: AttackOdds) -> list[dict[str, int]]:
    return [
        {SLAIN: slain, WOUNDS: slain if wounds is None else wounds, **dict(zip(odds.outcomes, outcomes, strict=True))}
        for (slain, wounds), outcomes, _ in odds._plays
    ]


def _differences(now: AttackOdds, was: AttackOdds) -> dict[str, Figure]:
    """Sampled ones are paired, play by play."""
    new, old, pairs = _figures(now), _figures(was), list(zip(_plays(now), _plays(was), strict=True))
    differences = {}
    for what in {**new, **old}:
        size = new.get(what, _NOTHING).value - old.get(what, _NOTHING).value
        squares = sum((ours.get(what, 0) - theirs.get(what, 0)) ** 2 for ours, theirs in pairs)
        differences[what] = Figure(size, sqrt(squares) / len(pairs) if pairs else 0.0)
    return differences
