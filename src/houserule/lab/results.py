"""What a playtest found: plain data, which the terminal summary, the HTML report and the JSON all show.

A playtest has one or two *arms*. `rules` is the rule set under test, and `base` is what it is compared with. With no
base arm, every `base` and `difference` here is None. Every text may hold users' own words, and must be escaped.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from houserule.engine.events import Names
from houserule.engine.rules import Origin, Setting
from houserule.engine.scene import Scene
from houserule.lab.notebook import Result, data_frame
from houserule.lab.notebook.game_rows import GameRows

if TYPE_CHECKING:
    from pandas import DataFrame

    from houserule.lab.claims.results import Judgement
    from houserule.lab.testers.results import TestersGames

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


@dataclass(frozen=True)
class RuleUse:
    """A rule of one arm, and how often it acted or changed a value."""

    id: str
    rule_set: str
    origin: Origin
    summary: str
    settings: Mapping[str, Setting]
    enabled: bool
    dormant: str
    """Why an enabled rule is not in force; empty if it is."""
    under_test: bool
    """It belongs to a patch that the other arm lacks, or a switch names it. These are the rules to show first."""
    fired: int
    """Times, in all of the arm's games."""
    games: int
    """Games in which it fired at least once."""

    @property
    def never_fired(self) -> bool:
        return self.enabled and not self.dormant and not self.fired


@dataclass(frozen=True)
class OptionUse:
    """A kind of option: at how many of the arm's decisions it was offered, and at how many it was taken."""

    kind: str
    label: str
    offered: int
    taken: int
    share: Estimate | None
    """Taken out of offered; None if it was never offered."""


@dataclass(frozen=True)
class Arm:
    """One rule set, and the games played under it."""

    name: str
    """As typed, with any switches, such as "biomorph --without pinning". The two arms' names always differ."""
    title: str
    games: int
    """Games that the figures rest on."""
    rules: tuple[RuleUse, ...]
    options: tuple[OptionUse, ...]
    margins: tuple[tuple[float, int], ...]
    """Each winning margin in the mission's own scores (0 is level), with its number of games, in rising order."""


class TurnLosses(NamedTuple):
    """The share of its points that a side lost in one game turn. A game that had ended by then counts as none."""

    turn: int
    first: Comparison
    """For the side that had the first turn (seat 0 where there is none)."""
    second: Comparison


@dataclass(frozen=True)
class UnitResult:
    """How one unit did in a playtest."""

    name: str
    points: float
    dealt: Comparison
    """Points of damage to the enemy, in a game."""
    survived: Comparison
    """The share of its own points that it had left at the end."""


@dataclass(frozen=True)
class ArmyResult:
    """How one army did in a playtest."""

    name: str
    """Different for each army of a playtest."""
    points: float
    models: int
    score: Comparison
    """A win 1 and a draw 1/2, against other armies. Games against itself say nothing, and are left out."""
    units: tuple[UnitResult, ...]
    unmodelled: tuple[tuple[str, str], ...]
    """Pairs of a unit's name and something of its that games ignore."""
    unmodelled_share: float
    """The share of the army's points in those units."""


@dataclass(frozen=True)
class Moment:
    """One picture of a battle."""

    title: str
    """Such as "After deployment" or "After turn 2"."""
    scene: Scene
    lines: tuple[str, ...]
    """A few lines on what has happened since the last picture."""
    scores: tuple[float, float] | None
    """By seat; None where the mission has not scored yet."""


@dataclass(frozen=True)
class Battle:
    """A game of the `rules` arm whose margin, length and losses are near the medians."""

    seed: int
    names: Names
    """The sides by seat, and the units by the numbers that tokens carry."""
    table: str
    """Empty if the game has no table. So is `mission` if it has no missions."""
    mission: str
    first: int | None
    attacker: int | None
    winner: int | None
    moments: tuple[Moment, ...]
    command: str
    """Narrates the whole game."""


Standing = Literal["holds", "depends", "unsettled", "nothing"]
""""What several bots say of a figure.

"holds": it changed the same way with every bot. "depends": it did not, and two bots really differ.
"unsettled": it changed with some, and no two were shown to differ. "nothing": none of these was found."""

_STANDINGS: dict[Standing, str] = {
    "holds": "Holds for every bot",
    "depends": "Depends on the player",
    "unsettled": "Found with only some bots",
}


class BotGap(NamedTuple):
    """One bot's change in a figure, less another's. Where there is no base, it is of the figure itself."""

    first: str
    second: str
    gap: Estimate
    differs: bool
    """Whether the gap stands after correction."""


class PanelVerdict(NamedTuple):
    """What several bots' games say of one metric."""

    metric: str
    standing: Standing
    text: str
    gaps: tuple[BotGap, ...]

    def to_json(self) -> dict[str, Any]:
        gaps = [gap._asdict() | {"gap": gap.gap.to_json()} for gap in self.gaps]
        return {"verdict": self.standing, "text": self.text, "gaps": gaps}


