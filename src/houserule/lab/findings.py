"""What the figures mean, in sentences for a hobbyist."""

from collections.abc import Collection, Mapping

from houserule.lab.figures import figure, interval, number, within_sentence
from houserule.lab.metrics import ARMY_SCORE, HEADLINE_SCORES
from houserule.lab.results import Comparison, Estimate, Finding, Unit

_ALWAYS_TOLD = (*HEADLINE_SCORES, "table_minutes")
_ROLES = {"first_player_score": ("going first", "going second"), "attacker_score": ("attacking", "defending")}

_PAIRED = (
    "Both rule sets played the same seeds: the same armies, tables, missions and, as far as the rules allow, dice. "
)
_SAMPLED = (
    "Within a seed the armies swap seats, unless they are the same army. A score counts a win as 1 and a draw as 1/2. "
    "Each range is a 95% interval: luck alone would put the true figure outside it about one time in twenty. "
)
_JUDGED = (
    "A change is a finding only if it stands after allowing for all the figures compared (Holm's method), so that "
    "of twenty playtests in which nothing really changes, at most about one has a finding. "
)
_COMPARED = (
    "Every bot played the same seeds, against itself. A figure depends on the player only if two bots differ when they "
    "are compared directly, seed by seed. Those comparisons are corrected for together with all the others. "
)
_BOTS = "Bots played these games, and people may play differently."


def state_method(has_base: bool, shares_missions: bool = True, *, several_bots: bool = False) -> str:
    paired = _PAIRED if shares_missions else _PAIRED.replace(", missions", "") + "Each played its own missions. "
    bots = _COMPARED + _BOTS if several_bots else _BOTS
    return paired + _SAMPLED + _JUDGED + bots if has_base else _SAMPLED + bots


def tell_findings(metrics: Mapping[str, Comparison], echoes: Collection[str]) -> tuple[Finding, ...]:
    """Changes first, then what did not change, then what only the rules under test have."""
    told = {name: metric for name, metric in metrics.items() if name not in echoes}
    compared = {name: (metric, metric.difference) for name, metric in told.items() if metric.difference}
    changes = [Finding("changed", name, _change(*pair)) for name, pair in compared.items() if pair[0].changed]
    steady = {name: pair for name, pair in compared.items() if not pair[0].changed}
    unchanged = [Finding("unchanged", name, _no_change(*steady.pop(name))) for name in _ALWAYS_TOLD if name in steady]
    if steady:
        bounds = "; ".join(
            f"{within_sentence(metric.label)}, {_missable(metric, gap)}" for metric, gap in steady.values()
        )
        text = f"No change was found in these either, though one of the size given could have been missed: {bounds}."
        unchanged.append(Finding("unchanged", "", text if unchanged else text.replace(" either", "", 1)))
    facts = [
        Finding("fact", name, _fact(name, metric, metric.rules))
        for name, metric in told.items()
        if metric.rules and name not in compared and (compared or name in _ALWAYS_TOLD or name.startswith(ARMY_SCORE))
    ]
    return (*changes, *unchanged, *facts)


def _change(metric: Comparison, gap: Estimate) -> str:
    verb, way = ("rose", "up") if gap.value > 0 else ("fell", "down")
    least, most = (number(end, metric.unit) for end in sorted([abs(gap.low), abs(gap.high)]))
    return (
        f"{metric.label} {verb} from {_level(metric.base, metric.unit)} to {_level(metric.rules, metric.unit)}: "
        f"{way} {size_of(gap.value, metric.unit)} (probably {least} to {most})."
    )


def _no_change(metric: Comparison, gap: Estimate) -> str:
    levels = f"{_level(metric.base, metric.unit)} before, {_level(metric.rules, metric.unit)} now"
    hint = " There is a hint of one, which more games would settle." if gap.low > 0 or gap.high < 0 else ""
    return (
        f"No change was found in {within_sentence(metric.label)} ({levels}), "
        f"though one of up to {_missable(metric, gap)} could have been missed.{hint}"
    )


def _fact(name: str, metric: Comparison, level: Estimate) -> str:
    text = f"{metric.label} came to {figure(level.value, metric.unit)} (probably {interval(level, metric.unit)})."
    if name not in _ROLES:
        return text
    this, other = _ROLES[name]
    if level.low <= 0.5 <= level.high:
        return f"{text} That shows no clear advantage in {this} or {other.removeprefix('going ')}."
    return f"{text} {(this if level.value > 0.5 else other).capitalize()} is an advantage."


def _missable(metric: Comparison, gap: Estimate) -> str:
    return size_of(max(-gap.low, gap.high), metric.unit)


def size_of(change: float, unit: Unit) -> str:
    return f"{number(abs(change), unit)} percentage points" if unit == "share" else figure(abs(change), unit)


def _level(estimate: Estimate | None, unit: Unit) -> str:
    return figure(estimate.value, unit) if estimate else "nothing"
