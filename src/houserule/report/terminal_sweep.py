"""A sweep on a terminal. Nothing in it depends on colour."""

from rich.console import Console

from houserule.lab.figures import counted, figure, number, with_interval
from houserule.lab.findings import size_of
from houserule.lab.results import Estimate
from houserule.lab.stopping import widest
from houserule.lab.sweep.dials import Cell, spelt
from houserule.lab.sweep.results import Sweep
from houserule.report.sweep_charts import Chart, grid_of
from houserule.report.terminal import bullets, show_cautions, text, whole

_LEAST_BAR, _MOST_BAR = 12, 41


def show_sweep(sweep: Sweep) -> None:
    console = Console(markup=False, highlight=False, emoji=False)
    each = f"{sweep.games_each:,} for each {'pair of values' if sweep.dials[1:] else 'value'}"
    reused = f" ({sweep.reused:,} of them stored by an earlier run)" if sweep.reused else ""
    console.print(text(f"{sweep.rules}: {counted(sweep.games, 'game')}{reused}, {each}", "bold"))
    for dial in sweep.dials:
        console.print(text(f"{dial.key} is {spelt(dial.present)} now. {dial.summary}"))
    for name in sweep.shown:
        console.print()
        (_show_heat_map if sweep.dials[1:] else _show_curve)(console, Chart(sweep, name))
    marks = [("[ ] marks the rules as they are now.", sweep.present)]
    marks += [("* marks the goal's choice.", sweep.answer.cell)] if sweep.answer and sweep.answer.cell else []
    if sweep.shown and sweep.dials[1:] and (used := [words for words, cell in marks if cell in sweep.cells]):
        console.print("\n" + " ".join(used))
    untested = [caution for caution in sweep.cautions if caution.kind == "never-fired"]
    bullets(console, "Not tested", [(caution.text, "yellow") for caution in untested])
    for title, kind in (("What it moves", "changed"), ("No change found", "unchanged")):
        bullets(console, title, [(finding.text, "") for finding in sweep.findings if finding.kind == kind])
    show_cautions(console, [caution for caution in sweep.cautions if caution not in untested], sweep.failures)
    if sweep.verdict[1:]:
        bullets(console, sweep.verdict[0], [(sentence, "") for sentence in sweep.verdict[1:]])
    elif sweep.verdict:
        console.print()
        console.print(text(sweep.verdict[0], "bold"))
    console.print()
    if sweep.answer and sweep.apply:
        whole(console, f"{'To apply it' if sweep.answer.is_met else 'The nearest'}: {sweep.apply}", "bold")
    if sweep.report:
        whole(console, f"Report: {sweep.report}", "bold")
    whole(console, f"To repeat: {sweep.command}")


def _is_chosen(chart: Chart, cell: Cell) -> bool:
    return chart.sweep.answer is not None and chart.target is not None and cell == chart.sweep.answer.cell


def _show_curve(console: Console, chart: Chart) -> None:
    unit, guide = chart.series.unit, chart.guide
    key = "" if guide is None else f" (| is {'even' if chart.target is None else 'the goal'}, {figure(guide, unit)})"
    console.print(text(chart.series.label, "bold") + text(key))
    rows = [
        (
            spelt(cell[0]),
            with_interval(estimate, unit),
            ", ".join(["now"] * (cell == chart.sweep.present) + ["chosen"] * _is_chosen(chart, cell)),
        )
        for cell, estimate, _ in chart.points
    ]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    room = min(_MOST_BAR, console.width - sum(widths) - 8)
    for (value, level, note), point in zip(rows, chart.points, strict=True):
        bar = f"{_bar(chart, point.estimate, room)}  " if room >= _LEAST_BAR else ""
        whole(console, f"  {value:>{widths[0]}}  {bar}{level:<{widths[1]}}  {note}".rstrip())


def _bar(chart: Chart, estimate: Estimate | None, width: int) -> str:
    axis, marks = chart.axis, [" "] * width

    def column(value: float) -> int:
        return round(axis.place(value) / 100 * (width - 1))

    for place in range(column(estimate.low), column(estimate.high) + 1) if estimate else ():
        marks[place] = "-"
    if chart.guide is not None:
        marks[column(chart.guide)] = "|"
    if estimate:
        marks[column(estimate.value)] = "o"
    return "".join(marks)


def _show_heat_map(console: Console, chart: Chart) -> None:
    series, (down, across, rows) = chart.series, grid_of(chart.sweep)
    doubt = size_of(widest(series.estimates.values()), series.unit)
    console.print(text(series.label, "bold") + text(", in %" if series.unit == "share" else ""))
    console.print(text(f"  {down.key} down, {across.key} across"))

    def entry(cell: Cell) -> str:
        digits = number(estimate.value, series.unit) if (estimate := series.estimates[cell]) else "-"
        digits = "*" * _is_chosen(chart, cell) + digits
        return f"[{digits}]" if cell == chart.sweep.present else f"{digits} "

    lines = [["", *(f"{spelt(value)} " for value in across.values)]]
    lines += [[spelt(value), *map(entry, cells)] for value, cells in rows]
    widths = [max(map(len, column)) + 2 for column in zip(*lines, strict=True)]
    for line in lines:
        whole(console, "".join(map(str.rjust, line, widths)).rstrip())
    console.print(text(f"  Each is known to within {doubt}."))
