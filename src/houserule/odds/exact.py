"""The exact spread of a trial's endings, from playing it once for each way that its dice can fall."""

from collections.abc import Callable, Iterable
from functools import partial
from math import prod
from types import GeneratorType
from typing import Any, NamedTuple

from houserule.engine.adding import sum
from houserule.engine.decisions import by_default
from houserule.engine.dice import Dice
from houserule.engine.rolls import Result, Roll, Tally
from houserule.engine.stages import OneByOne, Repeat, Stage
from houserule.engine.trials import Stages, Then, Trial
from houserule.odds.faces import Falls, TooLarge, falls_of, handful_of, passing
from houserule.odds.playing import Ending, play, read_ending
from houserule.odds.spreads import Counter, Spread, certain, follow, gather, reduced

_REPLAY = 15
"""A path through the game costs about as much as this many through one stage."""
_SUMS_TO_A_PATH = 30
_MOST_BITS = 13_000
"""Of a denominator. Python refuses to print a number that is much longer."""
_HOPELESS = 10
"""How many times too many paths one path must suggest, for the rest not to be tried."""
_DEEPEST = 400
"""Rolls on one path. A rule that can go on rolling for ever has no last path."""


class _Position(NamedTuple):
    """A game between two pieces of an attack. Its saved state is known by its text."""

    state: str
    pieces: tuple[Then, ...]
    earlier: Ending | None


class _Walk(Dice):
    """Dice that take each path through one procedure in turn. A roll is counted when it is first reached."""

    def __init__(self, reckoner: "Reckoner", cost: int) -> None:
        self._reckoner, self._cost = reckoner, cost
        self._rolls: list[Falls] = []
        self._path: list[int] = []
        self._counts: list[tuple[Counter, int, int]] = []
        self._depth, self._weight, self._whole = 0, 1, 1

    def spread(self, procedure: Callable[[], Any]) -> Spread:
        game, path, rolls, endings = self._reckoner.game, self._path, self._rolls, []
        outer, game.dice = game.dice, self
        try:
            while True:
                self._reckoner.spend(self._cost)
                self._depth, self._weight, self._whole = 0, 1, 1
                endings.append((procedure(), self._weight, self._whole))
                while path and path[-1] + 1 == len(rolls[-1].ways):
                    del path[-1], rolls[-1]
                if not path:
                    return gather(endings, self._counts)
                path[-1] += 1
        finally:
            game.dice = outer

    def faces(self, roll: str, unit: int, sides: int, count: int) -> list[int]:
        faces = []
        for _ in range(count):
            if self._depth == len(self._path):
                self._reach(Falls([(face, 1) for face in range(1, sides + 1)], sides))
            faces.append(self._take())
        return faces

    def throw(self, roll: Roll, unit: int) -> Result:
        if self._depth == len(self._path):
            self._reach(falls_of(roll))
            self._count_rolls(roll, 1, unit)
        result: Result = self._take()
        return result

    def tally(self, roll: Roll, count: int, unit: int) -> Tally:
        if self._depth == len(self._path):
            self._reach(handful_of(roll, count))
            self._count_rolls(roll, count, unit)
        tally: Tally = self._take()
        return tally

    def count(self, what: str, amount: int) -> None:
        # Every path but the first repeats what came before the last roll that it shares with an earlier one.
        if amount and self._depth == len(self._path):
            self._counts.append((Counter(what, -1, True), amount * self._weight, self._whole))

    def staging(self, stages: Iterable[Any]) -> Iterable[Any]:
        return (partial(self._resolve, stages),)

    def _resolve(self, stages: Iterable[Any], game: object, start: Any) -> Any:
        if self._depth == len(self._path):
            trial, listed = self._reckoner.trial, list(stages)
            with trial.game.supposing:
                weights, whole, counts = self._reckoner.chain(trial.restage(listed), start)
            self._reach(Falls(list(weights.items()), whole))
            if trial.is_at_target(listed):
                self._counts += [(each, count * self._weight, whole * self._whole) for each, count in counts.items()]
        return self._take()

    def _reach(self, falls: Falls) -> None:
        paths = prod([len(each.ways) for each in self._rolls], start=len(falls.ways))
        if self._depth == _DEEPEST or paths * self._cost > _HOPELESS * self._reckoner.left:
            raise TooLarge
        self._rolls.append(falls)
        self._path.append(0)

    def _take(self) -> Any:
        ways, whole = self._rolls[self._depth]
        outcome, weight = ways[self._path[self._depth]]
        self._depth += 1
        self._weight *= weight
        self._whole *= whole
        return outcome

    def _count_rolls(self, roll: Roll, count: int, unit: int) -> None:
        tries = count * self._weight
        self._counts.append((Counter(roll.name, unit, False), tries, self._whole))
        self._counts.append((Counter(roll.name, unit, True), tries * passing(roll), self._whole * falls_of(roll).whole))


