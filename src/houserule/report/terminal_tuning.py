"""Tuned weights on a terminal."""

from rich.console import Console
from rich.table import Table

from houserule.bots.weights import Weights
from houserule.lab.commands import command_line
from houserule.lab.figures import counted
from houserule.lab.tuned import Tuning
from houserule.report.terminal import bullets, show_cautions, text, whole


def show_tuning(tuning: Tuning) -> None:
    console = Console(markup=False, highlight=False, emoji=False)
    console.print(text(f"{tuning.rules}: {counted(tuning.games, 'game')}, {counted(tuning.rounds, 'round')}", "bold"))
    columns = {"usual": Weights(), "start": tuning.start, "tuned": tuning.weights}
    if tuning.start == Weights():
        del columns["start"]
    table = Table("weight", *columns, box=None)
    for name, *weights in zip(Weights._fields, *columns.values(), strict=True):
        table.add_row(name, *(f"{weight:g}" for weight in weights))
    console.print()
    console.print(table)
    headline, *grounds = tuning.sentences
    bullets(console, headline, [(sentence, "") for sentence in grounds])
    if not grounds:
        console.print()
        console.print(text(headline, "bold"))
    show_cautions(console, tuning.cautions, tuning.failures)
    console.print()
    option = command_line("--bot", str(tuning.file or tuning.bot)).removeprefix("houserule ")
    whole(console, f"To play with them: {option}", "bold")
    whole(console, f"To repeat: {tuning.command}")
