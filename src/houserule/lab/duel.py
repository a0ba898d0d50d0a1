"""One bot against another."""

from houserule.lab.accounts import Duel
from houserule.lab.cautions import about_run
from houserule.lab.commands import duel_command
from houserule.lab.ledger import Played, Progress, run
from houserule.lab.metrics import Gauge, compare
from houserule.lab.programme import Programme
from houserule.lab.schedule import swapping_bots
from houserule.lab.statistics import OUTCOME


def run_duel(
    programme: Programme, bots: tuple[str, str], *, games: int, jobs: int | None, progress: Progress | None
) -> Duel:
    plan = programme.referee.plan
    ledger = run(plan, programme.fixtures(swapping_bots(*bots), games), jobs, progress)

    def score(game: Played) -> float:
        return game.record.score(game.fixture.bots.index(bots[0]))

    scores = [score(game) for game in ledger.arms[0].games]
    return Duel(
        rules=" ".join(plan.arms[0].words),
        bots=bots,
        score=compare(ledger, Gauge(bots[0], "share", OUTCOME, lambda game: [score(game)])).rules,
        wins=scores.count(1.0),
        draws=scores.count(0.5),
        losses=scores.count(0.0),
        games=ledger.games,
        interrupted=ledger.interrupted,
        failures=ledger.failures,
        # The bots swap armies, so unequal points favour neither.
        cautions=tuple(caution for caution in about_run(programme, ledger, games) if caution.kind != "points"),
        command=duel_command(programme.terms, bots, games),
    )
