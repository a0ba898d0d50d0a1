"""The odds of one attack under any rules: exact where that is within reach, and otherwise sampled."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import NamedTuple

from houserule.engine.adding import sum
from houserule.engine.rulebook import Rulebook
from houserule.engine.specs import Side, Spec
from houserule.engine.trials import Loss, Token, Trial
from houserule.odds.exact import Reckoner
from houserule.odds.faces import TooLarge
from houserule.odds.playing import Ending
from houserule.odds.sampling import sample
from houserule.odds.spreads import Spread

MOST_PATHS = 150_000
"""The size past which odds are sampled, in ways for the dice to fall. It is a few seconds' work."""
SAMPLES = 4000
NO_ATTACK = "No attack is made: the attacker has no weapon in range, or the rules forbid it."

Chances = Mapping[int, Fraction]
"""Each number that can come up, from the least, with its chance."""


class Rolls(NamedTuple):
    """How often a roll is made and passed, on average. A roll for an amount always passes."""

    tries: Fraction
    passes: Fraction


@dataclass(frozen=True)
class AttackOdds:
    """What an attack does to its target."""

    slain: Chances
    """Models killed by the attack itself, before any flee or are run down."""
    wounds: Chances
    outcomes: Mapping[str, Fraction]
    """The chance of each thing that may follow, such as "pinned" or "destroyed"."""
    counts: Mapping[str, Chances]
    """Other numbers, such as "fled" or "attackers lost". Those that are always 0 are left out."""
    lost: Mapping[str, Fraction]
    """How many attacks, wounds or points of damage come to nothing at each place, on average, in the order of play."""
    rolls: Mapping[str, Rolls]
    assumed: tuple[str, ...]
    """Sentences on what was not stated."""
    samples: int = 0
    """How many plays the chances are shares of, or 0 if they are exact."""
    why_sampled: str = ""
    _plays: tuple[Ending, ...] = field(default=(), repr=False)
    """How each sampled play ended. Under one seed, two rule sets' plays have the same dice."""

    @property
    def is_exact(self) -> bool:
        return not self.samples


def mean(chances: Chances) -> Fraction:
    return sum([number * chance for number, chance in chances.items()], Fraction(0))


def attack_odds(
    rules: Rulebook,
    attacker: Spec,
    target: Spec,
    *,
    seed: int = 0,
    most_paths: int = MOST_PATHS,
    samples: int = SAMPLES,
    other_words: Collection[str] = (),
) -> AttackOdds:
    """Raises HouseruleError for a SPEC that the game cannot read. With `most_paths` at 0 it always samples.

    `other_words` are those of other rule sets, which do nothing here. With them one SPEC serves a patch and its base.
    """
    why = "a rule in force reacts to what happens"
    if not rules.reacts:
        trial, assumed = _set_up(rules, attacker, target, other_words)
        try:
            return _summarise(trial, Reckoner(trial, most_paths).endings(), assumed)
        except TooLarge:
            why = f"the dice can fall in too many ways (the limit is {most_paths:,})"
    # Exact odds may have given up in the middle of a rule, so that game is not used again.
    trial, assumed = _set_up(rules, attacker, target, other_words)
    plays: list[Ending] = []
    spread = sample(trial, samples, seed, plays)
    return replace(_summarise(trial, spread, assumed, len(plays), why), _plays=tuple(plays))


def _set_up(rules: Rulebook, attacker: Spec, target: Spec, others: Collection[str]) -> tuple[Trial, tuple[str, ...]]:
    sides = Side(attacker, "attacker"), Side(target, "target")
    trial = rules.system.trial(rules, *sides)
    _add_tokens(rules, trial, sides)
    idle = sorted({word for side in sides for word in side.qualities(others)})
    for side in sides:
        side.check()
    defaults = [f"The {side.role} has {' '.join(side.assumed)}." for side in sides if side.assumed]
    return trial, (*defaults, *trial.assumed, *[f"No rule of {rules.name} knows {word}." for word in idle])


def _add_tokens(rules: Rulebook, trial: Trial, sides: tuple[Side, Side]) -> None:
    """Either side may be said to have a patch's own status. One that the target lacks is an outcome."""
    tokens = {name: token for each in rules.rule_sets for name, token in each.tokens().items()}
    game, target = trial.game, len(trial.game.setup.armies[0].units)
    for side, unit in zip(sides, (0, target), strict=True):
        for name in sorted(side.qualities(tokens)):
            tokens[name].give(game, unit)

    def outcome(token: Token) -> Callable[[object], bool]:
        return lambda game: token.holds(game, target)

    lacking = {name: outcome(token) for name, token in tokens.items() if not token.holds(game, target)}
    trial.outcomes = {**trial.outcomes, **lacking}


def _summarise(trial: Trial, spread: Spread, assumed: tuple[str, ...], samples: int = 0, why: str = "") -> AttackOdds:
    def chances(read: Callable[..., int], *more: int) -> dict[int, Fraction]:
        weights: dict[int, int] = {}
        for ending, weight in spread.weights.items():
            number = read(ending, *more)
            weights[number] = weights.get(number, 0) + weight
        return {number: Fraction(weights[number], spread.whole) for number in sorted(weights)}

    outcomes = {
        name: chances(lambda ending, at: ending.outcomes[at], at).get(True, Fraction(0))
        for at, name in enumerate(trial.outcomes)
    }
    counts = {name: chances(lambda ending, at: ending.counts[at], at) for at, name in enumerate(trial.counts)}
    made = dict.fromkeys([counter.roll for counter, count in spread.counts.items() if count and not counter.passes])
    if not made and set(chances(_wounds)) == {0}:
        assumed = (NO_ATTACK, *assumed)
    return AttackOdds(
        chances(lambda ending: ending.toll.slain),
        chances(_wounds),
        outcomes,
        {name: each for name, each in counts.items() if set(each) != {0}},
        {loss.label: _lost(spread, loss) for loss in trial.losses},
        {roll: _rolls(spread, (roll,), None) for roll in made},
        assumed,
        samples,
        why,
    )


def _wounds(ending: Ending) -> int:
    return ending.toll.slain if ending.toll.wounds is None else ending.toll.wounds


def _rolls(spread: Spread, names: tuple[str, ...], unit: int | None) -> Rolls:
    sums = [0, 0]
    for counter, count in spread.counts.items():
        if counter.roll in names and unit in (None, counter.unit):
            sums[counter.passes] += count
    return Rolls(Fraction(sums[0], spread.whole), Fraction(sums[1], spread.whole))


def _lost(spread: Spread, loss: Loss) -> Fraction:
    tries, passes = _rolls(spread, loss.rolls, loss.unit)
    return passes if loss.on == "passes" else tries - passes
