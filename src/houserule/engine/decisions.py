"""Every choice that a player makes, in five shapes: choose, subset, assign, place and path.

A rule puts one with `answer = yield from Choose(...)`. A decision with nothing to decide answers itself.
Answers are plain numbers and lists, the same from bots, people and saved games, and all pass one check.
"""

from abc import abstractmethod
from collections.abc import Callable, Generator, Sequence
from dataclasses import KW_ONLY, dataclass
from itertools import pairwise
from math import isfinite
from random import Random
from typing import Any, Generic, NamedTuple, TypeAlias, TypeVar

from houserule.engine.errors import IllegalAnswer
from houserule.engine.prospects import Foresight, Odds, Prospect
from houserule.engine.scene import Point, middle_of

T = TypeVar("T")

Step: TypeAlias = Generator["Decision", Any, T]
"""A stretch of play, which stops at each decision."""

DONE: Step[None] = (decision for decision in list["Decision"]())
"""A step with nothing left in it. It can be played any number of times."""
DONE.close()

Pose = tuple[float, float, float, int]
MOST_POSES = 64


@dataclass(slots=True)
class Option(Generic[T]):
    """One of the things that a decision offers."""

    kind: str
    """What sort of option this is, such as "run". Reports count how often each kind was offered and taken."""
    value: T
    label: str = ""
    attacks: bool = False


_LISTS = (list, tuple)


def _kinds(options: Sequence[Option[Any]]) -> tuple[str, ...]:
    kinds: list[str] = []
    for option in options:
        if option.kind not in kinds:
            kinds.append(option.kind)
    return tuple(kinds)


@dataclass(slots=True)
class Decision:
    """It has no `ABC` for a base, whose metaclass would slow the making of one and every `isinstance`."""

    rule: str
    owner: int
    topic: str
    _: KW_ONLY
    unit: int = -1
    foresight: Foresight | None = None
    routine: bool = False
    """Bookkeeping, such as which unit goes next, that the record of a game leaves out."""
    about: Any = None
    """For a guide: what it concerns, where `unit` does not say, such as one model."""

    @property
    @abstractmethod
    def default(self) -> Any:
        """The answer of a player who does not care."""

    @abstractmethod
    def check(self, answer: Any) -> Any:
        """The answer in its plain form. Raises IllegalAnswer, which says why, if the rules forbid it."""

    @abstractmethod
    def random_answer(self, random: Random) -> Any:
        """Some legal answer."""

    def offered(self) -> tuple[str, ...]:
        return ()

    def taken(self, answer: Any) -> tuple[str, ...]:
        return ()

    def prospects(self, odds: Odds) -> Sequence[Prospect] | None:
        """One for each option, or None where the rule set has no better advice than the default."""
        return self.foresight(odds) if self.foresight else None

    def _refuse(self, why: str) -> IllegalAnswer:
        return IllegalAnswer(why, place=self.rule)

    def _indices(self, answer: Any, below: int) -> list[int]:
        if isinstance(answer, _LISTS):
            indices = [index for index in answer if type(index) is int and 0 <= index < below]
            if len(indices) == len(answer):
                return indices
        raise self._refuse(f"the answer must be a list of numbers from 0 to {below - 1}.")


@dataclass(slots=True)
class Offer(Decision, Generic[T]):
    """A decision that can be answered with the number of one option. The first is the default."""

    options: Sequence[Option[T]]

    @property
    def default(self) -> int:
        return 0

    def check(self, answer: Any) -> Any:
        if type(answer) is not int or not 0 <= answer < len(self.options):
            raise self._refuse(f"the answer must be a number from 0 to {len(self.options) - 1}.")
        return answer

    def random_answer(self, random: Random) -> int:
        return random.randrange(len(self.options))

    def offered(self) -> tuple[str, ...]:
        return _kinds(self.options)

    def taken(self, answer: Any) -> tuple[str, ...]:
        return (self.options[answer].kind if type(answer) is int else self.topic,)


@dataclass(slots=True)
class Choose(Offer[T]):
    """One of the options."""

    def __iter__(self) -> Step[T]:
        return self.options[(yield self) if len(self.options) > 1 else 0].value


class Drawn(NamedTuple):
    """A player's own answer to a Path or a Place: the poses of each model in turn."""

    paths: list[list[Pose]]


def aim_of(value: object) -> Point | None:
    """The point that an option's value names: its first two lengths in a row."""
    if isinstance(value, Drawn):
        return middle_of([path[-1][:2] for path in value.paths])
    if not isinstance(value, tuple):
        return None
    for x, y in pairwise(value):
        if isinstance(x, float) and isinstance(y, float):
            return x, y
    return next(filter(None, map(aim_of, value)), None)


