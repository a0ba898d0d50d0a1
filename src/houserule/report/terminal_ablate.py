"""An ablation on a terminal."""

from rich.console import Console

from houserule.lab.ablate.verdicts import Ablation
from houserule.lab.figures import counted
from houserule.report.terminal import bullets, show_cautions, text, whole


def show_ablation(ablation: Ablation) -> None:
    console = Console(markup=False, highlight=False, emoji=False)
    over = f" over {ablation.base}" if ablation.base else ""
    console.print(
        text(f"{ablation.rules}{over}: {counted(ablation.games, 'game')} in {ablation.seconds:.0f} s", "bold")
    )
    console.print(text(ablation.headline))
    for outcome, heading, verdicts in ablation.groups:
        style = "yellow" if outcome == "untested" else ""
        bullets(console, heading, [(f"{verdict.id}. {verdict.text}", style) for verdict in verdicts])
    show_cautions(console, ablation.cautions, ablation.failures)
    console.print()
    if ablation.report:
        whole(console, f"Report: {ablation.report}", "bold")
    whole(console, f"To repeat: {ablation.command}")
