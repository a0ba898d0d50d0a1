"""The commands. The API and Rich load only when one runs, so that `--help` answers at once."""

from collections.abc import Callable
from typing import Annotated

from typer import Argument, Option, Typer

import houserule
from houserule.cli.ablate import ablate
from houserule.cli.balance import balance
from houserule.cli.build import show_version
from houserule.cli.exploit import exploit
from houserule.cli.odds import odds
from houserule.cli.options import BOTS_OR_POLICY, Armies, Json, Rules, Seed, Set, With, Without
from houserule.cli.patching import new, words
from houserule.cli.playtest import duel, playtest
from houserule.cli.results import replay, results
from houserule.cli.serve import serve
from houserule.cli.sheet import sheet
from houserule.cli.showing import show_result, stray_prints_aside, switched
from houserule.cli.slips import Command
from houserule.cli.sweep import sweep
from houserule.cli.tune import tune
from houserule.engine.errors import HouseruleError

app = Typer(
    help="Playtest homebrew wargame rules: bots play hundreds of battles, and report what changed.",
    epilog="To begin, try `houserule playtest biomorph`, or `houserule serve` to work in a browser. "
    "`houserule COMMAND --help` has a command's options.",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)


@app.callback()
def _before_any_command(
    version: Annotated[
        bool,
        Option("--version", callback=show_version, is_eager=True, help="Show the release, and whether it is compiled."),
    ] = False,
) -> None:
    pass


def list_rules(
    rules: Annotated[
        str | None, Argument(metavar="[RULES]", help="A name or a patch file, or several joined by +.")
    ] = None,
    on: With = None,
    off: Without = None,
    settings: Set = None,
    as_json: Json = False,
) -> None:
    """List the rule sets, or the rules and settings of one."""
    show_result(houserule.list_rules(rules, **switched(on, off, settings)), as_json)


def army(
    file: Annotated[
        str | None, Argument(metavar="[FILE]", help="An army file, a spreadsheet, a roster or a shipped army's name.")
    ] = None,
    rules: Annotated[
        str | None, Option("--rules", metavar="RULES", help="The rules that field it. Without it, the file's own game.")
    ] = None,
    save: Annotated[
        str | None, Option("--save", metavar="OUT", help="Write it to a .toml, .csv or .xlsx file, to correct.")
    ] = None,
    template: Annotated[
        str | None, Option("--template", metavar="OUT", help="Write a .toml, .csv or .xlsx file to start from.")
    ] = None,
    on: With = None,
    off: Without = None,
    settings: Set = None,
    as_json: Json = False,
) -> None:
    """Show an army as it was read, and what is not modelled."""
    switches = switched(on, off, settings)
    if template is not None and file is None and save is None:
        show_result(houserule.army_template(template, rules=rules, **switches), as_json)
    elif template is None and file is not None:
        show_result(houserule.army(file, rules=rules, save=save, **switches), as_json)
    else:
        raise HouseruleError("give a FILE to show or --save, or else --template OUT for a new one.")


def play(
    rules: Rules,
    armies: Armies = None,
    table: Annotated[str | None, Option("--table", metavar="TABLE", help="A shipped table or a file.")] = None,
    mission: Annotated[
        str | None, Option("--mission", metavar="MISSION", help="One of the rule set's, or a file.")
    ] = None,
    bots: Annotated[
        list[str] | None,
        Option("--bot", metavar="BOT", help=f"{BOTS_OR_POLICY} Give it twice for one in each seat."),
    ] = None,
    seed: Seed = 0,
    save: Annotated[str | None, Option("--save", metavar="FILE", help="Save the game, for `replay`.")] = None,
    explain: Annotated[bool, Option("--explain", help="Show the options that the bots weighed.")] = False,
    on: With = None,
    off: Without = None,
    settings: Set = None,
    as_json: Json = False,
) -> None:
    """Narrate one game between bots.

    The seed picks the armies, table and mission that are not given.
    """
    with stray_prints_aside():
        game = houserule.play(
            rules,
            armies=armies or (),
            table=table,
            mission=mission,
            bots=bots or (),
            seed=seed,
            save=save,
            explain=explain,
            **switched(on, off, settings),
        )
    show_result(game, as_json)


# In the order of `--help`: what a newcomer needs comes first.
_COMMANDS: tuple[Callable[..., None], ...] = (
    *(playtest, serve, list_rules, new, words, army, play, odds, sheet),
    *(ablate, sweep, exploit, balance),
    *(results, replay, duel, tune),
)
for _command in _COMMANDS:
    app.command(_command.__name__.removeprefix("list_"), cls=Command)(_command)
