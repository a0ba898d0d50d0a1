"""A sweep from beginning to end: every cell on the same seeds, then the search for a goal, then its check."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from houserule.engine.dice import SEEDS
from houserule.engine.errors import HouseruleError, unknown
from houserule.engine.rules import Setting
from houserule.lab import cautions, statistics
from houserule.lab.commands import sweep_command
from houserule.lab.ledger import Ledger
from houserule.lab.metrics import HEADLINE_SCORES, Gauge, find_echoes, gauges_of, sample_all
from houserule.lab.plan import ArmPlan
from houserule.lab.programme import Programme, Terms, draw_up
from houserule.lab.results import Caution, Failure
from houserule.lab.schedule import MOST_GAMES, swapping_seats
from houserule.lab.statistics import Sample
from houserule.lab.stopping import Length, Stopped, play_until, widest
from houserule.lab.sweep.dials import Cell, Dial, cells_of, read_dials, spelt
from houserule.lab.sweep.effects import Samples, find_effects
from houserule.lab.sweep.goals import CHECK_TIMES, Answer, Goal, GoalCheck, pursue, read_target
from houserule.lab.sweep.results import Series, Sweep
from houserule.lab.sweep.sentences import tell_findings, tell_verdict
from houserule.lab.venue import Venue
from houserule.patches import Shelf, rules_for_mustering
from houserule.patches.claims import metric_key

_USUAL_CLOSER_LOOK = 2
"""Cells, for sharing out the minutes."""


class Question(NamedTuple):
    """What was asked, as it was typed."""

    vary: tuple[str, ...]
    metrics: tuple[str, ...]
    goal: str | None
    bot: str


class Sweeper:
    """Making one finds every mistake in the question, before any game."""

    def __init__(self, terms: Terms, shelf: Shelf, question: Question) -> None:
        self._terms, self._shelf, self._question = terms, shelf, question
        self._seatings = swapping_seats(question.bot)
        as_now = draw_up(terms, shelf)
        self._rules = as_now.steward.rulebooks[0]
        self._dials = read_dials(question.vary, self._rules, self._accepts)
        self._cells = cells_of(self._dials)
        gauges = gauges_of(as_now, Ledger([], (), 0, False, 0.0))
        # Only the games can show whether anyone attacks.
        gauges.setdefault("attacker_score", gauges["first_player_score"])
        self._goal = None if question.goal is None else _read_goal(question.goal, gauges)
        asked = [_metric(name, gauges, "--metric") for typed in question.metrics for name in _names(typed, gauges)]
        self._named = list(dict.fromkeys([*([self._goal.metric] if self._goal else []), *asked]))
        self._programme = self._draw_up(self._cells)
        self._failures: dict[Failure, None] = {}
        self._games: dict[tuple[Cell, int], int] = {}

    def run(self, venue: Venue, length: Length) -> Sweep:
        dials, goal = self._dials, self._goal
        stopped = self._play_cells(venue, length)
        ledger = stopped.ledger
        gauges = self._gauges(ledger)
        readings = sample_all(ledger, list(gauges.values()))
        samples = {name: dict(zip(self._cells, arms, strict=True)) for name, arms in zip(gauges, readings, strict=True)}
        effects = find_effects(dials, samples, goal.metric if goal else None)
        metrics = {
            name: Series(
                gauge.label,
                gauge.unit,
                {cell: statistics.mean(sample) for cell, sample in samples[name].items()},
                tuple(effects.get((name, along)) for along in range(len(dials))),
            )
            for name, gauge in gauges.items()
            if any(sample.count for sample in samples[name].values())
        }
        usual = () if self._question.metrics else HEADLINE_SCORES
        wanted = [*self._named, *usual, *(name for name, series in metrics.items() if series.moved)]
        shown = tuple(name for name in dict.fromkeys(wanted) if name in metrics)
        answer = None
        if goal and goal.metric in metrics:
            moves = [bool(effect and effect.moves) for effect in metrics[goal.metric].effects]
            answer = self._answer(venue, goal, samples[goal.metric], moves, stopped.games)
        elif goal:
            answer = Answer(goal, "unchecked")
        fired = {dial.rule: sum(arm.fired[dial.rule] for arm in ledger.arms) for dial in dials}
        failures = tuple(dict.fromkeys([*ledger.failures, *self._failures]))
        games = ledger.games + sum(self._games.values())
        vary, typed_metrics, typed_goal, bot = self._question
        return Sweep(
            rules=self._rules.name,
            title=self._rules.title,
            dials=dials,
            metrics=metrics,
            shown=shown,
            findings=tuple(tell_findings(dials, metrics, shown)),
            answer=answer,
            verdict=tell_verdict(dials, answer, metrics.get(answer.goal.metric)) if answer else (),
            fired=fired,
            seed=self._terms.seed,
            games_each=len(ledger.arms[0].games),
            games=games,
            reused=max(0, games - venue.played),
            interrupted=venue.interrupted,
            cautions=(
                *_about_idle_rules(dials, fired, metrics, failures),
                *self._about_run(stopped._replace(ledger=replace(ledger, failures=failures)), metrics, venue),
            ),
            failures=failures,
            command=sweep_command(self._terms, vary, typed_metrics, typed_goal, bot, stopped.games),
        )

    def _arm(self, settings: Sequence[tuple[str, str, Setting]]) -> ArmPlan:
        rules, switches = self._terms.arms[0]
        return ArmPlan(rules, switches._replace(settings=(*switches.settings, *settings)))

    def _accepts(self, rule: str, name: str, value: Setting) -> bool:
        try:
            rules_for_mustering(*self._arm([(rule, name, value)]), self._shelf)
        except HouseruleError:
            return False
        return True

    def _draw_up(self, cells: Sequence[Cell]) -> Programme:
        arms = tuple(
            self._arm([(dial.rule, dial.name, spelt(value)) for dial, value in zip(self._dials, cell, strict=True)])
            for cell in cells
        )
        return draw_up(replace(self._terms, arms=arms), self._shelf)

    def _gauges(self, ledger: Ledger) -> dict[str, Gauge]:
        """Those to test."""
        gauges, echoes = gauges_of(self._programme, ledger), find_echoes(self._programme)
        others = [] if self._question.metrics else [name for name in gauges if name not in echoes]
        return {name: gauges[name] for name in (*self._named, *others) if name in gauges}

    def _play_cells(self, venue: Venue, length: Length) -> Stopped:
        def doubt(ledger: Ledger) -> float:
            gauges = gauges_of(self._programme, ledger)
            shares = [name for name in self._named if name in gauges and gauges[name].unit == "share"]
            scores = [gauges[name] for name in shares or HEADLINE_SCORES if name in gauges]
            return widest(statistics.mean(sample) for arms in sample_all(ledger, scores) for sample in arms)

        later = CHECK_TIMES + _USUAL_CLOSER_LOOK * any(dial.is_open for dial in self._dials) if self._goal else 0
        if length.minutes:
            length = length._replace(minutes=length.minutes * len(self._cells) / (len(self._cells) + later))
        elif self._goal and not length.precision:
            venue.to_come = CHECK_TIMES * length.games
        schedule = partial(self._programme.fixtures, self._seatings)
        return play_until(venue, self._programme.steward, schedule, length, doubt)

    def _answer(self, venue: Venue, goal: Goal, samples: Samples, moves: Sequence[bool], games: int) -> Answer:
        check_games = min(MOST_GAMES, CHECK_TIMES * games)

        def measure(cells: Sequence[Cell]) -> Samples | None:
            venue.to_come = check_games
            return self._measure(venue, goal.metric, self._terms.seed, games, cells)

        def check(cell: Cell, attempt: int) -> GoalCheck:
            venue.to_come, seed = 0, (self._terms.seed + attempt) % SEEDS
            fresh = self._measure(venue, goal.metric, seed, check_games, [cell])
            return GoalCheck(cell, statistics.mean(fresh[cell]) if fresh else None, self._games.get((cell, seed), 0))

        return pursue(goal, self._dials, samples, moves, measure, check)

    def _measure(
        self, venue: Venue, metric: str, seed: int, games: int, cells: Sequence[Cell]
    ) -> dict[Cell, Sample] | None:
        """Another `seed` gives other dice, with the same armies, tables and missions."""
        if venue.interrupted:
            return None
        programme = self._draw_up(cells)
        seeds = programme._replace(terms=replace(programme.terms, seed=seed)).fixtures(self._seatings, games)
        ledger = venue.play(programme.steward, seeds)
        self._failures |= dict.fromkeys(ledger.failures)
        for cell, arm in zip(cells, ledger.arms, strict=True):
            if seed != self._terms.seed or cell not in self._cells:
                self._games[cell, seed] = len(arm.games)
        gauge = gauges_of(programme, ledger).get(metric)
        if ledger.interrupted or gauge is None:
            return None
        return dict(zip(cells, next(sample_all(ledger, [gauge])), strict=True))

    def _about_run(self, stopped: Stopped, metrics: Mapping[str, Series], venue: Venue) -> Iterator[Caution]:
        yield from stopped.cautions
        each = "value" if len(self._dials) == 1 else "pair of values"
        for kind, text in cautions.about_run(self._programme, stopped.ledger, stopped.games):
            yield Caution(kind, text.replace("for each rule set", f"for each {each}"))
        if venue.interrupted and not stopped.ledger.interrupted:
            yield Caution("interrupted", "The run was stopped before the goal was checked.")
        if metrics and (silent := [name for name in self._named if name not in metrics]):
            yield Caution("notice", f"No game gave a figure for {', '.join(silent)}.")


def _names(typed: str, gauges: Mapping[str, Gauge]) -> list[str]:
    """Several may be joined by commas, though an army's name may have one too."""
    return [typed] if typed in gauges else typed.split(",")


