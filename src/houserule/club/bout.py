"""One refereed game as it stands: the referee's state and log, and any dice that it waits for."""

import json
from dataclasses import dataclass, field
from secrets import randbelow
from typing import Any

from houserule.engine import rolls
from houserule.engine.dice import DiceNeeded, TypedDice
from houserule.engine.errors import IllegalAnswer
from houserule.engine.referee import Line, Outcome, referee_of
from houserule.engine.rulebook import Rulebook
from houserule.engine.ruleset import Setup
from houserule.engine.screens import Action, Screen, Throw

MOST_LINES = 20_000


def rolled(count: int, sides: int) -> list[int]:
    return [randbelow(sides) + 1 for _ in range(count)]


class _Cup(TypedDice):
    """The handfuls that were typed in, and then dice that are rolled for the players if they want that."""

    def __init__(self, handfuls: list[list[int]], rolls_on: bool) -> None:
        super().__init__(handfuls)
        self._rolls_on = rolls_on
        self.roll: rolls.Roll | None = None

    def faces(self, roll: str, unit: int, sides: int, count: int) -> list[int]:
        if self._rolls_on and not self.handfuls:
            return rolled(count, sides)
        return super().faces(roll, unit, sides, count)

    def throw(self, roll: rolls.Roll, unit: int) -> rolls.Result:
        self.roll = roll
        return super().throw(roll, unit)

    def tally(self, roll: rolls.Roll, count: int, unit: int) -> rolls.Tally:
        self.roll = roll
        return super().tally(roll, count, unit)


@dataclass
class Position:
    """Plain JSON data, which is kept for each step so that it can be undone."""

    state: Any = None
    log: list[Any] = field(default_factory=list)
    news: int = 0
    """Where the lines of the last action begin in the log."""
    waiting: dict[str, Any] | None = None
    """An action that has stopped for dice: the handfuls so far, the next that it needs, and its lines of the log."""
    verdict: list[int | None] | None = None
    """The winner, where the players have ended the game."""


class Bout:
    def __init__(self, rules: Rulebook, setup: Setup, position: Position | None = None, rolls: bool = False) -> None:
        self.rules, self.setup = rules, setup
        self.rolls = rolls
        """Whether dice are rolled for the players."""
        self.position = position or Position()
        if position:
            self._load()
        else:
            self.referee = referee_of(rules, setup)
            self.referee.begin()
            self._settle()

    @property
    def outcome(self) -> Outcome | None:
        return Outcome(*self.position.verdict) if self.position.verdict else self.referee.outcome()

    def screen(self) -> Screen:
        screen, waiting = self.referee.screen(), self.position.waiting
        return screen._replace(throw=Throw(*waiting["throw"])) if waiting else screen

    def log(self) -> list[Line]:
        waiting = self.position.waiting
        return [*self.referee.log, *(Line(*each) for each in (waiting["told"] if waiting else ()))]

    def act(self, action: Action) -> None:
        screen = self._open_screen()
        if screen.throw:
            raise IllegalAnswer("the game is waiting for dice.")
        screen.check(action)
        self.position.news = len(self.position.log)
        self._run(action, [])

    def throw(self, faces: list[int] | None) -> None:
        """Gives the handful that is asked for. With no `faces` it is rolled."""
        if not (asked := self._open_screen().throw):
            raise IllegalAnswer("the game is not waiting for dice.")
        faces = rolled(asked.count, asked.sides) if faces is None else faces
        if len(faces) != asked.count or not all(1 <= face <= asked.sides for face in faces):
            raise IllegalAnswer(f"this roll is of {asked.count}D{asked.sides}.")
        if waiting := self.position.waiting:
            name, about, values = waiting["action"]
            self._run(Action(name, tuple(about), values), [*waiting["handfuls"], faces])
        else:
            self.referee.thrown(faces)
            self._settle()

    def set_rolls(self, rolls: bool) -> None:
        self.rolls = rolls
        if rolls and not self.outcome and self.screen().throw:
            self.throw(None)

    def end(self, winner: int | None) -> None:
        if self.outcome:
            raise IllegalAnswer("the game is over.")
        self.position.verdict, self.position.waiting = [winner], None
        self.position.news = len(self.position.log)
        result = "The game is a draw" if winner is None else f"{self.setup.names.sides[winner]} wins"
        self.referee.log.append(Line(result, winner, is_heading=True))
        self.position.log = list(self.referee.log)

    def _open_screen(self) -> Screen:
        if self.outcome:
            raise IllegalAnswer("the game is over.")
        if len(self.position.log) > MOST_LINES:
            raise IllegalAnswer(f"the log has reached its limit of {MOST_LINES} lines. End the game.")
        return self.screen()

    def _load(self) -> None:
        self.referee = referee_of(self.rules, self.setup)
        self.referee.log = [Line(*each) for each in self.position.log]
        # A copy, since a referee may keep and change what it is given.
        self.referee.load(json.loads(json.dumps(self.position.state)))

    def _run(self, action: Action, handfuls: list[list[int]]) -> None:
        cup = _Cup(handfuls, self.rolls)
        try:
            self.referee.act(action, cup)
        except DiceNeeded as needed:
            roll = cup.roll if cup.roll and cup.roll.name == needed.roll else None
            throw, told = self.referee.request(needed, roll), self.referee.log[len(self.position.log) :]
            self.position.waiting = {"action": action, "handfuls": handfuls, "throw": throw, "told": told}
            self._load()
        except BaseException:
            self._load()
            raise
        else:
            self._settle()

    def _settle(self) -> None:
        while self.rolls and not self.referee.outcome() and (asked := self.referee.screen().throw):
            self.referee.thrown(rolled(asked.count, asked.sides))
        self.position.state, self.position.log = json.loads(json.dumps(self.referee.save())), list(self.referee.log)
        self.position.waiting = None
