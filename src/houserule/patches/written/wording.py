"""What a patch may speak of: its game's words and its own, and what is at hand in one of its rules."""

from collections.abc import Callable, Mapping, Sequence
from copy import copy
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from typing import Any, Literal, TypeVar

from houserule.engine.errors import HouseruleError
from houserule.engine.game import Game
from houserule.engine.glossary import Glossary, Lever, Occasion, Span, Stat, Test
from houserule.engine.rolls import Roll
from houserule.engine.rulebook import Rulebook
from houserule.engine.ruleset import RuleSet
from houserule.engine.trials import Token
from houserule.patches.written.phrases import as_word, look_up

Battle = Game[Any, Any]
Check = Callable[[Battle, Occasion], bool | None]
"""None where the occasion lacks what the condition is about. Then neither it nor its opposite holds."""
N = TypeVar("N", bound=Stat | Lever | Test)


@dataclass(frozen=True)
class Counter:
    name: str
    start: int = 0
    per: Literal["unit", "weapon", "side", "game"] = "unit"
    worth: float = 0.0
    """To bots: what one is worth to its owner, in army points."""
    least: int = 0
    most: int = 9999


@dataclass(frozen=True, eq=False, kw_only=True)
class WrittenRuleSet(RuleSet):
    """A patch from a TOML file, with what a patch of it inherits beyond its rules."""

    own_statuses: Sequence[str] = ()
    counters: Sequence[Counter] = ()

    def tokens(self) -> Mapping[str, Token]:
        from houserule.patches.written.tokens import as_token

        return {status: as_token(Words(self.lineage), status) for status in self.own_statuses}


def by_all_names(entries: Mapping[str, N]) -> dict[str, N]:
    named: dict[str, N] = {}
    for name, entry in entries.items():
        named |= dict.fromkeys(map(as_word, (*entry.also, name)), entry)
    return named


class Words:
    """Those of some rule sets, the whole game first."""

    def __init__(self, rule_sets: Sequence[RuleSet]) -> None:
        self.system = system = rule_sets[0].system
        self.game, self._rule_sets = rule_sets[0].name, rule_sets
        self.glossary = glossary = system.glossary() if system else Glossary()
        if more := {word: own for each in rule_sets for word, own in each.afflictions.items()}:
            self.glossary = glossary = copy(glossary)
            glossary.afflictions = {**glossary.afflictions, **more}
        written = [each for each in rule_sets if isinstance(each, WrittenRuleSet)]
        self.own_statuses = [status for each in written for status in each.own_statuses]
        self.counters = {counter.name: counter for each in written for counter in each.counters}
        self.qualities = [quality for each in rule_sets for quality in each.qualities]
        self.statuses = [status for each in rule_sets for status in each.statuses]
        self.rolls = {roll.name: (roll.name,) for each in rule_sets for roll in each.rolls} | dict(glossary.roll_groups)
        self.model_stats = by_all_names(glossary.lists.model_stats)
        self.weapon_stats = by_all_names(glossary.lists.weapon_stats)
        self.model_words = lru_cache(maxsize=4096)(glossary.lists.model_words)
        self.weapon_words = lru_cache(maxsize=4096)(glossary.lists.weapon_words)
        self.phase_of = {own: name for name, owns in glossary.phases.items() for own in owns}

    def missions(self) -> Sequence[str]:
        """Those that come with the game."""
        rules = Rulebook(self._rule_sets[:1])
        return rules.system.missions(rules)

    def rolls_called(self, text: str) -> tuple[str, ...]:
        word = as_word(text)
        for ending in ("", "-rolls", "-roll", "-tests", "-test", "-dice"):
            if (short := word.removeprefix("to-").removesuffix(ending)) in self.rolls:
                return self.rolls[short]
        for ending in ("-rolls", "-roll", "-tests", "-test"):
            word = word.removesuffix(ending)
        return look_up("roll", word.removeprefix("to-"), self.rolls)


@dataclass
class Frame:
    """One rule as it is being read."""

    words: Words
    rule: str
    in_attack: bool = True
    """Whether its occasions may have an attacker, a target and a weapon."""
    per_model: bool = False
    """Whether it is about one model, so that `unit` means more than that model."""
    in_cue: bool = False
    loops: int = 0
    """How many `for-each` it lies within."""
    is_attacked: bool = False
    """Whether `unit` is the target of the attack that is about to be made."""
    is_destroyed: bool = False
    """Whether `unit` has left the field for good."""
    lasts: Span | None = "phase"
    """How long a lasting effect holds unless it says. None at the end of a time, when it has to say."""
    rolls: tuple[str, ...] = ()
    """Those that its `when` names."""
    mentioned: set[str] = field(default_factory=set)
    fleeting: dict[str, tuple[Check, bool]] = field(default_factory=dict)
    """Its conditions that bots must be told of, each with whether it is about a weapon."""
    ranges: set[float] = field(default_factory=set)
    """Those at which its conditions may change."""
    own_rolls: dict[str, Roll] = field(default_factory=dict)
    timed: list[Any] = field(default_factory=list)
    """Its effects that last for a time, each a `Shaper` with the status that bears it."""

    @cached_property
    def glossary(self) -> Glossary:
        return self.words.glossary

    def mention(self, part: str) -> None:
        if part in ("attacker", "target", "weapon", "range") and not self.in_attack:
            raise HouseruleError(f"no attack is being made when this rule acts, so it has no {part}. Speak of `unit`.")
        self.mentioned.add(part)

    def own_roll(self, purpose: str) -> Roll:
        """One of the rule's own, which other rules can shape by its name."""
        name = f"{self.rule.rpartition('/')[2]}-{purpose}"
        return self.own_rolls.setdefault(name, Roll(name, self.rule, sides=self.glossary.die))

    def inner(self, **changes: Any) -> "Frame":
        """For a part of the rule that is about other units or models."""
        return replace(self, mentioned=set(), loops=self.loops + 1, is_attacked=False, is_destroyed=False, **changes)
