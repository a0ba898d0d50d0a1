"""Starting a patch, and the words that it can use."""

import os
from pathlib import Path

from houserule.api.arguments import File
from houserule.engine.errors import HouseruleError
from houserule.lab.patch_words import NewPatch, WordList
from houserule.patches import find_rules
from houserule.patches.shelf import Shelf
from houserule.patches.written.reference import game_words, phrases
from houserule.patches.written.starter import starter


def new_patch(name: File, *, base: File = "fifth", out: File | None = None) -> NewPatch:
    """Writes NAME.toml, a commented patch that runs as it is, in the folder `out` if given. It replaces no file."""
    typed = os.fspath(name).strip()
    if not Path(typed).stem or typed.casefold().endswith(".py"):
        raise HouseruleError("give a name for the patch, such as steady-hands. It is written as a .toml file.")
    path = Path(out or "", typed if typed.casefold().endswith(".toml") else f"{typed}.toml").expanduser()
    shelf, base = Shelf(), os.fspath(base)
    rules = find_rules(base, files=shelf)
    parts = [shelf.typed(each) for each in shelf.rule_sets(base)]
    seen_from_there = [_seen_from(path.parent, part) if os.path.isfile(part) else part for part in parts]
    text = starter(path.stem, "+".join(seen_from_there), str(path), rules)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("x", encoding="utf-8") as file:
            file.write(text)
    except FileExistsError:
        raise HouseruleError("this file exists, and is left as it is. Choose another name.", file=str(path)) from None
    except (OSError, ValueError) as error:
        raise HouseruleError(f"cannot be written ({getattr(error, 'strerror', error)}).", file=str(path)) from None
    return NewPatch(path, rules.name)


def _seen_from(folder: Path, file: str) -> str:
    try:
        return Path(os.path.relpath(file, folder)).as_posix()
    except ValueError:  # On Windows, no relative path leads to another drive.
        return Path(file).absolute().as_posix()


def list_words(rules: File) -> WordList:
    """Everything that a TOML rule can say under these rules."""
    book = find_rules(os.fspath(rules))
    return WordList(book.name, (*phrases(), *game_words(book)))
