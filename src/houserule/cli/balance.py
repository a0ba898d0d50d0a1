"""The command `balance`."""

from typing import TYPE_CHECKING, Annotated

from typer import Option

import houserule
from houserule.cli.experiments import NO_GAME_ENDED, Done, experiment
from houserule.cli.options import USUAL_OUT, Against, Bot, Minutes, Out, Precision, Rules

if TYPE_CHECKING:
    from houserule.api.runs import RunOptions


@experiment("terminal_balance.show_balance")
def balance(
    options: "RunOptions",
    rules: Rules,
    against: Against = None,
    bot: Bot = "standard",
    games: Annotated[
        int | None, Option("--games", metavar="N", help="Games for each rule set's matrix. Without it, 200 a pair.")
    ] = None,
    price_games: Annotated[
        int | None, Option("--price-games", metavar="N", help="Games to find the prices. Without it, 2,400.")
    ] = None,
    check_games: Annotated[
        int | None, Option("--check-games", metavar="N", help="Games to check the prices. Without it, 600.")
    ] = None,
    no_prices: Annotated[bool, Option("--no-prices", help="Play the matrix alone.")] = False,
    precision: Precision = None,
    minutes: Minutes = None,
    out: Out = USUAL_OUT,
) -> Done:
    """Play armies against each other, and suggest points for their units.

    The prices are checked on fresh games, and written as a patch that you can play.
    """
    result = houserule.balance(
        rules,
        against=against,
        bot=bot,
        games=games,
        precision=precision,
        minutes=minutes,
        prices=not no_prices,
        price_games=price_games,
        check_games=check_games,
        out=out,
        **options,
    )
    has_figures = result.pricing or any(each.score.rules for each in result.matrix.matchups)
    return Done(result, NO_GAME_ENDED if result.failures and not has_figures else 0)
