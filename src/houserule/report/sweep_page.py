"""A sweep's HTML report."""

from pathlib import Path

from houserule.lab.stopping import widest
from houserule.lab.sweep.dials import spelt
from houserule.lab.sweep.results import Sweep
from houserule.lab.sweep.sentences import METHOD, named
from houserule.report.frame import write_page
from houserule.report.sweep_charts import Chart, grid_of


def write_sweep(sweep: Sweep, path: Path) -> None:
    write_page(
        "sweep.html",
        path,
        sweep=sweep,
        shown=[Chart(sweep, name) for name in sweep.shown],
        grid=grid_of(sweep) if sweep.dials[1:] else None,
        chosen=sweep.answer.cell if sweep.answer else None,
        method=METHOD,
        spelt=spelt,
        named=named,
        widest=widest,
    )
