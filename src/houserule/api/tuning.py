"""Tuning the standard bot."""

from dataclasses import replace
from os import fspath
from pathlib import Path
from typing import Unpack

from houserule.api.arguments import File
from houserule.api.runs import Run, RunOptions
from houserule.bots import split_name
from houserule.bots.weights import STYLES, read_weights
from houserule.engine.errors import HouseruleError
from houserule.engine.files import read_toml
from houserule.lab.filing import page_name, writable_folder
from houserule.lab.tuned import Tuning
from houserule.lab.tuning import run_tuning
from houserule.report.frame import write_text


def tune(
    rules: File,
    *,
    bot: File = "standard",
    games: int = 10_000,
    check_games: int = 2_000,
    out: File | None = None,
    **options: Unpack[RunOptions],
) -> Tuning:
    """Searches from `bot`'s weights for some that beat the usual ones, and checks them on fresh seeds and armies.

    They are written to `out`, a folder or a .toml file, if it is given. Ctrl-C gives the weights found so far.
    The other keywords, such as `armies`, `seed` and `settings`, are in `houserule.types.RunOptions`.
    """
    kind, argument = split_name(fspath(bot))
    if kind not in STYLES:
        raise HouseruleError(f"tuning cannot start from {kind}. Choose from: {', '.join(STYLES)}.", place="--bot")
    start = read_weights(argument, STYLES[kind])
    run = Run(rules, options)
    folder, name = (None, "") if out is None else _destination(fspath(out))
    with run.venue(out) as venue:
        result = run_tuning(run.terms, venue, fspath(bot), start, games=games, check_games=check_games)
    if folder is None:
        return result
    file = folder / (name or page_name(f"{result.rules} weights", result.text) + ".toml")
    write_text(result.text, file)
    return replace(result, file=file)


def _destination(out: str) -> tuple[Path, str]:
    """The folder, and the file's name if the user chose one. Only a file of weights is ever overwritten."""
    path = Path(out)
    if path.suffix.casefold() != ".toml":
        return writable_folder(out), ""
    folder = writable_folder(path.parent)
    if (folder / path.name).exists() and list(read_toml(out)) != ["weights"]:
        raise HouseruleError("this file holds something other than weights, and would be lost.", file=out)
    return folder, path.name
