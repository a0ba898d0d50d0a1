"""A resolution as a chain of stages over small hashable states, which real play runs and exact odds enumerate."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from types import GeneratorType
from typing import Any, Generic, TypeAlias, TypeVar

from houserule.engine.decisions import Step

P = TypeVar("P")

Stage: TypeAlias = Callable[[Any, P], P | Step[P]]
"""Takes the game and the progress so far, and gives the progress after it. It may roll and put decisions.

Under their default answers a stage must not change the game: exact odds run it once for each way that its dice fall.
"""


@dataclass(frozen=True, slots=True)
class Repeat(Generic[P]):
    """A stage that is played again while there is work `pending`. Exact odds merge equal states after each go."""

    stage: Stage[P]
    pending: Callable[[P], object]

    def __call__(self, game: Any, progress: P) -> Step[P]:
        while self.pending(progress):
            outcome: Any = self.stage(game, progress)
            progress = (yield from outcome) if type(outcome) is GeneratorType else outcome
        return progress


def resolve(game: Any, stages: Iterable[Stage[P]], progress: P) -> Step[P]:
    """Plays the stages in order."""
    for stage in stages:
        outcome: Any = stage(game, progress)
        progress = (yield from outcome) if type(outcome) is GeneratorType else outcome
    return progress
