"""Everything that changes in a game, in a form that can be saved and loaded."""

from dataclasses import dataclass, field, fields
from typing import Any, NewType

Status = NewType("Status", str)

UNSAVED = {"saved": False}
"""Metadata for a field that the set-up fixes, or that `restored` works out again."""


@dataclass(slots=True, eq=False)
class State:
    """A dataclass whose fields are numbers, text, lists, dictionaries with text keys, or things with `save` and `load`.

    Loading fills in a state made from the same set-up, so a list of states keeps its length for the whole game, and
    saved fields refer to units and models by number.
    """

    def save(self) -> dict[str, Any]:
        saved = {}
        for name in _SAVED_FIELDS[type(self)]:
            value = getattr(self, name)
            saved[name] = value if type(value) in _PLAIN else _saved(value)
        return saved

    def load(self, saved: dict[str, Any]) -> None:
        for name in _SAVED_FIELDS[type(self)]:
            if name not in saved:
                continue
            current, value = getattr(self, name), saved[name]
            if type(current) in _PLAIN and type(value) in _PLAIN:
                setattr(self, name, value)
            elif hasattr(current, "load"):
                current.load(value)
            elif isinstance(current, list) and current and isinstance(current[0], State):
                for part, saved_part in zip(current, value, strict=True):
                    part.load(saved_part)
            else:
                setattr(self, name, _saved(value))
        self.restored()

    def restored(self) -> None:
        """Works out the unsaved fields that follow from the saved ones."""


class _SavedFields(dict[type[State], list[str]]):
    def __missing__(self, kind: type[State]) -> list[str]:
        names = self[kind] = [each.name for each in fields(kind) if each.metadata.get("saved", True)]
        return names


_SAVED_FIELDS = _SavedFields()
_PLAIN = frozenset([type(None), bool, int, float, str])
"""Nearly every value is of just one of these types, and a bot that looks ahead saves and loads states all the time."""


def _saved(value: Any) -> Any:
    if isinstance(value, list):
        return [item if type(item) in _PLAIN else _saved(item) for item in value] if value else []
    if isinstance(value, dict):
        return {key: _saved(item) for key, item in value.items()} if value else {}
    if isinstance(value, State):
        return value.save()
    return value if value is None or isinstance(value, (int, float, str)) else value.save()


@dataclass(slots=True, eq=False, kw_only=True)
class GameState(State):
    """What the state of every game has."""

    turn: int = 0
    first: int | None = None
    """The seat that has the first turn, where there is one."""
    attacker: int | None = None
    """Seat 0, where the mission has an attacker and a defender. Armies swap seats, and so they swap roles."""
    mission: str = ""
    is_over: bool = False
    winner: int | None = None
    memories: dict[str, Any] = field(default_factory=dict)
    """What single rules remember; see `Game.memory`."""


class Statuses(dict[Status, int]):
    """The statuses of a unit or model, each with the last tick of the game's clock on which it holds."""

    def grant(self, status: Status, until: int) -> None:
        if self.get(status, until) <= until:
            self[status] = until

    def expire(self, tick: int) -> None:
        """Drops those that last no longer than `tick`."""
        for status, until in list(self.items()):
            if until <= tick:
                del self[status]

    def load(self, saved: dict[Status, int]) -> None:
        self.clear()
        self.update(saved)
