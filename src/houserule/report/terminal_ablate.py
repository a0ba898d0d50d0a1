"""An ablation on a terminal."""

from collections.abc import Sequence

from rich.console import Console
from rich.table import Table

from houserule.lab.ablate.verdicts import Ablation, RuleVerdict
from houserule.lab.figures import counted, number
from houserule.report.terminal import bullets, show_cautions, text, whole


def show_ablation(ablation: Ablation) -> None:
    console = Console(markup=False, highlight=False, emoji=False)
    over = f" over {ablation.base}" if ablation.base else ""
    console.print(
        text(f"{ablation.rules}{over}: {counted(ablation.games, 'game')} in {ablation.seconds:.0f} s", "bold")
    )
    console.print(text(ablation.headline))
    for outcome, heading, verdicts in ablation.groups:
        if outcome == "no-change-found":
            _show_limits(console, heading, verdicts, ablation)
            continue
        alike: dict[str, list[str]] = {}
        for verdict in verdicts:
            alike.setdefault(verdict.text, []).append(verdict.id)
        style = "yellow" if outcome == "untested" else ""
        bullets(console, heading, [(f"{', '.join(ids)}. {words}", style) for words, ids in alike.items()])
    show_cautions(console, ablation.cautions, ablation.failures)
    console.print()
    if ablation.report:
        whole(console, f"Report: {ablation.report}", "bold")
    whole(console, f"To repeat: {ablation.command}")


def _show_limits(console: Console, heading: str, verdicts: Sequence[RuleVerdict], ablation: Ablation) -> None:
    focus = {name: measure for name, measure in ablation.metrics.items() if measure.is_focus}
    first, unit = next(((each.label, each.unit) for each in focus.values()), ("", "count"))
    table = Table(box=None)
    for title in ("", "Games that differed", first, "Any score")[: 2 + len(focus)]:
        table.add_column(text(title), overflow="fold")
    for verdict in verdicts:
        seen = [effect.could_see for name, effect in (verdict.effects or {}).items() if name in focus] or [None]
        limits = [seen[0], None if None in seen else max(filter(None, seen))][: len(focus)]
        cells = (number(each, unit) if each else "too few games" for each in limits)
        table.add_row(text(verdict.id), f"{verdict.differing:,} of {verdict.games:,}", *cells)
    console.print()
    console.print(text(heading, "bold"))
    console.print(
        f"With the smallest change that could have been seen{', in percentage points' if unit == 'share' else ''}:"
    )
    console.print(table)
