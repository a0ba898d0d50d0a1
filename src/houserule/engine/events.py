"""The record of a game. Each event names the rule that it happened under.

Units are numbered through both armies in order, seat 0's first. Fields hold only numbers, text and tuples of them.
"""

import json
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, fields
from hashlib import sha256
from typing import Any, ClassVar, NamedTuple, TypeVar, dataclass_transform

E = TypeVar("E", bound="Event")

_KINDS: dict[str, type["Event"]] = {}


class Names(NamedTuple):
    """What narration calls the sides and the units."""

    sides: Sequence[str]
    units: Sequence[str]


@dataclass(slots=True)
class Event:
    """Something that happened, under the rule that it names. Declare a new kind with `event`."""

    kind: ClassVar[str]
    rule: str

    def tell(self, names: Names) -> str:
        """A line of narration, or nothing for an event that needs none."""
        return ""

    def save(self) -> dict[str, Any]:
        return {"kind": self.kind} | {field.name: getattr(self, field.name) for field in fields(self)}


@dataclass_transform()
def event(kind: str) -> Callable[[type[E]], type[E]]:
    """Declares an event. Saved games hold its `kind` and its fields' names, so those must not change."""

    def declare(cls: type[E]) -> type[E]:
        # Two versions of a user's patch may be loaded together, so only the built-in events keep their kinds.
        owner = _KINDS[kind].__module__ if kind in _KINDS else cls.__module__
        if owner != cls.__module__ and owner.startswith("houserule."):
            raise ValueError(f"{owner} already has an event called {kind!r}")
        cls.kind = kind
        declared = _KINDS[kind] = dataclass(slots=True)(cls)
        return declared

    return declare


def event_kinds() -> dict[str, type[Event]]:
    """Those of the rule sets that have been loaded."""
    return dict(_KINDS)


def load_event(saved: dict[str, Any]) -> Event:
    return _KINDS[saved["kind"]](**{name: _frozen(value) for name, value in saved.items() if name != "kind"})


def _frozen(value: Any) -> Any:
    return tuple(map(_frozen, value)) if isinstance(value, list) else value


def digest(events: Iterable[Event]) -> str:
    """A fingerprint of everything that happened."""
    return digest_of_saved([each.save() for each in events])


def digest_of_saved(events: Sequence[dict[str, Any]]) -> str:
    return sha256(json.dumps(events).encode()).hexdigest()[:32]


@event("turn-began")
class TurnBegan(Event):
    """A player's turn of game turn `turn`, or with no `side` a turn that both share."""

    turn: int
    side: int | None

    def tell(self, names: Names) -> str:
        return f"Turn {self.turn}" + ("" if self.side is None else f": {names.sides[self.side]}")


@event("rolled")
class Rolled(Event):
    """`count` rolls made together. `outcome` is how many passed or, with no `needs`, the total."""

    unit: int
    roll: str
    count: int
    needs: int | None
    under: bool
    faces: tuple[int, ...]
    outcome: int

    def tell(self, names: Names) -> str:
        roll = self.roll.replace("-", " ")
        shown = " ".join(map(str, self.faces)) or "no dice"
        if self.needs is None:
            return f"{roll}: {self.outcome} [{shown}]"
        target = f" ({self.needs}{' or less' if self.under else '+'})" if self.faces else ""
        verdict = f"{self.outcome} of {self.count}" if self.count > 1 else "yes" if self.outcome else "no"
        return f"{roll}{target}: {verdict} [{shown}]"


@event("decided")
class Decided(Event):
    """The kinds of option that a side was offered, and those that it took."""

    side: int
    topic: str
    unit: int
    offered: tuple[str, ...]
    taken: tuple[str, ...]


@event("applied")
class Applied(Event):
    """A rule of a patch changed a value."""


@event("moved")
class Moved(Event):
    """`models` moved or were set down at `poses`, the furthest by `inches`. `how` is a verb, or empty for a pivot."""

    unit: int
    how: str
    inches: float
    models: tuple[int, ...]
    poses: tuple[tuple[float, float, float, int], ...]

    def tell(self, names: Names) -> str:
        return self.how and f"{names.units[self.unit]} {self.how}" + (f' {self.inches:.1f}"' if self.inches else "")


@event("damaged")
class Damaged(Event):
    """A unit lost wounds or models, worth `points`. `by` is the unit to blame, or -1."""

    unit: int
    by: int
    wounds: int
    slain: tuple[int, ...]
    points: float

    def tell(self, names: Names) -> str:
        count, what = (len(self.slain), "model") if self.slain else (self.wounds, "wound")
        return f"{names.units[self.unit]} loses {count} {what}{'' if count == 1 else 's'}"


@event("destroyed")
class Destroyed(Event):
    """A unit has lost its last model."""

    unit: int

    def tell(self, names: Names) -> str:
        return f"{names.units[self.unit]}: destroyed"


@event("status-gained")
class StatusGained(Event):
    """A unit gained a status."""

    unit: int
    status: str

    def tell(self, names: Names) -> str:
        return f"{names.units[self.unit]}: {self.status.replace('-', ' ')}"


@event("standing")
class Standing(Event):
    """The mission's scores at the end of a game turn, as if the game ended there."""

    turn: int
    scores: tuple[float, float]

    def tell(self, names: Names) -> str:
        return f"After turn {self.turn}: {names.sides[0]} {self.scores[0]:g}, {names.sides[1]} {self.scores[1]:g}"


@event("ended")
class Ended(Event):
    winner: int | None
    scores: tuple[float, float]

    def tell(self, names: Names) -> str:
        return "The game is a draw" if self.winner is None else f"{names.sides[self.winner]} wins"
