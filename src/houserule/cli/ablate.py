"""The command `ablate`."""

from typing import TYPE_CHECKING, Annotated

from typer import Option

import houserule
from houserule.cli.experiments import NO_GAME_ENDED, Done, experiment
from houserule.cli.options import USUAL_OUT, Bot, Minutes, Out, Precision, Rules

if TYPE_CHECKING:
    from houserule.api.runs import RunOptions


@experiment("terminal_ablate.show_ablation")
def ablate(
    options: "RunOptions",
    rules: Rules,
    against: Annotated[
        str | None, Option("--against", metavar="RULES", help="Try every rule that was added since these.")
    ] = None,
    rulings: Annotated[bool, Option("--rulings", help="Try the other answer to each ruling instead.")] = False,
    only: Annotated[list[str] | None, Option("--only", metavar="ID", help="Try just this rule. Repeats.")] = None,
    metric: Annotated[
        str | None, Option("--metric", metavar="NAME", help="Rank by this, such as table_minutes, and not by who wins.")
    ] = None,
    bot: Bot = "standard",
    games: Annotated[
        int | None, Option("--games", metavar="N", help="Games for each version of the rules, on average.")
    ] = None,
    precision: Precision = None,
    minutes: Minutes = None,
    rounds: Annotated[
        str | None, Option("--rounds", metavar="N,N,N", help="Games for each version in each round, to repeat a run.")
    ] = None,
    out: Out = USUAL_OUT,
) -> Done:
    """Find which rule did it: what each does by itself, and what its removal does.

    It plays up to about 4,000 games, unless told otherwise. Ctrl-C stops early, and reports the games played so far.
    """
    result = houserule.ablate(
        rules,
        against=against,
        rulings=rulings,
        only=only or (),
        metric=metric,
        bot=bot,
        games=games,
        precision=precision,
        minutes=minutes,
        rounds=rounds,
        out=out,
        **options,
    )
    return Done(result, 0 if any(verdict.games for verdict in result.verdicts) else NO_GAME_ENDED)
