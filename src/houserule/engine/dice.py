"""Where all chance comes from: seeded, scripted or typed-in dice. The odds room adds enumerated ones."""

from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Iterable
from functools import cache, partial
from typing import Any
from zlib import crc32

from houserule.engine import rolls, splitmix
from houserule.engine.errors import IllegalAnswer
from houserule.engine.rolls import Result, Roll, Tally

SEEDS = 2**64


class Dice(ABC):
    """A source of faces. `unit` is the number of the unit that rolls, or -1."""

    @abstractmethod
    def faces(self, roll: str, unit: int, sides: int, count: int) -> list[int]:
        """One handful."""

    def throw(self, roll: Roll, unit: int) -> Result:
        return rolls.throw(roll, partial(self.faces, roll.name, unit))

    def tally(self, roll: Roll, count: int, unit: int) -> Tally:
        return rolls.tally(roll, count, partial(self.faces, roll.name, unit))

    def staging(self, stages: Iterable[Any]) -> Iterable[Any]:
        """The stages by which a chain is played. The dice of exact odds make the whole of it one roll."""
        return stages

    def count(self, what: str, amount: int) -> None:  # noqa: B027
        """Tells `odds` of something that no roll shows, such as damage that was wasted."""

    def begin_turn(self) -> None:  # noqa: B027
        """Called whenever a player's turn begins."""

    def save(self) -> dict[str, Any]:
        raise NotImplementedError(f"a game with {type(self).__name__} cannot be copied or saved")


@cache
def _code(roll: str) -> int:
    return crc32(roll.encode()) << 24


class SeededDice(Dice):
    """Each die is a hash of seed, turn, unit, roll and occurrence, so an extra roll does not shift the later ones."""

    def __init__(self, seed: int, turn: int = 0, occurrences: Iterable[tuple[int, int]] = ()) -> None:
        self._seed = seed % SEEDS
        self._turn = turn
        self._stream = splitmix.mix(self._seed, turn)
        self._occurrences = dict(occurrences)

    def faces(self, roll: str, unit: int, sides: int, count: int) -> list[int]:
        key = _code(roll) + unit + 1
        occurrence = self._occurrences[key] = self._occurrences.get(key, 0) + 1
        return splitmix.faces(self._stream, key, occurrence, sides, count)

    def begin_turn(self) -> None:
        self._turn += 1
        self._stream = splitmix.mix(self._seed, self._turn)
        self._occurrences.clear()

    def save(self) -> dict[str, Any]:
        return {"seed": self._seed, "turn": self._turn, "occurrences": [list(o) for o in self._occurrences.items()]}


class DiceNeeded(Exception):
    """The game waits for a player to roll real dice and type them in."""

    def __init__(self, roll: str, unit: int, sides: int, count: int) -> None:
        super().__init__(f"roll {count}D{sides} for {roll}")
        self.roll, self.unit, self.sides, self.count = roll, unit, sides, count

    def check(self, faces: list[int]) -> None:
        if len(faces) != self.count or not all(type(face) is int and 1 <= face <= self.sides for face in faces):
            raise IllegalAnswer(f"the {self.roll} roll needs {self.count} numbers from 1 to {self.sides}.")


class TypedDice(Dice):
    """Real dice, typed in a handful at a time."""

    def __init__(self, handfuls: Iterable[list[int]] = ()) -> None:
        self.handfuls = deque(handfuls)

    def faces(self, roll: str, unit: int, sides: int, count: int) -> list[int]:
        if not count:
            return []
        if not self.handfuls:
            raise DiceNeeded(roll, unit, sides, count)
        return list(self.handfuls.popleft())

    def save(self) -> dict[str, Any]:
        return {"typed": True}


class ScriptedDice(Dice):
    """Faces written out by the roll's name, as in `ScriptedDice(hit=[3, 5], armour_save=[1])`.

    Re-rolls take the next faces of the same name. A roll that the script lacks is an error unless `otherwise` is given.
    """

    def __init__(self, otherwise: Dice | None = None, **script: Iterable[int]) -> None:
        self._otherwise = otherwise
        self._script = {name.replace("_", "-"): deque(faces) for name, faces in script.items()}

    def faces(self, roll: str, unit: int, sides: int, count: int) -> list[int]:
        if self._otherwise and roll not in self._script:
            return self._otherwise.faces(roll, unit, sides, count)
        left = self._script.get(roll, deque())
        if len(left) < count:
            raise LookupError(f"the {roll} roll takes {count}D{sides}, and the script has {len(left)} left")
        faces = [left.popleft() for _ in range(count)]
        if not all(1 <= face <= sides for face in faces):
            raise ValueError(f"the {roll} roll is of D{sides}, and the script gives {faces}")
        return faces

    @property
    def unused(self) -> dict[str, list[int]]:
        return {name: list(left) for name, left in self._script.items() if left}


def load_dice(saved: dict[str, Any]) -> Dice:
    """The dice that gave `saved`."""
    return TypedDice() if saved.get("typed") else SeededDice(saved["seed"], saved["turn"], saved["occurrences"])
