"""What several bots say of the same playtest."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from houserule.lab.results import Comparison, Estimate

Standing = Literal["holds", "depends", "unsettled", "nothing"]
"""What several bots say of a figure.

"holds": it changed the same way with every bot. "depends": it did not, and two bots really differ.
"unsettled": it changed with some, and no two were shown to differ. "nothing": none of these was found."""

_STANDINGS: dict[Standing, str] = {
    "holds": "Holds for every bot",
    "depends": "Depends on the player",
    "unsettled": "Found with only some bots",
}


class BotGap(NamedTuple):
    """One bot's change in a figure, less another's. Where there is no base, it is of the figure itself."""

    first: str
    second: str
    gap: Estimate
    differs: bool
    """Whether the gap stands after correction."""


class PanelVerdict(NamedTuple):
    """What several bots' games say of one metric."""

    metric: str
    standing: Standing
    text: str
    gaps: tuple[BotGap, ...]

    def to_json(self) -> dict[str, Any]:
        gaps = [gap._asdict() | {"gap": gap.gap.to_json()} for gap in self.gaps]
        return {"verdict": self.standing, "text": self.text, "gaps": gaps}


@dataclass(frozen=True)
class Panel:
    """The same experiment, played by each of several bots."""

    bots: tuple[str, ...]
    metrics: tuple[Mapping[str, Comparison], ...]
    """By bot."""
    verdicts: tuple[PanelVerdict, ...]

    @property
    def groups(self) -> list[tuple[Standing, str, list[PanelVerdict]]]:
        """The verdicts that found something, under their headings."""
        groups = [(each, title, self.those(each)) for each, title in _STANDINGS.items()]
        return [group for group in groups if group[2]]

    @property
    def quiet(self) -> list[PanelVerdict]:
        return self.those("nothing")

    def rows(self, verdict: PanelVerdict) -> list[Comparison]:
        return [metrics[verdict.metric] for metrics in self.metrics]

    def those(self, standing: Standing) -> list[PanelVerdict]:
        return [verdict for verdict in self.verdicts if verdict.standing == standing]

    def to_json(self) -> dict[str, Any]:
        """The keys that it adds to a playtest's, or takes over."""
        bots = [
            {
                "bot": bot,
                "metrics": {name: metric.to_json() for name, metric in metrics.items()},
                "findings": [name for name, metric in metrics.items() if metric.changed],
            }
            for bot, metrics in zip(self.bots, self.metrics, strict=True)
        ]
        return {
            "bots": bots,
            "across_bots": {verdict.metric: verdict.to_json() for verdict in self.verdicts},
            "findings": [verdict.metric for verdict in self.those("holds")],
            "sentences": [verdict.text for _, _, verdicts in self.groups for verdict in verdicts],
        }
