"""Why a bot answered as it did."""

from collections.abc import Sequence
from typing import Any, NamedTuple, Protocol, runtime_checkable

from houserule.engine.decisions import Decision


class Part(NamedTuple):
    """One thing that counted for an option or, if it is below 0, against it."""

    words: str
    score: float


class Weighed(NamedTuple):
    """An option, by its number in the decision. Its parts add up to its score."""

    option: int
    score: float
    parts: tuple[Part, ...] = ()
    chance: float = 1.0
    """That it succeeds. The parts allow for this already."""


class Reasoned(NamedTuple):
    answer: Any
    weighed: Sequence[Weighed] = ()
    """Empty where the bot took the default."""
    measure: str = "army points"
    """What the scores are in."""


@runtime_checkable
class Reasoner(Protocol):
    """A bot that can give its reasons. `reason` is called in place of `decide`, and must answer as that would."""

    def reason(self, decision: Decision) -> Reasoned: ...
