"""A rule set against its base: the whole experiment, from terms to findings."""

from functools import partial

from houserule.lab import cautions, minutes
from houserule.lab.claims import Docket
from houserule.lab.commands import playtest_command
from houserule.lab.findings import state_method, tell_findings
from houserule.lab.game_table import played_games
from houserule.lab.metrics import find_echoes, headline_scores, judge
from houserule.lab.playtest import breakdowns, idle
from houserule.lab.playtest.battle import picture_battle, typical_fixture
from houserule.lab.playtest.results import Playtest
from houserule.lab.programme import Programme
from houserule.lab.results import Caution
from houserule.lab.schedule import swapping_seats
from houserule.lab.stopping import Length, Stopped, play_until, widest
from houserule.lab.venue import Venue
from houserule.patches.faults import describe_crash


def run_playtest(
    programme: Programme, venue: Venue, docket: Docket, *, against: str | None, bot: str, length: Length
) -> Playtest:
    """`against` is the second arm's name, if the user chose it."""
    schedule = partial(programme.fixtures, swapping_seats(bot))
    stopped = play_until(
        venue, programme.steward, schedule, length, lambda so_far: widest(headline_scores(programme, so_far))
    )
    return docket.settle(sum_up(programme, stopped, against=against, bot=bot), stopped, venue)


def sum_up(programme: Programme, stopped: Stopped, *, against: str | None, bot: str) -> Playtest:
    steward, ledger, games = programme.steward, stopped.ledger, stopped.games
    rules, *others = (breakdowns.describe_arm(steward, ledger, arm) for arm in range(len(ledger.arms)))
    metrics = judge(programme, ledger)
    noted = [
        *stopped.cautions,
        *cautions.about_run(programme, ledger, games),
        *idle.about_rules(steward, ledger, rules),
    ]
    battle = None
    if played := ledger.arms[0].games:
        try:
            battle = picture_battle(steward, typical_fixture(played))
        except Exception as error:  # A fault in a picture must not cost the whole run.
            noted.append(Caution("notice", f"The typical battle could not be shown: {describe_crash(error)}."))
    return Playtest(
        rules=rules,
        base=others[0] if others else None,
        bot=bot,
        seed=programme.terms.seed,
        planned=games,
        games=ledger.games,
        interrupted=ledger.interrupted,
        seconds=ledger.seconds,
        reused=ledger.reused,
        command=playtest_command(programme.terms, against, [bot], games),
        findings=tell_findings(metrics, find_echoes(programme)),
        cautions=tuple(noted),
        failures=ledger.failures,
        metrics=metrics,
        armies=breakdowns.describe_armies(steward, ledger, metrics),
        by_mission=breakdowns.by_mission(ledger),
        by_table=breakdowns.by_table(steward, ledger),
        losses_by_turn=breakdowns.losses_by_turn(ledger),
        minutes_model=minutes.MODEL,
        method=state_method(bool(others), programme.shares_missions),
        _battle=battle,
        _games=played_games(steward, ledger),
    )
