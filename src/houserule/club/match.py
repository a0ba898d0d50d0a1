"""A game that people play: who holds each seat, what is left to the bot, and what can be taken back."""

import time
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from secrets import randbelow, randbits
from typing import Any, Literal, NamedTuple

from houserule.bots import new_bot
from houserule.club.errors import Forbidden
from houserule.engine.decisions import Decision, Offer
from houserule.engine.dice import SeededDice
from houserule.engine.errors import IllegalAnswer
from houserule.engine.events import Rolled, TurnBegan
from houserule.engine.game import Boundary, Game
from houserule.engine.guide import NEXT_UNIT, guide_to
from houserule.engine.saves import saved_text

Span = Literal["choice", "unit", "phase", "turn", "game"]

ASSISTANT = "standard"
"""The bot that answers what a person leaves to it."""
LONGEST_SPELL = 0.4
"""Seconds, after which bots pause so that the page can show what they have done."""


@dataclass
class Seat:
    bot: str | None = None
    """None for a person."""
    asks: dict[str, bool] = field(default_factory=dict)
    """By topic, whether the person wants to be asked, where they have said."""
    away: tuple[Span, list[Any]] | None = None
    """How long the person has left everything to the bot, and from when."""
    answers: int = 0
    """Those that the person gave."""
    left: int = 0
    """The decisions that a bot took for the person, routine ones aside."""


class _Mark(NamedTuple):
    """A decision to come back to."""

    boundary: Boundary
    inputs: int
    events: int
    side: int
    answers: int
    left: tuple[int, ...]


