"""A playtest's claims on a terminal."""

from rich.console import Console
from rich.table import Table

from houserule.lab.playtest.results import Playtest
from houserule.report.terminal import text, whole

_STYLES = {"supported": "bold green", "refuted": "bold red", "undecided": "bold"}


def show_claims(console: Console, playtest: Playtest) -> None:
    console.print()
    console.print(text(f"Claims: {playtest.tally}", "bold"))
    grid = Table.grid(padding=(0, 1))
    grid.add_column(no_wrap=True)
    grid.add_column(overflow="fold")
    waiting: dict[str, list[str]] = {}
    longest = max(playtest.claims, key=lambda judged: judged.more_games or 0).command
    for judged in playtest.claims:
        words = text(judged.claim.words).append_text(text(f" ({judged.claim.id})", "dim"))
        grid.add_row(text(f" {judged.verdict}", _STYLES[judged.verdict]), words)
        grid.add_row("", text(judged.text, "dim"))
        if judged.command:
            waiting.setdefault(longest if judged.more_games else judged.command, []).append(judged.claim.id)
    console.print(grid)
    for command, ids in waiting.items():
        console.print(text(f" To settle {', '.join(ids)}:"))
        whole(console, f"   {command}", "cyan")
