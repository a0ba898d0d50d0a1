"""The commands `playtest` and `duel`."""

from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

import houserule
from houserule.cli.experiments import NO_GAME_ENDED, Done, experiment
from houserule.cli.options import BOTS, USUAL_OUT, Against, Games, Out, Rules

if TYPE_CHECKING:
    from houserule.api.runs import RunOptions


@experiment("terminal.show")
def playtest(
    options: "RunOptions",
    rules: Rules,
    against: Against = None,
    bots: Annotated[
        list[str] | None,
        Option("--bot", metavar="BOT", help=f"{BOTS} Repeats, to see which findings depend on the player."),
    ] = None,
    games: Games = 400,
    out: Out = USUAL_OUT,
) -> Done:
    """Play a rule set and its base, and report what changed.

    Ctrl-C stops early, and reports the games played so far.
    """
    result = houserule.playtest(rules, against=against, bot=bots or (), games=games, out=out, **options)
    return Done(result, 0 if result.rules.games else NO_GAME_ENDED)


@experiment("terminal.show")
def duel(
    options: "RunOptions",
    rules: Rules,
    first: Annotated[str, Argument(metavar="BOT", help=f"{BOTS} The score is this one's.")],
    second: Annotated[str, Argument(metavar="BOT", help="Its opponent.")],
    games: Games = 200,
) -> Done:
    """Play one bot against another."""
    result = houserule.duel(rules, first, second, games=games, **options)
    return Done(result, 0 if result.score else NO_GAME_ENDED)
