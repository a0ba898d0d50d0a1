"""From the parts' standings to a ranked verdict on each, in a hobbyist's words."""

from collections.abc import Mapping, Sequence
from math import inf
from typing import get_args

from houserule.lab.ablate.race import SUSPECT, Standing
from houserule.lab.ablate.readings import View
from houserule.lab.ablate.study import Arm, Study
from houserule.lab.ablate.verdicts import Measure, Outcome, RuleEffect, RuleVerdict
from houserule.lab.cautions import some
from houserule.lab.figures import counted, figure, number, within_sentence
from houserule.lab.results import Estimate, Unit

MOST_TOLD = 2
"""Side effects in one sentence. The page has them all."""


def tell_verdicts(
    study: Study, standings: Mapping[str, Standing], metrics: Mapping[str, Measure], refused: Mapping[Arm, str]
) -> tuple[RuleVerdict, ...]:
    ranked = []
    for name, standing in standings.items():
        part, effects = study.parts[name], _effects(standing, metrics)
        why_not = next((refused[arm] for arm in study.arms([name]) if arm in refused), "")
        outcome, text = _judgement(study, name, standing, effects, metrics, why_not)
        verdict = RuleVerdict(
            name,
            outcome,
            text,
            rules=part.rule_ids,
            summary=part.summary,
            needs=tuple(each for each in study.parts if each in part.needs and study.kind == "patch"),
            needed_by=study.needed_by(name),
            games=standing.twinned,
            differing=standing.differing,
            in_final=standing.is_finalist,
            effects=None if outcome == "untested" else effects,
        )
        ranked.append(((get_args(Outcome).index(outcome), -_size(standing, metrics)), verdict))
    aside = (RuleVerdict(name, "untested", f"{why[0].upper()}{why[1:]}.") for name, why in study.set_aside.items())
    return (*(verdict for _, verdict in sorted(ranked, key=lambda each: each[0])), *aside)


def tell_headline(study: Study, verdicts: Sequence[RuleVerdict], metrics: Mapping[str, Measure]) -> str:
    focus = [measure for measure in metrics.values() if measure.is_focus]
    what = within_sentence(focus[0].label) if len(focus) == 1 else "who wins"
    noun = "ruling" if study.kind == "rulings" else "rule"
    tested = sum(verdict.outcome != "untested" for verdict in verdicts)
    named = [verdict.id for verdict in verdicts if verdict.outcome == "matters"]
    if not tested:
        return f"No {noun} could be tested."
    if not any(metrics[name].is_focus for verdict in verdicts for name in verdict.effects or ()):
        return f"No game gave a value for {what}."
    if not named:
        return f"Of {counted(tested, noun)} tested, none was shown to change {what}."
    return f"Of {counted(tested, noun)} tested, {len(named)} change{'' if named[1:] else 's'} {what}: {some(named)}."


def _effects(standing: Standing, metrics: Mapping[str, Measure]) -> dict[str, RuleEffect]:
    effects = {}
    for metric in metrics:
        if summed := standing.overall(metric):
            view, overall = summed
            sides = standing.effects.get((metric, "alone")), standing.effects.get((metric, "removal"))
            own = overall._replace(value=-overall.value) if view == "removal" else overall
            alone, removal, in_mixes = (each and each.estimate for each in (*sides, standing.in_mixes.get(metric)))
            changed = any(each == metric for each, _ in standing.changed)
            least = standing.could_see.get(metric)
            is_beyond_reach = metrics[metric].unit == "share" and (least or 0) >= 1
            effects[metric] = RuleEffect(
                alone, removal, own.estimate, in_mixes, changed, None if is_beyond_reach else least
            )
    return effects


def _size(standing: Standing, metrics: Mapping[str, Measure]) -> float:
    """The largest change that was found in the focus, or else how plain any other was, or how near one came."""
    focus = [name for name, measure in metrics.items() if measure.is_focus]
    if found := [abs(standing.effects[key].value) for key in standing.changed if key[0] in focus]:
        return max(found)
    known = [standing.effects[key] for key in standing.changed] or filter(None, map(standing.scouted, focus))
    return max((abs(each.value) / each.error for each in known), default=0.0)


