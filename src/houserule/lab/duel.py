"""One bot against another."""

from collections import Counter

from houserule.lab.accounts import Duel
from houserule.lab.cautions import about_run
from houserule.lab.commands import duel_command
from houserule.lab.ledger import Played
from houserule.lab.metrics import Gauge, compare
from houserule.lab.programme import Programme
from houserule.lab.schedule import swapping_bots
from houserule.lab.statistics import OUTCOME
from houserule.lab.venue import Venue


def run_duel(programme: Programme, venue: Venue, bots: tuple[str, str], *, games: int) -> Duel:
    plan = programme.referee.plan
    ledger = venue.play(programme.referee, programme.fixtures(swapping_bots(*bots), games))

    def score(game: Played) -> float:
        return game.record.score(game.fixture.bots.index(bots[0]))

    scores = Counter(map(score, ledger.arms[0].games))
    return Duel(
        rules=" ".join(plan.arms[0].words),
        bots=bots,
        score=compare(ledger, Gauge(bots[0], "share", OUTCOME, lambda game: [score(game)])).rules,
        wins=scores[1.0],
        draws=scores[0.5],
        losses=scores[0.0],
        games=ledger.games,
        interrupted=ledger.interrupted,
        failures=ledger.failures,
        # The bots swap armies, so unequal points favour neither.
        cautions=tuple(caution for caution in about_run(programme, ledger, games) if caution.kind != "points"),
        command=duel_command(programme.terms, bots, games),
    )
