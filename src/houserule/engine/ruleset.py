"""Rule sets: whole games, and patches over them."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from math import inf
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from houserule.engine.army import Army, ArmyFiles
from houserule.engine.claims import Claim
from houserule.engine.decisions import Step
from houserule.engine.errors import HouseruleError
from houserule.engine.events import Names
from houserule.engine.glossary import Affliction, Glossary
from houserule.engine.hooks import Hooks
from houserule.engine.lists import ListRules
from houserule.engine.missions import Mission
from houserule.engine.rolls import Roll
from houserule.engine.rules import Origin, Rule, Setting
from houserule.engine.scene import Scene
from houserule.engine.state import GameState

if TYPE_CHECKING:
    from houserule.engine.game import Game
    from houserule.engine.guide import Guide, Topic
    from houserule.engine.referee import Referee
    from houserule.engine.rulebook import Rulebook
    from houserule.engine.specs import Side
    from houserule.engine.trials import Token, Trial

USUAL_TURNS = 5

TablePlan = Mapping[str, Any]
"""A table style or a user's table, as JSON data with a "name"."""
Chapters = Mapping[str, Sequence[type[Rule]]]


@dataclass(frozen=True)
class Setup:
    """With the rules and the players' answers, this decides a game."""

    armies: tuple[Army[Any], Army[Any]]
    seed: int = 0
    table: TablePlan | None = None
    mission: str | None = None
    """None leaves it to the rules."""
    stated: bool = False
    """No space of the rules' own: ranges, cover and the like are stated."""
    written: Mission | None = None
    """The mission itself, where it is a user's. `mission` is then its name."""

    @property
    def unit_sides(self) -> list[int]:
        """The seat of each unit, by its number."""
        return [seat for seat, army in enumerate(self.armies) for _ in army.units]

    @property
    def names(self) -> Names:
        """Names that tell the sides apart, and units whose name both armies use."""
        first, second = (army.name for army in self.armies)
        sides = (first, second) if first != second else (f"{first} (A)", f"{second} (B)")
        shared = {unit.name for unit in self.armies[0].units} & {unit.name for unit in self.armies[1].units}
        units = [
            f"{unit.name} ({letter})" if unit.name in shared else unit.name
            for letter, army in zip("AB", self.armies, strict=True)
            for unit in army.units
        ]
        return Names(sides, units)


class Metric(NamedTuple):
    """A figure that a rule set reads from a finished game: None where that game says nothing of it."""

    name: str
    label: str
    """A noun phrase that can open a sentence, such as "Deep strikes that went wrong"."""
    measure: "Callable[[Game[Any, Any]], float | None]"
    unit: Literal["count", "share", "points", "inches"] = "count"
    wording: str = ""
    """For one that is written in TOML: all that decides it."""
    is_difference: bool = False
    """It is one figure less another, so it can be below zero."""

    @property
    def bounds(self) -> tuple[float, float]:
        """The least and the most that one game can give."""
        most = 1.0 if self.unit == "share" else inf
        return -most if self.is_difference else 0.0, most


