"""A referee for a game on a real table, which knows no positions and calls the same rules as the bots' games.

A rule set gives one through `RuleSet.referee`. For each request a new one is made, and loads what the last one saved.
So undo, restarts and a second phone need nothing of it, and an action that raises an error changes nothing.

It can ask for dice in two ways. `act` may simply roll the `dice` that it is given: when they run out it is stopped, the
players are asked for that handful, and it is run again from the saved state. Or, where a whole `Game` waits for typed
dice, its screen has a `throw`, and `thrown` is given the faces. Either way they may be real, or rolled for the players.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from houserule.engine.dice import Dice, DiceNeeded
from houserule.engine.events import Applied, Event, TurnBegan
from houserule.engine.rolls import Roll
from houserule.engine.rulebook import Rulebook
from houserule.engine.ruleset import Setup
from houserule.engine.screens import Action, Screen, Throw


class Line(NamedTuple):
    """Of the log."""

    text: str
    side: int | None = None
    is_heading: bool = False
    """Such as the start of a turn."""
    patch: Sequence[str] = ()
    """The rules of a patch that made a difference here."""


class Outcome(NamedTuple):
    winner: int | None
    """None for a draw."""


class Referee(ABC):
    """`setup` has the armies as they are listed: a `Game` made from it has them as the rules field them."""

    def __init__(self, rules: Rulebook, setup: Setup) -> None:
        self.rules, self.setup = rules, setup
        self.log: list[Line] = []
        """Add to it, and take nothing out. It is kept apart from what `save` gives, and is in place before `load`."""

    def begin(self) -> None:  # noqa: B027
        """Called once, in place of `load`, when the game is made. It has no dice."""

    @abstractmethod
    def save(self) -> Any:
        """All its state, as plain JSON data."""

    @abstractmethod
    def load(self, saved: Any) -> None: ...

    @abstractmethod
    def screen(self) -> Screen:
        """It changes nothing."""

    @abstractmethod
    def act(self, action: Action, dice: Dice) -> None:
        """The action is one that the screen offers, with values that it allows. IllegalAnswer refuses it, in words."""

    def thrown(self, faces: list[int]) -> None:
        """The dice for the screen's `throw`, which are of the right number and kind."""
        raise NotImplementedError

    @property
    @abstractmethod
    def turn(self) -> int:
        """The game turn in hand, or 0 before the first."""

    def outcome(self) -> Outcome | None:
        """How the rules have ended the game, if they have. Players can also end it, and say who won."""
        return None

    def request(self, needed: DiceNeeded, roll: Roll | None = None) -> Throw:
        """The words for a handful of dice. `roll` is the one that `act` was stopped in, as the rules shaped it."""
        text, side = needed.roll.replace("-", " "), None
        if needed.unit >= 0:
            text, side = f"{self.setup.names.units[needed.unit]}: {text}", self.setup.unit_sides[needed.unit]
        return Throw(text[:1].upper() + text[1:], needed.count, needed.sides, terms_of_roll(roll) if roll else "", side)

    def tell(self, events: Iterable[Event]) -> None:
        """Adds a game's events to the log."""
        names, sides = self.setup.names, self.setup.unit_sides
        applied: dict[str, None] = {}
        for event in events:
            text = event.tell(names)
            if isinstance(event, Applied) or (text and event.rule in self.rules.patch_rules):
                applied[event.rule] = None
            if text:
                unit = getattr(event, "unit", -1)
                side = sides[unit] if unit >= 0 else getattr(event, "side", None)
                self.log.append(Line(text, side, isinstance(event, TurnBegan), tuple(applied)))
                applied.clear()


def terms_of_roll(roll: Roll) -> str:
    needs = "" if roll.needs is None else f"needs {roll.needs}{' or less' if roll.under else '+'}"
    return ", ".join(filter(None, (needs, f"{roll.modifier:+} to the roll" if roll.modifier else "")))


def dice_of_roll(roll: Roll) -> str:
    """Such as "2D6+1"."""
    words = f"{roll.dice if roll.dice > 1 else ''}D{roll.sides}" + (f"{roll.modifier:+}" if roll.modifier else "")
    terms = [f"keeping the {'highest' if roll.keep > 0 else 'lowest'} {abs(roll.keep)}"] * bool(roll.keep)
    terms += [f"re-rolling {roll.reroll}"] * (roll.reroll != "nothing")
    return f"{words} ({', '.join(terms)})" if terms else words


def has_referee(rules: Rulebook) -> bool:
    return any(each.referee for each in rules.rule_sets)


def referee_of(rules: Rulebook, setup: Setup) -> Referee:
    """That of the last rule set in force that has one."""
    return next(each.referee for each in reversed(rules.rule_sets) if each.referee)(rules, setup)
