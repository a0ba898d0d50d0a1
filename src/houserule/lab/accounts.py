"""What the commands other than `playtest` give back: accounts of rules, an army, a game and a duel."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any, Literal, NamedTuple

from houserule.engine.rules import Origin, Setting
from houserule.lab.explanations import Explanation
from houserule.lab.notebook import Result
from houserule.lab.results import Estimate, RunResult


class RuleSetAccount(NamedTuple):
    """A rule set, and the one that it patches, if any."""

    name: str
    title: str
    base: str | None


@dataclass(frozen=True)
class RuleAccount:
    """A rule, and how it stands after the switches."""

    id: str
    rule_set: str
    origin: Origin
    summary: str
    enabled: bool
    dormant: str | None
    """Why an enabled rule is not in force."""
    settings: Mapping[str, Setting]


@dataclass(frozen=True, repr=False)
class RuleList(Result):
    """One rulebook with what it ships or, with no `name`, every rule set with its own rules."""

    name: str | None
    rule_sets: tuple[RuleSetAccount, ...]
    rules: tuple[RuleAccount, ...]
    armies: tuple[str, ...] = ()
    tables: tuple[str, ...] = ()
    missions: tuple[str, ...] = ()

    def to_json(self) -> dict[str, Any]:
        return {
            "name": self.name,
            "rule_sets": [each._asdict() for each in self.rule_sets],
            "rules": [asdict(rule) for rule in self.rules],
            "armies": list(self.armies),
            "tables": list(self.tables),
            "missions": list(self.missions),
        }


@dataclass(frozen=True)
class UnitAccount:
    """A unit as the rules field it. `weapons` maps a name to a count."""

    name: str
    models: int
    points: float
    weapons: Mapping[str, int]
    profile: list[str]
    """Its type, stat lines and weapons, a line each."""


@dataclass(frozen=True, repr=False)
class ArmyAccount(Result):
    """An army as it was read, and as `rules` field it."""

    name: str
    rules: str
    points: float
    models: int
    units: tuple[UnitAccount, ...]
    unmodelled: tuple[tuple[str, str], ...]
    """Pairs of a unit's name and something of its that games ignore."""
    notices: tuple[str, ...]
    saved: Path | None = None
    """The file that was written, if any."""
    own_rules: tuple[str, ...] = ()
    """The rules in its file, each as its id and its summary."""

    def to_json(self) -> dict[str, Any]:
        return asdict(self) | {
            "units": [asdict(unit) for unit in self.units],
            "unmodelled": [{"unit": unit, "what": what} for unit, what in self.unmodelled],
            "notices": list(self.notices),
            "saved": str(self.saved) if self.saved else None,
            "own_rules": list(self.own_rules),
        }


class Side(NamedTuple):
    """An army as it began a game."""

    name: str
    points: float
    units: int
    models: int


class Line(NamedTuple):
    """A line of narration. A "turn" opens a turn, a "result" gives scores, a "detail" is a roll or the like,
    and a "thought" is what a bot weighed.
    """

    kind: Literal["turn", "action", "detail", "result", "thought"]
    text: str

    @property
    def indent(self) -> str:
        return {"turn": "\n", "result": "", "action": "  ", "detail": "      ", "thought": "    | "}[self.kind]


@dataclass(frozen=True, repr=False)
class GameAccount(Result):
    """One game, told from its events. `winner` is a seat, or None for a draw or a game that is not over."""

    rules: str
    seed: int
    armies: tuple[Side, ...]
    """By seat."""
    table: str | None
    mission: str | None
    is_over: bool
    winner: int | None
    turns: int
    digest: str
    fired: Mapping[str, int]
    lines: tuple[Line, ...]
    explanations: tuple[Explanation, ...] | None = None
    """What the bots weighed, if that was asked for."""
    notice: str = ""
    """Of a replay: whether today's rules differ from those that it was played under, where that is known."""

    @property
    def heading(self) -> str:
        sides = " against ".join(f"{side.name} ({side.points:,g} points)" for side in self.armies)
        ground = [f"{what} {name}" for what, name in (("table", self.table), ("mission", self.mission)) if name]
        return f"{sides}: {', '.join([self.rules, *ground, f'seed {self.seed}'])}"

    @property
    def narration(self) -> str:
        """The whole game as plain text."""
        return "\n".join([self.heading, *(line.indent + line.text for line in self.lines)]) + "\n"

    def to_json(self) -> dict[str, Any]:
        return {
            "rules": self.rules,
            "seed": self.seed,
            "armies": [side._asdict() for side in self.armies],
            "table": self.table,
            "mission": self.mission,
            "over": self.is_over,
            "winner": self.winner,
            "turns": self.turns,
            "digest": self.digest,
            "fired": dict(self.fired),
            "notice": self.notice,
        } | ({} if self.explanations is None else {"explanations": [each.to_json() for each in self.explanations]})


@dataclass(frozen=True, kw_only=True, repr=False)
class Duel(RunResult):
    """The score, wins and losses are the first bot's. The score is None only if every game failed."""

    rules: str
    bots: tuple[str, str]
    score: Estimate | None
    wins: int
    draws: int
    losses: int
    reused: int = 0
    """Those of the games that an earlier run had stored. The JSON leaves it out, so as to be the same each time."""

    def to_json(self) -> dict[str, Any]:
        return {
            "rules": self.rules,
            "bots": list(self.bots),
            "score": self.score.to_json() if self.score else None,
            "wins": self.wins,
            "draws": self.draws,
            "losses": self.losses,
            **super().to_json(),
        }
