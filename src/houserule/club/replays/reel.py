"""A game cut into frames, any of which can be shown or played on from."""

import json
import zlib
from bisect import bisect_right
from collections.abc import Sequence
from contextlib import suppress
from secrets import randbits
from typing import Any, NamedTuple

from houserule.club.errors import Missing
from houserule.engine.dice import TypedDice
from houserule.engine.errors import HouseruleError
from houserule.engine.events import Event, Standing, TurnBegan
from houserule.engine.game import Boundary, Game
from houserule.engine.guide import guide_to
from houserule.engine.rulebook import Rulebook
from houserule.engine.ruleset import Setup

MOST_INPUTS = 20_000
MOST_EVENTS = 100_000
"""A game of two 1,500-point armies has about 600 inputs and 1,300 events."""
SPACING = 8
"""The fewest inputs between two boundaries that are kept."""


class Recording(NamedTuple):
    """A game as it was played, which today's rules may play otherwise."""

    rules: Rulebook
    setup: Setup
    inputs: Sequence[Any]
    events: Sequence[Event]
    players: Sequence[str | None]
    """Each seat's bot, or None for a person or where it is not known."""
    last: Boundary | None = None


class Frame(NamedTuple):
    inputs: int | None
    """How many lead to it. None where today's rules cannot reach it from the start."""
    told: int
    """How many lines of the log it has."""
    turn: int
    side: int | None
    """Whose turn it is."""
    phase: str
    unit: int | None = None
    """The one that has just acted."""


class Reel:
    """It never changes once it is cut, and each game that it gives is the caller's own."""

    def __init__(self, recording: Recording) -> None:
        if len(recording.inputs) > MOST_INPUTS or len(recording.events) > MOST_EVENTS:
            raise HouseruleError(
                f"the game is too long to replay: the limit is {MOST_INPUTS:,} choices and {MOST_EVENTS:,} events."
            )
        self.recording = recording
        self.frames: list[Frame] = []
        self.turns: list[tuple[int, int | None]] = []
        """The inputs before each turn, and whose it is."""
        self._names = recording.setup.names
        self._told = [event for event in recording.events if event.tell(self._names)]
        self._has_turns = any(isinstance(event, TurnBegan) for event in self._told)
        self._kept: list[tuple[int, bytes]] = []
        self._events: list[Event] = []
        self._has_ending = False
        self.is_faithful = self._cut()
        """Whether today's rules play all of it as it was played."""
        if not self.is_faithful:
            self._cut_the_rest()

    def frame(self, number: int) -> Frame:
        if not 0 <= number < len(self.frames):
            raise Missing("the game has no such moment.")
        return self.frames[number]

    def has_table(self, number: int) -> bool:
        return self.frame(number).inputs is not None or (self._has_ending and number == len(self.frames) - 1)

    def game_at(self, number: int) -> Game[Any, Any]:
        if not self.has_table(number):
            raise HouseruleError("the rules have changed since this game, and how its table stood here is not known.")
        inputs = self.frames[number].inputs
        return self._ending() if inputs is None else self.game_after(inputs)

    def game_after(self, inputs: int) -> Game[Any, Any]:
        _, packed = self._kept[bisect_right(self._kept, inputs, key=lambda kept: kept[0]) - 1]
        game: Game[Any, Any] = Game(self.recording.rules, self.recording.setup)
        game.resume(Boundary(*json.loads(zlib.decompress(packed))), self._events, self.recording.inputs[:inputs])
        return game

    def taken_over(self, number: int) -> Game[Any, Any]:
        """The game at a frame, with dice to come that nobody knows."""
        game = self.game_at(number)
        if why := why_not_taken_over(game):
            raise HouseruleError(why)
        game.reseed(randbits(64))
        return game

    def _cut(self) -> bool:
        """Plays the inputs again, for as long as the log comes out the same."""
        rules, setup, inputs, *_, last = self.recording
        game: Game[Any, Any] = Game(rules, setup, TypedDice() if last and last.dice.get("typed") else None).begin()
        read, told, side = 0, 0, None
        chooser = -1  # The unit that the last real choice was about, unless a frame has shown it.
        for count in range(len(inputs) + 1):
            for event in game.events[read:]:
                if event.tell(self._names):
                    if told == len(self._told) or event.save() != self._told[told].save():
                        return False
                    told += 1
                if isinstance(event, TurnBegan if self._has_turns else Standing):
                    self.turns.append((count, side := getattr(event, "side", None)))
            read, self._events, boundary, decision = len(game.events), game.events, game.boundary, game.decision
            if not self._kept or boundary.inputs >= self._kept[-1][0] + SPACING:
                self._kept.append((boundary.inputs, zlib.compress(json.dumps(boundary).encode(), 1)))
            unit = chooser if chooser >= 0 else None
            frame = Frame(count, told, game.state.turn, side, guide_to(game).phase(), unit)
            # A unit that chose to do nothing has a frame too, which gives its reasons a place.
            has_finished = unit is not None and not (decision and decision.unit == unit)
            is_news = not self.frames or has_finished or frame[1:5] != self.frames[-1][1:5]
            if count == len(inputs) or (is_news and not game.dice_needed):
                self.frames.append(frame)
                chooser = -1
            if decision and not decision.routine:
                chooser = decision.unit
            try:
                for given in inputs[count : count + 1]:
                    give(game, given)
            except Exception:  # Other rules, or the rules' code with an answer that it never expected.
                return False
        return told == len(self._told)

    def _cut_the_rest(self) -> None:
        """A frame for each deed in the log. Only the last can have a table, which the save holds."""
        start = self.frames[-1] if self.frames else Frame(None, 0, 0, None, "")
        turn, side = start.turn, start.side
        for told, event in enumerate(self._told[start.told : -1], start.told + 1):
            if isinstance(event, TurnBegan):
                turn, side = event.turn, event.side
            elif isinstance(event, Standing) and not self._has_turns and told < len(self._told) - 1:
                turn = event.turn + 1
            if self._told[told].kind != "rolled":
                self.frames.append(Frame(None, told, turn, side, ""))
        with suppress(Exception):  # The state too may be of a shape that today's rules cannot read.
            ending = self._ending()
            guide_to(ending).scene()
            turn, self._has_ending = ending.state.turn, True
        self.frames.append(Frame(None, len(self._told), turn, side, ""))

    def _ending(self) -> Game[Any, Any]:
        rules, setup, inputs, events, _, last = self.recording
        assert last
        game: Game[Any, Any] = Game(rules, setup)
        game.resume(last, events, inputs[: last.inputs])
        with suppress(HouseruleError):
            for given in inputs[last.inputs :]:
                give(game, given)
        return game


def give(game: Game[Any, Any], given: Any) -> None:
    """One recorded input."""
    if not isinstance(given, dict):
        game.answer(given)
    elif "dice" in given:
        game.enter_dice(given["dice"])
    else:
        game.reseed(given["reseed"])


def why_not_taken_over(game: Game[Any, Any]) -> str | None:
    if game.state.is_over:
        return "the game is over here. Go back to an earlier moment."
    if game.setup.stated or game.dice_needed:
        return "this game was played at a real table, and cannot go on here."
    return None
