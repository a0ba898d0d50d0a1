"""Playtests and duels."""

from typing import Unpack

from houserule.api.arguments import Bot, Bots, File, Several, bots_of, word, words
from houserule.api.reports import report_folder, with_report
from houserule.api.runs import Run, RunOptions
from houserule.lab.accounts import Duel
from houserule.lab.claims import Docket
from houserule.lab.duel import run_duel
from houserule.lab.playtest.experiment import run_playtest
from houserule.lab.playtest.panel import run_panel
from houserule.lab.playtest.results import Playtest
from houserule.lab.stopping import read_length
from houserule.lab.testers.files import gather
from houserule.lab.testers.summary import beside_bots
from houserule.report.page import write_report


def duel(
    rules: File,
    first: Bot,
    second: Bot,
    *,
    games: int | None = None,
    precision: float | None = None,
    minutes: float | None = None,
    out: File | None = None,
    **options: Unpack[RunOptions],
) -> Duel:
    """Two bots, which swap seats and armies within each seed. Results are kept in `out`, if it is given.

    The other keywords, such as `armies`, `seed` and `settings`, are in `houserule.types.RunOptions`.
    """
    bots, policies = bots_of([first, second])
    run = Run(rules, options, policies)
    length = read_length(games, precision, minutes, usual=200)
    programme = run.alone()
    with run.venue(out) as venue:
        return run_duel(programme, venue, (bots[0], bots[1]), length=length)


def playtest(
    rules: File,
    *,
    against: File | None = None,
    bot: Bots = "standard",
    games: int | None = None,
    precision: float | None = None,
    minutes: float | None = None,
    all_claims: bool | None = None,
    testers: Several = (),
    out: File | None = None,
    **options: Unpack[RunOptions],
) -> Playtest:
    """Games under `rules`, and as many under its base or `against`. Only `rules` takes the switches.

    It stops after `games` of each (400 by default), at a `precision` or after so many `minutes`, whichever is first.
    The HTML report is written into the folder `out`, if one is given. On Ctrl-C the games played so far are reported.
    With several bots, each plays all those games, and the result's `panel` compares them.
    `all_claims` is whether to play the further rules that claims name. A run with no length, `against`, switch or
    second bot does so by default, unless they are many.
    `testers` are files of people's reviewed games, or folders of them. Those games are shown beside the bots'.
    The other keywords, such as `armies`, `seed` and `settings`, are in `houserule.types.RunOptions`.
    """
    bots, policies = bots_of(bot)
    run, against = Run(rules, options, policies), word(against)
    length = read_length(games, precision, minutes, usual=400)
    programme = run.beside_base(against)
    folder = report_folder(out)
    gathered = gather(paths) if (paths := words(testers)) else None
    is_plain = (games, precision, minutes, against) == (None,) * 4 and len(bots) == 1
    if all_claims is None and (not is_plain or any(run.terms.arms[0].switches)):
        all_claims = False
    docket = Docket(programme, run.shelf, against=against, bots=bots, plays_more=all_claims)
    with run.venue(out) as venue:
        docket.expect(venue, length)
        if len(bots) > 1:
            result = run_panel(programme, venue, docket, against=against, bots=bots, length=length)
        else:
            result = run_playtest(programme, venue, docket, against=against, bot=bots[0], length=length)
    if gathered:
        result = beside_bots(result, programme.steward, gathered, paths)
    return with_report(result, folder, result.title, write_report)
