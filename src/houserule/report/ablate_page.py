"""An ablation as a page."""

from pathlib import Path
from typing import NamedTuple

from houserule.lab.ablate.verdicts import Ablation, Measure, RuleEffect, RuleVerdict
from houserule.lab.results import Comparison
from houserule.report.charts import Axis, axis_from_zero
from houserule.report.frame import write_page


class Chart(NamedTuple):
    """Every tested part's effect on one metric, with the changes that were found first."""

    measure: Measure
    axis: Axis
    rows: list[tuple[RuleVerdict, RuleEffect]]

    @property
    def found(self) -> list[str]:
        return [verdict.id for verdict, effect in self.rows if effect.changed]


def write_ablation(ablation: Ablation, path: Path) -> None:
    drawn = [_chart(ablation, name, measure) for name, measure in ablation.metrics.items()]
    write_page("ablate.html", path, ablation=ablation, drawn=[chart for chart in drawn if chart.rows])


def _chart(ablation: Ablation, name: str, measure: Measure) -> Chart:
    rows = [(each, each.effects[name]) for each in ablation.verdicts if each.effects and name in each.effects]
    rows.sort(key=lambda row: -abs(row[1].overall.value) if row[1].changed and row[1].overall else 0)
    ends = [
        Comparison("", measure.unit, estimate)
        for _, effect in rows
        for estimate in (effect.alone, effect.removal, effect.in_mixes)
    ]
    return Chart(measure, axis_from_zero(ends), rows)
