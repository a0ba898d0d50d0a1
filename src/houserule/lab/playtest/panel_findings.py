"""What several bots' figures mean together, in sentences for a hobbyist."""

from collections.abc import Sequence

from houserule.lab.figures import figure, number
from houserule.lab.findings import size_of
from houserule.lab.playtest.panel_results import BotGap, PanelVerdict
from houserule.lab.playtest.players_compared import Judged
from houserule.lab.results import Comparison


def tell_verdict(name: str, bots: Sequence[str], rows: Sequence[Comparison], judged: Judged) -> PanelVerdict:
    gaps = tuple(
        BotGap(bots[first], bots[second], gap, (first, second) in judged.apart)
        for (first, second), gap in judged.gaps.items()
    )
    return PanelVerdict(name, judged.standing, _sentences(bots, rows, judged, gaps), gaps)


def _sentences(bots: Sequence[str], rows: Sequence[Comparison], judged: Judged, gaps: Sequence[BotGap]) -> str:
    label, unit = rows[0].label, rows[0].unit
    changes = [row.difference.value for row in rows if row.difference]
    if len(changes) < len(rows):
        levels = [
            f"{figure(row.rules.value, unit)} with {bot}" for bot, row in zip(bots, rows, strict=True) if row.rules
        ]
        opening = f"{label} came to {_listed(levels)}."
    elif judged.standing == "holds":
        sizes = [f"{size_of(change, unit)} with {bot}" for bot, change in zip(bots, changes, strict=True)]
        opening = f"{label} {_verb(changes[0])} with every bot: by {_listed(sizes)}."
    else:
        each = list(zip(bots, changes, judged.changed, strict=True))
        found = [f"{_verb(change)} by {size_of(change, unit)} with {bot}" for bot, change, stands in each if stands]
        rest = [f"{bot} ({figure(change, unit, signed=True)})" for bot, change, stands in each if not stands]
        opening = f"{label} {_listed(found)}." if found else f"{label}:"
        if rest:
            opening += f" {'No' if found else 'no'} clear change was found with {_listed(rest, 'or')}."
    if apart := [gap for gap in gaps if gap.differs]:
        widest = max(apart, key=lambda gap: abs(gap.gap.value))
        least, most = (number(end, unit) for end in sorted([abs(widest.gap.low), abs(widest.gap.high)]))
        lead = (
            "The size depends on the player" if judged.standing == "holds" else "The gap between bots is more than luck"
        )
        return (
            f"{opening} {lead}: {widest.first} and {widest.second} differ by "
            f"{size_of(widest.gap.value, unit)} (probably {least} to {most})."
        )
    missable = max((max(-gap.gap.low, gap.gap.high) for gap in gaps), default=0.0)
    size = size_of(missable, unit)
    return f"{opening} No difference between the bots was found, though one of up to {size} could have been missed."


def _verb(change: float) -> str:
    return "rose" if change > 0 else "fell"


def _listed(items: Sequence[str], last: str = "and") -> str:
    return f" {last} ".join(filter(None, [", ".join(items[:-1]), items[-1]]))
