"""Shares the games out in three rounds, and judges the parts.

1. The survey plays every part alone and removed.
2. The mixes play the parts that came into play, about half of them in each arm.
3. The final plays the few best leads alone and removed again.

Each round has seeds of its own, and its size is settled before it is read. A part is judged on the final if it got
there, and else on the survey, so no figure is taken from the games that picked it out.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from math import sqrt
from typing import NamedTuple

from scipy.special import stdtrit

from houserule.lab.ablate.mixes import measure_mixes, mixes_of
from houserule.lab.ablate.readings import Round, View, count_differing, measure
from houserule.lab.ablate.study import Arm, Study
from houserule.lab.statistics import ERROR_RATE, IMAGINED_SEEDS, Weighed, holm

SURVEY, MIXES, FINAL = range(3)
Play = Callable[[int, Sequence[Arm], float], Round]
"""Plays a round's arms, with this share of the games or the time that is left."""

MOST_UNRACED = 3
"""So few parts share all the games equally."""
FEWEST_FINALISTS, MOST_FINALISTS = 2, 5
LEAD = 2.5
"""In standard errors: what earns a place in the final."""
SUSPECT = 3.5
"""What is worth a mention, if the final had no room for it."""

_ONE_SIDED_HANDICAP = 0.5
_FOUR_IN_FIVE, _NINE_IN_TEN = 0.84, 1.28


class _Shares(NamedTuple):
    """Of the error rate. Those of a run's rounds add up to one."""

    focus: float
    others: float
    leads: float = 0.0


_UNRACED, _IN_SURVEY, _IN_FINAL = _Shares(0.8, 0.2), _Shares(0.15, 0.1), _Shares(0.15, 0.1, 0.5)


class Lead(NamedTuple):
    strength: float
    """In standard errors."""
    metric: str
    view: View


@dataclass
class Standing:
    """What is known of one part."""

    effects: Mapping[tuple[str, View], Weighed]
    differing: int
    twinned: int
    """The games in which it was compared, of which `differing` went otherwise than their twins."""
    came_into_play: bool
    results: Mapping[str, int]
    """For each metric that a game wins or loses outright: how many of an arm's games had a value."""
    in_mixes: Mapping[str, Weighed] = field(default_factory=dict)
    lead: Lead | None = None
    is_finalist: bool = False
    changed: set[tuple[str, View]] = field(default_factory=set)
    could_see: dict[str, float] = field(default_factory=dict)
    """By metric: the smallest true change that four runs in five would have found."""

    def overall(self, metric: str) -> tuple[View, Weighed] | None:
        """The one view that sums the part up."""
        views: tuple[View, ...] = ("overall", "alone", "removal")
        return next(((view, self.effects[metric, view]) for view in views if (metric, view) in self.effects), None)

    def scouted(self, metric: str) -> Weighed | None:
        """The part's own effect, from its own arms and the mixes, each counted by its precision."""
        if not (summed := self.overall(metric)):
            return None
        view, own = summed
        own = own._replace(value=-own.value) if view == "removal" else own
        known = [own, *filter(None, [self.in_mixes.get(metric)])]
        precision = sum(each.error**-2 for each in known)
        return Weighed(sum(each.value / each.error**2 for each in known) / precision, precision**-0.5, own.seeds)


def race(study: Study, play: Play, focus: Sequence[str], others: Sequence[str], seed: int) -> dict[str, Standing]:
    """The games go where the `focus` metrics seem to change. The `others` are measured in passing."""
    names, metrics = study.on_trial, [*focus, *others]
    is_raced = len(names) > MOST_UNRACED
    may_mix = sum(study.parts[name].mixes for name in names) > MOST_UNRACED
    survey = play(SURVEY, study.arms(names), 0.3 if may_mix else 0.4 if is_raced else 1.0)
    standings = {name: _standing(study, name, survey, metrics) for name in names}
    live = {name: each for name, each in standings.items() if each.came_into_play and each.effects}
    _judge(live, focus, _IN_SURVEY if is_raced else _UNRACED)
    if not (is_raced and live):
        return standings
    mixed = [name for name in live if study.parts[name].mixes]
    if len(mixed) > MOST_UNRACED:
        for name, effects in measure_mixes(play(MIXES, mixes_of(study, mixed, seed), 0.4), mixed, focus).items():
            live[name].in_mixes = effects
    for standing in live.values():
        standing.lead = _lead(standing, focus)
    strengths = {name: each.lead.strength for name, each in live.items() if each.lead}
    ranked = sorted(strengths, key=lambda name: -strengths[name])
    chosen = ranked[: min(MOST_FINALISTS, max(FEWEST_FINALISTS, sum(each >= LEAD for each in strengths.values())))]
    final = play(FINAL, study.arms(chosen), 1.0) if chosen else {}
    finalists = {name: _standing(study, name, final, metrics) for name in chosen}
    # A final that was cut short may know less than the survey did.
    finalists = {name: each for name, each in finalists.items() if each.twinned >= live[name].twinned}
    for name, standing in finalists.items():
        standing.in_mixes, standing.lead = live[name].in_mixes, live[name].lead
        standing.is_finalist = standing.came_into_play = True
    _judge(finalists, focus, _IN_FINAL)
    if finalists:
        bar = max(LEAD, strengths[chosen[-1]]) if len(chosen) == MOST_FINALISTS else LEAD
        growth = min(each.twinned / live[name].twinned for name, each in finalists.items())
        for name, standing in live.items():
            _allow_for_the_final(standing, focus, bar, growth, len(finalists))
            if name in finalists:
                finalists[name].could_see |= {
                    each: standing.could_see[each] for each in focus if standing.overall(each)
                }
    return standings | finalists


