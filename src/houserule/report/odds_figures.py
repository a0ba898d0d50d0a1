"""Odds as rows and sentences, the same in the terminal and on the page."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from math import sqrt
from typing import NamedTuple

from houserule.lab.attacks import AttackAccount
from houserule.lab.matchups import SAMPLES, SLAIN, WOUNDS, Matchup, Matchups, MatchupTable, Move
from houserule.odds.attacks import AttackOdds, Chances, mean

_WAYS = {"shooting": "shooting at", "melee": "in melee with"}
_FEW_MODELS = 3
"""Where more can be slain, their histogram says enough, and wounds are given as a mean."""
_TAIL = Fraction(1, 2000)
"""The ends of a histogram are folded up until they would show as more than nothing."""


class Row(NamedTuple):
    label: str
    values: list[Fraction]
    """One for each rule set."""


class Histogram(NamedTuple):
    title: str
    means: list[Fraction]
    exactly: list[Row]
    at_least: list[Row]


def chance(share: Fraction | float) -> str:
    """It reads 0% or 100% only if it is."""
    if share in (0, 1):
        return f"{float(share):.0%}"
    return "<0.1%" if share < 0.0005 else ">99.9%" if share >= 0.9995 else f"{float(share):.1%}"


def average(number: Fraction | float) -> str:
    return "<0.01" if 0 < number < 0.005 else f"{float(number):,.2f}"


def shift(values: Sequence[Fraction], is_chance: bool) -> str:
    """The first less the second, or nothing if that is too small to show."""
    difference = float(values[0] - values[-1])
    text = f"{difference:+.1%}" if is_chance else f"{difference:+,.2f}"
    return text if any(digit in text for digit in "123456789") else ""


def _has_wounds(odds: Sequence[AttackOdds]) -> bool:
    return any(each.wounds != each.slain and set(each.wounds) != {0} for each in odds)


def histograms(account: AttackAccount) -> list[Histogram]:
    odds = [arm.odds for arm in account.arms]
    drawn = [_histogram("Models slain", [each.slain for each in odds])]
    if _has_wounds(odds) and max(max(each.slain) for each in odds) <= _FEW_MODELS:
        drawn.append(_histogram("Wounds lost", [each.wounds for each in odds]))
    return drawn


def _histogram(title: str, arms: Sequence[Chances]) -> Histogram:
    def within(low: int, high: int) -> list[Fraction]:
        return [sum((share for number, share in arm.items() if low <= number <= high), Fraction(0)) for arm in arms]

    least, most = min(map(min, arms)), max(map(max, arms))
    first = next(number for number in range(least, most + 1) if max(within(least, number)) >= _TAIL)
    last = next(number for number in range(most, least - 1, -1) if max(within(number, most)) >= _TAIL)
    if first == last:
        first, last = max(least, first - 1), min(most, last + 1)
    spans = [(least if each == first else each, most if each == last else each) for each in range(first, last + 1)]
    labels = [f"{low}" if low == high else f"{low}+" if high > last else f"\u2264{high}" for low, high in spans]
    return Histogram(
        title,
        [mean(arm) for arm in arms],
        [Row(label, within(*span)) for label, span in zip(labels, spans, strict=True)],
        [Row(label, within(low, most)) for label, (low, _) in zip(labels, spans, strict=True)],
    )


def _rows(arms: Sequence[Mapping[str, Fraction]]) -> list[Row]:
    """What is nothing under every rule set is left out."""
    names = dict.fromkeys(name for arm in arms for name in arm)
    rows = [Row(name.replace("-", " "), [arm.get(name, Fraction(0)) for arm in arms]) for name in names]
    return [row for row in rows if any(row.values)]


def what_follows(account: AttackAccount) -> list[Row]:
    return _rows([arm.odds.outcomes for arm in account.arms])


def other_means(account: AttackAccount) -> list[Row]:
    odds = [arm.odds for arm in account.arms]
    counts = [{"wounds lost": each.wounds} if _has_wounds(odds) else {} for each in odds]
    return _rows(
        [
            {name: mean(each) for name, each in {**own, **arm.counts}.items()}
            for own, arm in zip(counts, odds, strict=True)
        ]
    )


def where_lost(account: AttackAccount) -> list[Row]:
    return _rows([arm.odds.lost for arm in account.arms])


def assumptions(account: AttackAccount) -> list[str]:
    arms = account.arms
    shared = [line for line in arms[0].odds.assumed if line in arms[-1].odds.assumed]
    own = [(name, line) for name, odds in arms for line in odds.assumed if line not in shared]
    return shared + [line if f" {name} " in line else f"Under {name}: {line}" for name, line in own]


def sampling(account: AttackAccount) -> list[str]:
    return [
        f"Under {name} the odds are sampled from {odds.samples:,} attacks, because {odds.why_sampled}. "
        f"A chance may be out by {98 / sqrt(odds.samples):.1f} points."
        for name, odds in account.arms
        if odds.samples
    ]


def table_title(table: MatchupTable) -> str:
    return f"{table.attacker} {_WAYS[table.kind]} {table.target}"


def trend(cell: Matchup) -> str:
    """Up or down if the harm done has moved, "other" if only what follows has, and "unsure" if luck could hide it."""
    harm = next((move for move in cell.moves if move.what in (SLAIN, WOUNDS)), None)
    return (
        ("up" if harm.now > harm.was else "down")
        if harm
        else "other"
        if cell.moves
        else "unsure"
        if cell.is_touched
        else ""
    )


def slain_in(cell: Matchup, against: bool = False) -> str:
    """For a lone model of several wounds it gives those, since one volley so seldom slays it."""
    figures = cell.against if against else cell.figures
    if figures is None:
        return "-"
    in_wounds = cell.models == 1 and figures[WOUNDS] != figures[SLAIN]
    slain, error = figures[WOUNDS if in_wounds else SLAIN]
    places = 2 - (slain >= 9.95) - (error > 0 and slain >= 0.95)
    return f"{'~' if error else ''}{slain:.{places}f}{'w' if in_wounds else ''}"


def told(move: Move) -> str:
    show = average if move.what in (SLAIN, WOUNDS) else chance
    return f"{move.what.replace('-', ' ')} from {show(move.was)} to {show(move.now)}"


def told_moves(cell: Matchup) -> str:
    """Wounds are left out where they only repeat the slain."""
    slain = [move[1:] for move in cell.moves if move.what == SLAIN]
    moves = [told(move) for move in cell.moves if move.what != WOUNDS or move[1:] not in slain]
    return ", ".join(moves) + (" (sampled)" if moves and not cell.is_exact else "")


def largest_moves(matchups: Matchups, most: int) -> list[str]:
    """By the share of the target that is slain first, and then by the chances of what follows."""

    def size(cell: Matchup) -> tuple[float, float]:
        sizes = {move.what: abs(move.now - move.was) for move in cell.moves}
        return sizes.get(SLAIN, 0) / cell.models, max(sizes.values())

    moved = [(table, cell) for table in matchups.tables for row in table.rows for cell in row if cell.moves]
    return [
        f"{cell.attacker} {_WAYS[table.kind]} {cell.target}: {told_moves(cell)}."
        for table, cell in sorted(moved, key=lambda each: size(each[1]), reverse=True)[:most]
    ]


def tally_of_moves(matchups: Matchups) -> str:
    made = [cell for cell in matchups.cells if cell.figures or cell.against]
    moved = sum(bool(cell.moves) for cell in made)
    unsure = sum(trend(cell) == "unsure" for cell in made)
    more = f" So do the dice of {unsure:,} more (?), by too little for these samples to measure." if unsure else ""
    return f"{moved:,} of {len(made):,} attacks differ between {matchups.rules} and {matchups.against}.{more}"


def table_sampling(matchups: Matchups) -> list[str]:
    sampled = sum(not cell.is_exact for cell in matchups.cells)
    return [
        f"{sampled:,} of the attacks (~) are sampled {SAMPLES} times, and the rest are exact. "
        "For a closer figure, ask for that attack alone with --attacker and --target."
    ] * bool(sampled)
