"""The one pipeline that every roll takes: pool, keep, re-roll, modifiers, cap, automatic results, triggers."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import islice
from typing import Literal, NamedTuple, TypeVar, cast

from houserule.engine.adding import sum

Reroll = Literal["nothing", "ones", "failures", "passes"]
Draw = Callable[[int, int], list[int]]
"""Gives the faces of (sides, count) dice."""

F = TypeVar("F", bound=Callable[..., object])


def _remembered(method: F) -> F:
    """A game reshapes the same few hundred rolls over and over, and a look-up is quicker than building one."""
    return cast(F, lru_cache(maxsize=8192)(method))


class Roll(NamedTuple):
    """A named roll, as the rules in force have shaped it.

    With `needs` it is a test, and rules read only whether it passed and what it triggered. Without, it is an amount,
    and rules read only its total. Exact odds rely on that to group the faces that nothing tells apart.
    A *natural* is the sum of the kept dice, after re-rolls and before modifiers.
    """

    name: str
    rule: str
    needs: int | None = None
    dice: int = 1
    sides: int = 6
    keep: int = 0
    """How many of the highest dice count; negative for the lowest; 0 for all."""
    under: bool = False
    """Passes on `needs` or less, where most tests pass on `needs` or more."""
    reroll: Reroll = "nothing"
    reroll_needs: int | None = None
    modifier: int = 0
    cap: int | None = None
    """The most that modifiers may come to, either way."""
    always_passes: tuple[int, ...] = ()
    always_fails: tuple[int, ...] = ()
    certain: bool | None = None
    """Passes (True) or fails (False) with no dice thrown."""
    triggers: tuple[tuple[int, str], ...] = ()
    """Pairs of a natural and the name of what it sets off."""
    on_tie: str = ""
    """What a total of exactly `needs` sets off."""
    bonus: tuple[int, int] | None = None
    """A face and a number of sides: each kept die that shows the face adds one such die."""

    @_remembered
    def needing(self, needs: int) -> "Roll":
        """This roll with another target number."""
        return self._replace(needs=needs)

    @_remembered
    def but(self, **changes: object) -> "Roll":
        """This roll with some fields changed."""
        return self._replace(**changes)  # type: ignore[arg-type]

    @_remembered
    def plus(self, modifier: int) -> "Roll":
        """This roll with a further modifier."""
        return self._replace(modifier=self.modifier + modifier)

    @_remembered
    def triggering(self, natural: int, name: str) -> "Roll":
        """This roll with a further trigger."""
        return self._replace(triggers=(*self.triggers, (natural, name)))


class Result(NamedTuple):
    """One roll, made."""

    passed: bool
    total: int = 0
    triggers: tuple[str, ...] = ()
    faces: tuple[int, ...] = ()


class Tally(NamedTuple):
    """Many rolls of one test, made together. A trigger is listed once for each time that it was set off."""

    passed: int
    triggers: tuple[str, ...] = ()
    faces: tuple[int, ...] = ()


def throw(roll: Roll, draw: Draw) -> Result:
    """Takes one roll through the pipeline."""
    if roll.certain is not None:
        return Result(roll.certain)
    faces = draw(roll.sides, roll.dice)
    if roll.reroll == "nothing" and not roll.bonus:
        return _as_it_lies(roll, *faces)
    kept = _kept(roll, faces)
    needs = roll.needs
    if _is_rerolled(roll, sum(kept)):
        again = draw(roll.sides, roll.dice)
        faces, kept = faces + again, _kept(roll, again)
        needs = roll.reroll_needs or needs
    extra = 0
    if roll.bonus and roll.bonus[0] in kept:
        further = draw(roll.bonus[1], kept.count(roll.bonus[0]))
        faces, extra = faces + further, sum(further)
    return Result(*_judge(roll, needs, sum(kept), extra), tuple(faces))


@lru_cache(maxsize=8192)
def _as_it_lies(roll: Roll, *faces: int) -> Result:
    return Result(*_judge(roll, roll.needs, sum(_kept(roll, list(faces))), 0), faces)


def least_face(roll: Roll) -> int | None:
    """What a test of one die must show, after modifiers. None if no face passes."""
    return next((face for face in range(1, roll.sides + 1) if _as_it_lies(roll, face).passed), None)


def tally(roll: Roll, count: int, draw: Draw) -> Tally:
    """Takes `count` rolls through the pipeline. Single dice are thrown as one handful, and then their re-rolls."""
    if roll.certain is not None:
        return Tally(count if roll.certain else 0)
    if roll.dice != 1 or roll.bonus:
        results = [throw(roll, draw) for _ in range(count)]
        return Tally(
            sum(result.passed for result in results),
            tuple(name for result in results for name in result.triggers),
            tuple(face for result in results for face in result.faces),
        )
    passes, triggers, rerolled = _by_face(roll)
    faces = finals = draw(roll.sides, count)
    if rerolled:
        finals = [face for face in faces if face not in rerolled]
        if len(finals) < count:
            again = draw(roll.sides, count - len(finals))
            finals += [face + roll.sides for face in again]
            faces = faces + again
    passed = 0
    for face in finals:
        passed += passes[face]
    set_off = tuple([name for face in finals for name in triggers[face]]) if triggers else ()
    return Tally(passed, set_off, tuple(faces))


def naturals(roll: Roll, faces: Sequence[int], count: int) -> list[int]:
    """What each of `count` rolls came to before modifiers, from all the faces in the order that they were thrown."""
    if roll.dice == 1 and not roll.bonus:
        return [face for face in faces[:count] if not _is_rerolled(roll, face)] + list(faces[count:])
    left, found = iter(faces), []
    while kept := _kept(roll, list(islice(left, roll.dice))):
        if _is_rerolled(roll, sum(kept)):
            kept = _kept(roll, list(islice(left, roll.dice)))
        found.append(sum(kept))
        for _ in range(kept.count(roll.bonus[0]) if roll.bonus else 0):
            next(left)
    return found


@lru_cache(maxsize=4096)
def _by_face(roll: Roll) -> tuple[list[int], list[tuple[str, ...]], frozenset[int]]:
    """What each face of a single die comes to. Re-rolled faces follow the first ones, at face + sides."""
    faces = range(1, roll.sides + 1)
    judged = [_judge(roll, needs, face, 0) for needs in (roll.needs, roll.reroll_needs or roll.needs) for face in faces]
    triggers = [(), *(names for _, _, names in judged)]
    rerolled = frozenset(face for face in faces if _is_rerolled(roll, face))
    return [0, *(int(passed) for passed, _, _ in judged)], triggers if any(triggers) else [], rerolled


def _kept(roll: Roll, faces: list[int]) -> list[int]:
    return sorted(faces, reverse=roll.keep > 0)[: abs(roll.keep)] if roll.keep else faces


def _is_rerolled(roll: Roll, natural: int) -> bool:
    if roll.reroll == "nothing":
        return False
    if roll.reroll == "ones":
        return natural == 1
    return _judge(roll, roll.needs, natural, 0)[0] == (roll.reroll == "passes")


def _judge(roll: Roll, needs: int | None, natural: int, extra: int) -> tuple[bool, int, tuple[str, ...]]:
    modifier = roll.modifier if roll.cap is None else max(-roll.cap, min(roll.cap, roll.modifier))
    total = natural + extra + modifier
    if needs is None or natural in roll.always_passes:
        passed = True
    else:
        passed = natural not in roll.always_fails and (total <= needs if roll.under else total >= needs)
    triggers = tuple([name for face, name in roll.triggers if face == natural]) if roll.triggers else ()
    if roll.on_tie and total == needs:
        triggers += (roll.on_tie,)
    return passed, total, triggers
