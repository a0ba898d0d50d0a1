"""A whole ablation, from what a user asked for to the verdicts."""

import time
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from houserule.engine.errors import HouseruleError, unknown
from houserule.lab import cautions
from houserule.lab.ablate.parts import study_rules
from houserule.lab.ablate.race import race
from houserule.lab.ablate.readings import Round, View, measure
from houserule.lab.ablate.rulings import study_rulings
from houserule.lab.ablate.sittings import MOST_IN_ROUND, Sittings
from houserule.lab.ablate.study import Study
from houserule.lab.ablate.telling import tell_headline, tell_verdicts
from houserule.lab.ablate.verdicts import Ablation, Measure
from houserule.lab.commands import ablate_command
from houserule.lab.figures import counted, number
from houserule.lab.ledger import Ledger
from houserule.lab.metrics import ARMY_SCORE, HEADLINE_SCORES, find_echoes, gauges_of
from houserule.lab.programme import Programme
from houserule.lab.results import Caution
from houserule.lab.schedule import swapping_seats
from houserule.lab.statistics import Weighed
from houserule.lab.stopping import Length, widest
from houserule.lab.venue import Venue
from houserule.patches import Shelf
from houserule.patches.claims import metric_key

USUAL_TOTAL, USUAL_LEAST, USUAL_MOST = 4000, 40, 400
"""Unless told otherwise, a run has about the first in all, and for each arm something between the other two."""
FEW_GAMES = 60
"""In each arm of the survey."""


class Question(NamedTuple):
    """As the user put it."""

    against: str | None = None
    rulings: bool = False
    only: Sequence[str] = ()
    metric: str | None = None
    bot: str = "standard"
    rounds: Sequence[int] | None = None


def choose_study(programme: Programme, question: Question) -> Study:
    """The programme has the rules and, if they have one, their base."""
    rules, *others = programme.steward.rulebooks
    base = others[0] if others else None
    if base and any(each not in rules.rule_sets for each in base.rule_sets[: len(base.rule_sets) - _own(programme)]):
        cause = f"{rules.name} does not build on {base.name}, so it cannot be taken apart down to that."
        raise HouseruleError(f"{cause} `playtest` compares any two.", place="--against")
    study = (study_rulings if question.rulings else study_rules)(rules, base)
    if not study.on_trial:
        nothing = "has no ruling to try" if question.rulings else "has no rule to try"
        beyond = f" beyond those of {base.name}" if base else ""
        why = "".join(f" As for {name}, {reason}." for name, reason in list(study.set_aside.items())[:5])
        raise HouseruleError(f"{rules.name} {nothing}{beyond}.{why}{_deeper(programme, question)}")
    return study.only(question.only)


def _own(programme: Programme) -> int:
    """How many of a rulebook's rule sets are armies' own."""
    return len(programme.steward.armies_with_rules)


def _deeper(programme: Programme, question: Question) -> str:
    """How to reach the rules of a base that is itself a patch."""
    _, *others = programme.steward.rulebooks
    if question.against or not others or len(others[0].rule_sets) - _own(programme) < 2:
        return ""
    what = "rulings" if question.rulings else "rules"
    return f" To try the {what} of {others[0].name} too, add --against {others[0].rule_sets[0].name}."


