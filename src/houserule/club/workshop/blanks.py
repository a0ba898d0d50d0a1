"""The blanks that several forms share."""

from houserule.club.workshop.desk import spoken
from houserule.club.workshop.forms import Blank, Choice, as_written, explained, number, one_of
from houserule.patches.written.parties import SIDE_WORDS
from houserule.patches.written.wording import Frame, Words

IS = one_of("Is or is not", ("is", "is not"))
INCHES = number("Inches", 6, 1, 120)
NAME = Blank("Words in its name", "name", "Veterans")
AMOUNT = as_written("How many", ("1", "2", "3", "4", "5", "6", "D3", "D6", "2D6", "3D6"), "D3")
COMPARISON = one_of(
    "Comparison",
    [
        Choice("<=", "is at most"),
        Choice("<", "is under"),
        Choice("=", "is"),
        Choice("!=", "is not"),
        Choice(">", "is over"),
        Choice(">=", "is at least"),
    ],
)

_DONE = {
    **{word: spoken(word) for word in ("moved", "shot", "charged", "advanced", "disembarked", "deep-struck")},
    "ran": "run",
    "fell-back": "fallen back",
    "was-charged": "been charged",
    "assaulted": "been assaulted",
}
"""The words that English puts after `has`, and not after `is`."""
_UNIT = (
    "The one that rolls, acts or has something happen to it: the attacker for a roll to hit, and the target for a save."
)


def who(frame: Frame) -> Blank:
    parties = ["attacker", "target"] * frame.in_attack + ["model"] * frame.per_model
    return one_of("Who", [Choice("unit", "the unit", _UNIT), *(Choice(each, f"the {each}") for each in parties)])


def whom(frame: Frame) -> Blank:
    """Those that an effect can fall on."""
    present = [each for each in who(frame).choices if not frame.is_destroyed or each.value == "attacker"]
    around = [f'each {kind} within {inches}"' for kind in ("friend", "enemy") for inches in (3, 6, 12)]
    return one_of("Whom", [*present, *around, "the nearest enemy", "a random unit"])


def rolls(words: Words, *, of_attacks: bool = False) -> Blank:
    """Those of attacks come first. Of two names for one roll, the longer is offered."""
    names = {own: name for name, own in sorted(words.rolls.items(), key=lambda each: len(each[0]))}
    in_attack = [
        name for name, own in words.rolls.items() if names[own] == name and words.glossary.attack_rolls & {*own}
    ]
    return one_of("Roll", in_attack if of_attacks else [*in_attack, *sorted(names.values())], "hit")


def statuses(words: Words) -> Blank:
    return one_of("Status", [*words.own_statuses, *explained(words.glossary.afflictions)])


def states(words: Words) -> Blank:
    truths = [each for each in explained(words.glossary.truths) if each.value not in _DONE]
    given = [
        Choice(each.value, each.label) for each in statuses(words).choices if each.value not in words.glossary.truths
    ]
    sides = [Choice(word, spoken(word), meaning) for word, meaning in SIDE_WORDS.items()]
    return one_of("State", [*truths, *given, *sides])


def deeds_done(words: Words) -> Blank:
    truths = explained(words.glossary.truths)
    return one_of("What", [each._replace(label=_DONE[each.value]) for each in truths if each.value in _DONE])


def model_qualities(words: Words) -> list[str]:
    lists = words.glossary.lists
    return sorted({*words.qualities} - ({*lists.weapon_qualities} - {*lists.model_qualities}))


def weapon_qualities(words: Words) -> list[str]:
    lists = words.glossary.lists
    return sorted({*words.qualities} - ({*lists.model_qualities} - {*lists.weapon_qualities}))


def unit_words(words: Words) -> Blank:
    return one_of("Type or special rule", [*words.glossary.lists.more_model_words, *model_qualities(words)])
