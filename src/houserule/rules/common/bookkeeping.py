"""A base for referees that keep a game's own state, with no table, and call the parts of its rules one at a time."""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, Generic, TypeVar

from houserule.engine.decisions import DONE, Step
from houserule.engine.dice import Dice, DiceNeeded
from houserule.engine.events import Rolled
from houserule.engine.game import Game
from houserule.engine.referee import Line, Outcome, Referee
from houserule.engine.rolls import Result, Roll
from houserule.engine.rulebook import Rulebook
from houserule.engine.ruleset import Setup
from houserule.engine.screens import Action, Button, Listing, Part, Row, Screen, Throw
from houserule.engine.state import State
from houserule.rules.common.events import Announced, Did
from houserule.rules.common.house_rules import users_rules

G = TypeVar("G", bound=Game[Any, Any])
N = TypeVar("N", bound=State)

DRAW = -1


class _Unplaced(Game[Any, Any]):
    """Users' rules that wait for something to happen are left to the players, who alone see most of what does."""

    roller: int | None = None
    """The side that is rolling off."""

    def react(self) -> Step[None]:
        return DONE

    def cue(self, name: str, subject: object = None) -> Step[bool]:
        yield from ()
        return False

    def roll(self, roll: Roll, subject: object, unit: int = -1) -> Result:
        if not isinstance(subject, int):
            return super().roll(roll, subject, unit)
        self.roller = subject if unit < 0 else None
        result = super().roll(roll, subject, unit)
        self.roller = None
        words = f"rolls {result.total}" + f", with its {roll.modifier:+}" * bool(roll.modifier)
        self.events[-1] = (
            Announced(roll.rule, f"{{side}} {words}", subject) if unit < 0 else Did(roll.rule, unit, words)
        )
        return result


class BookkeepingReferee(Referee, Generic[G, N]):
    """An action `name` goes to a method `on_name`, with what it is about and then its values."""

    def __init__(self, rules: Rulebook, setup: Setup, notes: N) -> None:
        super().__init__(rules, setup)
        self._game = _Unplaced(rules, replace(setup, stated=True, table=None, mission=None, written=None))
        self.game: G = self._game  # type: ignore[assignment]
        self.notes = notes
        """What it keeps beside the game's state."""
        self.names = setup.names

    def save(self) -> Any:
        return {"game": self.game.state.save(), "notes": self.notes.save()}

    def load(self, saved: Any) -> None:
        self.game.state.load(saved["game"])
        self.notes.load(saved["notes"])

    @property
    def turn(self) -> int:
        return int(self.game.state.turn)

    def outcome(self) -> Outcome | None:
        return Outcome(self.game.state.winner) if self.game.state.is_over else None

    def act(self, action: Action, dice: Dice) -> None:
        self.game.dice, self.game.is_live = dice, True
        method = f"on_{action.name.replace('-', '_')}"
        try:
            handler = next(getattr(each, method) for each in self.handlers() if hasattr(each, method))
            handler(*action.about, *action.values.values())
            if not self.game.state.is_over:
                self.settle()
        finally:
            self.game.is_live = False
            self._catch_up()

    def handlers(self) -> Sequence[object]:
        return (self,)

    @abstractmethod
    def settle(self) -> None:
        """After any action, goes on to whatever the players must next be told."""

    def request(self, needed: DiceNeeded, roll: Roll | None = None) -> Throw:
        throw, side = super().request(needed, roll), self._game.roller
        return throw if side is None else throw._replace(text=f"{throw.text}: {self.names.sides[side]}", side=side)

    def say(self, text: str, side: int | None = None, is_heading: bool = False) -> None:
        self._catch_up()
        self.log.append(Line(text, side, is_heading))

    def _catch_up(self) -> None:
        events, self.game.events = self.game.events, []
        self.tell(each for each in events if not isinstance(each, Rolled) or each.faces)

    def house_rules(self) -> list[Part]:
        """The user's own rules, as a reminder."""
        own = users_rules(self.rules).ids
        rules = [entry.rule for rule_id, entry in self.rules.entries.items() if rule_id in own]
        rows = [
            Row(rule.summary, "Carry this out yourselves." * (hasattr(rule, "cued") or hasattr(rule, "happened")))
            for rule in rules
        ]
        return [Listing("Your house rules", rows)] if rows else []

    def ending(self, heading: str, parts: Sequence[Part], ahead: int | None = None) -> Screen:
        """Asks who won. `ahead` is the likely answer."""
        results = [(side, f"{name} won") for side, name in enumerate(self.names.sides)] + [(DRAW, "A draw")]
        buttons = [
            Button(label, "result", (side,), side == ahead, side=None if side == DRAW else side)
            for side, label in results
        ]
        return Screen(heading, parts, buttons)

    def on_result(self, side: int) -> None:
        self.game.end("", None if side == DRAW else side, (0.0, 0.0))
