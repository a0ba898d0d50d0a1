"""A matrix and prices on a terminal."""

from rich.console import Console
from rich.table import Table

from houserule.lab.balance.results import ADVICE_WORDS, Balance, Price
from houserule.lab.balance.sentences import worth_words
from houserule.lab.figures import counted, with_interval
from houserule.report.terminal import bullets, show_cautions, text, whole


def show_balance(balance: Balance) -> None:
    console = Console(markup=False, highlight=False, emoji=False)
    beside = f" beside {balance.base}" if balance.base else ""
    console.print(text(f"{balance.rules}{beside}: {counted(balance.games, 'game')}", "bold"))
    if matchups := [*balance.matrix.matchups, *balance.matrix.overall]:
        table = _table("score", balance.rules, *([balance.base] if balance.base else []))
        for each in matchups:
            scores = [each.score.rules, each.score.base][: len(table.columns) - 1]
            cells = [each.score.label, *(with_interval(score, "share") for score in scores)]
            table.add_row(*map(text, cells), style="bold" if each.score.changed else "")
        console.print()
        console.print(table)
    bullets(console, "The armies as they are written", [(sentence, "") for sentence in balance.matrix_sentences])
    pricing = balance.pricing
    for army, prices in pricing.by_army.items() if pricing else ():
        console.print()
        console.print(_prices(army, prices))
    bullets(console, "The prices", [(sentence, "") for sentence in balance.price_sentences])
    show_cautions(console, balance.cautions, balance.failures)
    console.print()
    if balance.report:
        whole(console, f"Report: {balance.report}", "bold")
    if pricing and pricing.file:
        whole(console, f"The new prices, as a patch: {pricing.file}", "bold")
        whole(console, f"To play at them: {pricing.try_it}")
    whole(console, f"To repeat: {balance.command}")


def _table(*headings: str) -> Table:
    table = Table(box=None)
    for heading in headings:
        table.add_column(text(heading), overflow="fold")
    return table


def _prices(army: str, prices: list[Price]) -> Table:
    table = _table(army, "costs", "is worth", "advice")
    for price in prices:
        advice = f"{price.advice} to {price.suggested:,g}" if price.is_changed else ADVICE_WORDS[price.advice]
        cells = price.unit + " *" * bool(price.unmodelled), f"{price.points:,g}", worth_words(price.worth), advice
        table.add_row(*map(text, cells), style="bold" if price.is_changed else "")
    return table
