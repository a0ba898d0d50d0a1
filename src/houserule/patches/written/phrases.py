"""Reading the short phrases that rules are written in. They are matched against patterns, and nothing is evaluated."""

import re
from collections.abc import Callable, Iterable, Mapping
from typing import TYPE_CHECKING, Generic, NamedTuple, TypeVar

from houserule.engine.amounts import Amount
from houserule.engine.errors import HouseruleError, nearest, unknown

if TYPE_CHECKING:
    from houserule.patches.written.wording import Frame

T = TypeVar("T")

LONGEST_PHRASE = 200
NUMBER = r"\d{1,4}(?:\.\d{1,3})?"
AMOUNT = r"\d{0,2}d\d{1,3}(?:[+-]\d{1,2})?|\d{1,3}"

_TYPESET = str.maketrans(
    dict.fromkeys("\u201c\u201d\u201e\u2033", '"')
    | dict.fromkeys("\u2018\u2019\u2032", "'")
    | dict.fromkeys("\u2013\u2014\u2212", "-")
    | {"\u2264": "<=", "\u2265": ">=", "\u2260": "!=", "\u00d7": "x", "_": "-", ",": " "}
)
_NUMBERS = ("one", "two", "three", "four", "five", "six")
_REWORDED = [
    (re.compile(pattern), words)
    for pattern, words in (
        (r"(?<=\d)(?: ?(?:\"|''|inches\b|inch\b)|in\b)", ""),
        (r"'s\b|\"|(?<!\w)'|'(?!\w)|\.$", ""),
        (r"(?<![\w-])(?:the|an|a(?! is ))(?= [a-z])", ""),
        (r"(?<![\w-])(?:its|it|their|them)(?![\w-])(?! off| is (?:first|turn|round)\b)", "unit"),
        (r"(?<![\w-])(?:friendly units?|friends)(?![\w-])", "friend"),
        (r"(?<![\w-])(?:enemy units?|enemies)(?![\w-])", "enemy"),
        (r"\breroll", "re-roll"),
        (r" *(<=|>=|!=|==|<|>|=) *", r" \1 "),
        *((rf"(?<![\w-]){word}(?![\w-])", str(number)) for number, word in enumerate(_NUMBERS, 1)),
    )
]


def plain(text: str) -> str:
    """A phrase without what makes no difference to it: case, articles, inch marks and the like."""
    text = " ".join(text.translate(_TYPESET).casefold().split())
    for pattern, words in _REWORDED:
        text = " ".join(pattern.sub(words, text).split())
    return text


def as_word(text: str) -> str:
    return "-".join(text.casefold().replace("_", " ").split())


def look_up(what: str, text: str, known: Mapping[str, T]) -> T:
    """By a word that may be typed with spaces, and in the singular or the plural."""
    word = as_word(text)
    for form in (word, word.removesuffix("s"), word + "s"):
        if form in known:
            return known[form]
    if not known:
        raise HouseruleError(f"there is no {what} here, so {word!r} means nothing.")
    raise unknown(what, word, known)


def one_of(what: str, text: str, words: Iterable[str]) -> str:
    return look_up(what, text, {word: word for word in words})


def read_amount(text: str) -> Amount:
    try:
        return Amount(int(text)) if re.fullmatch(r"-\d{1,3}", text) else Amount.parse(text)
    except ValueError as error:
        raise HouseruleError(str(error)) from None


def is_called(name: str, wanted: str) -> bool:
    """Whether a name has the wanted words in it, in the singular or the plural."""
    have, want = (
        "".join(f" {word.removesuffix('s')}" for word in re.findall(r"\w+", plain(text))) + " "
        for text in (name, wanted)
    )
    return want in have


class Phrase(NamedTuple, Generic[T]):
    pattern: re.Pattern[str]
    examples: tuple[str, ...]
    meaning: str
    build: Callable[..., T]


class Phrasebook(Generic[T]):
    """The phrases of one sort. Each is a function of the frame and its pattern's groups, with a docstring."""

    def __init__(self, what: str) -> None:
        self.what = what
        self.phrases: list[Phrase[T]] = []

    def phrase(self, pattern: str, *examples: str) -> Callable[[Callable[..., T]], Callable[..., T]]:
        def enter(build: Callable[..., T]) -> Callable[..., T]:
            self.phrases.append(Phrase(re.compile(pattern), examples, " ".join((build.__doc__ or "").split()), build))
            return build

        return enter

    @property
    def examples(self) -> list[str]:
        return [example for phrase in self.phrases for example in phrase.examples]

    def match(self, frame: "Frame", text: str) -> T | None:
        """None if no phrase has this shape. If some have, and none has these words, the closest one says why."""
        errors = []
        for phrase in self.phrases:
            if found := phrase.pattern.fullmatch(text):
                try:
                    return phrase.build(frame, **found.groupdict())
                except HouseruleError as error:
                    errors.append(error)
        if errors:
            raise max(errors, key=_closeness)
        return None

    def read(self, frame: "Frame", text: str) -> T:
        found = self.match(frame, text)
        if found is None:
            raise not_understood(self.what, text, self.examples)
        return found


def _closeness(error: HouseruleError) -> float:
    """An error that is not about a misspelling comes from a phrase whose words were all known."""
    from difflib import SequenceMatcher

    found = re.match(r"unknown .*? '(.*?)'\. Did you mean '(.*?)'\?", error.cause)
    if found:
        return SequenceMatcher(None, found[1], found[2]).ratio()
    return 0.0 if "nothing" in error.cause or "not understood" in error.cause else 2.0


def not_understood(what: str, text: str, examples: Iterable[str]) -> HouseruleError:
    return HouseruleError(f"this is not understood as {what}. The nearest that is: `{nearest(text, examples)}`.")
