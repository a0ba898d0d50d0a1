"""What goes wrong, in words that a user can act on."""

from collections.abc import Iterable

LONGEST_CAUSE = 3000
LONGEST_PLACE = 500
_ORDINALS = {"5th": "fifth", "9th": "ninth"}
"""By its letters alone, each is as near to one of those words as to the other."""


class HouseruleError(Exception):
    """Bad input. The message names the cause and, where they are known, the file and the place in it."""

    def __init__(self, cause: str, *, file: str = "", place: str = "") -> None:
        self.cause = _abridged(cause, LONGEST_CAUSE)
        self.file = file
        self.place = _abridged(place, LONGEST_PLACE)
        super().__init__(": ".join(filter(None, (_abridged(file, LONGEST_PLACE), self.place, self.cause))))

    def without_folder(self) -> str:
        """The message for a page, which shows no paths."""
        return ": ".join(filter(None, (self.file.replace("\\", "/").rpartition("/")[2], self.place, self.cause)))


def _abridged(text: str, most: int) -> str:
    """What is quoted from the input may be of any length, and the advice comes after it."""
    return text if len(text) <= most else f"{text[: most // 2]} ... {text[-most // 2 + 5 :]}"


class IllegalAnswer(HouseruleError):
    """An answer to a decision that the rules forbid. The game is unchanged."""


def nearest(word: str, valid: Iterable[str]) -> str | None:
    """The valid word most like `word`, whatever the case."""
    from difflib import get_close_matches
    from unicodedata import normalize

    by_folded = {candidate.casefold(): candidate for candidate in valid}
    folded = normalize("NFKC", word[:100]).casefold()
    matches = get_close_matches(_ORDINALS.get(folded, folded), by_folded, n=1, cutoff=0.0)
    return by_folded[matches[0]] if matches else None


def unknown(what: str, word: str, valid: Iterable[str], *, file: str = "", place: str = "") -> HouseruleError:
    """The error for a misspelt word: it offers the nearest valid one, and all of them when they are few."""
    words = list(dict.fromkeys(valid))
    cause = f"unknown {what} {word[:100]!r}."
    if words:
        cause += f" Did you mean {nearest(word, words)!r}?"
    if 1 < len(words) <= 8:
        cause += f" Choose from: {', '.join(words)}."
    return HouseruleError(cause, file=file, place=place)
