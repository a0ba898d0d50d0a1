"""One bot against another."""

from collections import Counter
from functools import partial

from houserule.lab.accounts import Duel
from houserule.lab.cautions import about_run
from houserule.lab.commands import duel_command
from houserule.lab.ledger import Played
from houserule.lab.metrics import Gauge, compare
from houserule.lab.programme import Programme
from houserule.lab.schedule import swapping_bots
from houserule.lab.statistics import OUTCOME
from houserule.lab.stopping import Length, play_until, widest
from houserule.lab.venue import Venue


def run_duel(programme: Programme, venue: Venue, bots: tuple[str, str], *, length: Length) -> Duel:
    plan = programme.steward.plan

    def score(game: Played) -> float:
        return game.record.score(game.fixture.bots.index(bots[0]))

    gauge = Gauge(bots[0], "share", OUTCOME, lambda game: [score(game)])
    schedule = partial(programme.fixtures, swapping_bots(*bots))
    ledger, games, cautions = play_until(
        venue, programme.steward, schedule, length, lambda so_far: widest([compare(so_far, gauge).rules])
    )
    scores = Counter(map(score, ledger.arms[0].games))
    return Duel(
        rules=" ".join(plan.arms[0].words),
        bots=bots,
        score=compare(ledger, gauge).rules,
        wins=scores[1.0],
        draws=scores[0.5],
        losses=scores[0.0],
        games=ledger.games,
        interrupted=ledger.interrupted,
        failures=ledger.failures,
        # The bots swap armies, so unequal points favour neither.
        cautions=cautions
        + tuple(caution for caution in about_run(programme, ledger, games) if caution.kind != "points"),
        command=duel_command(programme.terms, bots, games),
        reused=ledger.reused,
    )
