"""What `balance` found: plain data. Every text may hold users' own words, and must be escaped."""

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from houserule.lab.notebook import data_frame
from houserule.lab.results import Comparison, Estimate, ReportedRun

if TYPE_CHECKING:
    from pandas import DataFrame

Advice = Literal["raise", "lower", "fair", "unknown", "free"]
ADVICE_WORDS: dict[Advice, str] = {
    "raise": "too cheap",
    "lower": "too dear",
    "fair": "about right",
    "unknown": "not known well enough to change",
    "free": "free, so not priced",
}
Outcome = Literal["nearer", "further", "undecided"]


class ArmyMatchup(NamedTuple):
    """One army's score against another."""

    army: str
    opponent: str | None
    """None stands for all of its opponents."""
    score: Comparison
    uneven: bool
    """Whether its score under the rules differs from 50%, after correction."""

    def turned(self) -> "ArmyMatchup":
        """From the opponent's side."""

        def rest(estimate: Estimate | None, whole: float) -> Estimate | None:
            return estimate and Estimate(whole - estimate.value, whole - estimate.high, whole - estimate.low)

        score, label = self.score, f"{self.opponent} against {self.army}"
        other = Comparison(
            label, "share", rest(score.rules, 1), rest(score.base, 1), rest(score.difference, 0), score.changed
        )
        return ArmyMatchup(self.opponent or "", self.army, other, self.uneven)

    def to_json(self) -> dict[str, Any]:
        scores = {key: value for key, value in self.score.to_json().items() if key not in ("label", "unit")}
        found = {"changed": self.score.changed, "uneven": self.uneven}
        return {"army": self.army, "opponent": self.opponent} | scores | found


@dataclass(frozen=True)
class Matrix:
    """Each army's score against each other one."""

    armies: tuple[str, ...]
    matchups: tuple[ArmyMatchup, ...]
    """Each pair that met, once."""
    overall: tuple[ArmyMatchup, ...]
    """For each army that had several opponents."""

    def cell(self, army: str, opponent: str | None) -> ArmyMatchup | None:
        both_ways = (*self.matchups, *self.overall, *(each.turned() for each in self.matchups))
        return next((each for each in both_ways if (each.army, each.opponent) == (army, opponent)), None)


class Price(NamedTuple):
    """What one unit costs, and what it is worth, in points."""

    army: str
    unit: str
    points: float
    """What it costs under the rules."""
    worth: Estimate | None
    advice: Advice
    suggested: float
    """Its worth, rounded, if the advice is to raise or lower it. Otherwise `points`."""
    unmodelled: tuple[str, ...]
    """What it has that games ignore. Its worth is without these."""

    @property
    def is_changed(self) -> bool:
        return self.suggested != self.points

    def to_json(self) -> dict[str, Any]:
        worth = self.worth.to_json() if self.worth else None
        return self._asdict() | {"worth": worth, "unmodelled": list(self.unmodelled)}


class PriceCheck(NamedTuple):
    """Fresh games between lists that lean on the units found too cheap, and lists that lean on those found too dear."""

    score: Comparison
    """Of the lists that the old prices favour: `rules` at the new prices, and `base` at the old."""
    outcome: Outcome
    games: int

    def to_json(self) -> dict[str, Any]:
        estimates = {"new": self.score.rules, "old": self.score.base, "difference": self.score.difference}
        figures = {name: each.to_json() if each else None for name, each in estimates.items()}
        return figures | {"outcome": self.outcome, "games": self.games}


@dataclass(frozen=True)
class Pricing:
    """What the units are worth, and the patch that would charge that."""

    prices: tuple[Price, ...]
    games: int
    """Those that the prices rest on."""
    yardsticks: tuple[str, ...]
    """The armies that played as they are written, and set the scale. With none, the total cost of all is kept."""
    patch: str | None
    """TOML. None if no price is to change."""
    file: Path | None
    """Where the patch was written."""
    try_it: str | None
    """The command that plays at these prices."""
    check: PriceCheck | None

    @property
    def by_army(self) -> dict[str, list[Price]]:
        return {army: [each for each in self.prices if each.army == army] for army, *_ in self.prices}


@dataclass(frozen=True, kw_only=True, repr=False)
class Balance(ReportedRun):
    """What `balance` found: the armies' scores and, unless they were left out, prices for their units."""

    rules: str
    title: str
    base: str | None
    bot: str
    seed: int
    matrix: Matrix
    matrix_sentences: tuple[str, ...]
    pricing: Pricing | None
    price_sentences: tuple[str, ...]

    def prices_frame(self) -> "DataFrame":
        """A row for each unit that was priced. It needs pandas."""
        from houserule.lab.notebook.tables import prices_of

        table = prices_of(self)
        return data_frame(table.plain_columns(), table.plain_rows())

    def to_json(self) -> dict[str, Any]:
        """What `houserule balance --json` prints."""
        pricing = self.pricing
        return {
            "rules": self.rules,
            "base": self.base,
            "bot": self.bot,
            "seed": self.seed,
            "armies": list(self.matrix.armies),
            "matrix": [each.to_json() for each in self.matrix.matchups],
            "overall": [each.to_json() for each in self.matrix.overall],
            "prices": [price.to_json() for price in pricing.prices] if pricing else [],
            "check": pricing.check.to_json() if pricing and pricing.check else None,
            "patch": str(pricing.file) if pricing and pricing.file else None,
            "sentences": [*self.matrix_sentences, *self.price_sentences],
            **super().to_json(),
        }
