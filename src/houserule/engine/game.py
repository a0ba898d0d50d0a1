"""One game in progress: its state, its record, and the decision that it waits for."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any, Generic, NamedTuple, Protocol, TypeVar, cast

from houserule.engine.adding import sum
from houserule.engine.amounts import Amount
from houserule.engine.cues import Assumption, Cue, Happening
from houserule.engine.decisions import Decision, Step
from houserule.engine.dice import Dice, DiceNeeded, SeededDice, TypedDice, load_dice
from houserule.engine.errors import IllegalAnswer
from houserule.engine.events import Applied, Decided, Ended, Event, Rolled, TurnBegan, digest
from houserule.engine.hooks import Hooks
from houserule.engine.lookout import Lookout
from houserule.engine.rolls import Result, Roll, Tally
from houserule.engine.rulebook import Rulebook
from houserule.engine.ruleset import Setup
from houserule.engine.state import GameState, State

S = TypeVar("S", bound=GameState)
H = TypeVar("H", bound=Hooks)
M = TypeVar("M", bound=State)
T = TypeVar("T")

MOST_STEPS = 200_000
"""A game that has taken this many boundaries and answers is never going to end."""
LONGEST_CHAIN = 4
"""Of reactions to what other reactions did."""
_NO_STEP: Any = ()


class Stalled(RuntimeError):
    """The rules go round in a circle."""

    def __str__(self) -> str:
        return f"the game has not ended after {MOST_STEPS} steps"


class Player(Protocol):
    def decide(self, decision: Decision) -> Any: ...


class Boundary(NamedTuple):
    """A game between two activations, as JSON data. With no `state` it is the start."""

    state: dict[str, Any] | None
    dice: dict[str, Any]
    fired: dict[str, int]
    events: int
    inputs: int


class _Supposing:
    """A context in which the rules can be asked anything, and nothing is recorded."""

    def __init__(self, game: "Game[Any, Any]") -> None:
        self._game = game
        self._outer: list[bool] = []

    def __enter__(self) -> None:
        self._outer.append(self._game.is_live)
        self._game.is_live = False

    def __exit__(self, kind: object, error: object, trace: object) -> None:
        self._game.is_live = self._outer.pop()


class Game(Generic[S, H]):
    """Made from a rulebook and a set-up; `begin` it, then `answer` each `decision` until there is none.

    An input is the answer to a decision, `{"reseed": n}` or `{"dice": faces}`. A copy is the last boundary and the
    inputs since. Boundaries are kept only once a game has been copied, so batch play does not pay for them.
    """

    def __init__(self, rules: Rulebook, setup: Setup, dice: Dice | None = None) -> None:
        self.rules = rules
        self.setup = setup
        self.dice = dice or SeededDice(setup.seed)
        self.ask = cast(H, rules.hooks(self))
        self.events: list[Event] = []
        self.inputs: list[Any] = []
        self.fired: dict[str, int] = {}
        self.decision: Decision | None = None
        self.dice_needed: DiceNeeded | None = None
        self.supposing = _Supposing(self)
        self.is_live = False
        """True only while the rules' own code runs for real: not while a player thinks, nor inside `supposing`."""
        self.assumed: Assumption | None = None
        self._unheeded: list[Happening] = []
        self._subjects: dict[str, object] = {}
        self.causes: tuple[str, ...] = ()
        """The chain of reactions in progress."""
        self._refitters = self._field_armies() if rules.refits else []
        self.state = cast(S, rules.system.new_state(self))
        self._boundary: Boundary | None = None
        self._keeps_boundaries = isinstance(self.dice, TypedDice)
        self._steps = 0
        self.halts: Callable[[], bool] | None = None
        """Asked at each boundary, by whoever wants to see only so much of a fork."""
        self._flow = self._play()

    def _field_armies(self) -> list[str]:
        """Puts the armies as the rules field them in place of those listed, and gives the rules that changed any."""
        known = self.rules.cache.setdefault(Hooks.fielded_army, {})
        for army in self.setup.armies:
            if army not in known:
                fielded, _ = known[army] = self.trace(partial(self.ask.fielded_army, None, army))
                known[fielded] = known[army]
        (first, by), (second, also_by) = (known[army] for army in self.setup.armies)
        self.setup = replace(self.setup, armies=(first, second))
        return [*by, *also_by]

    # For players

    def begin(self) -> "Game[S, H]":
        """Plays up to the first decision."""
        if isinstance(self.dice, SeededDice | TypedDice):
            self._boundary = Boundary(None, self.dice.save(), {}, 0, 0)
        self._advance(None)
        return self

    def answer(self, answer: Any) -> None:
        """Answers the decision and plays on to the next. An illegal answer changes nothing."""
        decision = self.decision
        if decision is None:
            raise IllegalAnswer("the game is waiting for dice." if self.dice_needed else "the game is over.")
        answer = decision.check(answer)
        self.inputs.append(answer)
        if not decision.routine:
            offered, taken = decision.offered(), decision.taken(answer)
            self.events.append(Decided(decision.rule, decision.owner, decision.topic, decision.unit, offered, taken))
        self._advance(answer)

    def seat(self, players: Sequence[Player]) -> None:
        """Lends a lookout to each player that looks ahead, and itself to one that observes it for a user's policy.

        A loop that does not use `play` must call it first.
        """
        for player in players:
            if borrow := getattr(player, "borrow", None):
                borrow(Lookout(self))
            if sit_at := getattr(player, "sit_at", None):
                sit_at(self)

    def play(self, players: Sequence[Player]) -> "Game[S, H]":
        """Has the players answer until the game is over."""
        self.seat(players)
        while decision := self.decision:
            self.answer(players[decision.owner].decide(decision))
        return self

    def reseed(self, seed: int) -> None:
        """Changes the dice to come."""
        self.inputs.append({"reseed": seed})
        self.dice = SeededDice(seed)

    def enter_dice(self, faces: list[int]) -> None:
        """Gives the real dice that `dice_needed` asks for."""
        if self.dice_needed is None or self._boundary is None:
            raise IllegalAnswer("the game is not waiting for dice.")
        self.dice_needed.check(faces)
        self.state = cast(S, self.rules.system.new_state(self))
        self.resume(self._boundary, self.events, [*self.inputs, {"dice": list(faces)}])

    def copy(self) -> "Game[S, H]":
        """A twin that goes on exactly as this game would."""
        twin: Game[S, H] = Game(self.rules, self.setup)
        twin.resume(self._last_boundary(), self.events, self.inputs)
        self._boundary, self._keeps_boundaries = twin._boundary, True
        return twin

    def fork(self, dice: Dice) -> "Game[S, H]":
        """A twin that goes on with other dice. It keeps no boundaries, and so cannot be copied or saved."""
        twin: Game[S, H] = Game(self.rules, self.setup)
        twin.resume(self.boundary, self.events, self.inputs, keeps_boundaries=False)
        twin.dice, twin._boundary = dice, None
        return twin

    @property
    def boundary(self) -> Boundary:
        if not self._keeps_boundaries:
            self.copy()
        return self._last_boundary()

    def resume(
        self, boundary: Boundary, events: Sequence[Event], inputs: Sequence[Any], *, keeps_boundaries: bool = True
    ) -> None:
        """Takes a game with a fresh state to a boundary, and replays the inputs that came after it."""
        if boundary.state is not None:
            self.state.load(boundary.state)
        self.dice = load_dice(boundary.dice)
        self.fired = dict(boundary.fired)
        self.events = list(events[: boundary.events])
        self.inputs = list(inputs[: boundary.inputs])
        self._boundary, self._keeps_boundaries = boundary, keeps_boundaries
        self._unheeded, self.causes = [], ()
        self._flow = self._play()
        runs = _runs(inputs[boundary.inputs :])
        for index, (given, handfuls) in enumerate(runs):
            if isinstance(self.dice, TypedDice):
                self.dice = _Entered(self.inputs, handfuls)
            if index == 0:
                self._advance(None)
            elif isinstance(given, dict):
                self.reseed(given["reseed"])
            else:
                self.answer(given)

    def take_up(self, boundary: Boundary, events: Sequence[Event], inputs: Sequence[Any]) -> None:
        """As `resume`, under rules that may have been corrected since. It stops at an input that no longer fits."""
        while len(inputs) > boundary.inputs:
            with suppress(IllegalAnswer):
                self.resume(boundary, events, inputs)
                if len(self.inputs) == len(inputs):
                    return
            inputs = self.inputs[: len(inputs) - 1]
            self.state = cast(S, self.rules.system.new_state(self))
        self.resume(boundary, events, inputs)

    @property
    def digest(self) -> str:
        return digest(self.events)

    def _last_boundary(self) -> Boundary:
        if self._boundary is None:
            raise RuntimeError("only a game begun with seeded or typed dice can be copied or saved")
        return self._boundary

    def _play(self) -> Step[None]:
        for rule in () if self.events else self._refitters:
            self.note(rule)
        while True:
            if self._keeps_boundaries:
                saved = self.state.save(), self.dice.save(), dict(self.fired)
                self._boundary = Boundary(*saved, len(self.events), len(self.inputs))
            if self.state.is_over or (self.halts and self.halts()):
                return
            self._steps += 1
            if self._steps > MOST_STEPS:
                raise Stalled
            yield from self.rules.system.step(self)
            if self._unheeded:
                yield from self.react()

    def _advance(self, answer: Any) -> None:
        self._steps += 1
        if self._steps > MOST_STEPS:
            raise Stalled
        self.decision = self.dice_needed = None
        self.is_live = True
        try:
            self.decision = self._flow.send(answer)
        except StopIteration:
            pass
        except DiceNeeded as needed:
            self.dice_needed = needed
        finally:
            self.is_live = False

    # For rules

    def emit(self, event: Event, roll: Roll | None = None) -> None:
        """Records what has happened, and counts its rule as fired."""
        if self.is_live:
            self.events.append(event)
            fired, rule, heeded = self.fired, event.rule, self.rules.heeded_events
            fired[rule] = fired.get(rule, 0) + 1
            if heeded and isinstance(event, heeded) and len(self.causes) < LONGEST_CHAIN:
                subject = self._subjects.get(roll.name) if roll else None
                self._unheeded.append(Happening(event, subject, self.causes, roll))

    def react(self) -> Step[None]:
        """Lets the rules react to the events since they last could, and then to what that led to."""
        return self._heed() if self._unheeded and self.is_live and not self.causes else _NO_STEP

    def _heed(self) -> Step[None]:
        for happening in self._unheeded:
            self.causes = (*happening.causes, "")
            if not self.state.is_over:
                yield from self.ask.happened(happening)
        self._unheeded, self.causes = [], ()

    def own_up(self, rule: str) -> None:
        """Names the rule that is reacting, so that it can tell its own doings from others'."""
        self.causes = (*self.causes[:-1], rule)

    def cue(self, name: str, subject: object = None) -> Step[bool]:
        """Tells the rules that something is about to happen, and gives whether one of them has called it off.

        What a rule does at a cue or in reaction, such as a free attack, has no cues of its own.
        """
        heeded = self.rules.heeded_cues
        is_heard = self._unheeded or (heeded and (name in heeded or None in heeded))
        return self._cue(Cue(name, subject)) if is_heard and self.is_live and not self.causes else _NO_STEP

    def _cue(self, cue: Cue) -> Step[bool]:
        yield from self.react()
        self.causes = ("",)
        if not self.state.is_over:
            yield from self.ask.cued(cue)
        self.causes = ()
        yield from self.react()
        return cue.is_called_off

    def note(self, rule: str) -> None:
        """Counts a rule as fired, where it has had an effect that no event tells of."""
        if self.is_live:
            self.fired[rule] = self.fired.get(rule, 0) + 1
            if rule in self.rules.patch_rules:
                self.events.append(Applied(rule))

    def trace(self, ask: Callable[[], T]) -> tuple[T, tuple[str, ...]]:
        """The answer to a question and the rules that changed it, for an answer that is kept and used later."""
        record = self.events, self.fired, self.is_live
        self.events, self.fired, self.is_live = [], {}, True
        try:
            return ask(), tuple(self.fired)
        finally:
            self.events, self.fired, self.is_live = record

    def shape(self, roll: Roll, subject: object) -> Roll:
        """A roll as the rules in force change it for this subject."""
        if self.rules.reacts and self.is_live:
            self._subjects[roll.name] = subject
        return self.rules.roll_hooks[roll.name](self.ask, subject, roll)

    def roll(self, roll: Roll, subject: object, unit: int = -1) -> Result:
        """Shapes one roll and makes it."""
        return self.throw(self.shape(roll, subject), unit)

    def throw(self, roll: Roll, unit: int = -1) -> Result:
        """Makes one roll that is already shaped."""
        result = self.dice.throw(roll, unit)
        if self.is_live:
            outcome = result.total if roll.needs is None else int(result.passed)
            needs = _net(roll) if roll.modifier else roll.needs
            self.emit(Rolled(roll.rule, unit, roll.name, 1, needs, roll.under, result.faces, outcome), roll)
        return result

    def roll_many(self, roll: Roll, subject: object, count: int, unit: int = -1) -> Tally:
        """Shapes a test and makes it `count` times."""
        return self.tally(self.shape(roll, subject), count, unit) if count else Tally(0)

    def tally(self, roll: Roll, count: int, unit: int = -1) -> Tally:
        """Makes a test that is already shaped `count` times."""
        tally = self.dice.tally(roll, count, unit)
        if self.is_live:
            needs = _net(roll) if roll.modifier else roll.needs
            self.emit(Rolled(roll.rule, unit, roll.name, count, needs, roll.under, tally.faces, tally.passed), roll)
        return tally

    def roll_amount(self, roll: Roll, amount: Amount, subject: object, unit: int = -1, times: int = 1) -> int:
        """The sum of `times` amounts, rolled for only if they have dice."""
        if not amount.dice:
            return amount.plus * times
        shaped = roll.but(dice=amount.dice, sides=amount.sides, modifier=amount.plus)
        return sum(max(0, self.roll(shaped, subject, unit).total) for _ in range(times))

    def roll_off(self, roll: Roll) -> int:
        """The seat that rolls higher, with ties rolled again."""
        while True:
            first, second = self.roll(roll, 0).total, self.roll(roll, 1).total
            if first != second:
                return int(second > first)

    def memory(self, kind: type[M]) -> M:
        """The game's one instance of a rule's own state, which is saved under the name of its class."""
        held = self.state.memories.get(kind.__name__)
        if not isinstance(held, kind):
            saved, held = held, kind()
            held.load(saved or {})
            self.state.memories[kind.__name__] = held
        return held

    def begin_turn(self, rule: str, side: int | None) -> None:
        """Tells that a side's turn has begun or, with no side, one that both share."""
        self.dice.begin_turn()
        self.emit(TurnBegan(rule, self.state.turn, side))

    def end(self, rule: str, winner: int | None, scores: tuple[float, float]) -> None:
        """Ends the game. A draw has no winner."""
        self.state.is_over, self.state.winner = True, winner
        self.emit(Ended(rule, winner, scores))


