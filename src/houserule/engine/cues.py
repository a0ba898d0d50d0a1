"""What any game tells the rules that wait for something to happen."""

from collections.abc import Mapping
from dataclasses import dataclass
from types import MappingProxyType
from typing import Any, NamedTuple

from houserule.engine.events import Event
from houserule.engine.prospects import Odds
from houserule.engine.rolls import Roll

PHASE_BEGINS, PHASE_ENDS = "phase-begins", "phase-ends"
"""Their subject is the phase's name."""
TURN_ENDS = "turn-ends"
"""After the last phase of a turn, and of the set-up. A turn's beginning is the event `TurnBegan`."""
SLAIN = "slain"
"""Among a forecast's `rolls`: the models of its target that would be slain."""


@dataclass(slots=True)
class Cue:
    """Something is about to happen, such as a unit's shooting. A rule may still call it off."""

    name: str
    subject: Any
    is_called_off: bool = False


class Happening(NamedTuple):
    """An event that has just been recorded. For a roll, `subject` is what it was shaped for."""

    event: Event
    subject: Any = None
    causes: tuple[str, ...] = ()
    """The reactions that led to it, each by its rule's id where the rule has owned up to it."""
    roll: Roll | None = None


class Forecast(NamedTuple):
    """An option that would lead to a cue, so that the rules which wait for it can amend its prospect."""

    odds: Odds
    cue: str
    subject: Any
    rolls: Mapping[str, tuple[float, float]] = MappingProxyType({})
    """For each roll that would follow, how many would be made and the chance of each."""


class Assumption(NamedTuple):
    """In a game that only serves to appraise attacks: what is taken to hold of one unit, as `circumstances` gave it."""

    unit: int
    circumstances: frozenset[str]
