"""The claims of one playtest: whose games each needs, playing those that the run lacks, and the verdicts."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from math import ceil, floor, log10
from typing import Any

from houserule.engine.claims import Claim, Variant
from houserule.engine.errors import HouseruleError
from houserule.engine.rulebook import Rulebook, Switches
from houserule.lab import statistics
from houserule.lab.claims import conditions
from houserule.lab.claims.readings import read_figure
from houserule.lab.claims.results import Evidence, Judgement
from houserule.lab.claims.weighing import weigh
from houserule.lab.claims.wording import FOR_PEOPLE, tell_evidence
from houserule.lab.commands import playtest_command
from houserule.lab.figures import counted, listed
from houserule.lab.ledger import Ledger
from houserule.lab.plan import ArmPlan, Fixture
from houserule.lab.playtest.results import Playtest
from houserule.lab.programme import Programme, draw_up
from houserule.lab.results import Caution
from houserule.lab.schedule import MOST_GAMES, Together, swapping_seats
from houserule.lab.stopping import FIRST_LOOK, Length, Stopped
from houserule.lab.venue import Seeds, Venue
from houserule.patches import Shelf, base_of, find_rules

MOST_UNASKED = 4
"""The further rule sets that are played for claims, unless the user asks for them all."""
ALL_CLAIMS = " --all-claims"


@dataclass
class _Case:
    claim: Claim
    arms: tuple[ArmPlan, ...] = ()
    """By the claim's sides. One that the playtest has is spelt as it is there."""
    obstacle: str = ""
    """Why it cannot be judged in this run."""


class _Some(Together):
    """Schedules, with only those of their games that are wanted."""

    def __init__(self, schedules: Sequence[Seeds], wanted: Callable[[Fixture], bool]) -> None:
        super().__init__(schedules)
        self._wanted = wanted

    def _fixtures(self, index: int) -> list[Fixture]:
        return list(filter(self._wanted, super()._fixtures(index)))