@dataclass(frozen=True)
class Panel:
    """The same experiment, played by each of several bots."""

    bots: tuple[str, ...]
    metrics: tuple[Mapping[str, Comparison], ...]
    """By bot."""
    verdicts: tuple[PanelVerdict, ...]

    @property
    def groups(self) -> list[tuple[Standing, str, list[PanelVerdict]]]:
        """The verdicts that found something, under their headings."""
        groups = [(each, title, self.those(each)) for each, title in _STANDINGS.items()]
        return [group for group in groups if group[2]]

    @property
    def quiet(self) -> list[PanelVerdict]:
        return self.those("nothing")

    def rows(self, verdict: PanelVerdict) -> list[Comparison]:
        return [metrics[verdict.metric] for metrics in self.metrics]

    def those(self, standing: Standing) -> list[PanelVerdict]:
        return [verdict for verdict in self.verdicts if verdict.standing == standing]

    def to_json(self) -> dict[str, Any]:
        """The keys that it adds to a playtest's, or takes over."""
        bots = [
            {
                "bot": bot,
                "metrics": {name: metric.to_json() for name, metric in metrics.items()},
                "findings": [name for name, metric in metrics.items() if metric.changed],
            }
            for bot, metrics in zip(self.bots, self.metrics, strict=True)
        ]
        return {
            "bots": bots,
            "across_bots": {verdict.metric: verdict.to_json() for verdict in self.verdicts},
            "findings": [verdict.metric for verdict in self.those("holds")],
            "sentences": [verdict.text for _, _, verdicts in self.groups for verdict in verdicts],
        }


@dataclass(frozen=True, kw_only=True, repr=False)
class Playtest(ReportedRun):
    """What `playtest` found. `rules` is the arm under test, and `base` the one that it is compared with, if any."""

    rules: Arm
    base: Arm | None
    bot: str
    seed: int
    planned: int
    """The games that were asked for, in each arm."""
    seconds: float
    reused: int = 0
    """Those of the games that an earlier run had stored."""
    findings: tuple[Finding, ...]
    """In the order in which to show them."""
    metrics: Mapping[str, Comparison]
    """In the order in which to show them. These are always there, though an arm's estimate may be None:

    first_player_score, first_army_score, draws, first_turn_damage, points_lost (shares); margin, lead_changes, turns,
    dice_rolled, roll_steps, models_moved, decisions (counts); table_minutes.
    attacker_score follows first_player_score if any game had an attacker.
    Last come the rule sets' own metrics, and "score:NAME" for each army, which is that army's `score` again.
    """
    armies: tuple[ArmyResult, ...]
    by_mission: tuple[Comparison, ...]
    """The first player's score in each mission, which is the label. Empty if there are no missions."""
    by_table: tuple[Comparison, ...]
    """The same for each table."""
    losses_by_turn: tuple[TurnLosses, ...]
    minutes_model: str
    """Sentences that state how table minutes are estimated."""
    method: str
    """Sentences that state how games were paired, and what the intervals and findings mean."""
    _battle: Battle | None
    """For the report. None if no game could be played or pictured. A caution then says why."""
    panel: Panel | None = None
    """Where several bots played. All else here is then the first one's, but for `games` and `failures`."""
    claims: "tuple[Judgement, ...]" = ()
    """Those of the rules under test, in the order in which they are stated."""
    claim_games: int = 0
    """The games under further rules that only claims needed. `games` leaves them out."""
    _testers: "TestersGames | None" = None
    """People's games, where any files were given. They are in nothing else here."""
    _games: GameRows = field(default_factory=GameRows, compare=False)

    @property
    def title(self) -> str:
        return f"{self.rules.name} against {self.base.name}" if self.base else self.rules.name

    @property
    def changed(self) -> list[str]:
        """The names of the metrics that changed."""
        return [name for name, metric in self.metrics.items() if metric.changed]

    @property
    def refuted(self) -> list[str]:
        """The ids of the claims that were refuted."""
        return [judged.claim.id for judged in self.claims if judged.verdict == "refuted"]

    @property
    def tally(self) -> str:
        """Of the claims, such as "2 supported, 1 undecided"."""
        verdicts = [judged.verdict for judged in self.claims]
        kinds = ("supported", "refuted", "undecided")
        return ", ".join(f"{verdicts.count(kind)} {kind}" for kind in kinds if kind in verdicts)

    def games_frame(self) -> "DataFrame":
        """A row for each game that the figures rest on, in both arms and with every bot. It needs pandas."""
        return data_frame(self._games.columns, self._games)

    def to_json(self) -> dict[str, Any]:
        """What `houserule playtest --json` prints."""
        return {
            "rules": self.rules.name,
            "base": self.base.name if self.base else None,
            "seed": self.seed,
            "reused": self.reused,
            "fired": {rule.id: rule.fired for rule in self.rules.rules if rule.enabled and not rule.dormant},
            "options": {use.kind: {"offered": use.offered, "taken": use.taken} for use in self.rules.options},
            "metrics": {name: metric.to_json() for name, metric in self.metrics.items()},
            "findings": self.changed,
            "sentences": [finding.text for finding in self.findings],
            "claims": [judged.to_json() for judged in self.claims],
            "claim_games": self.claim_games,
            "testers": self._testers.to_json() if self._testers else None,
            **super().to_json(),
        } | (self.panel.to_json() if self.panel else {})