def _net(roll: Roll) -> int | None:
    """What the dice must show, after modifiers."""
    if roll.needs is None:
        return None
    return roll.needs - (roll.modifier if roll.cap is None else max(-roll.cap, min(roll.cap, roll.modifier)))


def _runs(inputs: Iterable[Any]) -> list[tuple[Any, list[list[int]]]]:
    """Each input with the dice that were typed in after it. The first run has only dice."""
    runs: list[tuple[Any, list[list[int]]]] = [(None, [])]
    for given in inputs:
        if isinstance(given, dict) and "dice" in given:
            runs[-1][1].append(given["dice"])
        else:
            runs.append((given, []))
    return runs


class _Entered(TypedDice):
    """Typed dice that join the inputs as they are used, so that a boundary falls at the right place among them."""

    def __init__(self, inputs: list[Any], handfuls: list[list[int]]) -> None:
        super().__init__(handfuls)
        self._inputs = inputs

    def faces(self, roll: str, unit: int, sides: int, count: int) -> list[int]:
        faces = super().faces(roll, unit, sides, count)
        # With no sides it is no roll, but what the players said of their table.
        if sides:
            DiceNeeded(roll, unit, sides, count).check(faces)
        if faces:
            self._inputs.append({"dice": faces})
        return list(faces)
