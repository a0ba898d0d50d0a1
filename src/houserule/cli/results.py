"""The commands `results` and `replay`."""

from typing import Annotated

from typer import Argument, Exit, Option

import houserule
from houserule.cli.options import USUAL_OUT, Json
from houserule.cli.showing import show_json, show_result, stray_prints_aside

PLAYED_OTHERWISE = 1


def results(
    store: Annotated[
        str, Argument(metavar="[STORE]", help="A store of results, or the --out folder of a run.")
    ] = USUAL_OUT,
    csv: Annotated[str | None, Option("--csv", metavar="FILE", help="Write a row for each game.")] = None,
    semicolons: Annotated[bool, Option("--semicolons", help="For a spreadsheet that writes a half as 0,5.")] = False,
    as_json: Json = False,
) -> None:
    """List the games that runs have stored, or export them for a spreadsheet."""
    holdings = houserule.results(store, csv=csv, semicolons=semicolons)
    if as_json:
        show_json(holdings.to_json())
    else:
        from houserule.report.terminal_results import show_holdings

        show_holdings(holdings)


def replay(
    file: Annotated[str, Argument(metavar="FILE", help="A file from `play --save`, or a store of results.")],
    game: Annotated[int | None, Option("--game", metavar="N", help="The game's number in the store.")] = None,
    save: Annotated[str | None, Option("--save", metavar="FILE", help="Save the game in a file of its own.")] = None,
    trust: Annotated[
        list[str] | None,
        Option("--trust", metavar="FILE.py", help="Run this Python patch, which the game was played under. Repeats."),
    ] = None,
    as_json: Json = False,
) -> None:
    """Narrate a saved game, or any game of a store."""
    from houserule.lab.replays import StoredGameAccount

    with stray_prints_aside():
        account = houserule.replay(file, game=game, save=save, trust=trust or ())
    show_result(account, as_json)
    if isinstance(account, StoredGameAccount):
        if not as_json:
            from houserule.report.terminal_results import show_check

            show_check(account)
        raise Exit(0 if account.as_stored else PLAYED_OTHERWISE)
    if account.notice and not as_json:
        from houserule.report.terminal_text import plain

        print(plain(account.notice))
