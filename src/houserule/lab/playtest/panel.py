"""One playtest, played by several bots."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from houserule.bots import spelt_out
from houserule.engine.errors import HouseruleError
from houserule.lab.claims import Docket
from houserule.lab.commands import playtest_command
from houserule.lab.findings import state_method, tell_findings
from houserule.lab.game_table import played_games
from houserule.lab.ledger import Ledger
from houserule.lab.metrics import find_echoes, headline_scores, judge, samples_of
from houserule.lab.playtest.breakdowns import describe_armies
from houserule.lab.playtest.experiment import sum_up
from houserule.lab.playtest.panel_findings import tell_verdict
from houserule.lab.playtest.panel_results import Panel
from houserule.lab.playtest.players_compared import Arms, judge_players
from houserule.lab.playtest.results import Playtest
from houserule.lab.programme import Programme
from houserule.lab.schedule import Together, swapping_seats
from houserule.lab.stopping import Length, play_until, widest
from houserule.lab.venue import Venue

MOST_BOTS = 8


def run_panel(
    programme: Programme, venue: Venue, docket: Docket, *, against: str | None, bots: Sequence[str], length: Length
) -> Playtest:
    """The first bot's playtest, with every bot's figures as its `panel`."""
    _check_bots(bots)
    stopped = play_until(
        venue,
        programme.steward,
        lambda games: Together([programme.fixtures(swapping_seats(bot), games) for bot in bots]),
        length,
        lambda so_far: max(widest(headline_scores(programme, _of_bot(so_far, bot))) for bot in bots),
    )
    ledgers = [_of_bot(stopped.ledger, bot) for bot in bots]
    echoes = find_echoes(programme)
    figures = _figures(programme, ledgers)
    judged = judge_players({name: by_bot for name, by_bot in figures.items() if name not in echoes})
    changed = {(name, bot) for name, found in judged.items() for bot, stands in enumerate(found.changed) if stands}
    metrics = [
        {
            name: replace(metric, changed=(echoes.get(name, name), bot) in changed)
            for name, metric in judge(programme, ledger).items()
        }
        for bot, ledger in enumerate(ledgers)
    ]
    verdicts = tuple(
        tell_verdict(name, bots, [each[name] for each in metrics], found) for name, found in judged.items()
    )
    first = sum_up(programme, stopped._replace(ledger=ledgers[0]), against=against, bot=bots[0])
    playtest = replace(
        first,
        metrics=metrics[0],
        armies=describe_armies(programme.steward, ledgers[0], metrics[0]),
        findings=tell_findings(metrics[0], echoes),
        command=playtest_command(programme.terms, against, bots, stopped.games),
        method=state_method(first.base is not None, programme.shares_missions, several_bots=True),
        panel=Panel(tuple(bots), tuple(metrics), verdicts),
        _games=played_games(programme.steward, stopped.ledger),
    )
    return docket.settle(playtest, stopped, venue)


def _check_bots(bots: Sequence[str]) -> None:
    if len(bots) > MOST_BOTS:
        raise HouseruleError(f"at most {MOST_BOTS} bots can be compared, and {len(bots)} were given.", place="--bot")
    names = list(map(spelt_out, bots))
    for bot, name in zip(bots, names, strict=True):
        if names.count(name) > 1:
            raise HouseruleError(f"the bot {bot!r} is given twice.", place="--bot")


def _of_bot(ledger: Ledger, bot: str) -> Ledger:
    return ledger.where(lambda fixture: fixture.bots[0] == bot)


def _figures(programme: Programme, ledgers: Sequence[Ledger]) -> Mapping[str, list[Arms]]:
    """Those that every bot's games speak of under the rules. The base counts only if they all speak of that too."""
    samples = [samples_of(programme, ledger) for ledger in ledgers]
    figures: dict[str, list[Arms]] = {}
    for name in samples[0]:
        if all(name in each and each[name][0].count for each in samples):
            arms = 2 if all(each[name][-1].count for each in samples) else 1
            figures[name] = [each[name][:arms] for each in samples]
    return figures
