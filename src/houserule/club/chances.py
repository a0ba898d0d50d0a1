"""The odds of an attack or a charge that a player is thinking of, from playing it out many times on the table as it is.

The trials have dice of their own, and so tell nothing of the game's.
"""

import re
import time
from collections import Counter
from collections.abc import Callable
from functools import lru_cache
from random import Random
from typing import Any, NamedTuple

from houserule.engine.decisions import Decision, Offer
from houserule.engine.dice import Dice
from houserule.engine.errors import IllegalAnswer
from houserule.engine.events import Damaged, Event, Rolled, TurnBegan
from houserule.engine.game import Game
from houserule.engine.guide import Card, guide_to
from houserule.rules.common.events import Charged

ROUND = 60
"""Trials, over which each die shows each of its faces equally often. That leaves less luck in the figures."""
MOST_ROUNDS = 12
SECONDS = 0.5
"""No round is begun after this long."""


class _Trial(NamedTuple):
    slain: int
    wounds: int
    statuses: tuple[str, ...]
    has_rolled: bool
    reached: bool | None
    """None unless it was a charge."""


@lru_cache(maxsize=2048)
def _faces(roll: str, unit: int, die: int, sides: int, round_: int) -> list[int]:
    """What one die shows in each trial of a round."""
    random = Random(f"{roll} {unit} {die} {round_}")
    offset = random.randrange(sides)
    return random.sample([1 + (trial * sides + offset) // ROUND for trial in range(ROUND)], ROUND)


class _SpreadDice(Dice):
    def __init__(self, round_: int, trial: int) -> None:
        self._round, self._trial = round_, trial
        self._thrown: Counter[tuple[str, int]] = Counter()

    def faces(self, roll: str, unit: int, sides: int, count: int) -> list[int]:
        first = self._thrown[roll, unit]
        self._thrown[roll, unit] += count
        return [_faces(roll, unit, die, sides, self._round)[self._trial] for die in range(first, first + count)]


def chances_of(
    game: Game[Any, Any], option: int, seconds: float = SECONDS, pause: Callable[[], None] = lambda: None
) -> dict[str, Any]:
    """For an option of the decision in hand. Attacks that are already declared at its target count with it."""
    decision, guide = game.decision, guide_to(game)
    if not isinstance(decision, Offer):
        raise IllegalAnswer("there is no attack to choose now.")
    chosen = decision.options[Offer.check(decision, option)]
    target = guide.subject(decision, chosen) if chosen.attacks else None
    if target is None:
        return {"words": [], "slain": [], "trials": 0}
    before = guide.cards()[target]
    trials: list[_Trial] = []
    until = time.monotonic() + seconds
    for round_ in range(MOST_ROUNDS):
        for trial in range(ROUND):
            pause()
            trials.append(_try(game, option, target, before, _SpreadDice(round_, trial)))
        if time.monotonic() >= until:
            break
    if any(each.reached is not None for each in trials):
        words = [f"The charge reaches: {_share(sum(bool(each.reached) for each in trials), len(trials))}"]
        return {"words": words, "slain": [], "trials": len(trials)}
    slain = sorted(Counter(each.slain for each in trials).items())
    return {
        "words": _in_words(trials, before.models),
        "slain": [[models, count / len(trials)] for models, count in slain],
        "trials": len(trials),
    }


def _try(game: Game[Any, Any], option: int, target: int, before: Card, dice: Dice) -> _Trial:
    """Every later choice takes its default, which is to make no further attack wherever that is allowed."""
    twin, start = game.fork(dice), len(game.events)
    attacker = twin.decision.unit if twin.decision else -1
    is_deferred = False

    def is_part(event: Event) -> bool:
        is_its_roll = not is_deferred and isinstance(event, Rolled) and event.unit == attacker
        return is_its_roll or isinstance(event, TurnBegan) or getattr(event, "target", None) == target

    def is_made() -> bool:
        return any(map(is_part, twin.events[start:]))

    def halts() -> bool:
        nonlocal is_deferred
        if is_made():
            return True
        is_deferred = True
        return False

    twin.halts = halts
    twin.answer(option)
    while (decision := twin.decision) and not (_offers_attack(decision) and is_made()):
        twin.answer(decision.default)
    events, card = twin.events[start:], guide_to(twin).cards()[target]
    charges = [each.reached for each in events if isinstance(each, Charged) and each.unit == attacker]
    wounds = sum(each.wounds for each in events if isinstance(each, Damaged) and each.unit == target)
    statuses = tuple(each for each in _statuses(card) if card.models and each not in _statuses(before))
    has_rolled = any(isinstance(each, Rolled) and each.unit == attacker for each in events)
    return _Trial(max(0, before.models - card.models), wounds, statuses, has_rolled, charges[0] if charges else None)


def _statuses(card: Card) -> list[str]:
    """Without their counts of models, as in "2 shocked"."""
    return list(dict.fromkeys(re.sub(r"^\d+ ", "", each) for each in card.statuses))


def _offers_attack(decision: Decision) -> bool:
    return isinstance(decision, Offer) and any(option.attacks for option in decision.options)


def _in_words(trials: list[_Trial], models: int) -> list[str]:
    count = len(trials)
    slain, wounds = sum(each.slain for each in trials) / count, sum(each.wounds for each in trials) / count
    wiped_out = sum(each.slain >= models for each in trials)
    words = []
    if models > 1 and slain:
        words.append(f"Kills {slain:.1f} of {models}, on average")
        words.append(f"At least one: {_share(sum(each.slain > 0 for each in trials), count)}")
    if wiped_out:
        words.append(f"{'Wiped out' if models > 1 else 'Destroyed'}: {_share(wiped_out, count)}")
    if wounds > slain + 0.05:
        words.append(f"Takes off {wounds:.1f} wounds, on average")
    # Of statuses that always come together, such as falling back and having moved, the first says enough.
    statuses: dict[tuple[bool, ...], str] = {}
    for name in dict.fromkeys(name for each in trials for name in each.statuses):
        statuses.setdefault(tuple(name in each.statuses for each in trials), name[:1].upper() + name[1:])
    words += [f"{statuses[each]}: {_share(sum(each), count)}" for each in sorted(statuses, key=sum, reverse=True)[:4]]
    if words or any(each.has_rolled for each in trials):
        return words or ["Little or no chance of doing harm"]
    return ["As it stands, it has nothing that can harm this target"]


def _share(times: int, trials: int) -> str:
    """Trials cannot show that a thing is certain, nor tell 40% from 42%."""
    percent = round(100 * times / trials)
    if 10 < percent < 90:
        percent = 5 * round(20 * times / trials)
    return "nearly always" if percent == 100 else "hardly ever" if percent == 0 else f"about {percent}%"
