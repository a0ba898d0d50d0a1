"""Whom a phrase speaks of: one of the occasion's units, or those around it."""

import re
from collections.abc import Callable, Sequence
from typing import Any, Literal, NamedTuple

from houserule.engine.errors import HouseruleError, unknown
from houserule.engine.glossary import NOBODY, Occasion
from houserule.patches.written import tokens
from houserule.patches.written.phrases import NUMBER, as_word, is_called, one_of
from houserule.patches.written.wording import Battle, Frame

WHO = "unit|attacker|target|model"
CROWD = (
    r"(?:(?P<word>.+?) )??(?P<kind>friend|enemy|foe|other unit|unit)s?(?: (?:named|called) (?P<name>.+?))?"
    rf"(?: within (?P<inches>{NUMBER}))?(?: of (?P<of>{WHO}))?"
)
ANY_CROWD = re.sub(r"\?P<\w+>", "?:", CROWD)
SIDE_WORDS = {
    "active": "It is its side's turn.",
    "first-player": "Its side has the first turn.",
    "attacking": "Its side is the mission's attacker.",
    "defending": "Its side is the mission's defender.",
}

Party = Callable[[Occasion], tuple[int, Any]]
"""Gives a unit, or NOBODY, and the one model of it that is meant, or None."""
UnitTest = Callable[[Battle, int, Any], bool]
Crowd = Callable[[Battle, Occasion], list[int]]


def _own(occasion: Occasion) -> tuple[int, Any]:
    return occasion.unit, occasion.victim if occasion.unit == occasion.target != NOBODY else occasion.model


def party(frame: Frame, who: str) -> Party:
    frame.mention("unit" if who == "model" else who)
    if who == "attacker":
        return lambda occasion: (occasion.attacker, occasion.model)
    if frame.per_model and who != "model":
        return lambda occasion: (occasion.target if who == "target" else occasion.unit, None)
    if who == "target":
        return lambda occasion: (occasion.target, occasion.victim)
    return _own


def is_named(frame: Frame, name: str) -> UnitTest:
    """By the unit's name or its models'."""
    glossary, known = frame.glossary, dict[str, bool]()

    def fits(own: str) -> bool:
        if own not in known:
            known[own] = is_called(own, name)
        return known[own]

    return lambda game, unit, model: (
        fits(tokens.listed(game, unit).name) or any(fits(each.name) for each in glossary.profiles(game, unit, model))
    )


def unit_test(frame: Frame, text: str) -> tuple[UnitTest, bool]:
    """Whether a unit is or has this, and whether that is fleeting."""
    words, glossary = frame.words, frame.glossary
    if found := re.fullmatch(r"(?:named|called) (.+)", text):
        return is_named(frame, found[1]), False
    listed_words = [*words.qualities, *glossary.lists.more_model_words]
    statuses = [*glossary.afflictions, *words.statuses]
    if text.startswith("keyword "):
        word, listed_words, statuses = as_word(text.removeprefix("keyword ")), [], []
    else:
        known = [*words.own_statuses, *glossary.truths, *SIDE_WORDS, *statuses, *listed_words]
        try:
            word = one_of("word for a unit", text.removesuffix(" unit"), known)
        except HouseruleError as error:
            raise HouseruleError(f"{error.cause} To go by its name, write `named {text}`.") from None
        if word in words.own_statuses:
            return lambda game, unit, _: tokens.holds(words, game, glossary.acts_as(game, unit), word), True
        if word in glossary.truths:
            return glossary.truths[word].read, glossary.truths[word].is_fleeting
        if word in SIDE_WORDS:
            return lambda game, unit, _: _side_is(frame, game, tokens.side_of(game, unit), word), True
    if word in statuses and word not in listed_words:
        return lambda game, unit, model: glossary.has_status(game, unit, model, word), True

    def has_word(game: Battle, unit: int, model: Any) -> bool:
        profile, profiles = tokens.listed(game, unit), glossary.profiles(game, unit, model)
        for each in profiles:
            if word not in words.model_words(profile, each):
                return False
        return bool(profiles)

    return has_word, False


def _side_is(frame: Frame, game: Battle, side: int, word: str) -> bool:
    if word == "active":
        return frame.glossary.active(game) in (None, side)
    if word == "first-player":
        return bool(game.state.first == side)
    return game.state.attacker is not None and (game.state.attacker == side) == (word == "attacking")


def crowd(frame: Frame, text: str, around: str = "unit", with_itself: bool = False) -> Crowd:
    """Such as `infantry enemy within 6 of target`. Friends and enemies are those of the unit that they are around."""
    found = re.fullmatch(CROWD, text)
    if not found:
        raise unknown("kind of unit", text, ("friend", "enemy", "foe", "unit", "other unit"))
    glossary, kind, inches = frame.glossary, found["kind"], float(found["inches"] or "inf")
    tests = [unit_test(frame, found["word"])[0]] if found["word"] else []
    tests += [is_named(frame, found["name"])] if found["name"] else []
    is_everyone = kind == "unit" and not found["inches"]
    centre = None if is_everyone else party(frame, found["of"] or around)
    counts_itself = kind == "unit" or (with_itself and kind == "friend" and bool(tests))

    def gather(game: Battle, occasion: Occasion) -> list[int]:
        units: Sequence[int] = glossary.fielded(game)
        if centre:
            if (middle := centre(occasion)[0]) == NOBODY:
                return []
            middle, side = glossary.acts_as(game, middle), tokens.side_of(game, middle)
            if kind == "foe":
                units = glossary.foes(game, middle)
            elif kind in ("friend", "enemy"):
                units = [each for each in units if (tokens.side_of(game, each) == side) == (kind == "friend")]
            units = [each for each in units if each != middle or counts_itself]
        units = [each for each in units if all(test(game, each, None) for test in tests)] if tests else units
        if found["inches"]:
            return [each for each in units if each == middle or glossary.gap(game, middle, each) <= inches]
        return list(units)

    return gather


class Recipients(NamedTuple):
    """Whom an effect falls on: all that `among` gives, or one of them at random."""

    among: Callable[[Battle, Occasion], list[tuple[int, Any]]]
    how: Literal["all", "random"] = "all"


RECIPIENTS = rf"(?:{WHO})|(?:each|every|all|random|nearest|closest) .+?"


def recipients(frame: Frame, text: str) -> Recipients:
    how, _, rest = text.partition(" ")
    if not rest:
        one = party(frame, text)
        return Recipients(lambda _, occasion: [found] if (found := one(occasion))[0] != NOBODY else [])
    gather, glossary = crowd(frame, rest), frame.glossary
    if how not in ("nearest", "closest"):
        return Recipients(
            lambda game, occasion: [(unit, None) for unit in gather(game, occasion)],
            "random" if how == "random" else "all",
        )
    if rest.startswith("unit"):
        raise HouseruleError("the nearest unit is the unit itself. Write `nearest other unit`, `friend` or `enemy`.")
    centre = party(frame, rest.rpartition(" of ")[2] if re.search(rf" of (?:{WHO})$", rest) else "unit")

    def nearest(game: Battle, occasion: Occasion) -> list[tuple[int, Any]]:
        units = sorted(gather(game, occasion), key=lambda unit: glossary.gap(game, centre(occasion)[0], unit))
        return [(unit, None) for unit in units[:1]]

    return Recipients(nearest)
