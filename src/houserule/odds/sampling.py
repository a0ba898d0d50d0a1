"""The spread of a trial's endings over many plays with seeded dice, where exact odds are out of reach."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from houserule.engine.adding import sum
from houserule.engine.dice import SeededDice
from houserule.engine.game import MOST_STEPS, Game, Stalled
from houserule.engine.rolls import Result, Roll, Tally
from houserule.engine.splitmix import mix
from houserule.engine.trials import Then, Trial
from houserule.odds.playing import Ending, play, read_ending
from houserule.odds.spreads import Counter, Spread

MOST_ROLLS = 1_000_000
FEWEST_SAMPLES = 100
"""A huge attack is played fewer times than was asked, once so many rolls have been made, but not fewer than this."""


class _CountingDice(SeededDice):
    """Seeded dice that add their rolls to `counts`."""

    def __init__(self, seed: int, trial: Trial, counts: dict[Counter, int]) -> None:
        super().__init__(seed)
        self._trial, self._counts = trial, counts

    def throw(self, roll: Roll, unit: int) -> Result:
        result = super().throw(roll, unit)
        self._counts[Counter(roll.name, unit, False)] += 1
        self._counts[Counter(roll.name, unit, True)] += result.passed
        return result

    def tally(self, roll: Roll, count: int, unit: int) -> Tally:
        tally = super().tally(roll, count, unit)
        self._counts[Counter(roll.name, unit, False)] += count
        self._counts[Counter(roll.name, unit, True)] += tally.passed
        return tally

    def count(self, what: str, amount: int) -> None:
        self._counts[Counter(what, -1, True)] += amount

    def staging(self, stages: Iterable[Any]) -> Iterable[Any]:
        listed, counts = list(stages), self._counts
        if not self._trial.is_at_target(listed):
            self._counts = defaultdict(int)
        yield from listed
        self._counts = counts


def sample(trial: Trial, samples: int, seed: int, plays: list[Ending] | None = None) -> Spread:
    """Each ending is added to `plays` in turn. The game is left as it was."""
    game = trial.game
    saved, dice = game.state.save(), game.dice
    weights: dict[Ending, int] = defaultdict(int)
    counts: dict[Counter, int] = defaultdict(int)
    for index in range(samples):
        game.dice, game.is_live = _CountingDice(mix(seed % 2**64, index), trial, counts), True
        try:
            weights[ending := _play_through(trial)] += 1
            if plays is not None:
                plays.append(ending)
        finally:
            game.dice, game.is_live = dice, False
            game.events.clear()
            game.state.load(saved)
        if index >= FEWEST_SAMPLES - 1 and sum([n for each, n in counts.items() if not each.passes]) > MOST_ROLLS:
            break
    return Spread(dict(weights), sum(weights.values()), dict(counts))


def _play_through(trial: Trial) -> Ending:
    pieces, earlier = [Then(trial.attack)], None
    for _ in range(MOST_STEPS):
        if not pieces or pieces[0].aftermath:
            play(trial, Then(Game.react))
            earlier = read_ending(trial, earlier)
            if not pieces:
                return earlier
        pieces[:1] = play(trial, pieces[0])
    raise Stalled
