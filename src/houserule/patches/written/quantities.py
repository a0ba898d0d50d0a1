"""The numbers that conditions compare and tests are taken against."""

from collections.abc import Callable
from typing import Any, NamedTuple

from houserule.engine.errors import HouseruleError, unknown
from houserule.engine.glossary import NOBODY, Occasion
from houserule.patches.written import tokens
from houserule.patches.written.parties import ANY_CROWD, WHO, crowd, party
from houserule.patches.written.phrases import NUMBER, Phrasebook, look_up, one_of
from houserule.patches.written.wording import Battle, Counter, Frame


class Quantity(NamedTuple):
    """`read` gives None where the occasion lacks it. It is `fleeting` for the party named, or for "game"."""

    read: Callable[[Battle, Occasion], Any]
    fleeting: str = ""


QUANTITIES = Phrasebook[Quantity]("a number")


@QUANTITIES.phrase(rf"(?P<number>-?{NUMBER})\+?", "6", '12"', "4+")
def _number(frame: Frame, number: str) -> Quantity:
    """Itself."""
    value = float(number)
    return Quantity(lambda game, occasion: value)


@QUANTITIES.phrase(r"(?:game |battle )?(?:turn|round)(?: number)?", "turn")
def _turn(frame: Frame) -> Quantity:
    """The number of the turn, or round, which is the same for both sides' turns."""
    return Quantity(lambda game, occasion: game.state.turn, "game")


@QUANTITIES.phrase(r"range|distance", "range")
def _range(frame: Frame) -> Quantity:
    """From the attacker to the target, in inches."""
    frame.mention("range")
    return Quantity(lambda game, occasion: occasion.range)


@QUANTITIES.phrase(
    r"(?P<factor>half|twice|double)(?: of)? (?P<rest>.+)", "half the weapon's range", "twice the unit's models"
)
def _scaled(frame: Frame, factor: str, rest: str) -> Quantity:
    """Of any number, not rounded."""
    (read, fleeting), times = QUANTITIES.read(frame, rest), 0.5 if factor == "half" else 2
    return Quantity(lambda game, occasion: None if (n := read(game, occasion)) is None else times * n, fleeting)


@QUANTITIES.phrase(r"weapon (?P<stat>.+)", "the weapon's range", "weapon ammo")
def _of_weapon(frame: Frame, stat: str) -> Quantity:
    """A stat of the weapon as it is listed, or a counter that is kept for each weapon."""
    frame.mention("weapon")
    counters = {name: each for name, each in frame.words.counters.items() if each.per == "weapon"}
    found = look_up("stat of a weapon", stat, frame.words.weapon_stats | counters)
    if isinstance(found, Counter):
        return counted(frame, found, "attacker")
    if found.words:
        raise HouseruleError(f"that is a word, not a number. Write `weapon is {found.words[0]}`.")
    return Quantity(lambda game, occasion: None if occasion.weapon is None else found.read(occasion.weapon))


@QUANTITIES.phrase(
    rf"(?:number of )?(?P<text>{ANY_CROWD})", 'enemies within 6"', 'infantry friends within 12" of the target'
)
def _crowd(frame: Frame, text: str) -> Quantity:
    """How many such units there are, not counting the one that they are around."""
    gather = crowd(frame, text)
    return Quantity(
        lambda game, occasion: len(gather(game, occasion)), text.rpartition(" of ")[2] if " of " in text else "unit"
    )


@QUANTITIES.phrase(rf"(?P<who>{WHO}) (?P<stat>.+)", "the target's toughness", "unit models", "unit heat")
def _of_unit(frame: Frame, who: str, stat: str) -> Quantity:
    """A stat as it is listed, a number that the game keeps, or a stat or counter of the patch's own."""
    words, glossary = frame.words, frame.glossary
    counters = {name: each for name, each in words.counters.items() if each.per in ("unit", "side")}
    word = one_of("stat of a unit", stat, [*counters, *glossary.numbers, *words.model_stats])
    if word in counters:
        return counted(frame, counters[word], who)
    whom, fact = party(frame, who), glossary.numbers.get(word)

    def read(game: Battle, occasion: Occasion) -> Any:
        unit, model = whom(occasion)
        if unit == NOBODY:
            return None
        if fact:
            return fact.read(game, unit, model)
        profiles = glossary.profiles(game, unit, model)
        return words.model_stats[word].read(profiles[0]) if profiles else None

    return Quantity(read, who if fact and fact.is_fleeting else "")


@QUANTITIES.phrase(r"(?:side )?(?P<name>[a-z][\w -]*)", "favour", "CP")
def _counter(frame: Frame, name: str) -> Quantity:
    """A counter of the unit's, its side's or the game's, or what its side has to pay for rules with."""
    purse, counters = frame.glossary.purse, frame.words.counters
    word = one_of("number", name, [*counters, *(purse.names if purse else ()), "turn", "range"])
    if word in counters:
        return counted(frame, counters[word], "attacker" if counters[word].per == "weapon" else "unit")
    if not purse or word not in purse.names:
        raise unknown("number", name, [word])
    frame.mention("side")
    return Quantity(lambda game, occasion: purse.holds(game, tokens.acting_side(game, occasion)), "unit")


def bearer_of(frame: Frame, counter: Counter, who: str) -> Callable[[Battle, Occasion], tuple[str | None, int]]:
    """Gives where a counter is kept, and the unit that is meant."""
    glossary = frame.glossary
    if counter.per == "weapon":
        frame.mention("weapon")
    if counter.per == "game" or (counter.per == "side" and who == "unit"):
        frame.mentioned |= {"side"} if counter.per == "side" else set()
        return lambda game, occasion: (tokens.counter_key(game, counter, occasion.unit, occasion), occasion.unit)
    whom = party(frame, who)

    def find(game: Battle, occasion: Occasion) -> tuple[str | None, int]:
        unit = whom(occasion)[0]
        unit = unit if unit == NOBODY else glossary.acts_as(game, unit)
        return tokens.counter_key(game, counter, unit, occasion), unit

    return find


def counted(frame: Frame, counter: Counter, who: str) -> Quantity:
    find = bearer_of(frame, counter, who)

    def read(game: Battle, occasion: Occasion) -> int | None:
        key, unit = find(game, occasion)
        return None if key is None else tokens.count(game, counter, key, unit)

    return Quantity(read, "game" if counter.per == "game" else "weapon" if counter.per == "weapon" else who)
