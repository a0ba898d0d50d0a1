"""The commands `playtest` and `duel`."""

from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

import houserule
from houserule.cli.experiments import NO_GAME_ENDED, Done, experiment
from houserule.cli.options import BOTS, USUAL_OUT, Against, Games, Minutes, Out, Precision, Rules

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
    games: Games = None,
    precision: Precision = None,
    minutes: Minutes = None,
    out: Out = USUAL_OUT,
) -> Done:
    """Play a rule set and its base, and report what changed.

    It plays 400 games of each, unless told otherwise. Ctrl-C stops early, and reports the games played so far.
    """
    result = houserule.playtest(
        rules, against=against, bot=bots or (), games=games, precision=precision, minutes=minutes, out=out, **options
    )
    return Done(result, 0 if result.rules.games else NO_GAME_ENDED)


@experiment("terminal.show")
def duel(
    options: "RunOptions",
    rules: Rules,
    first: Annotated[str, Argument(metavar="BOT", help=f"{BOTS} The score is this one's.")],
    second: Annotated[str, Argument(metavar="BOT", help="Its opponent.")],
    games: Games = None,
    precision: Precision = None,
    minutes: Minutes = None,
) -> Done:
    """Play one bot against another, for 200 games unless told otherwise."""
    result = houserule.duel(rules, first, second, games=games, precision=precision, minutes=minutes, **options)
    return Done(result, 0 if result.score else NO_GAME_ENDED)
