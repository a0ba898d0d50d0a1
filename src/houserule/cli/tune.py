"""The command `tune`."""

from typing import TYPE_CHECKING, Annotated

from typer import Option

import houserule
from houserule.cli.experiments import Done, experiment
from houserule.cli.options import USUAL_OUT, Rules

if TYPE_CHECKING:
    from houserule.api.runs import RunOptions


@experiment("terminal_tuning.show_tuning")
def tune(
    options: "RunOptions",
    rules: Rules,
    armies: Annotated[
        list[str] | None,
        Option("--army", metavar="ARMY", help="Tune on this army. Repeats. Without it, on some of the shipped ones."),
    ] = None,
    bot: Annotated[str, Option("--bot", metavar="BOT", help="The style or the weights to start from.")] = "standard",
    games: Annotated[int, Option("--games", metavar="N", help="Games for the search.")] = 10_000,
    check_games: Annotated[int, Option("--check-games", metavar="N", help="Games for the check.")] = 2_000,
    out: Annotated[str, Option("--out", metavar="DIR", help="A folder for the weights, or a .toml file.")] = USUAL_OUT,
) -> Done:
    """Fit the standard bot's weights to a rule set, and check whether they are better.

    Ctrl-C stops early, and keeps the weights found so far.
    """
    return Done(houserule.tune(rules, bot=bot, games=games, check_games=check_games, out=out, **options))
