"""What a sweep found, in a hobbyist's words."""

from collections.abc import Iterator, Mapping, Sequence

from houserule.lab.figures import counted, figure, interval, with_interval, within_sentence
from houserule.lab.findings import size_of
from houserule.lab.results import Finding
from houserule.lab.sweep.dials import Cell, Dial, lines_along, spelt
from houserule.lab.sweep.effects import DialEffect
from houserule.lab.sweep.goals import Answer
from houserule.lab.sweep.results import Series

METHOD = (
    "Every value played the same seeds: the same armies, tables, missions and, as far as the rules allow, dice. So "
    "the gaps between values are often known better than their ranges suggest. A score counts a win as 1 and a draw "
    "as 1/2. Each range is a 95% interval. A setting is said to move a figure only if that stands after allowing for "
    "all the values and figures compared, so that of twenty sweeps of a setting that does nothing, at most about one "
    "finds something. Bots played these games, and people may play differently."
)
_NEARLY = 0.9
_LOOSE = 0.05
"""A goal that is met only within more than this share is still in doubt."""
_BLIND = 0.25
"""Games that could have missed a gap of this share do not show that values are alike."""


def named(dials: Sequence[Dial], cell: Cell) -> str:
    return " and ".join(f"{dial.key}={spelt(value)}" for dial, value in zip(dials, cell, strict=True))


def tell_findings(dials: Sequence[Dial], metrics: Mapping[str, Series], shown: Sequence[str]) -> Iterator[Finding]:
    """What each dial moves, and how much it might move the other figures that are shown."""
    for along, dial in enumerate(dials):
        effects = {name: effect for name, series in metrics.items() if (effect := series.effects[along])}
        moved = [name for name in shown if name in effects and effects[name].moves]
        yield from (Finding("changed", name, _move(dials, along, metrics[name], effects[name])) for name in moved)
        steady = [name for name in shown if name in effects and name not in moved]
        bounds = "; ".join(
            f"{within_sentence(metrics[name].label)}, {size_of(effects[name].at_most, metrics[name].unit)}"
            for name in steady
        )
        if steady:
            what = "these" if steady[1:] else "this"
            if not moved and len(effects) > len(steady):
                what = f"any of the {len(effects)} figures compared"
            text = f"{dial.key} was not found to move {what}. A change of up to this much could have been missed"
            yield Finding("unchanged", "", f"{text}: {bounds}.")


def _move(dials: Sequence[Dial], along: int, series: Series, effect: DialEffect) -> str:
    """It rises or falls only if the ends of the range are nearly as far apart as the lowest and the highest."""
    dial = dials[along]
    line = next(line for line in lines_along(dials, along) if effect.lowest in line)
    levels = {cell: estimate.value for cell in line if (estimate := series.estimates[cell])}
    first, *_, last = levels
    rise = levels[last] - levels[first]
    if dial.kind != "word" and abs(rise) >= _NEARLY * (levels[effect.highest] - levels[effect.lowest]):
        how = f"{'rises' if rise > 0 else 'falls'} as {dial.key} goes up:"
    else:
        first, last, how = effect.lowest, effect.highest, f"depends on {dial.key}: it runs"
    start, end = (f"{figure(levels[cell], series.unit)} at {spelt(cell[along])}" for cell in (first, last))
    held = [f", with {other.key}={spelt(first[index])}" for index, other in enumerate(dials) if index != along]
    return f"{series.label} {how} from {start} to {end}{''.join(held)}."


def tell_verdict(dials: Sequence[Dial], answer: Answer, series: Series | None) -> tuple[str, ...]:
    """The headline, and then what it rests on."""
    if answer.cell is None or series is None:
        return (f"The goal could not be sought: no game gave a figure for {answer.goal.metric}.",)
    unit, values = series.unit, named(dials, answer.cell)
    goal = f"{figure(answer.goal.target, unit)} for {within_sentence(series.label)}"
    if answer.cell == tuple(dial.present for dial in dials):
        values += " (as now)"
    if answer.confirmed is None or answer.within is None:
        return (f"{values} looks nearest to the goal of {goal}, but it was not checked on fresh seeds.",)
    within = size_of(answer.within, unit)
    level = f"{figure(answer.confirmed.value, unit)} (probably {interval(answer.confirmed, unit)})"
    check = f"In {counted(answer.checks[-1].games, 'game')} on fresh seeds, {values} gave {level}."
    for cell, missed, _ in answer.checks[:-1]:
        check += f" The first choice, {named(dials, cell)}, had missed its check, with {with_interval(missed, unit)}."
    loose = ["That is a loose check. Four times the games would about halve the doubt."]
    loose *= unit == "share" and answer.within > _LOOSE
    gap = max((effect.at_most for effect in series.effects if effect), default=0.0)
    missable = size_of(gap, unit)
    flat = f"No value was found to differ from another, though a gap of up to {missable} could have been missed."
    match answer.verdict:
        case "met":
            return (f"The goal of {goal} is met, to within {within}, by {values}.", check, *loose)
        case "any-value":
            alike = "Every value does as well, so far as these games show."
            if unit == "share" and gap > _BLIND:
                alike = "These games are too few to tell the values apart."
            return (f"{alike} The goal of {goal} is met, to within {within}, by {values}.", flat, check, *loose)
        case "out-of-reach":
            side = "above" if answer.confirmed.value > answer.goal.target else "below"
            advice = f"Every value that was tried stays {side} it. {_advice(dials, answer.cell)}"
            return (f"The goal of {goal} cannot be reached in this range.", check, advice if series.moved else flat)
    is_stepped = not any(dial.is_open and dial.kind == "continuous" for dial in dials)
    why = "The goal may lie between two values, or " if is_stepped else "The figure may jump past the goal, or "
    why += "luck may have misled the search: more games would tell."
    return (f"The goal of {goal} is not met. The nearest found is {values}.", check, why if series.moved else flat)


def _advice(dials: Sequence[Dial], cell: Cell) -> str:
    beyond = [
        f"{dial.key} {'below' if value == dial.values[0] else 'above'} {spelt(value)}"
        for dial, value in zip(dials, cell, strict=True)
        if dial.kind != "word" and value in (dial.values[0], dial.values[-1])
    ]
    return f"Try {' or '.join(beyond)} if the rule allows it, or another setting." if beyond else "Try another setting."
