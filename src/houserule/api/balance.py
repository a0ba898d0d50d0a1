"""Armies against each other, and prices for their units."""

from typing import Unpack

from houserule.api.arguments import File, word
from houserule.api.reports import report_folder, with_report
from houserule.api.runs import Run, RunOptions
from houserule.engine.errors import HouseruleError
from houserule.lab.balance.experiment import read_effort, run_balance
from houserule.lab.balance.matrix import without_mirrors
from houserule.lab.balance.results import Balance
from houserule.lab.stopping import read_length
from houserule.report.balance_page import write_balance

GAMES_FOR_EACH_PAIR = 200


def balance(
    rules: File,
    *,
    against: File | None = None,
    bot: str = "standard",
    games: int | None = None,
    precision: float | None = None,
    minutes: float | None = None,
    prices: bool = True,
    price_games: int | None = None,
    check_games: int | None = None,
    out: File | None = None,
    **options: Unpack[RunOptions],
) -> Balance:
    """Each army against each other one, under `rules` and under its base or `against`, and what each unit is worth.

    `games` and `precision` are for the matrix, and `minutes` for the whole run. Without `prices`, the matrix alone.
    The HTML report and a patch of the suggested prices are written into the folder `out`, if one is given.
    The other keywords, such as `armies`, `seed` and `settings`, are in `houserule.types.RunOptions`.
    """
    run, against = Run(rules, options), word(against)
    if not prices and (price_games, check_games) != (None, None):
        raise HouseruleError("give either this, or --price-games and --check-games.", place="--no-prices")
    effort = read_effort(price_games, check_games, minutes) if prices else None
    programme = without_mirrors(run.beside_base(against))
    length = read_length(games, precision, minutes, usual=GAMES_FOR_EACH_PAIR * len(programme.rota.pairings))
    folder = report_folder(out)
    with run.venue(out) as venue:
        result = run_balance(programme, venue, against=against, bot=bot, length=length, effort=effort, folder=folder)
    return with_report(result, folder, f"balance {result.rules}", write_balance)
