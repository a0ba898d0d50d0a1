"""Phases in which units act one at a time, with a boundary between one and the next."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from types import GeneratorType
from typing import Any, NamedTuple

from houserule.engine.cues import PHASE_BEGINS, PHASE_ENDS, TURN_ENDS
from houserule.engine.decisions import Step
from houserule.engine.state import State


class Phase(NamedTuple):
    """Each part takes the game, and may be a plain function or a step."""

    order: int
    """Phases are played from the lowest to the highest, whichever rules add them."""
    name: str
    begin: Callable[[Any], Any]
    """Gives the numbers of the units that are to act, or None."""
    activate: Callable[[Any, list[int]], Step[None]] | None = None
    """Takes a unit out of the queue and has it act. It may put others in."""
    end: Callable[[Any], Any] | None = None


Programme = Mapping[str, tuple[Phase, str]]


@dataclass(slots=True, eq=False)
class Agenda(State):
    """How far play has come through a list of phases."""

    phase: str = ""
    queue: list[int] | None = None

    def advance(self, game: Any, phases: Programme, after_last: Callable[[Any], None] | None = None) -> Step[bool]:
        """Plays to the next boundary. If that ends the last phase, it does `after_last` and says so."""
        phase, following = phases[self.phase]
        self.phase = phase.name
        if self.queue is None:
            yield from game.cue(PHASE_BEGINS, phase.name)
            self.queue = (yield from _play(phase.begin, game)) or []
        elif self.queue and phase.activate:
            yield from phase.activate(game, self.queue)
        if self.queue:
            return False
        if phase.end:
            yield from _play(phase.end, game)
        yield from game.cue(PHASE_ENDS, phase.name)
        if not following:
            yield from game.cue(TURN_ENDS)
        self.queue = None
        self.phase = following
        if after_last and not following:
            after_last(game)
        return not self.phase


def _play(part: Callable[[Any], Any], game: Any) -> Step[Any]:
    outcome = part(game)
    return (yield from outcome) if type(outcome) is GeneratorType else outcome


def in_order(phases: Sequence[Phase]) -> Programme:
    """Each phase by name, with the name of the next. The empty name stands before the first and after the last."""
    ordered = sorted(phases, key=lambda phase: phase.order)
    names = [phase.name for phase in ordered]
    programme = dict(zip(names, zip(ordered, [*names[1:], ""], strict=True), strict=True))
    return programme | {"": programme[names[0]]}
