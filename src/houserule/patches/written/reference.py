"""Everything that a rule can say, from the phrasebooks and a game's glossary."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from houserule.engine.claims import ARMY_SCORE, COMMON_METRICS
from houserule.engine.rulebook import Rulebook
from houserule.patches.written.conditions import CONDITIONS
from houserule.patches.written.deeds import DEEDS
from houserule.patches.written.parties import SIDE_WORDS
from houserule.patches.written.quantities import QUANTITIES
from houserule.patches.written.shaping import SHAPERS
from houserule.patches.written.triggers import TRIGGERS
from houserule.patches.written.wording import Words


class Wording(NamedTuple):
    """Something that a TOML rule can say."""

    words: tuple[str, ...]
    """Examples of a phrase, or a word with its other names."""
    meaning: str = ""


class WordTopic(NamedTuple):
    """Words of one kind, such as triggers."""

    title: str
    entries: tuple[Wording, ...]


def phrases() -> list[WordTopic]:
    """Those of every game."""
    books: dict[str, Any] = {
        "Triggers, for `when`": TRIGGERS,
        "Conditions, for `if`": CONDITIONS,
        "Numbers, in conditions and tests": QUANTITIES,
        "Effects that last, for `do`": SHAPERS,
        "Effects that happen once, for `do`, `pass`, `fail` and tables": DEEDS,
    }
    topics = [
        WordTopic(title, tuple(Wording(each.examples, each.meaning) for each in book.phrases))
        for title, book in books.items()
    ]
    return [
        *topics,
        WordTopic(
            "Words for a unit's side, as in `unit is active`",
            tuple(Wording((word,), meaning) for word, meaning in SIDE_WORDS.items()),
        ),
        WordTopic("Metrics of every game, for a `[[claim]]`", _bare([*COMMON_METRICS, f"{ARMY_SCORE}ARMY"])),
    ]


def _explained(entries: Mapping[str, Any]) -> tuple[Wording, ...]:
    return tuple(Wording((name, *getattr(entry, "also", ())), entry.meaning) for name, entry in entries.items())


def _bare(words: Sequence[str]) -> tuple[Wording, ...]:
    return (Wording(tuple(dict.fromkeys(words))),) if words else ()


def game_words(rules: Rulebook) -> list[WordTopic]:
    """Those that fill the phrases in, under these rules."""
    words = Words(rules.rule_sets)
    glossary, lists = words.glossary, words.glossary.lists
    lacking = [name for name, deed in vars(glossary.deeds).items() if deed is None]
    topics = {
        "Rolls, as in `+1 to hit rolls`": _bare(list(words.rolls)),
        "Phases": _bare(list(glossary.phases)),
        "More triggers": _explained(glossary.moments),
        "Words for a unit, as in `unit is stationary`": _explained(glossary.truths),
        "Numbers of a unit's, as in `unit models < 5`": _explained(glossary.numbers),
        "Types of unit": _bare(lists.more_model_words),
        "Types of weapon": _bare(lists.more_weapon_words),
        "Qualities of units and weapons": _bare(words.qualities),
        "Statuses that a condition can ask about": _bare([*words.statuses, *words.own_statuses]),
        "Statuses that a rule can give, as in `unit becomes ...`": _explained(glossary.afflictions),
        "Stats that a rule can change in play, as in `shots +1`": _explained(glossary.stats),
        "Actions, for `permit` and `forbid`": _explained(glossary.actions),
        "Tests": _explained(glossary.tests),
        "Stats of a model, for a `[[change]]` and in conditions": _explained(lists.model_stats),
        "Stats of a weapon, for the same": _explained(lists.weapon_stats),
        "What a `cost` is paid in": _bare([*(glossary.purse.names if glossary.purse else ()), *words.counters]),
        "Effects that this game lacks": _bare(lacking),
        "Metrics of its own, for a `[[claim]]`": tuple(
            Wording((each.name,), f"{each.label}.") for each in rules.metrics
        ),
    }
    return [WordTopic(title, entries) for title, entries in topics.items() if entries]