class Match:
    """Each method that acts takes the `sides` that the caller holds, and adds one to `step`."""

    def __init__(self, game: Game[Any, Any], seats: Sequence[Seat], step: int = 0, undos: int = 0) -> None:
        self.seats = list(seats)
        self.step = step
        self.undos = undos
        """How often the record has been cut back."""
        self._marks: list[_Mark] = []
        self._picked: tuple[_Mark, dict[int, int]] | None = None
        """Where the bot last chose a person's next unit, and the option for each unit."""
        self._thought: tuple[Decision, Any] | None = None
        self._take_up(game)

    def _take_up(self, game: Game[Any, Any]) -> None:
        self.game, self.guide = game, guide_to(game)
        self._bots = [new_bot(seat.bot or ASSISTANT, game.setup.seed, side) for side, seat in enumerate(self.seats)]
        game.seat(self._bots)

    # What it waits for

    @property
    def is_bots_go(self) -> bool:
        decision = self.game.decision
        if decision is None:
            return False
        seat = self.seats[decision.owner]
        if seat.bot or self.is_away(decision.owner):
            return True
        if decision.topic in seat.asks:
            return not seat.asks[decision.topic]
        if not self.guide.is_routine(decision):
            return False
        return not self.guide.asks_first(decision) or self._bots_answer(decision) == decision.default

    def is_away(self, side: int) -> bool:
        away = self.seats[side].away
        return away is not None and away[1] == self._moment(away[0])

    def decision_for(self, sides: Collection[int]) -> Decision:
        """The decision in hand, if it is put to a person who holds one of these sides."""
        decision = self.game.decision
        if decision is None:
            raise IllegalAnswer("the game is waiting for dice." if self.game.dice_needed else "the game is over.")
        if decision.owner not in sides or self.seats[decision.owner].bot:
            raise Forbidden(f"this choice belongs to {self.game.setup.names.sides[decision.owner]}.")
        return decision

    def may_undo(self, sides: Collection[int]) -> bool:
        return bool(self._marks) and self._marks[-1].side in sides and self._is_within_reach(self._marks[-1])

    def other_units(self, sides: Collection[int]) -> list[int]:
        """Those that could act now, in place of the one that the bot picked."""
        if not self._picked or not (decision := self.game.decision):
            return []
        mark, options = self._picked
        is_open = decision.owner == mark.side and mark.side in sides and self._is_within_reach(mark)
        return [unit for unit in options if unit != decision.unit] if is_open else []

    # Acting

    def answer(self, sides: Collection[int], answer: Any) -> None:
        decision = self.decision_for(sides)
        mark = self._mark(decision)
        self.game.answer(answer)
        self.seats[decision.owner].answers += 1
        self._marks.append(mark)
        self._picked = None
        self._pass_formalities()

    def leave_to_bot(self, sides: Collection[int], span: Span) -> None:
        """The bot takes the decision in hand, and then the side's others for the rest of the span."""
        decision = self.decision_for(sides)
        self._marks.append(self._mark(decision))
        if span != "choice":
            self.seats[decision.owner].away = span, self._moment(span)
        self._picked = None
        self._let_bot_answer(decision)
        self._pass_formalities()

    def come_back(self, sides: Collection[int]) -> None:
        for side in sides:
            self.seats[side].away = None
        self.step += 1

    def set_asks(self, sides: Collection[int], asks: dict[str, bool]) -> None:
        for side in sides:
            self.seats[side].asks = dict(asks)
        self.step += 1

    def pick_unit(self, sides: Collection[int], unit: int) -> None:
        if not self._picked or unit not in self.other_units(sides):
            raise IllegalAnswer("that unit cannot act now.")
        mark, options = self._picked
        self._go_back(mark)
        self.game.answer(options[unit])
        self._pass_formalities()

    def undo(self, sides: Collection[int]) -> None:
        if not self.may_undo(sides):
            raise IllegalAnswer("nothing can be taken back once a die is rolled, or the other player has chosen.")
        self._go_back(self._marks.pop())
        self._picked = None
        self.come_back(sides)

    def advance(self, hurry: bool = False) -> None:
        """Lets the bots play until a person is needed or, unless they `hurry`, one unit has been seen to act."""
        game, until = self.game, time.monotonic() + LONGEST_SPELL
        seen, names = len(game.events), game.setup.names
        while (decision := game.decision) and self.is_bots_go:
            self._let_bot_answer(decision)
            is_another = game.decision is None or game.decision.unit != decision.unit
            is_worth_showing = is_another and not hurry and any(each.tell(names) for each in game.events[seen:])
            if is_worth_showing or time.monotonic() > until:
                break
        self._pass_formalities()

    def enter_dice(self, faces: list[int] | None) -> None:
        """Real dice, or with none given, dice that are rolled here."""
        if faces is None and (needed := self.game.dice_needed):
            faces = [1 + randbelow(needed.sides) for _ in range(needed.count)]
        self.game.enter_dice(faces or [])
        self._take_up(self.game)
        self._pass_formalities()

    def hand_out(self) -> str:
        """Its save. That holds the seed, so an unfinished game goes on with other dice, which nobody knows."""
        text = saved_text(self.game, [seat.bot for seat in self.seats])
        if not self.game.state.is_over and isinstance(self.game.dice, SeededDice):
            self.game.reseed(randbits(64))
            self.step += 1
        return text

    def _pass_formalities(self) -> None:
        """Answers what is left to the bot and takes no thought."""
        while (decision := self.game.decision) and not decision.foresight and self.is_bots_go:
            self._let_bot_answer(decision)
        self.step += 1

    def _let_bot_answer(self, decision: Decision) -> None:
        if decision.topic == NEXT_UNIT and isinstance(decision, Offer):
            units = (self.guide.subject(decision, option) for option in decision.options)
            options = {unit: number for number, unit in enumerate(units) if unit is not None}
            self._picked = self._mark(decision), options
        if not self.seats[decision.owner].bot and not self.guide.is_routine(decision):
            self.seats[decision.owner].left += 1
        self.game.answer(self._bots_answer(decision))

    def _bots_answer(self, decision: Decision) -> Any:
        """A bot makes up its mind once, however often it is asked."""
        if not self._thought or self._thought[0] is not decision:
            self._thought = decision, self._bots[decision.owner].decide(decision)
        return self._thought[1]

    def _moment(self, span: Span) -> list[Any]:
        """It stays the same for as long as the span lasts."""
        if span == "game":
            return []
        game = self.game
        turn = [sum(type(event) is TurnBegan for event in game.events), self.guide.phase()]
        return (
            turn[:1] if span == "turn" else turn if span == "phase" else [*turn, game.decision and game.decision.unit]
        )

    def _mark(self, decision: Decision) -> _Mark:
        game, side, left = self.game, decision.owner, tuple(seat.left for seat in self.seats)
        return _Mark(game.boundary, len(game.inputs), len(game.events), side, self.seats[side].answers, left)

    def _is_within_reach(self, mark: _Mark) -> bool:
        game = self.game
        has_rolled = any(isinstance(event, Rolled) and event.faces for event in game.events[mark.events :])
        return not has_rolled and not game.state.is_over

    def _go_back(self, mark: _Mark) -> None:
        game: Game[Any, Any] = Game(self.game.rules, self.game.setup)
        game.resume(mark.boundary, self.game.events, self.game.inputs[: mark.inputs])
        if any(isinstance(given, dict) and "reseed" in given for given in self.game.inputs[mark.inputs :]):
            game.reseed(randbits(64))  # The earlier dice are in a save that was handed out.
        self.seats[mark.side].answers = mark.answers
        for seat, left in zip(self.seats, mark.left, strict=True):
            seat.left = left
        self.undos += 1
        self._take_up(game)
