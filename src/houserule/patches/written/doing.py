"""What an effect that happens once is made of: whom it falls on, its dice, and what bots expect of it."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from types import GeneratorType
from typing import Any, NamedTuple, TypeVar

from houserule.engine.adding import sum
from houserule.engine.amounts import Amount
from houserule.engine.cues import Cue
from houserule.engine.decisions import Step
from houserule.engine.errors import HouseruleError
from houserule.engine.events import StatusGained
from houserule.engine.glossary import NOBODY, Occasion, Span
from houserule.engine.prospects import Odds
from houserule.patches.written import tokens
from houserule.patches.written.parties import recipients
from houserule.patches.written.phrases import read_amount
from houserule.patches.written.wording import Battle, Frame

T = TypeVar("T")

MOST_AT_ONCE = 200
"""Of hits, wounds or models, from one effect."""
SPAN = (
    r"(?:until|till|for) (?:end of )?(?:this |current )?"
    r"(?:phase|turn|round|(?:unit )?next turn|(?:rest of )?(?:game|battle))"
)


class Call(NamedTuple):
    """A rule that has been set off."""

    game: Battle
    occasion: Occasion
    cue: Cue | None = None


class Outlook(NamedTuple):
    """What a deed is expected to gain seat 0 over seat 1, in army points, and its chance of calling off its cue."""

    gain: float = 0.0
    calls_off: float = 0.0


@dataclass(frozen=True)
class Deed:
    perform: Callable[[Call], Any]
    """A plain function or a step."""
    foresee: Callable[[Call, Odds], Outlook] = lambda call, odds: Outlook()

    def do(self, call: Call) -> Step[None]:
        if type(outcome := self.perform(call)) is GeneratorType:
            yield from outcome


def for_side(side: int, gain: float) -> float:
    return -gain if side else gain


def read_span(text: str | None) -> Span | None:
    last = text and re.search(r"(?:next turn|\w+)$", text)
    spans: dict[str, Span] = {"phase": "phase", "turn": "turn", "round": "round", "next turn": "next-turn"}
    return spans.get(last[0], "game") if last else None


def or_lacking(frame: Frame, deed: T | None, what: str) -> T:
    if deed is None:
        raise HouseruleError(f"in {frame.words.game!r} a rule cannot {what}.")
    return deed


def must_be_there(frame: Frame, whom: str) -> None:
    if frame.is_destroyed and whom in ("unit", "target", "model"):
        raise HouseruleError(
            "the unit is destroyed by then, and stays so. Speak of `attacker`, or of `each friend within 6`."
        )


def falling_on(
    frame: Frame, whom: str, act: Callable[[Call, int, Any], Any], worth: Callable[[Call, Odds, int, Any], float]
) -> Deed:
    """A deed for each recipient. `worth` is what it gains the recipient's own side."""
    among, how = recipients(frame, whom)
    pick = frame.own_roll("pick") if how == "random" else None

    def perform(call: Call) -> Step[None]:
        game, found = call.game, among(call.game, call.occasion)
        if pick and len(found) > 1:
            found = [found[game.throw(pick.but(sides=len(found)), call.occasion.unit).total - 1]]
        for unit, model in found:
            if not game.state.is_over and type(outcome := act(call, unit, model)) is GeneratorType:
                yield from outcome

    def foresee(call: Call, odds: Odds) -> Outlook:
        found = among(call.game, call.occasion)
        gains = [for_side(tokens.side_of(call.game, unit), worth(call, odds, unit, model)) for unit, model in found]
        return Outlook(sum(gains) / (len(gains) if pick and gains else 1))

    return Deed(perform, foresee)


def roller(frame: Frame, text: str) -> tuple[Amount, Callable[[Call], int]]:
    amount = read_amount(text)
    roll = frame.own_roll("amount") if amount.dice else None

    def rolled(call: Call) -> int:
        total = call.game.roll_amount(roll, amount, call.occasion, call.occasion.unit) if roll else amount.plus
        return min(MOST_AT_ONCE, total)

    return amount, rolled


def bestow(frame: Frame, whom: str, status: str, span: Span, told: bool) -> Deed:
    """Gives a status of the patch's own. Bots weigh it by what it does to the attack in hand, or else the nearest."""
    words, glossary, rule = frame.words, frame.glossary, frame.rule
    must_be_there(frame, whom)

    def give(game: Battle, unit: int) -> None:
        tokens.give(words, game, glossary.acts_as(game, unit), tokens.side_of(game, unit), status, span)

    def act(call: Call, unit: int, model: Any) -> None:
        give(call.game, unit)
        if told:
            call.game.emit(StatusGained(rule, unit, status))

    def worth(call: Call, odds: Odds, unit: int, model: Any) -> float:
        game, occasion, cue = call
        side, attacks = tokens.side_of(game, unit), [(occasion.attacker, occasion.target, cue.name if cue else "")]
        if not cue or NOBODY in attacks[0] or unit not in attacks[0]:
            enemies = [each for each in glossary.fielded(game) if tokens.side_of(game, each) != side]
            near = sorted(enemies, key=lambda enemy: glossary.gap(game, unit, enemy))[:1]
            attacks = [attack for enemy in near for attack in ((unit, enemy, ""), (enemy, unit, ""))]

        def balance() -> float:
            stakes = [(by, glossary.stake(game, odds, by, on, name)) for by, on, name in attacks]
            return sum(stake if tokens.side_of(game, by) == side else -stake for by, stake in stakes)

        before = balance()
        with tokens.Supposed(game):
            give(game, unit)
            return balance() - before

    return falling_on(frame, whom, act, worth)
