"""A datasheet's rules text, cut into sentences that patterns can match whole."""

import re

from houserule.armies import spellings
from houserule.engine.amounts import Amount

MOST_PROSE = 3000
AMOUNT = r"(an?|one|two|three|[1-9]?d[36](?:\+\d)?|[1-9])"
MORTAL_WOUNDS = rf"{AMOUNT} mort?al wounds?"

_WORDS = {"a": 1, "an": 1, "one": 1, "two": 2, "three": 3}


def simplified(text: str) -> str:
    """In lower case, without page references or bullets."""
    text = re.sub(r" ?\((?:see )?(?:pg|page)\.? ?\d+\)", "", text[:MOST_PROSE].casefold())
    return re.sub(r"(?:^|(?<=[.:]) )[-*\u2022] ", " ", text).strip()


def sentences(text: str) -> list[str]:
    parts = (re.sub(r"^in addition,? ", "", each.strip(" .")) for each in re.split(r"\.\s+", simplified(text)))
    return [each for each in parts if not spellings.is_blank(each)]


def amount(written: str) -> Amount:
    return Amount(_WORDS[written]) if written in _WORDS else Amount.parse(written)


def excerpt(text: str) -> str:
    return text if len(text) <= 110 else text[:110].rpartition(" ")[0] + "..."
