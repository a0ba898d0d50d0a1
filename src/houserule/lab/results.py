"""What the results of all experiments are made of. Every text may hold users' own words, and must be escaped."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal, NamedTuple

from houserule.lab.notebook import Result

Unit = Literal["count", "share", "points", "inches", "minutes"]
"""A share runs from 0 to 1, and is shown as a percentage. `houserule.lab.figures` writes numbers of each unit."""


class Estimate(NamedTuple):
    """A mean, with its 95% interval."""

    value: float
    low: float
    high: float

    def to_json(self) -> dict[str, float]:
        return self._asdict()


@dataclass(frozen=True)
class Comparison:
    """One figure in each arm. An estimate is None where that arm's games say nothing of it."""

    label: str
    """A noun phrase that can open a sentence or head a row."""
    unit: Unit
    rules: Estimate | None
    base: Estimate | None = None
    difference: Estimate | None = None
    """`rules` less `base`, paired by seed. Its interval is not corrected for the number of comparisons."""
    changed: bool = False
    """Whether the difference is a finding, after that correction. Only `Playtest.metrics` are ever judged."""

    def to_json(self) -> dict[str, Any]:
        estimates = {"rules": self.rules, "base": self.base, "difference": self.difference}
        return {"label": self.label, "unit": self.unit} | {
            name: estimate.to_json() if estimate else None for name, estimate in estimates.items()
        }


class Finding(NamedTuple):
    """A whole sentence for a hobbyist. `metric` is its key in `Playtest.metrics`, or empty if it covers several.

    "changed": the arms differ. "unchanged": no change was found, and the sentence says what could have been missed.
    "fact": it describes one arm and compares nothing.
    """

    kind: Literal["changed", "unchanged", "fact"]
    metric: str
    text: str


class Caution(NamedTuple):
    """Whole sentences on something that limits the verdict, to be shown beside it."""

    kind: Literal[
        "interrupted",
        "failed",
        "points",
        "unmodelled",
        "notice",
        "dormant",
        "never-fired",
        "few-games",
        "slow",
        "no-first-player",
    ]
    text: str


class Failure(NamedTuple):
    """A game that crashed or stalled. Its whole seed is left out of the figures, in both arms."""

    rules: str
    seed: int
    error: str
    command: str
    """Plays that game again."""


@dataclass(frozen=True, kw_only=True, repr=False)
class RunResult(Result):
    """What any experiment says of its run, whatever it found."""

    games: int
    """In all arms, with those that failed."""
    interrupted: bool
    cautions: tuple[Caution, ...]
    failures: tuple[Failure, ...]
    command: str
    """Repeats the run."""

    def to_json(self) -> dict[str, Any]:
        return {
            "games": self.games,
            "failed": len(self.failures),
            "failures": [failure._asdict() for failure in self.failures],
            "interrupted": self.interrupted,
            "cautions": [caution._asdict() for caution in self.cautions],
            "command": self.command,
        }


@dataclass(frozen=True, kw_only=True, repr=False)
class ReportedRun(RunResult):
    """A run that can have an HTML report."""

    report: Path | None = None
    """Where the HTML report was written."""

    def to_json(self) -> dict[str, Any]:
        return super().to_json() | {"report": str(self.report) if self.report else None}