class System(ABC):
    """What makes a rule set a whole game. Its patches share it."""

    hooks: type[Hooks] = Hooks

    @abstractmethod
    def armies(self) -> Sequence[str]:
        """The names of the shipped armies."""

    @abstractmethod
    def read_army(self, name_or_path: str, qualities: Collection[str]) -> Army[Any]:
        """A shipped army or a user's file, which may use any of the registered `qualities`."""

    @abstractmethod
    def load_army(self, document: Mapping[str, Any]) -> Army[Any]:
        """The army whose `document` this is."""

    def glossary(self) -> Glossary:
        """The words for users' own rules."""
        return Glossary()

    def completed(self, rule_set: "RuleSet") -> "RuleSet":
        """The rule set that a user's file makes of this game, with whatever the system itself brings to it."""
        return rule_set

    def army_files(self) -> ArmyFiles | None:
        """None if the game neither saves its armies nor knows them from another game's."""
        return None

    def list_rules(self) -> ListRules | None:
        """None if no new lists can be built from its armies."""
        return None

    def army_in_force(self, rules: "Rulebook", army: Army[Any]) -> Army[Any]:
        """The army as the rules in force field it, for showing to its owner."""
        return army

    def tables(self, rules: "Rulebook") -> Sequence[str]:
        """The names of the shipped tables; none if the game has no table."""
        return ()

    def read_table(self, name_or_path: str) -> TablePlan:
        """A shipped table, or one from a file."""
        raise HouseruleError("this game has no table.")

    def missions(self, rules: "Rulebook") -> Sequence[str]:
        """The names of its missions."""
        return ()

    def check_mission(self, rules: "Rulebook", mission: Mission) -> None:
        """Raises HouseruleError unless these rules can honour all of a user's mission, which is `Setup.written`."""
        raise mission.refusal(f"{rules.name} cannot play missions that are written in TOML.")

    def check(self, rules: "Rulebook", setup: Setup) -> None:  # noqa: B027
        """Raises HouseruleError if this cannot be played, as when an army cannot deploy."""

    @abstractmethod
    def new_state(self, game: "Game[Any, Any]") -> GameState:
        """The state before any roll or decision, from the rules and the set-up alone."""

    @abstractmethod
    def step(self, game: "Game[Any, Any]") -> Step[None]:
        """Plays from one boundary to the next. At a boundary all progress is in the state."""

    def trial(self, rules: "Rulebook", attacker: "Side", target: "Side") -> "Trial":
        """One attack, set up for `odds`."""
        raise HouseruleError("this game gives no odds, since its system has no `trial`.", place=rules.name)

    def usual_turns(self, game: "Game[Any, Any]") -> int:
        """About how long a game lasts, by which a bot that looks ahead judges what the standings are worth."""
        return USUAL_TURNS

    def scene(self, game: "Game[Any, Any]") -> Scene:
        """What the report and the page draw."""
        return Scene()

    def faults(self, game: "Game[Any, Any]") -> list[str]:
        """The invariants that do not hold at this decision. Always empty, unless the rules' code is wrong."""
        return []


@dataclass(frozen=True, eq=False, kw_only=True)
class RuleSet:
    """A whole game (with a `system`) or a patch (with a `base`), and the words that it adds to the registry."""

    name: str
    title: str
    origin: Origin
    rules: Sequence[type[Rule]]
    blurb: str = ""
    """A line about it, for someone who is choosing what to play."""
    base: "RuleSet | None" = None
    beside: "Sequence[RuleSet]" = ()
    """For a patch of `a+b`: `a`, where `b` is its base."""
    system: System | None = None
    rolls: Sequence[Roll] = ()
    stats: Sequence[str] = ()
    statuses: Sequence[str] = ()
    qualities: Sequence[str] = ()
    metrics: Sequence[Metric] = ()
    lends_metrics: bool = False
    """Whether its metrics are also read from the games of whatever it is compared with."""
    claims: Sequence[Claim] = ()
    options: Mapping[str, str] = field(default_factory=dict)
    """What reports call each kind of option that is worth counting."""
    afflictions: Mapping[str, Affliction] = field(default_factory=dict)
    """Those of a patch's statuses that a user's rule can give, beyond the game's glossary."""
    version: str = ""
    settings: Sequence[tuple[str, str, Setting]] = ()
    """Its changes to inherited rules: (rule id, setting name, value). A user's own switches come after them."""
    switched_on: Sequence[str] = ()
    switched_off: Sequence[str] = ()
    """Inherited rules that it switches, as a user would."""
    chapters: Chapters = field(default_factory=dict)
    """The headings of its quick reference. A rule under none goes with one that it displaces or needs."""
    guide: "Callable[[Game[Any, Any]], Guide] | None" = None
    """What it shows to people who play it. The last rule set in force that has one is asked."""
    topics: "Mapping[str, Topic]" = field(default_factory=dict)
    """Words for the decisions that its own rules put, whatever the guide."""
    referee: "Callable[[Rulebook, Setup], Referee] | None" = None
    """For a game on a real table. As with `guide`, the last is asked, and it imports its class only when called."""
    referees_ground: bool = False
    """Whether its referee runs the table and the mission too, so that they must be chosen."""

    def tokens(self) -> "Mapping[str, Token]":
        """For `odds`: any statuses that it keeps for itself, by name."""
        return {}

    @property
    def lineage(self) -> "list[RuleSet]":
        """The whole game that it stands on, each patch between, and itself."""
        bases = [*self.beside, self.base] if self.base else []
        return [*dict.fromkeys(each for base in bases for each in base.lineage), self]
