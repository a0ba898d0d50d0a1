"""What a rule's `if` can say."""

import operator
import re
from collections.abc import Callable, Sequence
from difflib import get_close_matches
from typing import Any

from houserule.engine.errors import HouseruleError, unknown
from houserule.engine.glossary import NOBODY, Occasion
from houserule.engine.hooks import EVERY_INCH
from houserule.patches.written import tokens
from houserule.patches.written.idioms import as_condition
from houserule.patches.written.parties import ANY_CROWD, WHO, crowd, party, unit_test
from houserule.patches.written.phrases import NUMBER, Phrasebook, as_word, is_called, one_of
from houserule.patches.written.quantities import QUANTITIES
from houserule.patches.written.wording import Battle, Check, Frame

CONDITIONS = Phrasebook[Check]("a condition")

COMPARISONS: dict[str, Callable[[Any, Any], bool]] = {
    word: compare
    for compare, words in (
        (operator.le, ("<=", "is at most", "at most", "is up to", "is within", "is no more than")),
        (operator.ge, (">=", "is at least", "at least")),
        (operator.lt, ("<", "is less than", "is under", "is below", "under", "is fewer than")),
        (operator.gt, (">", "is more than", "is greater than", "is over", "is above", "is beyond", "over")),
        (operator.ne, ("!=",)),
        (operator.eq, ("==", "=", "equals", "is")),
    )
    for word in words
}
COMPARISON = "|".join(COMPARISONS)
_NEGATION = re.compile(
    r"^not |^no (?=.*\b(?:friend|enemy|foe|unit)s?\b)|(?<=\bis )not |(?<=\bhas )not? |(?:did|does) not "
)
_OPENING = rf"(?:{WHO}|weapon|phase) (?:is|has) "
_OR_SO = re.compile(rf"(?:is|=) ({NUMBER}) or (more|less|fewer|later|earlier)\b")


def read_condition(frame: Frame, text: str) -> Check:
    """Any of the alternatives between `or`, each of which may be negated."""
    text = as_condition(text)
    text = _OR_SO.sub(lambda found: f"{'>=' if found[2] in ('more', 'later') else '<='} {found[1]}", text)
    if " and " in text and not _is_one_phrase(frame, text):
        return all_of([read_condition(frame, part) for part in _in_full(text.split(" and "))])
    parts = text.split(" or ")
    first, *others = map(as_condition, _in_full(parts))
    if others and re.match(rf"{_OPENING}not? ", first) and all(map(_is_only_a_word, parts[1:])):
        # `weapon is not heavy or ordnance` means neither.
        return all_of([_perhaps_negated(frame, each) for each in (first, *others)])
    checks = [_perhaps_negated(frame, each) for each in (first, *others)]
    return checks[0] if not others else lambda game, occasion: any(check(game, occasion) for check in checks)


def _is_only_a_word(text: str) -> bool:
    return not re.search(
        rf" (?:has|{COMPARISON}) |^(?:{WHO}|weapon|turn|round|first turn|during) |\bwithin \d|^in .*(?:melee|phase)$"
        r"|^(?:shooting|first turn)$",
        text,
    )


def _in_full(parts: list[str]) -> list[str]:
    """In `weapon is heavy or ordnance`, the second part borrows the opening of the first."""
    first, *others = parts
    if not (opening := re.match(rf"({_OPENING})(not? )?", first)):
        return parts
    return [
        first,
        *(opening[each.startswith("not ")] + each if _is_only_a_word(each) else each for each in others),
    ]


def _is_one_phrase(frame: Frame, text: str) -> bool:
    """Some words and names have an "and" in them."""
    if re.search(r"(?:named|called) (?!.* (?:is|has|[<>=]+) )", text):
        return True
    return any(
        word.replace("-", " ") in text for word in (*frame.words.qualities, *frame.words.statuses) if "-and-" in word
    )