def usual_games(study: Study) -> int:
    return max(USUAL_LEAST, min(USUAL_MOST, USUAL_TOTAL // len(study.arms(study.on_trial))))


def read_rounds(typed: str | Sequence[int]) -> list[int]:
    words = typed.split(",") if isinstance(typed, str) else list(map(str, typed))
    if len(words) != 3 or not all(word.strip().isdecimal() and int(word[:20]) <= MOST_IN_ROUND for word in words):
        cause = f"must be three whole numbers up to {MOST_IN_ROUND:,}, for the survey, the mixes and the final"
        raise HouseruleError(f"{cause}, such as 80,100,500.", place="--rounds")
    return list(map(int, words))


def choose_metrics(programme: Programme, typed: str | None) -> dict[str, Measure]:
    """Every metric but those that restate another. The focus is the one that was asked for, or else the scores."""
    gauges, echoes = gauges_of(programme, _NO_GAMES), find_echoes(programme)
    labels = {name: Measure(gauge.label, gauge.unit, False) for name, gauge in gauges.items()}
    labels["attacker_score"] = Measure("The attacker's score", "share", False)
    scores = [name for name in (*HEADLINE_SCORES, *labels) if name in HEADLINE_SCORES or name.startswith(ARMY_SCORE)]
    focus = [name for name in scores if name not in echoes]
    if typed is not None:
        focus = [name for name in labels if metric_key(name) == metric_key(typed)][:1]
        if not focus:
            raise unknown("metric", typed, labels, place="--metric")
    hidden = {*echoes, *map(echoes.get, focus)}.difference(focus)
    names = dict.fromkeys([*focus, *scores, *labels])
    return {name: labels[name]._replace(is_focus=name in focus) for name in names if name not in hidden}


_NO_GAMES = Ledger([], (), 0, False, 0.0)


def run_ablation(
    study: Study, programme: Programme, shelf: Shelf, venue: Venue, question: Question, length: Length
) -> Ablation:
    began, metrics = time.monotonic(), choose_metrics(programme, question.metric)
    seatings = swapping_seats(question.bot)
    programme.fixtures(seatings, 2 * programme.fixtures(seatings, 1).cycle)
    if length.precision and (length.minutes or question.rounds):
        raise HouseruleError(
            "this sets the length of the run, so leave out --minutes and --rounds.", place="--precision"
        )
    focus = [name for name, each in metrics.items() if each.is_focus]
    wanted = focus if question.metric and metrics[focus[0]].unit == "share" else HEADLINE_SCORES

    def doubt(survey: Round) -> float:
        return _doubt((measure(survey, study.twins(name), wanted) for name in study.on_trial), wanted)

    sittings = Sittings(study, programme, shelf, venue, question.bot, length, question.rounds, doubt)
    standings = race(study, sittings.play, focus, [name for name in metrics if name not in focus], programme.terms.seed)
    measured = {metric for standing in standings.values() for metric, _ in standing.effects}
    verdicts = tell_verdicts(study, standings, metrics, sittings.refused)
    rules, *others = programme.steward.rulebooks
    by_rounds = question.rounds or length.minutes or length.precision
    noted = list(_cautions(programme, question, sittings, venue))
    left = _doubt((standing.effects for standing in standings.values()), wanted)
    if length.precision and left > length.precision and not venue.interrupted:
        asked, reached = number(length.precision, "share"), number(left, "share")
        noted.append(
            Caution("few-games", f"The changes are known to within {reached} points, and not the {asked} asked for.")
        )
    size = ["--rounds", ",".join(map(str, sittings.rounds))] if by_rounds else ["--games", str(length.games)]
    return Ablation(
        kind=study.kind,
        rules=" ".join(study.rules.words),
        title=rules.title,
        base=others[0].name if others and study.kind == "patch" else None,
        headline=tell_headline(study, verdicts, metrics),
        verdicts=verdicts,
        metrics={name: each for name, each in metrics.items() if name in measured or [name] == focus},
        games=sittings.games,
        rounds=tuple(sittings.rounds),
        seconds=time.monotonic() - began,
        interrupted=venue.interrupted,
        cautions=tuple(noted),
        failures=tuple(sittings.failures),
        command=_command(programme, question, size),
    )


def _doubt(parts: Iterable[Mapping[tuple[str, View], Weighed]], metrics: Sequence[str]) -> float:
    return widest(each.estimate for effects in parts for (metric, _), each in effects.items() if metric in metrics)


def _command(programme: Programme, question: Question, size: Sequence[str]) -> str:
    asked = question.against, question.only, question.metric, question.bot, question.rulings
    return ablate_command(programme.terms, *asked, size)


def _cautions(programme: Programme, question: Question, sittings: Sittings, venue: Venue) -> Iterator[Caution]:
    if venue.interrupted:
        yield Caution("interrupted", f"The run was stopped after {counted(sittings.games, 'game')}.")
    elif sittings.is_out_of_time:
        yield Caution("few-games", "The time ran out before the last round, so the best leads were not followed up.")
    if failures := sittings.failures:
        yield Caution(
            "failed",
            f"{counted(len(failures), 'game')} crashed or stalled. Each is left out with its twins, which may bias the "
            f"figures. The first had seed {failures[0].seed}: {failures[0].error}.",
        )
    if sittings.rounds[0] < FEW_GAMES:
        yield Caution(
            "few-games",
            f"The survey had {counted(sittings.rounds[0], 'game')} for each version of the rules, so a rule that "
            "seldom comes up may have been missed. Give it longer with --minutes, or fewer rules with --only.",
        )
    if deeper := _deeper(programme, question):
        yield Caution("notice", deeper.strip())
    yield from cautions.about_armies(programme)
