"""An experiment as plain data, from which any process can rebuild its rulebooks and armies and play its games."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from houserule.bots import new_bot
from houserule.engine.army import Army
from houserule.engine.dice import Dice
from houserule.engine.game import Game, Player
from houserule.engine.rulebook import Rulebook, Switches
from houserule.engine.ruleset import Metric, Setup
from houserule.engine.sources import PatchFiles
from houserule.patches import Shelf, find_rules, has_own_rules, switch_words
from houserule.patches.finding import lent_metrics
from houserule.patches.missions import Written
from houserule.policies.parcels import Parcel

MOST_ARMIES_GONE = 24
"""A rulebook remembers every army that it has met, so it is given up once so many are no longer needed."""


class ArmPlan(NamedTuple):
    rules: str
    switches: Switches = Switches()

    @property
    def words(self) -> list[str]:
        """The arguments that ask for this arm."""
        return [self.rules, *switch_words(self.switches)]


class Source(NamedTuple):
    """An army or a table: the name or path that was typed, and what was read from there."""

    typed: str
    name: str
    document: Mapping[str, Any]


@dataclass(frozen=True)
class Plan:
    arms: tuple[ArmPlan, ...]
    armies: tuple[Source, ...]
    tables: tuple[Source, ...]
    new_dice: Callable[[Setup], Dice] | None = None
    """Other dice than the seeded ones, for planting a bias that a check must find."""
    files: PatchFiles = field(default_factory=dict)
    """The text of every patch file that the arms need."""
    missions: tuple[Mapping[str, Written | None], ...] = ()
    """By arm, and by name. Those that users wrote are held whole."""
    bots: dict[str, str] = field(default_factory=dict)
    """Each bot as it was typed, and as it is spelt out. So a file of weights is read once, and by no worker."""
    policies: Mapping[str, Parcel] = field(default_factory=dict)
    """Those of the bots that are users' Python, as they were typed."""

    def written(self, fixture: "Fixture") -> Written | None:
        return self.missions[fixture.arm].get(fixture.mission or "") if self.missions else None


class Fixture(NamedTuple):
    """One game to play. The arm, armies and table are numbered as in the plan, and armies and bots go by seat."""

    arm: int
    seed: int
    armies: tuple[int, int]
    bots: tuple[str, str]
    table: int | None
    mission: str | None


class Steward:
    """Sets up a plan's games. Keep one for long: bots' caches hang on its rulebooks and armies."""

    def __init__(self, plan: Plan, earlier: "Steward | None" = None) -> None:
        """It takes over whichever rulebooks and armies of the `earlier` one this plan has too."""
        self.plan = plan
        documents = [army.document for army in plan.armies]
        self.armies_with_rules = [document for document in documents if has_own_rules(document)]
        kept = earlier if earlier and earlier._can_serve(self) else None
        self._shelf: Shelf = kept._shelf if kept else Shelf(plan.files)
        self._lent: list[Metric] = lent_metrics([arm.rules for arm in plan.arms], self._shelf)
        is_alike = kept and kept._lent == self._lent
        known = dict(zip(kept.plan.arms, kept.rulebooks, strict=True)) if kept and is_alike else {}
        self.rulebooks: list[Rulebook] = [
            known.get(arm) or find_rules(*arm, documents, self._shelf, self._lent) for arm in plan.arms
        ]
        system = self.rulebooks[0].system
        self._met: list[tuple[Mapping[str, Any], Army[Any]]] = (
            list(kept._met) if kept and kept.rulebooks[0].system is system else []
        )
        self.armies = [self._army(document) for document in documents]

    def _can_serve(self, later: "Steward") -> bool:
        is_alike = (self.plan.files, self.armies_with_rules) == (later.plan.files, later.armies_with_rules)
        return is_alike and len(self._met) <= len(later.plan.armies) + MOST_ARMIES_GONE

    def _army(self, document: Mapping[str, Any]) -> Army[Any]:
        for known, army in self._met:
            if known == document:
                return army
        self._met.append((document, self.rulebooks[0].system.load_army(document)))
        return self._met[-1][1]

    def files_of(self, arm: int) -> PatchFiles:
        """Those of the plan's files that one arm needs."""
        needed = set(map(self._shelf.typed, self.rulebooks[arm].rule_sets))
        return {asked: patch for asked, patch in self.plan.files.items() if patch.file in needed}

    def setup(self, fixture: Fixture) -> Setup:
        first, second = fixture.armies
        table = None if fixture.table is None else self.plan.tables[fixture.table].document
        armies, written = (self.armies[first], self.armies[second]), self.plan.written(fixture)
        return Setup(armies, fixture.seed, table, fixture.mission, written=written.mission if written else None)

    def new_game(self, fixture: Fixture) -> Game[Any, Any]:
        """A game that has not begun."""
        setup = self.setup(fixture)
        return Game(self.rulebooks[fixture.arm], setup, self.plan.new_dice(setup) if self.plan.new_dice else None)

    def players(self, fixture: Fixture) -> list[Player]:
        return [self.player(fixture, seat) for seat in (0, 1)]

    def player(self, fixture: Fixture, seat: int) -> Player:
        name = fixture.bots[seat]
        if name in self.plan.policies:
            from houserule.policies.player import PolicyBot

            return PolicyBot(self.plan.policies[name], 2 * fixture.seed + seat)
        return new_bot(self.plan.bots.get(name, name), fixture.seed, seat)

    def play(self, fixture: Fixture) -> Game[Any, Any]:
        return self.new_game(fixture).begin().play(self.players(fixture))