def all_of(checks: Sequence[Check]) -> Check:
    if len(checks) == 1:
        return checks[0]

    def check(game: Battle, occasion: Occasion) -> bool:
        for each in checks:  # noqa: SIM110  # It is asked at every roll, and a generator is three times as slow.
            if not each(game, occasion):
                return False
        return True

    return check


def _perhaps_negated(frame: Frame, text: str) -> Check:
    positive, negations = _NEGATION.subn("", text, 1)
    check = CONDITIONS.read(frame, positive)
    return (
        (lambda game, occasion: None if (held := check(game, occasion)) is None else not held) if negations else check
    )


def told_to_bots(frame: Frame, text: str, check: Check, about: str) -> Check:
    """A condition that changes in play. Where bots appraise a unit's attacks, it is as the real game had it."""
    if about in ("", "target"):
        return check
    frame.fleeting[text] = check, about == "weapon"

    def assumed(game: Battle, occasion: Occasion) -> bool | None:
        if game.assumed is None:
            return check(game, occasion)
        unit, circumstances = game.assumed
        if about != "game" and unit != (occasion.unit if about in ("unit", "model") else occasion.attacker):
            return check(game, occasion)
        if about == "weapon":
            return None if occasion.weapon is None else f"{text}: {occasion.weapon.name}" in circumstances
        return text in circumstances

    return assumed


@CONDITIONS.phrase(
    r"(?:attack is |in |attack is in )?(?P<kind>melee|shooting|ranged)(?: attack)?", "in melee", "shooting"
)
def _kind_of_attack(frame: Frame, kind: str) -> Check:
    """What sort of attack it is."""
    frame.mention("attacker")
    return lambda game, occasion: None if occasion.melee is None else occasion.melee == (kind == "melee")


@CONDITIONS.phrase(r"phase (?:is|=) (?P<name>.+)|(?:in|during) (?P<other>.+) phase", "phase is shooting")
def _phase(frame: Frame, name: str | None, other: str | None) -> Check:
    """The phase in progress, in either side's turn."""
    words = frame.words
    phase = one_of("phase", (name or other or "").removesuffix(" phase"), frame.glossary.phases)
    return lambda game, occasion: tokens.phase_now(words, game, occasion) == phase


@CONDITIONS.phrase(r"(?:it is |in )?(?:turn|round) (?P<number>\d{1,2})|(?:it is |in )?first (?:turn|round)", "turn 1")
def _turn(frame: Frame, number: str | None) -> Check:
    """The same as `turn = 1`."""
    return CONDITIONS.read(frame, f"turn = {number or 1}")


@CONDITIONS.phrase(r"mission (?:is|=) (?P<name>.+)", "mission is kill-points")
def _mission(frame: Frame, name: str) -> Check:
    """By its name."""
    word, shipped = as_word(name), frame.words.missions()
    # Any other name may be that of a mission in a file, so only what looks like a slip is refused.
    if word not in shipped and get_close_matches(word, shipped, cutoff=0.85):
        raise unknown("mission", word, shipped)
    return told_to_bots(frame, f"mission is {word}", lambda game, occasion: bool(game.state.mission == word), "game")


@CONDITIONS.phrase(
    rf"(?P<who>{WHO}) is within (?P<inches>{NUMBER}) of (?P<others>{ANY_CROWD})",
    'unit is within 6" of an enemy',
    'attacker is within 6" of a friend named Captain',
)
def _is_near(frame: Frame, who: str, inches: str, others: str) -> Check:
    """Some such unit is that near. A friend that is picked out by a word or a name may be the unit itself."""
    gather = crowd(frame, f"{others} within {inches}", who, with_itself=True)
    whom = party(frame, who)

    def check(game: Battle, occasion: Occasion) -> bool | None:
        return None if whom(occasion)[0] == NOBODY else bool(gather(game, occasion))

    return told_to_bots(frame, f"{who} is within {inches} of {others}", check, who)