def _standing(study: Study, name: str, played: Round, metrics: Sequence[str]) -> Standing:
    """Some rules act without leaving a record, so a game that went otherwise also shows that one came into play."""
    sides, ids = study.twins(name), study.parts[name].rule_ids
    differing, twinned = count_differing(played, sides)
    arms = [played[arm] for pair in sides.values() for arm in pair if arm in played]
    fired = any(rule_id in arm.fired for arm in arms for rule_id in ids)
    values = arms[-1].values if arms else {}
    results = {metric: len(readings) for metric, (scale, readings) in values.items() if scale.all_or_nothing}
    return Standing(measure(played, sides, metrics), differing, twinned, fired or bool(differing), results)


def _lead(standing: Standing, focus: Sequence[str]) -> Lead | None:
    """The best reason to think that a part matters."""
    leads = [
        Lead(abs(weighed.value) / weighed.error - _ONE_SIDED_HANDICAP, metric, view)
        for (metric, view), weighed in standing.effects.items()
        if metric in focus
    ]
    for metric in focus:
        if (summed := standing.overall(metric)) and (scouted := standing.scouted(metric)):
            leads.append(Lead(abs(scouted.value) / scouted.error, metric, summed[0]))
    return max(leads, default=None)


def _judge(standings: Mapping[str, Standing], focus: Sequence[str], shares: _Shares) -> None:
    """Holm's correction, in each family of tests with its own share of the error rate."""
    tests = {(name, *key): weighed for name, each in standings.items() for key, weighed in each.effects.items()}
    leads = {(name, each.lead.metric, each.lead.view) for name, each in standings.items() if each.lead}
    families = [
        (shares.focus, [key for key in tests if key[1] in focus]),
        (shares.others, [key for key in tests if key[1] not in focus]),
        (shares.leads, [key for key in tests if key in leads]),
    ]
    for share, keys in families:
        for name, metric, view in holm({key: tests[key].p_value / share for key in keys}):
            standings[name].changed.add((metric, view))
        for key in keys:
            name, metric, _ = key
            least = _least_seen(tests[key], standings[name].results.get(metric), share / len(keys), _FOUR_IN_FIVE)
            standings[name].could_see[metric] = min(least, standings[name].could_see.get(metric, least))


def _least_seen(test: Weighed, results: int | None, share: float, margin: float, growth: float = 1.0) -> float:
    """The change that passes a test with this `share` of the error rate, by a `margin` in standard errors.

    However alike the twins were, a change in a score has to turn a fair number of the `results` before it can stand.
    """
    critical = float(stdtrit(max(1, test.seeds * growth - 1), 1 - ERROR_RATE * share / 2))
    turned = ((critical + margin / 2) ** 2 + IMAGINED_SEEDS) / (results * growth) if results else 0.0
    return max(turned, (critical + margin) * test.error / sqrt(growth))


def _allow_for_the_final(standing: Standing, focus: Sequence[str], bar: float, growth: float, finalists: int) -> None:
    """A change is also seen if it clears the `bar` for the final, and then stands in `growth` times the games."""
    for metric in focus:
        if (summed := standing.overall(metric)) and (scouted := standing.scouted(metric)):
            share = _IN_FINAL.leads / finalists
            to_stand = _least_seen(summed[1], standing.results.get(metric), share, _NINE_IN_TEN, growth)
            least = max((bar + _NINE_IN_TEN) * scouted.error, to_stand)
            standing.could_see[metric] = min(least, standing.could_see[metric])
