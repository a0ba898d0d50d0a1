"""What a playtest found: plain data, which the terminal summary, the HTML report and the JSON all show.

A playtest has one or two *arms*. `rules` is the rule set under test, and `base` is what it is compared with. With no
base arm, every `base` and `difference` here is None. Every text may hold users' own words, and must be escaped.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple

from houserule.engine.events import Names
from houserule.engine.rules import Origin, Setting
from houserule.engine.scene import Scene
from houserule.lab.notebook import data_frame
from houserule.lab.notebook.game_rows import GameRows
from houserule.lab.playtest.panel_results import Panel
from houserule.lab.results import Comparison, Estimate, Finding, ReportedRun

if TYPE_CHECKING:
    from pandas import DataFrame

    from houserule.lab.claims.results import Judgement
    from houserule.lab.testers.results import TestersGames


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