@CONDITIONS.phrase(r"weapon (?:is|has) (?P<text>.+)", "weapon is heavy", "weapon is named bolter")
def _weapon_is(frame: Frame, text: str) -> Check:
    """Its type, one of its qualities, or words in its name."""
    frame.mention("weapon")
    words = frame.words
    if found := re.fullmatch(r"(?:named|called) (.+)", text):
        known: dict[str, bool] = {}

        def is_named(game: Battle, occasion: Occasion) -> bool | None:
            if occasion.weapon is None:
                return None
            if (name := occasion.weapon.name) not in known:
                known[name] = is_called(name, found[1])
            return known[name]

        return is_named
    text = text.removesuffix(" weapon") if as_word(text) not in words.qualities else text
    try:
        word = one_of("word for a weapon", text, [*frame.glossary.lists.more_weapon_words, *words.qualities])
    except HouseruleError as error:
        raise HouseruleError(f"{error.cause} To go by its name, write `weapon is named {text}`.") from None
    return lambda game, occasion: None if occasion.weapon is None else word in words.weapon_words(occasion.weapon)


@CONDITIONS.phrase(
    rf"(?P<who>{WHO}) (?:is |has |(?=moved?$|charged?$))(?P<text>.+)",
    "attacker is stationary",
    "target is in cover",
    "unit is named Veterans",
    "target has keyword psyker",
)
def _unit_is(frame: Frame, who: str, text: str) -> Check:
    """A status, a type or quality that all its models have, words in its name, or another of the game's words."""
    whom, text = party(frame, who), {"move": "moved", "charge": "charged"}.get(text, text)
    if who == "target" and as_word(text) in ("in-cover", "cover"):
        return lambda game, occasion: occasion.cover
    test, is_fleeting = unit_test(frame, text)

    def check(game: Battle, occasion: Occasion) -> bool | None:
        unit, model = whom(occasion)
        return None if unit == NOBODY else bool(test(game, unit, model))

    return told_to_bots(frame, f"{who} is {text}", check, who if is_fleeting else "")


@CONDITIONS.phrase(
    rf"(?P<left>.+?) (?P<comparison>{COMPARISON}) (?P<right>.+)",
    'range > 24"',
    "turn is at least 3",
    'enemies within 6" >= 2',
    "the weapon's strength > the target's toughness",
)
def _compare(frame: Frame, left: str, comparison: str, right: str) -> Check:
    """Two numbers, with `<`, `<=`, `=`, `!=`, `>=` or `>`, or with words such as `is at most`."""
    (first, about), (second, also_about) = QUANTITIES.read(frame, left), QUANTITIES.read(frame, right)
    compare = COMPARISONS[comparison]
    if re.fullmatch(r"[-\d.+]+", left) and re.fullmatch(r"[-\d.+]+", right):
        raise HouseruleError("both of these are fixed numbers.")
    if len({re.sub(r"^(?:half|twice|double) (?:of )?", "", side) for side in (left, right)}) == 1:
        raise HouseruleError("this compares a number with itself, so it always comes out the same.")

    fixed = float(right) if re.fullmatch(NUMBER, right) else None

    def check(game: Battle, occasion: Occasion) -> bool | None:
        one, other = first(game, occasion), second(game, occasion) if fixed is None else fixed
        return None if one is None or other is None else compare(one, other)

    for one, other in ((left, right), (right, left)):
        if re.search(r"(?<!weapon )\b(?:range|distance)\b", one):
            is_fixed = one in ("range", "distance") and re.fullmatch(NUMBER, other)
            frame.ranges.update([float(other)] if is_fixed else EVERY_INCH)
    needs_attack = re.search(r"\b(?:target|range|distance)\b", f"{left} {right}")
    about = (
        ""
        if needs_attack
        else "weapon"
        if "weapon" in f"{left} {right}" and about + also_about
        else about or also_about
    )
    return told_to_bots(frame, f"{left} {comparison} {right}", check, about)


@CONDITIONS.phrase(
    rf"(?:there (?:is|are) )?(?:any )?(?P<others>{ANY_CROWD})", 'an enemy within 12"', 'no friend within 6"'
)
def _any(frame: Frame, others: str) -> Check:
    """There is such a unit."""
    return CONDITIONS.read(frame, f"{others} >= 1")
