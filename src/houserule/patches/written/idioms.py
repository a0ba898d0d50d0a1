"""Players' other ways of saying what the phrasebooks have, and what to tell those whose words cannot be followed."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from houserule.engine.errors import HouseruleError
from houserule.patches.written.doing import SPAN
from houserule.patches.written.parties import RECIPIENTS, WHO
from houserule.patches.written.phrases import AMOUNT, NUMBER

Idioms = Sequence[tuple[str, str]]
"""Patterns, each with what takes its place. They are applied in order, to a phrase that is already plain."""

_MORE_OR_LESS = "(?:more|less|fewer) than|at least|at most|over|under"
_NO_NAME = r"(?!(?:within|named|called|of|is|are|has|side|becomes?|takes?|suffers?|moves?|may|can|\w+s \d)\b)"
_CROWDS: Idioms = (
    (r"\b(friendly) ([a-z-]+(?: [a-z-]+)??)(?: units?)?(?=$| within| named| takes?| becomes?| regains?)", r"\2 friend"),
    (rf"\b(of|each|every|all|random|nearest|no|^) ?enemy {_NO_NAME}([a-z-]+)(?: units?)?(?=$| within)", r"\1 \2 enemy"),
)
_CONDITIONS: Idioms = (
    (r"^if | (?:this|in this|that) turn$", ""),
    (r"\b(is|has|did|does)n't", r"\1 not"),
    (r"\bhalf range\b", "half weapon range"),
    (r"^(?:(?:target|attacker|weapon) is |(?=(?:at|in|within) ))(?:at|in|within) (?=half weapon range$)", "range <= "),
    (rf"^target is (not )?within ({NUMBER})(?: of attacker)?$", r"\1range <= \2"),
    (rf"^target is ({_MORE_OR_LESS}) ({NUMBER}) away$", r"range is \1 \2"),
    (rf"^({WHO}) has ({_MORE_OR_LESS}) (\d+) ([a-z -]+)$", r"\1 \4 is \2 \3"),
    (rf"^({WHO}) has (\d+) or (more|less|fewer) ([a-z -]+)$", r"\1 \4 is \2 or \3"),
    (rf"^({WHO}) (?:stood still|remained stationary)$", r"\1 is stationary"),
    (rf"^({WHO}) (ran|shot|advanced|fell back|disembarked)$", r"\1 has \2"),
    *_CROWDS,
)
_BEARER = r"^(?:unit |model )?"
_VERBS = {
    "move": "moving",
    "run": "running",
    "advance": "advancing",
    "shoot": "shooting",
    "fire": "shooting",
    "charge": "charging",
    "assault": "charging",
    "fight": "fighting",
    "fall back": "falling back",
    "go to ground": "going to ground",
}
_END = rf"(?=$| against | for | {SPAN})"
_EFFECTS: Idioms = (
    (r"^add (\d+) to ", r"+\1 to "),
    (r"^subtract (\d+) from ", r"-\1 to "),
    (rf"{_BEARER}(?:gets?|has|gains?|suffers?|is at) (?=[+-]\d)", ""),
    (r"^(?:unit|target) is ([+-]\d) to (?:be )?(hit|wound)\b", r"\1 to \2 against unit"),
    (rf"{_BEARER}(?:may |can )?re-rolls? ", "re-roll "),
    (rf"^re-roll misses{_END}", "re-roll failed hit rolls"),
    (rf"^re-roll (?:to )?(hit|wound)(?:s| rolls)?{_END}", r"re-roll failed \1 rolls"),
    (r"^(?:always )?(hit|wound)s? on (\d+\+)", r"\1 rolls need \2"),
    (r"^(\d+)s (?:to (?:hit|wound) )?always (hit|wound)\b", r"\1 always passes on \2 rolls"),
    (r"^(\d+)s (?:to hit )?always miss\b", r"\1 always fails on hit rolls"),
    (rf"^double (?:unit )?([a-z -]+?){_END}", r"\1 x2"),
    (rf"^halve (?:unit )?([a-z -]+?){_END}", r"\1 x0.5"),
    (r" (?:is|are) (doubled|halved)\b", r" \1"),
    *((rf"{_BEARER}(?:cannot|can't|can not|may not) {verb}{_END}", f"forbid {act}") for verb, act in _VERBS.items()),
    *((rf"^(?:may|can) (?:still )?{verb}{_END}", f"permit {act}") for verb, act in _VERBS.items()),
    (rf"{_BEARER}(?:may|can) (?:still )?(?:charge|assault){_END}", "permit charging"),
    (rf"^(?=(?:heal|regain|recover|take|suffer)s? (?:{AMOUNT}) )", "unit "),
    (r" (?:at|against) (?:charger|charging unit)$", " at attacker"),
    *_CROWDS,
)
_TIMES: Idioms = (
    (r"^(?:when|whenever|each time|if) ", ""),
    (r"^charge (?:is )?declared$", "unit charges"),
    (r"^unit is (?=pinned$|shaken$|stunned$|suppressed$)", "unit becomes "),
    (r"^unit (?:loses (?:1 )?model|suffers casualty)$", "model slain"),
)

_EFFECT_ADVICE: Idioms = (
    (
        r"\b(?:improve|worsen|better|worse)",
        "say which way the number goes, as in `strength +1` or `AP -1`. `houserule words` says which is better.",
    ),
    (
        r"\btakes? .*\b(?:test|check)$",
        'a test has keys of its own, as in for-each = "friend within 6", test = "Ld", fail = "unit becomes pinned".',
    ),
    (
        r"\bloses? \w+ models?$|^remove |\bis (?:slain|killed|destroyed)$",
        "models are lost to harm, as in `unit takes 1 mortal wound`.",
    ),
    (
        r"^(?:(?:unit|model|attacker|target) )?(?:gain|get|lose)s? [a-z][a-z -]{2,}$",
        'a unit gains or loses a quality before the game, in a [[change]] with unit = "..." and gains = "...". '
        "For one attack, write `weapon gains ...`.",
    ),
    (
        r"^re-roll (?!failed|successful|passed|missed|ones|1)(?!.* of 1)",
        "say which dice are rolled again, as in `re-roll failed charge rolls` or `re-roll 1s to hit`.",
    ),
    (r"\b(?:shoot|fire|strike)s? at enemy$", "write `at the attacker`, or name no target to let its owner choose."),
    (r"\bwithin \d?d\d", "a distance is a fixed number of inches."),
)
_TIME_ADVICE: Idioms = (
    (
        r"^(?:unit|model) (?:destroys|kills|slays|wipes out)\b",
        'write when = "unit is destroyed" or "model slain", and speak of the one that did it as `attacker`.',
    ),
    (
        r"^(?:at )?end of (?:game|battle)$",
        'no rule acts once the game is over. Write when = "end of each round", with if = "turn = 5" or the like.',
    ),
)


def _reworded(text: str, idioms: Idioms) -> str:
    for pattern, words in idioms:
        text = re.sub(pattern, words, text).strip()
    return text


def _advise(text: str, advice: Idioms) -> None:
    for pattern, words in advice:
        if re.search(pattern, text):
            raise HouseruleError(words)


def as_condition(text: str) -> str:
    return _reworded(text, _CONDITIONS)


_NEXT_EFFECT = (
    r" and (?=[+-]\d|[a-z-]+ [-+x]\d|(?:re-roll|forbid|permit|cannot|add|subtract|scores?|unit|attacker|target|each) )"
)


def as_effects(text: str) -> list[str]:
    """Several may be joined by `and`. Whom they are for and how long they last is then said once, at the end."""
    text = re.sub(r"^([+-]\d to|re-roll failed|re-roll 1s to) (\w+) and (?:to )?(?=hit|wound)", r"\1 \2 and \1 ", text)
    *others, last = re.split(_NEXT_EFFECT, text)
    ending = re.search(rf"(?: (?:against|for) (?:{RECIPIENTS}))?(?: {SPAN})?$", last)
    shared = ending[0] if ending else ""
    others = [each if re.search(rf"^(?:{RECIPIENTS}) | against | {SPAN}", each) else each + shared for each in others]
    return [_reworded(each, _EFFECTS) for each in (*others, last)]


def advise_on_effect(text: str) -> None:
    """For one that could not be read: raises what to write in its place, if that is known."""
    _advise(text, _EFFECT_ADVICE)


class When(NamedTuple):
    """A `when`, and what it says that belongs under `if` and `for-each`."""

    trigger: str
    condition: str = ""
    dice: str = ""


def as_when(text: str) -> When:
    text = _reworded(text, _TIMES)
    _advise(text, _TIME_ADVICE)
    if found := re.fullmatch(r"(?:at )?(start|beginning|end) of (?:battle )?(?:turn|round) (\d{1,2})", text):
        return When(f"{found[1]} of each round", f"turn = {found[2]}")
    if found := re.fullmatch(r"unit (fails|passes) (.+)", text):
        return When(f"after {found[2]}", dice="failure" if found[1] == "fails" else "success")
    if found := re.fullmatch(r"(?!(?:model|unit|enemy|friend) )(.+?)(?: model)? (?:is slain|is killed|dies)", text):
        return When("model slain", f"model is {found[1]}")
    if found := re.fullmatch(
        r"(?!(?:model|unit|enemy|friend|weapon|after) )(.+?)(?: unit)? "
        r"(is (?:destroyed|wounded|charged|shot at)|shoots|charges|fights|moves|arrives)",
        text,
    ):
        return When(f"unit {found[2]}", f"unit is {found[1]}")
    return When(text)
