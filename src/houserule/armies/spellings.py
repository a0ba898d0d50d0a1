"""Stats and names as players write them. Each reader raises ValueError with a message for the user."""

import math
import re
import unicodedata
from collections.abc import Iterable
from typing import NamedTuple

from houserule.engine.amounts import Amount

MOST_LETTERS = 120
MOST_COPIES = 20
UNLIMITED = 240.0
"""In inches: the range of a weapon that reaches across any table."""

_MILLIMETRES_IN_AN_INCH = 25.4
_MARKS = str.maketrans(
    dict.fromkeys("\u201c\u201d", '"')
    | dict.fromkeys("\u2018\u2019\u2032", "'")
    | dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2212", "-")
    | dict.fromkeys("\u200b\ufeff", "")
    | {"\u00d7": "x"}
)
_NUMBER = r"\d{1,9}(?:[.,]\d{1,17})?"
_INCHES = r"""\s*(?:"|''|inches|inch|in)?"""


def plain(written: object) -> str:
    """One value as text, without typeset marks or spare spaces."""
    if isinstance(written, bool) or not isinstance(written, str | int | float):
        raise ValueError(f"expected a number or words in quotes, not {str(written)[:40]}.")
    if isinstance(written, float) and written.is_integer() and abs(written) < 1e9:
        written = int(written)
    return " ".join(unicodedata.normalize("NFKC", str(written)).translate(_MARKS).split())


def fold(text: str) -> str:
    """What two spellings of one name share: "Gets Hot!" and "gets-hot" fold alike."""
    letters = unicodedata.normalize("NFKD", text).casefold().replace("&", "and")
    return "".join(filter(str.isalnum, letters)) or text


def singular(text: str) -> str:
    """A name folded, and the same in the plural as in the singular."""
    return fold(text).removesuffix("s")


def match(name: str, names: Iterable[str]) -> str | None:
    """The one of `names` that a player means: exactly, or in another case, or else in the plural."""
    candidates = list(names)
    if name in candidates:
        return name
    for spelling in (fold, singular):
        wanted = spelling(name)
        for candidate in candidates:
            if spelling(candidate) == wanted:
                return candidate
    return None


def one_line(written: object) -> str:
    """Text as its writer spelt it, without line breaks or control codes. Some scripts need the two joiners."""
    text = " ".join(unicodedata.normalize("NFC", written if isinstance(written, str) else plain(written)).split())
    return "".join(mark for mark in text if mark.isprintable() or mark in "\u200c\u200d").strip()


def title(written: object) -> str:
    """A name, fit to print."""
    name = one_line(written)
    if not name:
        raise ValueError("a name cannot be empty.")
    if len(name) > MOST_LETTERS:
        raise ValueError(f"a name has at most {MOST_LETTERS} letters.")
    return name


def is_blank(written: object) -> bool:
    return plain(written).casefold() in ("", "-", "--", "none", "n/a")


def whole(written: object, least: int, most: int) -> int:
    """A whole number in a range; a dash is 0."""
    text = "0" if is_blank(written) else plain(written)
    if not re.fullmatch(r"\d{1,9}", text) or not least <= int(text) <= most:
        raise ValueError(f"expected a whole number from {least} to {most}, not {plain(written)[:40]!r}.")
    return int(text)


def amount(written: object, least: int, most: int) -> Amount:
    """A whole number in a range, or a roll such as D6 that averages within it."""
    text = plain(written)
    if "d" not in text.casefold():
        return Amount(whole(written, least, most))
    rolled = Amount.parse(text)
    if rolled.dice + rolled.plus < least or rolled.mean > most:
        raise ValueError(f"{text!r} is out of range: it must roll at least {least}, and average at most {most}.")
    return rolled


def target(written: object) -> int | None:
    """A roll to equal or beat on a D6, such as `3+` or `3`; None for a dash, or a roll that cannot be made."""
    text = plain(written).replace(" ", "").rstrip("+")
    if is_blank(written) or text in ("0", "7"):
        return None
    if text not in ("2", "3", "4", "5", "6"):
        raise ValueError(f'expected a roll from "2+" to "6+", or "-" for none, not {plain(written)[:40]!r}.')
    return int(text)


