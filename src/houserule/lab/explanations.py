"""What a bot weighed at one decision, as data and in words."""

from typing import Any, NamedTuple

from houserule.bots.reasons import Part


class Considered(NamedTuple):
    """An option, with its score and what that is made of."""

    label: str
    taken: bool
    score: float
    parts: tuple[Part, ...]
    chance: float

    def tell(self, places: int) -> str:
        large_first = sorted(self.parts, key=lambda part: -abs(part.score))
        parts = [f"{words} {score:+.{places}f}" for words, score in large_first if round(score, places)]
        parts += [f"counting a chance of {self.chance:.0%}"] if self.chance < 0.995 else []
        made_of = f"  [{', '.join(parts)}]" if parts else ""
        return f"{'>' if self.taken else ' '} {self.score:+z7.{places}f}  {self.label}{made_of}"


class Explanation(NamedTuple):
    """What a bot weighed at one decision."""

    event: int
    """How many events had come before."""
    turn: int
    side: int
    who: str
    """The unit or, where the decision is about none, the side."""
    topic: str
    offered: int
    measure: str
    options: tuple[Considered, ...]
    """Those taken, and then the best of the rest."""

    @property
    def lines(self) -> list[str]:
        count = f"{len(self.options)} of {self.offered}" if len(self.options) < self.offered else str(self.offered)
        heading = (
            f"{self.who}, {self.topic.replace('-', ' ')}: {count} option{'s' * (self.offered > 1)}, in {self.measure}"
        )
        if not any(option.taken for option in self.options):
            heading += "; none taken"
        # A close call shows a digit more.
        coarse, fine = ({round(option.score, places) for option in self.options} for places in (1, 2))
        places = 1 if len(coarse) == len(fine) else 2
        return [heading, *(option.tell(places) for option in self.options)]

    def to_json(self) -> dict[str, Any]:
        options = [option._asdict() | {"parts": dict(option.parts)} for option in self.options]
        return self._asdict() | {"options": options}