def _judgement(
    study: Study,
    name: str,
    standing: Standing,
    effects: Mapping[str, RuleEffect],
    metrics: Mapping[str, Measure],
    why_not: str,
) -> tuple[Outcome, str]:
    if not standing.effects:
        reason = f"The game cannot be played that way: {why_not}"
        return "untested", reason if why_not else "None of its games ended, or the run was over before its turn."
    games = counted(standing.twinned, "game")
    if not standing.came_into_play:
        return "untested", f"{'Its rule' if study.kind == 'rulings' else 'It'} never came into play in {games}."
    changed = [metric for metric, effect in effects.items() if effect.changed]
    main, rest = ([each for each in changed if metrics[each].is_focus == wanted] for wanted in (True, False))
    words = [_change(study, standing, metric, metrics[metric]) for metric in main]
    if rest:
        words.append(_side_effects(study, standing, rest, metrics, bool(main)))
    if not standing.differing:
        words.append(f"All {games} went the same either way.")
    if not main:
        words.append(_limits(effects, metrics))
    is_suspect = not main and not standing.is_finalist and standing.lead and standing.lead.strength >= SUSPECT
    if is_suspect and standing.lead:
        label, only = within_sentence(metrics[standing.lead.metric].label), study.parts[name].rule_ids[0]
        words.insert(0, f"It seems to change {label}. To find out, run again with --only {only}.")
    if study.kind != "rulings" and changed and (needed_by := study.needed_by(name)):
        words.append(f"Removing it also removes what needs it: {some(needed_by, 4)}.")
    if why_not:
        words.append(f"One of its comparisons cannot be played: {why_not}")
    outcome: Outcome = "matters" if main else "suspect" if is_suspect else "side-effects" if rest else "no-change-found"
    return outcome, " ".join(filter(None, words))


def _change(study: Study, standing: Standing, metric: str, measure: Measure) -> str:
    ways: dict[View, str] = {"alone": "by itself", "removal": "when it is removed"}
    if study.kind == "rulings":
        ways = {"alone": "with this answer"}
    sizes = [
        f"{_shift(standing.effects[metric, view].estimate, measure.unit)} {way}"
        for view, way in ways.items()
        if (metric, view) in standing.effects
    ]
    return f"{measure.label}: {', and '.join(sizes)}."


def _side_effects(
    study: Study, standing: Standing, changed: Sequence[str], metrics: Mapping[str, Measure], is_also: bool
) -> str:
    """The plainest few, each as what having the part does."""
    found = {
        metric: min(
            (key for key in sorted(standing.changed) if key[0] == metric),
            key=lambda key: (key[1] != "overall", standing.effects[key].p_value),
        )
        for metric in changed
    }
    told = []
    for key in sorted(found.values(), key=lambda key: standing.effects[key].p_value)[:MOST_TOLD]:
        effect, measure = standing.effects[key], metrics[key[0]]
        own = effect._replace(value=-effect.value) if key[1] == "removal" else effect
        told.append(f"{within_sentence(measure.label)} {_shift(own.estimate, measure.unit)}")
    more = f"; and {counted(len(changed) - len(told), 'more figure')}" if changed[len(told) :] else ""
    opening = "this answer" if study.kind == "rulings" else "it"
    return f"{'Also with' if is_also else 'With'} {opening}: {'; '.join(told)}{more}."


def _shift(estimate: Estimate, unit: Unit) -> str:
    low, high = (number(end, unit, signed=True) for end in (estimate.low, estimate.high))
    return f"{_amount(estimate.value, unit, signed=True)} ({low} to {high})"


def _amount(value: float, unit: Unit, *, signed: bool = False) -> str:
    """A change in a share is in points, as in "+8.1 points"."""
    return f"{number(value, unit, signed=signed)} points" if unit == "share" else figure(value, unit, signed=signed)


def _limits(effects: Mapping[str, RuleEffect], metrics: Mapping[str, Measure]) -> str:
    seen = [(metrics[name], each.could_see) for name, each in effects.items() if metrics[name].is_focus]
    if not seen:
        return ""
    (first, least), label = seen[0], within_sentence(seen[0][0].label)
    if least is None:
        return f"These games were too few to see any change in {label}."
    most = max(each or inf for _, each in seen)
    rest = f", or of {_amount(most, first.unit)} in any score" if least < most < inf else ""
    return f"The run could have seen a change of {_amount(least, first.unit)} in {label}{rest}."
