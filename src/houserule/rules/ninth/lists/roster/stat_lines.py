"""A model's stat line, with its damage brackets in whichever of three forms the roster has them."""

import re
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple, TypeVar

from houserule.armies import spellings
from houserule.armies.battlescribe import Listing
from houserule.armies.roster_models import wounds_left
from houserule.rules.ninth.lists.models import usual_thresholds
from houserule.rules.ninth.lists.roster.prose import excerpt
from houserule.rules.ninth.lists.stats import MOST_BRACKETS, MOST_STAT, MOST_WOUNDS, roll
from houserule.rules.ninth.profiles import NEVER, ONE, Bracket

T = TypeVar("T")

_COLUMNS = {
    "move": "m",
    "movement": "m",
    "weaponskill": "ws",
    "ballisticskill": "bs",
    "strength": "s",
    "toughness": "t",
    "wounds": "w",
    "attacks": "a",
    "leadership": "ld",
    "sv": "save",
}


class StatLine(NamedTuple):
    brackets: tuple[Bracket, ...]
    toughness: int
    wounds: int
    leadership: int
    save: int
    invulnerable_melee: int
    invulnerable_ranged: int


class _Row(NamedTuple):
    least_wounds: int | None
    values: Mapping[str, str]


def is_stat_line(listing: Listing) -> bool:
    return {"m", "ws", "bs", "t", "w"} <= _stats(listing.values).keys()


def is_track(listing: Listing) -> bool:
    """Whether this is a row of a damage table."""
    return bool(_wounds_column(listing))


def read_stat_line(lines: Sequence[Listing], track: Sequence[Listing], notes: list[str]) -> StatLine:
    rows = _in_order([_Row(wounds_left(line.name), _stats(line.values)) for line in _distinct(lines)])
    top = rows[0].values
    if len(rows) == 1 and (tracked := _track_rows(top, track, notes)):
        rows = _in_order(tracked)
    # Lower rows leave out, as "N/A" or "-", what does not change.
    rows = [
        row._replace(values={**top, **{key: value for key, value in row.values.items() if _is_given(value)}})
        for row in rows[:MOST_BRACKETS]
    ]
    top = rows[0].values
    for key in ("t", "ld", "save"):
        if any(row.values.get(key) != top.get(key) for row in rows):
            notes.append(f"the change in {key.title()} as it is damaged")
    wounds = _read(
        "W", top, lambda text: spellings.whole(text, 1, MOST_WOUNDS), min(rows[0].least_wounds or 1, MOST_WOUNDS), notes
    )
    brackets: list[Bracket] = []
    for row, usual in zip(rows, usual_thresholds(wounds, len(rows)), strict=True):
        least = 1 if row is rows[-1] else row.least_wounds or usual
        if least <= wounds and (not brackets or least < brackets[-1].least_wounds):
            brackets.append(_bracket(least, row.values, notes))
    toughness = _read("T", top, lambda text: spellings.whole(text, 1, MOST_STAT), 4, notes)
    # A model without Leadership never tests morale.
    leadership = _read("Ld", top, lambda text: spellings.whole(text, 0, 12) or 10, 7, notes)
    return StatLine(tuple(brackets), toughness, wounds, leadership, *_saves(top, notes))


def _stats(values: Mapping[str, str]) -> dict[str, str]:
    return {_COLUMNS.get(column, column): value for column, value in values.items()}


def _is_given(value: str) -> bool:
    return not spellings.is_blank(value) and value != "*"


def _distinct(listings: Sequence[Listing]) -> list[Listing]:
    return list({(each.name, each.prose): each for each in sorted(listings, key=lambda each: each.name)}.values())


def _in_order(rows: list[_Row]) -> list[_Row]:
    return sorted(rows, key=lambda row: -(row.least_wounds or 0)) if all(row.least_wounds for row in rows) else rows


def _wounds_column(listing: Listing) -> str:
    return next((key for key in listing.values if re.fullmatch(r"remainingw(ounds)?|w(ounds)?remaining", key)), "")


def _track_rows(line: Mapping[str, str], track: Sequence[Listing], notes: list[str]) -> list[_Row]:
    """Columns go by their own names, or by a header row's, or else stand for the line's stars in order."""
    cells = []
    header: list[str] = []
    for listing in _distinct(track):
        values = dict(listing.values)
        if numbers := re.findall(r"\d{1,3}", values.pop(_wounds_column(listing))):
            cells.append((max(1, min(map(int, numbers))), values))
        else:
            header = list(values.values())
    starred = [key for key in line if line[key] == "*"]
    rows = []
    for least, values in cells:
        unnamed = any(column.startswith("characteristic") for column in values)
        names = header or (starred if unnamed else list(values))
        row = {}
        for name, value in zip(names, values.values(), strict=False):
            key = _COLUMNS.get(spellings.fold(name), spellings.fold(name))
            if key in line:
                row[key] = value
            elif _is_given(value):
                notes.append(f"{excerpt(name)}, in its damage table")
        rows.append(_Row(least, row))
    return rows


def _read(stat: str, values: Mapping[str, str], read: Callable[[str], T], otherwise: T, notes: list[str]) -> T:
    written = values.get(stat.casefold(), "")
    try:
        return read(written.rstrip("*") or written)
    except ValueError:
        notes.append(f"{stat} {excerpt(written) or '(blank)'} is played as {otherwise}")
        return otherwise


def _move(written: str) -> spellings.Reach:
    text = written.replace('"', "").replace("+", "").strip()
    if spellings.is_blank(text) or text == "0":
        return spellings.Reach(0.0, 0.0)
    if "d" in text.casefold():
        return spellings.Reach(0.0, spellings.amount(text, 1, MOST_STAT).mean)
    return spellings.reach(text)


def _bracket(least_wounds: int, values: Mapping[str, str], notes: list[str]) -> Bracket:
    written = values["m"]
    try:
        least_move, move = _move(written)
    except ValueError:
        least_move, move, written = 0.0, 6.0, f"{written}?"
    if re.search(r"[dD?]", written):
        notes.append(f'M {excerpt(values["m"])} is played as {move:g}"')
    return Bracket(
        least_wounds,
        move,
        _read("WS", values, roll, 4, notes),
        _read("BS", values, roll, 4, notes),
        _read("S", values, lambda text: spellings.whole(text, 0, MOST_STAT) or 1, 4, notes),
        _read("A", values, lambda text: spellings.amount(text, 0, MOST_STAT), ONE, notes),
        least_move,
    )


def _saves(values: Mapping[str, str], notes: list[str]) -> tuple[int, int, int]:
    """Armour, then invulnerable saves in melee and at range."""
    written = values.get("save", "").replace(" ", "")
    if found := re.fullmatch(r"([2-7])\+/([2-6])\+\+", written):
        return int(found[1]), int(found[2]), int(found[2])
    # A daemon's two saves cannot be modified, which is what an invulnerable save amounts to.
    if found := re.fullmatch(r"([2-7])\+/([2-7])\+", written):
        return NEVER, int(found[1]), int(found[2])
    return _read("Save", values, roll, NEVER, notes), NEVER, NEVER
