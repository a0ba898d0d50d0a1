"""A resolution as a chain of stages over small hashable states, which real play runs and exact odds enumerate."""

from collections.abc import Callable, Iterable, Sequence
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


@dataclass(frozen=True, slots=True)
class OneByOne(Generic[P]):
    """Stages that are played once for each of some attacks. `split` takes the number of them out of the progress.

    Exact odds work out what one attack does to each state only once, however many there are.
    """

    split: Callable[[P], tuple[int, P]]
    stages: Sequence[Stage[P]]

    def __call__(self, game: Any, progress: P) -> Step[P]:
        count, progress = self.split(progress)
        for _ in range(count):
            progress = yield from resolve(game, self.stages, progress)
        return progress


def resolve(game: Any, stages: Iterable[Stage[P]], progress: P) -> Step[P]:
    """Plays the stages in order."""
    for stage in game.dice.staging(stages):
        outcome: Any = stage(game, progress)
        progress = (yield from outcome) if type(outcome) is GeneratorType else outcome
    return progress
