"""A phase in which units are called one at a time. Its order is shown first, so that wounds can be put right."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar

from houserule.engine.rules import Rule
from houserule.engine.screens import Button, Control, Listing, Panel, Part, Pick, Prompt, Row
from houserule.engine.state import State
from houserule.rules.common.events import Did
from houserule.rules.common.phases import Phase
from houserule.rules.ninth.hooks import Battle
from houserule.rules.ninth.state import Unit
from houserule.rules.sametime.order import WeightOrder, Weights, next_by_weight, weigh, weights
from houserule.rules.sametime.referee.roster import NOBODY, Roster, counted

Page = tuple[list[Part], list[Button]]


@dataclass(slots=True, eq=False)
class Progress(State):
    """Through the phase in hand."""

    is_begun: bool = False
    is_over: bool = False
    queue: list[int] = field(default_factory=list)
    added: list[int] = field(default_factory=list)
    """Units that the players have put in the queue."""
    due: list[int] = field(default_factory=list)
    """The units that may go next, of which the first is going."""
    done: list[int] = field(default_factory=list)
    go: dict[str, Any] = field(default_factory=dict)
    """How far the unit that is going has come."""
    kept: dict[str, Any] = field(default_factory=dict)
    """What else the phase remembers."""


@dataclass(slots=True, eq=False)
class Notes(State):
    progress: Progress = field(default_factory=Progress)
    fire: list[dict[str, Any]] = field(default_factory=list)
    """What has been declared in this round."""
    points: list[int] = field(default_factory=lambda: [0, 0])
    is_last_played: bool = False


class Calling:
    title: ClassVar[str] = ""
    ready_text: ClassVar[str] = ""
    ordered_by: ClassVar[type[Rule] | None] = None
    """The rule that has units go heaviest first. Without it, one side's all go before the other's."""
    takes_others: ClassVar[bool] = False
    """Whether players may add a unit that the rules leave out, as a stratagem of their own might."""

    def __init__(self, game: Battle, notes: Notes, phase: Phase) -> None:
        self.game, self.state, self.notes, self.at, self.phase = game, game.state, notes, notes.progress, phase
        self.roster = Roster(game)

    # For each phase to say

    def open(self) -> None:
        """It is passed over if there is nobody to call."""
        self.at.is_over = not self.candidates()

    def candidates(self) -> list[int]:
        with self.game.supposing:
            return list(self.phase.begin(self.game))

    def stays(self, unit: Unit) -> bool:
        """Whether a unit in the queue is still to be called."""
        return unit.where == "field"

    def go_page(self, unit: Unit) -> Page:
        raise NotImplementedError

    # The order

    @property
    def by_weight(self) -> bool:
        return self.ordered_by is not None and self.ordered_by in self.game.rules

    @property
    def unit(self) -> Unit:
        return self.state.units[self.at.due[0]]

    def name(self, unit: Unit) -> str:
        return self.roster.names[unit.id]

    def units(self, numbers: Sequence[int]) -> list[Unit]:
        return [self.state.units[each] for each in numbers]

    def did(self, unit: Unit, what: str, other: Unit | None = None) -> None:
        self.game.emit(Did("", unit.id, what, other.id if other else NOBODY))

    def settle(self) -> None:
        at = self.at
        if not at.is_begun:
            at.queue = list(dict.fromkeys([*self.candidates(), *at.added]))
            return
        waiting = [unit.id for unit in self.units(at.queue) if self.stays(unit)]
        if at.due and at.due[0] not in waiting:
            at.go = {}
        at.due = [each for each in at.due if each in waiting]
        at.is_over = not waiting
        if waiting and not at.due:
            at.due = self.call(waiting)

    def call(self, waiting: list[int]) -> list[int]:
        if self.ordered_by and self.by_weight:
            waiting = next_by_weight(self.game, self.ordered_by.id, weights(self.game), waiting)
        units = self.units(waiting)
        return [unit.id for unit in units if unit.side == units[0].side]

    def finish(self, unit: Unit) -> None:
        at = self.at
        at.queue, at.done = [each for each in at.queue if each != unit.id], [*at.done, unit.id]
        at.due, at.go = [], {}

    def on_begin(self) -> None:
        self.at.is_begun = True
        self.on_weigh()

    def on_weigh(self) -> None:
        self.game.memory(Weights).phase, self.at.due, self.at.go = "", [], {}
        weights(self.game)

    def on_first(self, number: int) -> None:
        self.at.due.sort(key=lambda each: each != number)
        self.at.go = {}

    def on_add(self, number: int) -> None:
        if number != NOBODY:
            self.at.added.append(number)
            self.at.queue.append(number)

    def on_next(self, _: str) -> None:
        self.at.is_over = True

    # The screen

    def page(self) -> Page:
        if not self.at.is_begun:
            return self.ready_page()
        parts, buttons = self.go_page(self.unit)
        return [parts[0], *self._choice(), *parts[1:], *self.order(), *self.corrections()], buttons

    def ready_page(self) -> Page:
        notes = ["The order is fixed once you begin, so first bring the wounds up to date."] * self.by_weight
        return [Prompt(self.ready_text, notes), *self.order(), *self.corrections()], [
            Button("Begin", "begin", (), True)
        ]

    def next_button(self, label: str) -> Button:
        return Button(label, "next", (self.phase.name,), True)

    def _choice(self) -> list[Part]:
        if len(self.at.due) < 2 or self.at.go.get("is_under_way"):
            return []
        choices = [(unit.id, self.name(unit)) for unit in self.units(sorted(self.at.due))]
        return [Panel("", [self.which(choices)])]

    def which(self, choices: list[tuple[int, str]]) -> Pick:
        return Pick("Its owner may pick another to go first", "first", self.unit.id, choices)

    def order(self, numbers: Sequence[int] | None = None) -> list[Part]:
        units = self.units(numbers or ()) or [each for each in self.units(self.at.queue) if self.stays(each)]
        heavy = weights(self.game).of_units if self.at.is_begun else weigh(self.game)
        going = self.at.due[:1]
        units.sort(key=lambda unit: (unit.id not in going, -heavy[unit.id] * self.by_weight))
        rows = [
            Row(self.name(unit), self._weight(heavy[unit.id]), unit.side, self.row_controls(unit), unit.id in going)
            for unit in units
        ]
        return [Listing("Heaviest first" if self.by_weight else "Still to go", rows)] if rows else []

    def row_controls(self, unit: Unit) -> list[Control]:
        return []

    def _weight(self, weight: int) -> str:
        is_plain = self.game.rules[WeightOrder].weight == "wounds"
        return (
            "" if not self.by_weight else counted(weight, "wound") if is_plain else f"wounds less Leadership: {weight}"
        )

    def corrections(self, listed: Sequence[int] = ()) -> list[Part]:
        at, controls = self.at, list[Control]()
        left_out = [unit for unit in self.state.units if unit.id not in (*at.queue, *at.done, *listed)]
        if self.takes_others and (others := [(each.id, self.name(each)) for each in left_out if each.where == "field"]):
            controls.append(Pick("Add a unit that is left out", "add", NOBODY, [(NOBODY, "Choose a unit"), *others]))
        if at.is_begun and self.by_weight and not at.go:
            then, now = weights(self.game).of_units, weigh(self.game)
            if any(then[each] != now[each] for each in at.queue if self.state.units[each].models):
                controls.append(Button("Sort again", "weigh", note="If wounds were entered late"))
        return [Panel("", controls)] if controls else []
