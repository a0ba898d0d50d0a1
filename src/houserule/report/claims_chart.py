"""Where the marks of a claim's chart go. templates/claims.html draws them."""

from math import inf
from typing import NamedTuple

from houserule.lab.claims.results import Judgement
from houserule.lab.figures import figure
from houserule.report.charts import Axis


class ClaimChart(NamedTuple):
    judged: Judgement
    axis: Axis
    guide: float
    """No change, or the level."""
    caption: str
    hoped: list[tuple[float, float]]
    """The stretches of the axis where the claim holds, each as a place and a width."""


def chart_claim(judged: Judgement) -> ClaimChart:
    claim, guide = judged.claim, judged.claim.level or 0.0
    matters = judged.evidence[0].matters if judged.evidence else 0.0
    ends = [end for each in judged.evidence for end in each.estimate]
    reach = 1.1 * max([2 * matters, *(abs(end - guide) for end in ends)]) or 1.0
    axis = Axis(guide - reach, guide + reach, reach, judged.unit)
    over, under, within = [(matters, inf)], [(-inf, -matters)], [(-matters, matters)]
    spans = {"up": over, "above": over, "down": under, "below": under, "changed": over + under}
    places = [[axis.place(guide + end) for end in span] for span in spans.get(claim.direction, within)]
    caption = "no change" if claim.level is None else figure(guide, judged.unit)
    return ClaimChart(judged, axis, guide, caption, [(low, round(high - low, 1)) for low, high in places])
