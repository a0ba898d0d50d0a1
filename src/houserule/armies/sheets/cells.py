"""What was typed into a cell, from what a spreadsheet made of it; and lists within a cell."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import date

from houserule.armies import spellings
from houserule.armies.sheets.grids import Cell, Dated, Formula

FIXED = "fixed"
"""Before a melee weapon's Strength, says that no plus sign was lost."""

_AS_TEXT = "Format the column as Text, and type it again."
_ERROR = re.compile(r"#[A-Z/0]+[!?]|#N/A|Err:\d{3}|#{3,}")
_MONTHS = {
    name: number
    for number, names in enumerate(
        (
            "jan ene gen",
            "feb fev",
            "mar mrz mrt",
            "apr avr abr",
            "may mai mei mag maj",
            "jun juin giu",
            "jul juil lug",
            "aug aou ago",
            "sep set",
            "oct okt ott out",
            "nov",
            "dec dez dic",
        ),
        1,
    )
    for name in names.split()
}
_MIDNIGHT = r"(?:[ T]0?0:00(?::00)?)?"
_QUOTED = re.compile(r'\s*"((?:[^"]|"")+)"\s*(?:[,;\n]|$)')


def typed(cell: Cell) -> str | Dated:
    """Raises ValueError for a formula that hides what was meant."""
    if isinstance(cell, Formula):
        # A spreadsheet puts = before whatever starts with a sign, and ="12-48" is a way of keeping text.
        if found := re.fullmatch(r'=([+-]\d+(?: [A-Za-z][^()]*)?|\d+)|="([^"]*)"', cell.text):
            return found[1] or found[2]
        raise ValueError(f"this is the formula {cell.text[:40]!r}, with no result. Type the value itself.")
    if isinstance(cell, str) and _ERROR.fullmatch(cell):
        raise ValueError(f"this shows {cell}, as when text that starts with + or - is taken for a formula. {_AS_TEXT}")
    return cell


def as_date(text: str) -> Dated | None:
    """A date as spreadsheets write one into a CSV file. Which is the day and which the month does not matter."""
    with suppress(ValueError):
        if found := re.fullmatch(rf"(\d{{4}})[-/.](\d\d?)[-/.](\d\d?){_MIDNIGHT}", text):
            return Dated(date(*map(int, found.groups())))
        if found := re.fullmatch(rf"(\d\d?)[-/.](\d\d?)[-/.](\d{{4}}){_MIDNIGHT}", text):
            day, month = sorted(map(int, found.groups()[:2]), reverse=True)
            return Dated(date(int(found[3]), *((day, month) if month == 1 and day <= 12 else (month, day))))
        found = re.fullmatch(r"(?:(\d\d?)\.?[- ])?([^\W\d]{3,9})\.?(?:[- ](\d\d|\d{4}))?", text)
        name = spellings.fold(found[2]) if found else ""
        if found and (found[1] or found[3]) and (month := _MONTHS.get(name[:4]) or _MONTHS.get(name[:3], 0)):
            year = 2000 + int(found[3] or 0) % 100
            return Dated(date(year, month, int(found[1] or 1)), bool(found[1]), bool(found[3]))
    return None


def undated(dated: Dated, *, span: bool, ladder: bool) -> str:
    """The `span` such as 12-48, or the `ladder` such as 12/11/10, that became this date. Otherwise a ValueError."""
    day, month, year = dated.day.day, dated.day.month, dated.day.year % 100
    if span:
        by_year = dated.shows_year and (day == 1 or not dated.shows_day)
        least, most = (month, year) if by_year else sorted((day, month))
        if least < most:
            return f"{least}-{most}"
    # Later years are those that a spreadsheet supplies itself, when it is given two numbers.
    if ladder and dated.shows_day and dated.shows_year and 0 < year <= 20:
        return "/".join(map(str, sorted((day, month, year), reverse=True)))
    raise ValueError(f"a spreadsheet has turned this into a date. {_AS_TEXT}")


def number(text: str) -> str:
    """4.0 and 4,00 are 4. Three noughts are thousands."""
    return re.sub(r"^([+-]?\d+)[.,]00?$", r"\1", text)


def quoted(name: str) -> str:
    """A name for a cell of its own. One such as "None" would pass for an empty cell."""
    return f'"{name}"' if name and spellings.is_blank(name.strip('"')) else name


def unquoted(text: str) -> str:
    return text[1:-1] if len(text) > 2 and quoted(text[1:-1]) == text else text


def split(text: str) -> list[str]:
    """The items between commas, semicolons or line breaks. One in quotation marks may hold those itself."""
    items = []
    start = depth = at = 0
    while at <= len(text):
        if at == start and (found := _QUOTED.match(text, at)):
            items.append(found[1].replace('""', '"'))
            start = at = found.end()
            continue
        mark = text[at : at + 1]
        depth = max(0, depth + (mark == "(") - (mark == ")"))
        if not mark or (mark in ",;\n" and not depth):
            items.append(text[start:at].strip())
            start = at + 1
        at += 1
    return list(filter(None, items))


def join(items: Iterable[str]) -> str:
    def whole(item: str) -> bool:
        return split(f"{item}, x") == [item, "x"] and not item.startswith('"') and not spellings.is_blank(item)

    return ", ".join(item if whole(item) else '"{}"'.format(item.replace('"', '""')) for item in items)


def may_have_lost_its_plus(weapon: dict[str, object]) -> bool:
    """Whether a weapon's Strength may have been typed as +2, which a spreadsheet keeps as 2."""
    kind = spellings.fold(f"{weapon.get('type', '')}{weapon.get('range', '')}")
    return str(weapon.get("S")) in ("1", "2", "3", "4") and ("melee" in kind or "closecombat" in kind)
