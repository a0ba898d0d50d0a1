"""What happens in a game. `who` is a model or a part of the unit, or empty for all of it."""

from houserule.engine.events import Damaged, Event, Moved, Names, StatusGained, event
from houserule.rules.forgotten.hooks import Battle
from houserule.rules.forgotten.state import Model, Team


def _called(names: Names, unit: int, who: str) -> str:
    return f"{who} of {names.units[unit]}" if who else names.units[unit]


@event("forgotten-deed")
class Deed(Event):
    """Something that no other event tells of. `what` is a verb phrase, and `whom` of the unit `other` its object."""

    unit: int
    who: str
    what: str
    other: int = -1
    whom: str = ""

    def tell(self, names: Names) -> str:
        to = f" {_called(names, self.other, self.whom)}" if self.other >= 0 else ""
        return f"{_called(names, self.unit, self.who)} {self.what}{to}"


def tell(game: Battle, rule: str, doer: Model | Team, what: str, other: Model | Team | None = None) -> None:
    game.emit(Deed(rule, doer.unit, doer.name, what, other.unit if other else -1, other.name if other else ""))


@event("forgotten-named")
class Named(Event):
    """A side names one of its teams. It is `contested` while the other side still has one to name."""

    side: int
    unit: int
    who: str
    contested: bool

    def tell(self, names: Names) -> str:
        return f"{names.sides[self.side]} names {_called(names, self.unit, self.who)}"


@event("forgotten-activated")
class Activated(Event):
    """A team acts or holds, with so many members `up` and `down`. `by` is the side whose doing that is."""

    unit: int
    who: str
    by: int
    holds: bool
    up: int
    down: int
    contested: bool

    def tell(self, names: Names) -> str:
        verb = "is left holding" if self.rule == "last-side" else "holds"
        return f"{_called(names, self.unit, self.who)} {verb}" if self.holds and self.up else ""


@event("forgotten-reacted")
class Reacted(Event):
    """A held action against `whom` of the unit `other`."""

    unit: int
    who: str
    other: int
    whom: str
    in_time: bool
    mid_move: bool

    def tell(self, names: Names) -> str:
        verb = "interrupts" if self.in_time else "is too slow to interrupt"
        when = " in mid-move" if self.mid_move else ""
        return f"{_called(names, self.unit, self.who)} {verb} {_called(names, self.other, self.whom)}{when}"


@event("forgotten-moved")
class ModelMoved(Moved):
    who: str

    def tell(self, names: Names) -> str:
        return f'{_called(names, self.unit, self.who)} {self.how} {self.inches:.1f}"'


@event("forgotten-attacked")
class ModelAttacked(Event):
    """`verb` goes between the attacker and the target, and `remarks` after them."""

    unit: int
    who: str
    verb: str
    other: int
    whom: str
    way: str
    remarks: tuple[str, ...]
    unseen: bool

    def tell(self, names: Names) -> str:
        attacker, target = _called(names, self.unit, self.who), _called(names, self.other, self.whom)
        return f"{attacker} {self.verb} {target}: {', '.join(self.remarks)}"


@event("forgotten-shot-offered")
class ShotOffered(Event):
    """What unaimed fire at the nearest target would need, whether or not the shot is taken."""

    needs: int


@event("forgotten-out")
class WentOut(Damaged):
    who: str
    at_close_quarters: bool = False

    def tell(self, names: Names) -> str:
        return f"{_called(names, self.unit, self.who)} is out of action"


@event("forgotten-status")
class ModelStatus(StatusGained):
    who: str

    def tell(self, names: Names) -> str:
        return f"{_called(names, self.unit, self.who)} is {self.status}"