@dataclass(slots=True)
class Path(Offer[T]):
    """A move: one of the candidates, or any legal list of poses (x, y, z, facing) for each of `models` models."""

    models: int
    objection: Callable[[list[list[Pose]]], str | None]

    def check(self, answer: Any) -> Any:
        if type(answer) is int:
            return Offer.check(self, answer)
        paths = self.read(answer)
        if why := self.objection(paths):
            raise IllegalAnswer(why)
        return [[list(pose) for pose in path] for path in paths]

    def read(self, answer: Any) -> list[list[Pose]]:
        """Its poses, if it has the shape of an answer. They may still be illegal."""
        try:
            paths = [[(float(x), float(y), float(z), round(facing) % 360) for x, y, z, facing in p] for p in answer]
        except (TypeError, ValueError, OverflowError):
            raise self._refuse("each model needs a list of poses, each of x, y, z and facing.") from None
        if len(paths) != self.models or not all(0 < len(path) <= self._most_poses() for path in paths):
            raise self._refuse(f"each of {self.models} models needs from 1 to {self._most_poses()} poses.")
        if not all(isfinite(number) for path in paths for pose in path for number in pose):
            raise self._refuse("a pose is made of finite numbers.")
        return paths

    def _most_poses(self) -> int:
        return MOST_POSES

    def __iter__(self) -> "Step[T | Drawn]":
        answer = yield self
        return self.options[answer].value if type(answer) is int else Drawn(self.read(answer))


@dataclass(slots=True)
class Place(Path[T]):
    """Setting down models or a marker: one of the candidates, or a path of one pose for each."""

    def _most_poses(self) -> int:
        return 1


class Limit(NamedTuple):
    """At most `most` of these options may be taken together."""

    options: frozenset[int]
    most: int


@dataclass(slots=True)
class Subset(Decision, Generic[T]):
    """Some of the options: at least `least`, at most `most`, and within each limit."""

    options: Sequence[Option[T]]
    usual: Sequence[int] = ()
    least: int = 0
    most: int | None = None
    limits: Sequence[Limit] = ()

    @property
    def default(self) -> list[int]:
        return list(self.usual)

    def fill(self, preferred: Sequence[int], wanted: int) -> list[int]:
        """The first `wanted` of `preferred` that can be taken together, and more of them while there are too few."""
        taken: list[int] = []
        for rank, index in enumerate(preferred):
            if len(taken) == self.most or (rank >= wanted and len(taken) >= self.least):
                break
            for among, most in self.limits:
                if index in among and len(among.intersection(taken)) >= most:
                    break
            else:
                taken.append(index)
        return taken

    def check(self, answer: Any) -> list[int]:
        taken = sorted(set(self._indices(answer, len(self.options))))
        most = len(self.options) if self.most is None else self.most
        if not self.least <= len(taken) <= most:
            raise self._refuse(f"take from {self.least} to {most} of the options.")
        for among, allowed in self.limits:
            if len(among.intersection(taken)) > allowed:
                labels = ", ".join(self.options[index].label for index in sorted(among))
                raise self._refuse(f"take at most {allowed} of: {labels}.")
        return taken

    def random_answer(self, random: Random) -> list[int]:
        count = len(self.options)
        return self.fill(random.sample(range(count), count), random.randint(0, count))

    def offered(self) -> tuple[str, ...]:
        return _kinds(self.options)

    def taken(self, answer: Any) -> tuple[str, ...]:
        return _kinds([self.options[index] for index in answer])

    def __iter__(self) -> Step[list[T]]:
        count = len(self.options)
        answer = (yield self) if count > self.least else range(count)
        return [self.options[index].value for index in answer]


@dataclass(slots=True)
class Assign(Decision):
    """A slot for each item, such as a model for each wound. Any reordering of a legal answer must be legal."""

    items: Sequence[str]
    slots: Sequence[str]
    usual: Sequence[int]
    objection: Callable[[list[int]], str | None]

    @property
    def default(self) -> list[int]:
        return list(self.usual)

    def check(self, answer: Any) -> list[int]:
        slots = self._indices(answer, len(self.slots))
        if len(slots) != len(self.items):
            raise self._refuse(f"each of the {len(self.items)} items needs a place.")
        if why := self.objection(slots):
            raise self._refuse(why)
        return slots

    def random_answer(self, random: Random) -> list[int]:
        return random.sample(self.usual, len(self.usual))

    def __iter__(self) -> Step[Sequence[int]]:
        return (yield self) if self.items and len(self.slots) > 1 else self.usual


def by_default(step: Step[T]) -> T:
    """Plays a step to its end, with every decision at its default."""
    try:
        decision = next(step)
        while True:
            decision = step.send(decision.default)
    except StopIteration as end:
        result: T = end.value
        return result