def _metric(typed: str, gauges: Mapping[str, Gauge], place: str) -> str:
    for name in gauges:
        if metric_key(name) == metric_key(typed):
            return name
    raise unknown("metric", typed, gauges, place=place)


def _read_goal(typed: str, gauges: Mapping[str, Gauge]) -> Goal:
    name, _, target = typed.rpartition("=")
    if not name.strip():
        raise HouseruleError(f"{typed[:100]!r} should read metric=value, as in first_player_score=0.5.", place="--goal")
    metric = _metric(name, gauges, "--goal")
    gauge = gauges[metric]
    return Goal(metric, read_target(target, gauge.unit, gauge.scale.least), gauge.unit)


def _about_idle_rules(
    dials: Sequence[Dial], fired: Mapping[str, int], metrics: Mapping[str, Series], failures: Sequence[Failure]
) -> Iterator[Caution]:
    """A setting that the game only reads can matter though its rule never fires."""
    for along, dial in enumerate(dials):
        effects = [effect for series in metrics.values() if (effect := series.effects[along])]
        if effects and not fired[dial.rule] and not any(effect.moves for effect in effects):
            hint = "Try armies, tables or missions that bring it about."
            if any(f"in the rule {dial.rule!r}" in failure.error for failure in failures):
                hint = "It crashed in the games that needed it, and those are left out."
            text = f"The rule {dial.rule} never came into play, so this sweep says nothing of {dial.key}."
            yield Caution("never-fired", f"{text} {hint}")
