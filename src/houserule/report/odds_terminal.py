"""Odds on a terminal."""

from collections.abc import Sequence
from fractions import Fraction

from rich.console import Console
from rich.table import Table
from rich.text import Text

from houserule.lab.attacks import AttackAccount
from houserule.lab.matchups import Matchups, MatchupTable
from houserule.report import odds_figures as figures
from houserule.report.odds_figures import Histogram, Row, average, chance
from houserule.report.terminal import bullets, text, whole

MOST_MOVES = 8
_COLOURS = ("cyan", "white")
_TRENDS = {
    "up": ("^", "bold green"),
    "down": ("v", "bold red"),
    "other": ("*", "bold yellow"),
    "unsure": ("?", "yellow"),
    "": (" ", ""),
}
_CELL, _NAME = 6, 20


def show_odds(result: AttackAccount | Matchups) -> None:
    console = Console(markup=False, highlight=False, emoji=False)
    if isinstance(result, AttackAccount):
        _show_attack(console, result)
    else:
        _show_matchups(console, result)
    if result.report:
        console.print()
        whole(console, f"Report: {result.report}", "bold")


def _show_attack(console: Console, account: AttackAccount) -> None:
    names, sampling = [arm.name for arm in account.arms], figures.sampling(account)
    console.print(text(f"{'Sampled' if sampling else 'Exact'} odds under {' and '.join(names)}", "bold"))
    console.print(text(f"Attacker: {account.attacker}"))
    console.print(text(f"Target:   {account.target}"))
    for histogram in figures.histograms(account):
        _show_histogram(console, histogram, names)
    _show_rows(console, "What follows", figures.what_follows(account), names, True)
    _show_rows(console, "Also, on average", figures.other_means(account), names, False)
    _show_rows(console, "Where attacks are lost, on average", figures.where_lost(account), names, False)
    bullets(console, "Assumed", [(line, "") for line in figures.assumptions(account)])
    bullets(console, "Sampled", [(line, "yellow") for line in sampling])


def _bar(console: Console, share: Fraction, width: int, style: str) -> Text:
    eighths = round(share * width * 8)
    if console.options.ascii_only:
        return Text("#" * round(eighths / 8), style)
    return Text(
        ("\u2588" * (eighths // 8) + " \u258f\u258e\u258d\u258c\u258b\u258a\u2589"[eighths % 8]).rstrip(), style
    )


def _show_histogram(console: Console, histogram: Histogram, names: Sequence[str]) -> None:
    under = [f" under {name}" if names[1:] else "" for name in names]
    means = ", ".join(f"{average(mean)}{words}" for mean, words in zip(histogram.means, under, strict=True))
    console.print()
    console.print(text(f"{histogram.title}, on average: {means}", "bold"))
    width = max(4, min(30, (console.width - 7) // len(names) - 22))
    tallest = max(share for row in histogram.exactly for share in row.values)
    table = Table(box=None, header_style="dim", pad_edge=False)
    table.add_column(justify="right", min_width=4)
    for name in names:
        table.add_column(text(name if names[1:] else ""), width=width, overflow="fold")
        table.add_column("exactly", justify="right")
        table.add_column("at least", justify="right")
    for exactly, at_least in zip(histogram.exactly, histogram.at_least, strict=True):
        cells: list[Text | str] = [
            exactly.label.replace("\u2264", "<=") if console.options.ascii_only else exactly.label
        ]
        for share, tail, colour in zip(exactly.values, at_least.values, _COLOURS, strict=False):
            cells += [_bar(console, share / tallest, width, colour), chance(share), chance(tail)]
        table.add_row(*cells)
    console.print(table)


def _show_rows(console: Console, title: str, rows: Sequence[Row], names: Sequence[str], are_chances: bool) -> None:
    if not rows:
        return
    table = Table(box=None, pad_edge=False)
    table.add_column(text(title), min_width=34)
    for name in (*names, "change") if names[1:] else ("",):
        table.add_column(text(name), justify="right", header_style="dim", overflow="fold")
    for label, values in rows:
        shift = [Text(figures.shift(values, are_chances), "bold yellow")] if names[1:] else []
        table.add_row(text(f"  {label}"), *map(chance if are_chances else average, values), *shift)
    console.print()
    console.print(table)


def _show_matchups(console: Console, matchups: Matchups) -> None:
    console.print(text(f"Models slain on average (w: a lone model's wounds), under {matchups.rules}", "bold"))
    if matchups.against:
        console.print(text(f"Beside {matchups.against}: ^ more harm, v less harm, * only what follows has moved."))
    for table in matchups.tables:
        _show_table(console, table)
    if matchups.against:
        console.print()
        console.print(text(figures.tally_of_moves(matchups), "bold"))
        bullets(console, "The largest moves", [(line, "") for line in figures.largest_moves(matchups, MOST_MOVES)])
    bullets(console, "Assumed", [(line, "") for line in matchups.assumed])
    bullets(console, "Sampled", [(line, "yellow") for line in figures.table_sampling(matchups)])


def _show_table(console: Console, table: MatchupTable) -> None:
    """Targets go by number, since their names would not fit. Those past the terminal's edge go in a further block."""
    targets = list(enumerate((cell.target for cell in table.rows[0]), 1))
    across = max(1, (console.width - _NAME) // _CELL)
    console.print()
    console.print(text(figures.table_title(table), "bold"))
    console.print(text(", ".join(f"{number} {name}" for number, name in targets), "dim"))
    for start in range(0, len(targets), across):
        grid = Table(box=None, header_style="dim", padding=0)
        grid.add_column(width=_NAME, no_wrap=True, overflow="crop")
        for number, _ in targets[start : start + across]:
            grid.add_column(f"{number:>{_CELL - 1}}", width=_CELL)
        for row in table.rows:
            marked = [
                (figures.slain_in(cell).replace("~0.", "~."), *_TRENDS[figures.trend(cell)])
                for cell in row[start : start + across]
            ]
            grid.add_row(
                text(row[0].attacker), *(Text(f"{slain:>{_CELL - 1}}{mark}", style) for slain, mark, style in marked)
            )
        console.print(grid)
