"""A standard bot with a plan: weights that change from a given turn, and options that it always or never takes."""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from houserule.bots.players import ODDS
from houserule.bots.reasons import Reasoned, Weighed
from houserule.bots.weights import Weights, read_weights, terms_of
from houserule.engine.decisions import Decision, Offer, Option, Subset
from houserule.engine.errors import HouseruleError, unknown
from houserule.engine.events import Standing, TurnBegan
from houserule.engine.lookout import Lookout

ATTACK = "attack"
"""In place of a kind of option: any that attacks, or seeks a fight."""
LATEST_TURN = 99
_WORDS = ("from-turn", "never", "always")


class Stage(NamedTuple):
    """How to play from one turn until the next stage."""

    turn: int
    weights: Weights
    never: tuple[str, ...] = ()
    always: tuple[str, ...] = ()

    @property
    def typed(self) -> str:
        start = [f"from-turn={self.turn}"] if self.turn else []
        habits = [f"never={kind}" for kind in self.never] + [f"always={kind}" for kind in self.always]
        return ",".join([*start, self.weights.typed, *habits])

    def liking(self, option: Option[Any]) -> int:
        """1 for an option that it always takes, and -1 for one that it never does."""
        if option.kind in self.never or (option.attacks and ATTACK in self.never):
            return -1
        return int(option.kind in self.always or (option.attacks and ATTACK in self.always))


def has_tactics(given: str) -> bool:
    return not given.casefold().endswith(".toml") and bool(re.search(r"\b(from.?turn|never|always)\b", given, re.I))


def read_tactics(given: str, usual: Weights) -> list[Stage]:
    """From words such as `risks=5,never=attack,from-turn=4,progress=10`. Each stage starts again from `usual`."""
    parts: list[tuple[int, list[tuple[str, str]]]] = [(0, [])]
    for typed, value in terms_of(given):
        word = typed.casefold()
        if word not in (*_WORDS, *Weights._fields):
            raise unknown("weight", typed, (*Weights._fields, *_WORDS), place="--bot")
        if not value:
            example = {"from-turn": "4", "never": "charge", "always": "charge"}.get(word, "0.5")
            raise HouseruleError(f"give {word} a value, as in {word}={example}.", place="--bot")
        if word != "from-turn":
            parts[-1][1].append((word, value.casefold()))
            continue
        least = max(1, parts[-1][0]) + 1
        if not re.fullmatch(r"[0-9]{1,2}", value) or int(value) < least:
            cause = f"from-turn must be a whole number from {least} to {LATEST_TURN}, not {value[:60]!r}."
            raise HouseruleError(cause, place="--bot")
        parts.append((int(value), []))
    return [_stage(turn, terms, usual) for turn, terms in parts]


def _stage(turn: int, terms: Sequence[tuple[str, str]], usual: Weights) -> Stage:
    never, always = (tuple(sorted({kind for word, kind in terms if word == habit})) for habit in ("never", "always"))
    for kind in sorted({*never} & {*always}):
        raise HouseruleError(f"{kind[:60]} cannot be taken both always and never.", place="--bot")
    weights = ",".join(f"{word}={value}" for word, value in terms if word in Weights._fields)
    return Stage(turn, read_weights(weights, usual), never, always)


class TacticalBot:
    """Weighs options as the standard bot does. It takes one that it shuns only where the rules leave it no other."""

    def __init__(self, stages: Sequence[Stage]) -> None:
        self.stages = stages
        self._lookout: Lookout | None = None
        self._turn = self._read = 0

    def borrow(self, lookout: Lookout) -> None:
        self._lookout, self._turn, self._read = lookout, 0, 0

    def decide(self, decision: Decision) -> Any:
        return self._choose(decision, explains=False).answer

    def reason(self, decision: Decision) -> Reasoned:
        """It shows only the options that its habits left it."""
        return self._choose(decision, explains=True)

    def _choose(self, decision: Decision, *, explains: bool) -> Reasoned:
        if not isinstance(decision, Offer | Subset):
            return Reasoned(decision.default)
        stage, prospects = self._stage(), decision.prospects(ODDS) or ()
        likings = [stage.liking(option) for option in decision.options]
        if not prospects and not any(likings):
            return Reasoned(decision.default)
        usual = decision.default if isinstance(decision, Subset) else [decision.default]
        scores = stage.weights.scores(prospects) or [float(index in usual) for index in range(len(likings))]
        ranked = sorted(range(len(scores)), key=lambda index: (-likings[index], -scores[index]))
        if isinstance(decision, Subset):
            wanted = sum((likings[index], scores[index]) > (0, 0.0) for index in ranked)
            answer: Any = decision.fill(ranked, wanted)
            shown = [index for index in ranked if likings[index] >= 0 or index in answer]
        else:
            answer, shown = ranked[0], [index for index in ranked if likings[index] == likings[ranked[0]]]
        if not (explains and prospects):
            return Reasoned(answer)
        parts = stage.weights.parts
        return Reasoned(answer, [Weighed(n, scores[n], parts(prospects[n]), prospects[n].chance) for n in shown])

    def _stage(self) -> Stage:
        events = self._lookout.events if self._lookout and len(self.stages) > 1 else ()
        for event in events[self._read :]:
            if type(event) is TurnBegan:
                self._turn = event.turn
            elif type(event) is Standing:
                self._turn = event.turn + 1
        self._read = len(events)
        return next(stage for stage in reversed(self.stages) if stage.turn <= self._turn)
