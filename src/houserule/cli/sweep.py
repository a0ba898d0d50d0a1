"""The command `sweep`."""

import re
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

import houserule
from houserule.cli.experiments import NO_GAME_ENDED, Done, experiment
from houserule.cli.options import USUAL_OUT, Bot, Minutes, Out, Precision, Rules
from houserule.engine.errors import HouseruleError

if TYPE_CHECKING:
    from houserule.api.runs import RunOptions


@experiment("terminal_sweep.show_sweep")
def sweep(
    options: "RunOptions",
    rules: Rules,
    strays: Annotated[list[str] | None, Argument(hidden=True, metavar="to N")] = None,
    vary: Annotated[
        list[str] | None,
        Option(
            "--vary",
            metavar="ID.name=RANGE",
            help="A setting, with values such as 1..4, '6..18 step 3' or 1,2,4, or with none for some near its present "
            "one. Give two for a heat map.",
        ),
    ] = None,
    metrics: Annotated[
        list[str] | None,
        Option("--metric", metavar="NAME", help="Show this one. Repeats. Without it, the scores and all that moves."),
    ] = None,
    goal: Annotated[
        str | None,
        Option("--goal", metavar="NAME=value", help="Find the value that gives this, as in first_player_score=0.5."),
    ] = None,
    bot: Bot = "standard",
    games: Annotated[int | None, Option("--games", metavar="N", help="Games for each value. Without it, 200.")] = None,
    precision: Precision = None,
    minutes: Minutes = None,
    out: Out = USUAL_OUT,
) -> Done:
    """Try a setting over a range, and find the value that meets a goal.

    Every value plays the same seeds. Ctrl-C stops early, and reports the games played so far.
    """
    result = houserule.sweep(
        rules,
        _rejoined(vary or [], strays or []),
        metrics=metrics or (),
        goal=goal,
        bot=bot,
        games=games,
        precision=precision,
        minutes=minutes,
        out=out,
        **options,
    )
    return Done(result, 0 if result.games_each else NO_GAME_ENDED)


def _rejoined(vary: list[str], strays: list[str]) -> list[str]:
    """Without quotes, the shell splits `--vary ID.name=1 to 4` into words. They go back, if it is clear where."""
    if len(vary) == 1 and strays and "=" not in "".join([*vary, *strays]):
        return [f"{vary[0]}={' '.join(strays)}"]
    ends = re.split(r" (?=to )", " ".join(strays)) if strays else []
    open_ended = [each for each in vary if len(vary) == 1 or re.search(r"=[+-]?\d*\.?\d+[^\d]*$", each)]
    if not ends:
        return vary
    if len(ends) != len(open_ended) or not all("=" in each for each in open_ended) or "=" in "".join(strays):
        raise HouseruleError(
            f"{' '.join(strays)[:60]!r} belongs to no option. Put --vary before each setting, and quotes round a range "
            "with spaces, as in --vary 'ID.name=6 to 18 step 3'."
        )
    return [f"{each} {ends.pop(0)}" if each in open_ended else each for each in vary]