class Docket:
    """The claims of the rule sets that the base lacks. A base's own claims are not on trial."""

    def __init__(
        self, programme: Programme, shelf: Shelf, *, against: str | None, bots: Sequence[str], plays_more: bool | None
    ) -> None:
        """`plays_more` is whether to play the rules that only claims need. None does so if they are few."""
        self._programme, self._shelf, self._against, self._bots = programme, shelf, against, bots
        self._arms = programme.steward.plan.arms
        self._base = base_of(self._arms[0].rules, shelf)
        tested, inherited = (
            dict.fromkeys(each for named in (shelf.rule_sets(name) if name else ()) for each in named.lineage)
            for name in (self._arms[0].rules, self._base)
        )
        self._cases = [self._case(claim) for each in tested if each not in inherited for claim in each.claims]
        self._tests = sum(len(case.claim.bots or bots) for case in self._cases if case.claim.metric)
        further = [case for case in self._cases if not case.obstacle and self._needs_more(case)]
        if plays_more is None:
            plays_more = len({arm for case in further for arm in case.arms} - {*self._arms}) <= MOST_UNASKED
        self._further: dict[tuple[ArmPlan, ...], Programme] = {}
        for case in further:
            if not plays_more:
                others = [" ".join(arm.words) for arm in dict.fromkeys(case.arms) if arm not in self._arms]
                case.obstacle = f"This run did not play {listed(others)}."
            elif case.arms not in self._further:
                try:
                    terms = replace(programme.terms, arms=tuple(dict.fromkeys(case.arms)))
                    self._further[case.arms] = draw_up(terms, shelf)
                    self._seeds(case.arms, FIRST_LOOK)
                except HouseruleError as error:
                    self._further.pop(case.arms, None)
                    case.obstacle = f"Its games cannot be played here: {error}"

    def expect(self, venue: Venue, length: Length) -> None:
        """Tells the progress of the games that will follow the playtest's own."""
        if length.precision is None and length.minutes is None:
            venue.to_come = sum(self._new_games(arms, length.games) for arms in self._further)

    def settle(self, playtest: Playtest, stopped: Stopped, venue: Venue) -> Playtest:
        """The playtest, with its claims judged."""
        ledgers: dict[tuple[ArmPlan, ...], Ledger] = {}
        games = 0
        for arms, programme in self._further.items():
            if playtest.rules.games and not venue.interrupted:
                venue.to_come = max(0, venue.to_come - self._new_games(arms, stopped.games))
                ledgers[arms] = ledger = venue.play(programme.steward, self._seeds(arms, stopped.games))
                played = zip(dict.fromkeys(arms), ledger.arms, strict=True)
                games += sum(len(each.games) for arm, each in played if arm not in self._arms)
        failures = dict.fromkeys(each for one in ledgers.values() for each in one.failures)
        failed = tuple(each for each in failures if each not in playtest.failures)
        noted = []
        if failed:
            text = f"{counted(len(failed), 'game')} played for claims crashed or stalled, and their seeds are left out"
            noted.append(Caution("failed", f"{text}. The first had seed {failed[0].seed}: {failed[0].error}."))
        if venue.interrupted and not playtest.interrupted:
            noted.append(Caution("interrupted", "The run was stopped while it played more games for the claims."))
        return replace(
            playtest,
            claims=tuple(self._judge(case, ledgers, stopped) for case in self._cases),
            claim_games=games,
            command=playtest.command + ALL_CLAIMS * bool(self._further),
            interrupted=playtest.interrupted or venue.interrupted,
            failures=playtest.failures + failed,
            cautions=(*noted, *playtest.cautions),
        )

    def _case(self, claim: Claim) -> _Case:
        steward = self._programme.steward
        known = list(map(_standing, steward.rulebooks))
        try:
            arms = []
            for side in claim.sides:
                arm = conditions.arm_of(claim, side, self._arms[0], self._base)
                standing = _standing(find_rules(*arm, steward.armies_with_rules, self._shelf))
                arms.append(self._arms[known.index(standing)] if standing in known else arm)
            lacking = list(conditions.unmet(claim, steward.plan, self._bots))
        except HouseruleError as error:
            return _Case(claim, obstacle=f"Its games cannot be played here: {error}")
        return _Case(claim, tuple(arms), f"This run did not play {listed(lacking)}." if lacking else "")

    def _needs_more(self, case: _Case) -> bool:
        return any(arm not in self._arms for arm in case.arms)

    def _seeds(self, arms: tuple[ArmPlan, ...], games: int) -> Seeds:
        programme = self._further[arms]
        claims = [case.claim for case in self._cases if case.arms == arms and not case.obstacle]
        tests = [conditions.fitting(claim, side, programme.steward.plan) for claim in claims for side in claim.sides]
        bots = dict.fromkeys(bot for claim in claims for bot in conditions.bots_of(claim, self._bots))
        schedules = [programme.fixtures(swapping_seats(bot), games) for bot in bots]
        return _Some(schedules, lambda fixture: any(fits(fixture) for fits in tests))

    def _new_games(self, arms: tuple[ArmPlan, ...], games: int) -> int:
        is_new = [arm not in self._arms for arm in dict.fromkeys(arms)]
        return sum(is_new[fixture.arm] for fixtures in self._seeds(arms, games) for fixture in fixtures)

    def _judge(self, case: _Case, ledgers: dict[tuple[ArmPlan, ...], Ledger], stopped: Stopped) -> Judgement:
        claim, games = case.claim, stopped.games
        if not claim.metric:
            return Judgement(claim, "undecided", FOR_PEOPLE, "people")
        if case.obstacle or (self._needs_more(case) and case.arms not in ledgers):
            return self._not_played(case, case.obstacle or "The run ended before its games.", games)
        programme, ledger = self._further.get(case.arms, self._programme), ledgers.get(case.arms, stopped.ledger)
        arms = list(dict.fromkeys(case.arms) if case.arms in ledgers else self._arms)
        evidence, growth = [], 1.0
        for bot in conditions.bots_of(claim, self._bots):
            sides = [
                _of_side(claim, side, bot, programme, ledger.of_arms(arms.index(arm))).arms[0]
                for side, arm in zip(claim.sides, case.arms, strict=True)
            ]
            if not all(side.games for side in sides):
                return self._not_played(case, "None of this run's games met its conditions.", games)
            figure = read_figure(claim, programme, replace(ledger, arms=sides))
            weighed = figure and weigh(claim, figure.samples, self._tests)
            if not figure or not weighed:
                both = " on both sides of the comparison" * (len(sides) > 1)
                return Judgement(claim, "undecided", f"The games gave no figure for {claim.metric}{both}.", "no-figure")
            rules, against, *_ = *map(statistics.mean, figure.samples), None
            assert rules
            evidence.append(Evidence(bot, weighed.verdict, weighed.estimate, weighed.matters, rules, against))
            growth = max(growth, weighed.growth if weighed.verdict == "undecided" else 1.0)
        assert figure
        names = [self._name(side, arm) for side, arm in zip(claim.sides, case.arms, strict=True)]
        text = tell_evidence(claim, figure.label, figure.unit, names, evidence)
        played = len(stopped.ledger.arms[0].games) // len(self._bots)
        return self._conclude(Judgement(claim, "undecided", text, None, figure.unit, tuple(evidence)), played, growth)

    def _conclude(self, judged: Judgement, games: int, growth: float) -> Judgement:
        """With several bots, a verdict is one that they all reach."""
        text, verdicts = judged.text, {each.verdict for each in judged.evidence}
        if verdicts >= {"supported", "refuted"}:
            return replace(judged, text=f"{text} It depends on the player.", reason="bots-differ")
        if "undecided" not in verdicts:
            return replace(judged, verdict=verdicts.pop())
        if (needed := games * growth) > MOST_GAMES:
            return replace(judged, text=f"{text} It is too close for any run to settle.", reason="more-games")
        more = _rounded_up(max(needed - games, games / 2, FIRST_LOOK - games))
        total = min(MOST_GAMES, games + more)
        command = playtest_command(self._programme.terms, self._against, self._bots, total)
        command += ALL_CLAIMS * bool(self._further)
        text = f"{text} About {more:,} more games would likely settle it."
        return replace(judged, text=text, reason="more-games", more_games=more, command=command)

    def _not_played(self, case: _Case, text: str, games: int) -> Judgement:
        terms = conditions.terms_for(case.claim, self._programme.terms)
        if not case.arms:
            terms = replace(terms, arms=(terms.arms[0]._replace(switches=Switches()),))
        command = playtest_command(terms, None, case.claim.bots or self._bots, max(games, FIRST_LOOK))
        command += ALL_CLAIMS * any(side.on or side.off or side.settings for side in case.claim.sides)
        return Judgement(case.claim, "undecided", text, "not-played", command=command)

    def _name(self, side: Variant, arm: ArmPlan) -> str:
        """Whose games a side's are, in words that follow a figure."""
        settings = [f"{key}={str(value).lower()}" for key, value in side.settings.items()]
        parts = [
            (f"under {arm.rules}", side.base),
            (f"with {listed([*side.on, *settings])}", side.on or settings),
            (f"without {listed(side.off)}", side.off),
            (f"on {listed(side.tables)} tables", side.tables),
        ]
        return " ".join(words for words, holds in parts if holds)


def _standing(rules: Rulebook) -> Any:
    """The same for two arms that play alike."""
    return rules.source.typed, rules.standing


def _of_side(claim: Claim, side: Variant, bot: str, programme: Programme, ledger: Ledger) -> Ledger:
    fits = conditions.fitting(claim, side, programme.steward.plan)
    return ledger.where(lambda fixture: fixture.bots[0] == bot and fits(fixture))


def _rounded_up(number: float) -> int:
    """To two digits, and to whole tens."""
    step = 10 ** max(1, floor(log10(number)) - 1)
    return int(ceil(number / step) * step)
