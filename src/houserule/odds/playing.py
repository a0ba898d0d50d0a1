"""Playing one piece of a trial, and reading the game afterwards. Exact odds and sampling share this."""

from operator import or_
from types import GeneratorType
from typing import Any, NamedTuple

from houserule.engine.trials import Then, Toll, Trial
from houserule.odds.calculator import Calculator


class Ending(NamedTuple):
    """All that is read from one play of a trial. Outcomes and counts are in the trial's order."""

    toll: Toll
    outcomes: tuple[bool, ...]
    counts: tuple[int, ...]


def play(trial: Trial, piece: Then) -> tuple[Then, ...]:
    """Gives the pieces that follow from this one."""
    game = trial.game
    further = step = piece.act(game, *piece.arguments)
    if type(step) is GeneratorType:
        try:
            decision = next(step)
            while True:
                with game.supposing:
                    answer = trial.answer(decision, Calculator())
                decision = step.send(answer)
        except StopIteration as end:
            further = end.value
    return tuple(further) if _is_pieces(further) else ()


def _is_pieces(returned: Any) -> bool:
    """A game's own procedure may return something else, which is of no interest."""
    return isinstance(returned, list) and all(isinstance(each, Then) for each in returned)


def read_ending(trial: Trial, earlier: Ending | None) -> Ending:
    """`earlier` was read before the aftermath. Its toll stands, and so does each outcome that had come about."""
    game = trial.game
    outcomes = tuple([bool(holds(game)) for holds in trial.outcomes.values()])
    counts = tuple([count(game) for count in trial.counts.values()])
    if earlier:
        return Ending(earlier.toll, tuple(map(or_, earlier.outcomes, outcomes)), counts)
    return Ending(trial.toll(game), outcomes, counts)
