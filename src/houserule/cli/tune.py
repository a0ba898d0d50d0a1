"""The command `tune`."""

from typing import Annotated

from typer import Exit, Option

import houserule
from houserule.cli.options import Jobs, Json, Missions, Rules, Seed, Set, Tables, With, Without
from houserule.cli.showing import INTERRUPTED, show_json, stray_prints_aside, switched


def tune(
    rules: Rules,
    armies: Annotated[
        list[str] | None,
        Option("--army", metavar="ARMY", help="Tune on this army. Repeats. Without it, on some of the shipped ones."),
    ] = None,
    tables: Tables = None,
    missions: Missions = None,
    bot: Annotated[str, Option("--bot", metavar="BOT", help="The style or the weights to start from.")] = "standard",
    games: Annotated[int, Option("--games", metavar="N", help="Games for the search.")] = 10_000,
    check_games: Annotated[int, Option("--check-games", metavar="N", help="Games for the check.")] = 2_000,
    seed: Seed = 0,
    jobs: Jobs = None,
    out: Annotated[
        str, Option("--out", metavar="DIR", help="A folder for the weights, or a .toml file.")
    ] = "houserule-out",
    on: With = None,
    off: Without = None,
    settings: Set = None,
    as_json: Json = False,
) -> None:
    """Fit the standard bot's weights to a rule set, and check whether they are better.

    Ctrl-C stops early, and keeps the weights found so far.
    """
    from houserule.report.terminal_progress import showing_progress
    from houserule.report.terminal_tuning import show_tuning

    with stray_prints_aside(), showing_progress() as progress:
        result = houserule.tune(
            rules,
            armies=armies or (),
            tables=tables or (),
            missions=missions or (),
            bot=bot,
            games=games,
            check_games=check_games,
            seed=seed,
            jobs=jobs,
            out=out,
            progress=progress,
            **switched(on, off, settings),
        )
    if as_json:
        show_json(result.to_json())
    else:
        show_tuning(result)
    raise Exit(INTERRUPTED if result.interrupted else 0)