def points(written: object, most: float) -> float:
    text = re.sub(r"\s*(points?|pts?\.?)$", "", plain(written).casefold())
    text = re.sub(r"(?<=\d)[, ](?=\d{3}$)", "", text).replace(",", ".")
    try:
        value = float(text)
    except ValueError:
        value = math.nan
    if not 0 <= value <= most:
        raise ValueError(f"expected points from 0 to {most:,g}, not {plain(written)[:40]!r}.")
    return abs(value)


class Reach(NamedTuple):
    least: float
    most: float


def reach(written: object, furthest: float = UNLIMITED) -> Reach:
    """A range in inches: `24`, `24"`, `12-48"`, `up to 18"` or `Unlimited`."""
    text = plain(written).casefold()
    if text in ("unlimited", "infinite"):
        return Reach(0.0, UNLIMITED)
    found = re.fullmatch(rf"(?:up to |g ?)?(?:({_NUMBER}){_INCHES}\s*(?:-|to)\s*)?({_NUMBER}){_INCHES}", text)
    if found:
        least, most = (float((each or "0").replace(",", ".")) for each in found.groups())
        if least < most <= furthest:
            return Reach(least, most)
    raise ValueError(f'expected a range such as 24 or "12-48", of up to {furthest:g} inches, not {text[:40]!r}.')


def lengths(written: object, least: float, most: float) -> tuple[float, ...]:
    """Inches, from `40mm`, `1.5"` or `4.5 x 3`. A bare number too large to be inches is millimetres."""
    text = plain(written).casefold()
    parts = [re.fullmatch(rf"\s*({_NUMBER})\s*(mm|cm)?{_INCHES}\s*", part) for part in text.split("x")]
    found = [part for part in parts if part]
    if len(found) == len(parts):
        numbers = [float(part[1].replace(",", ".")) for part in found]
        bare = text[-1].isdigit()
        unit = found[-1][2] or ("mm" if bare and min(numbers) > most else "")
        if unit:
            numbers = [round(each * (10 if unit == "cm" else 1) / _MILLIMETRES_IN_AN_INCH, 2) for each in numbers]
        if all(least <= each <= most for each in numbers):
            return tuple(numbers)
    raise ValueError(
        f'expected a size such as "40mm" or "4.5 x 3", of {least:g} to {most:g} inches, not {text[:40]!r}.'
    )


def split_list(text: str) -> list[str]:
    """The items of "Heavy 1, Tremor (slows, at times)": commas inside brackets divide nothing."""
    items, depth, start = [], 0, 0
    for at, mark in enumerate(text):
        depth = max(0, depth + (mark == "(") - (mark == ")"))
        if mark in ",;" and not depth:
            items.append(text[start:at])
            start = at + 1
    return [item.strip() for item in (*items, text[start:]) if item.strip()]


def copies(written: str) -> tuple[int, str]:
    """The count and the name in "2x Claw", "2 Claws", "Claw x2" or "Pair of claws"."""
    text = plain(written)
    if found := re.fullmatch(r"(?:(?:a )?pair of|two) (.+)", text, re.IGNORECASE):
        return 2, found[1]
    if found := re.fullmatch(r"(\d{1,9}) ?x? (.+)", text, re.IGNORECASE):
        return whole(found[1], 1, MOST_COPIES), found[2]
    if found := re.fullmatch(r"(.+) x ?(\d{1,9})", text, re.IGNORECASE):
        return whole(found[2], 1, MOST_COPIES), found[1]
    return 1, written


def unique_names(names: Iterable[str]) -> list[str]:
    """The names in order, with repeats numbered: "Boyz", "Boyz 2"."""
    written = list(names)
    taken = {name.casefold() for name in written}
    last: dict[str, int] = {}
    unique = []
    for name in written:
        key = name.casefold()
        if key in last:
            stem = name[: MOST_LETTERS - 5].strip()
            while (name := f"{stem} {last[key] + 1}").casefold() in taken:
                last[key] += 1
            taken.add(name.casefold())
        last.setdefault(key, 1)
        unique.append(name)
    return unique


def modes(names: Iterable[str]) -> dict[str, list[str]]:
    """The weapons that lines named "Launcher (Frag)" and "Launcher (Krak)" make, each with its lines."""
    weapons: dict[str, tuple[str, dict[str, str]]] = {}
    for name in names:
        if found := re.fullmatch(r"(.+?) ?\(.+\)", name):
            weapons.setdefault(fold(found[1]), (found[1], {}))[1].setdefault(fold(name), name)
    return {weapon: list(lines.values()) for weapon, lines in weapons.values()}