class Reckoner:
    """Works out one trial, or raises TooLarge once it has taken `most_paths` paths."""

    def __init__(self, trial: Trial, most_paths: int) -> None:
        self.trial, self.game, self.left = trial, trial.game, most_paths
        self._states: dict[str, dict[str, Any]] = {}

    def spend(self, paths: int) -> None:
        self.left -= paths
        if self.left < 0:
            raise TooLarge

    def endings(self) -> Spread:
        """Rules hear their cues only in real play, so for them the pieces are played as that. Chains never are."""
        start, self.game.is_live = self._save(), self.game.rules.takes_cues
        try:
            spread = certain(_Position(start, (Then(self.trial.attack),), None))
            while going := [each for each in spread.weights if not isinstance(each, Ending)]:
                if len(going) * _REPLAY > self.left:
                    raise TooLarge
                spread = self._follow(
                    spread, {each: _Walk(self, _REPLAY).spread(partial(self._play, each)) for each in going}
                )
            return spread
        finally:
            self.game.is_live = False

    def _save(self) -> str:
        saved = self.game.state.save()
        text = repr(saved)
        self._states.setdefault(text, saved)
        return text

    def _play(self, position: _Position) -> _Position | Ending:
        state, (piece, *later), earlier = position
        self.game.state.load(self._states[state])
        self.game.events.clear()
        if piece.aftermath and not earlier:
            earlier = read_ending(self.trial, None)
        pieces = (*play(self.trial, piece), *later)
        return _Position(self._save(), pieces, earlier) if pieces else read_ending(self.trial, earlier)

    def chain(self, stages: Stages, start: Any) -> Spread:
        spread = certain(start)
        for stage in stages:
            if isinstance(stage, Repeat):
                spread = self._repeat(spread, stage)
            elif isinstance(stage, OneByOne):
                spread = self._one_by_one(spread, stage)
            else:
                spread = self._follow(spread, {each: self._stage(stage, each) for each in spread.weights})
        return reduced(spread)

    def _stage(self, stage: Stage[Any], progress: Any) -> Spread:
        def once() -> Any:
            outcome = stage(self.game, progress)
            return by_default(outcome) if type(outcome) is GeneratorType else outcome

        return _Walk(self, 1).spread(once)

    def _follow(self, spread: Spread, sequels: dict[Any, Spread]) -> Spread:
        sums = sum([len(sequel.weights) + len(sequel.counts) for sequel in sequels.values()])
        self.spend(sums // _SUMS_TO_A_PATH)
        followed = follow(spread, sequels)
        if followed.whole.bit_length() > _MOST_BITS:
            raise TooLarge
        return followed

    def _repeat(self, spread: Spread, repeat: Repeat[Any]) -> Spread:
        known: dict[Any, Spread] = {}
        while going := [each for each in spread.weights if repeat.pending(each)]:
            self.spend(1)
            known |= {each: self._stage(repeat.stage, each) for each in going if each not in known}
            spread = self._follow(spread, {each: known[each] for each in going})
        return spread

    def _one_by_one(self, spread: Spread, stage: OneByOne[Any]) -> Spread:
        """Those with the most attacks set out first, and the others join them when as many are left."""
        joining: dict[int, list[tuple[Any, int]]] = {}
        for progress, weight in spread.weights.items():
            count, rest = stage.split(progress)
            joining.setdefault(count, []).append((rest, weight))
        known: dict[Any, Spread] = {}
        going = Spread({}, spread.whole, spread.counts)
        for left in range(max(joining), -1, -1):
            for progress, weight in joining.get(left, ()):
                going.weights[progress] = going.weights.get(progress, 0) + weight * (going.whole // spread.whole)
            if left:
                known |= {each: self.chain(stage.stages, each) for each in going.weights if each not in known}
                going = self._follow(going, {each: known[each] for each in going.weights})
        return going
