"""The commands `playtest` and `duel`."""

from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

import houserule
from houserule.cli.experiments import NO_GAME_ENDED, Done, experiment
from houserule.cli.options import BOTS_OR_POLICY, USUAL_OUT, Against, Games, Minutes, Out, Precision, Rules

if TYPE_CHECKING:
    from houserule.api.runs import RunOptions

CLAIM_REFUTED = 1


@experiment("terminal.show")
def playtest(
    options: "RunOptions",
    rules: Rules,
    against: Against = None,
    bots: Annotated[
        list[str] | None,
        Option("--bot", metavar="BOT", help=f"{BOTS_OR_POLICY} Repeats, to see which findings depend on the player."),
    ] = None,
    games: Games = None,
    precision: Precision = None,
    minutes: Minutes = None,
    check: Annotated[bool, Option("--check", help="Exit with 1 if a claim is refuted. Implies --all-claims.")] = False,
    all_claims: Annotated[
        bool | None,
        Option(
            "--all-claims/--no-all-claims",
            help="Also play the switches that claims compare with. A run with no length, switch or --against does.",
        ),
    ] = None,
    testers: Annotated[
        list[str] | None,
        Option(
            "--testers", metavar="FILE-OR-FOLDER", help="People's reviewed games, to show beside the bots'. Repeats."
        ),
    ] = None,
    out: Out = USUAL_OUT,
) -> Done:
    """Play a rule set and its base, report what changed, and judge its claims.

    It plays 400 games of each, unless told otherwise. Ctrl-C stops early, and reports the games played so far.
    """
    result = houserule.playtest(
        rules,
        against=against,
        bot=bots or (),
        games=games,
        precision=precision,
        minutes=minutes,
        all_claims=True if check and all_claims is None else all_claims,
        testers=testers or (),
        out=out,
        **options,
    )
    if not result.rules.games:
        return Done(result, NO_GAME_ENDED)
    return Done(result, CLAIM_REFUTED if check and result.refuted else 0)


@experiment("terminal.show")
def duel(
    options: "RunOptions",
    rules: Rules,
    first: Annotated[str, Argument(metavar="BOT", help=f"{BOTS_OR_POLICY} The score is this one's.")],
    second: Annotated[str, Argument(metavar="BOT", help="Its opponent.")],
    games: Games = None,
    precision: Precision = None,
    minutes: Minutes = None,
) -> Done:
    """Play one bot against another, for 200 games unless told otherwise."""
    result = houserule.duel(rules, first, second, games=games, precision=precision, minutes=minutes, **options)
    return Done(result, 0 if result.score else NO_GAME_ENDED)
