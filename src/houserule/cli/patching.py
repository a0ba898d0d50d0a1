"""The commands `new` and `words`."""

from typing import Annotated

from typer import Argument, Option

import houserule
from houserule.cli.options import Json, Rules
from houserule.cli.showing import show_json


def new(
    name: Annotated[str, Argument(metavar="NAME", help="The patch's name. It is written to NAME.toml.")],
    base: Annotated[str, Option("--base", metavar="RULES", help="The rules that it changes.")] = "fifth",
    out: Annotated[str | None, Option("--out", metavar="DIR", help="The folder for it.")] = None,
    as_json: Json = False,
) -> None:
    """Write a commented patch to start from."""
    patch = houserule.new_patch(name, base=base, out=out)
    if as_json:
        show_json(patch.to_json())
        return
    from houserule.lab.commands import command_line
    from houserule.report.terminal_text import plain

    print(plain(f"Wrote {patch.file}. Open it in a text editor, or try it as it is:"))
    print(plain(f"  {command_line('playtest', str(patch.file))}"))


def words(rules: Rules, as_json: Json = False) -> None:
    """List everything that a rule in a patch file can say."""
    listed = houserule.list_words(rules)
    if as_json:
        show_json(listed.to_json())
        return
    from houserule.report.terminal_words import show_words

    show_words(listed.topics)
