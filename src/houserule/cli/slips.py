"""A command line as people really type it, or paste it from a page or a word processor."""

import re
from collections.abc import Sequence
from itertools import takewhile
from typing import Any

from typer import Typer
from typer.core import TyperCommand
from typer.main import get_command

_CLOSERS = {
    "\N{LEFT DOUBLE QUOTATION MARK}": "\N{RIGHT DOUBLE QUOTATION MARK}",
    "\N{LEFT SINGLE QUOTATION MARK}": "\N{RIGHT SINGLE QUOTATION MARK}",
    "'": "'",
}
_WRONG_DASH = re.compile(r"[-\N{EN DASH}\N{EM DASH}](?=[a-z]{2})")


class Command(TyperCommand):
    """Says what to do about words that belong to no option."""

    allow_extra_args = True

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        if strays := super().parse_args(ctx, args):
            ctx.fail(
                f"{' '.join(strays)[:60]!r} belongs to no option. Put an option before each value, as in --army "
                'mine.toml, and "quotes" round anything that has spaces.'
            )
        return strays

    def get_short_help_str(self, limit: int = 45) -> str:
        """The whole first line, which the list of commands would cut short."""
        return (self.help or "").partition("\n")[0]


def as_meant(words: Sequence[str], app: Typer) -> list[str]:
    meant = _requoted(words)
    # Neither the Command Prompt nor a Mac's zsh takes `#` for a comment, and the manual's commands have them.
    if "#" in meant:
        del meant[meant.index("#") :]
    if meant[:1] == ["help"]:
        return [*meant[1:2], "--help"]
    meant = [_option(word, app) for word in meant]
    return [_number(before, word) for before, word in zip(["", *meant], meant, strict=False)]


def _requoted(words: Sequence[str]) -> list[str]:
    """Joins what a shell split since it did not know the quotes: curly ones, or single ones on Windows."""
    joined, rest = [], list(words)
    while rest:
        closer = _CLOSERS.get(rest[0][:1]) if rest[0][1:] else None
        # An inch mark may be curly too, so the quotes close at the last one before the next option or quotation.
        span = [rest[0], *takewhile(lambda word: not word.startswith(("--", "#", *_CLOSERS)), rest[1:])]
        end = max((place for place, word in enumerate(span, 1) if closer and word.endswith(closer)), default=0)
        joined.append(" ".join(rest[:end])[1:-1] if end else rest[0])
        del rest[: end or 1]
    return joined


def _option(word: str, app: Typer) -> str:
    """An option with one dash, or with the long one that a word processor makes of two."""
    if not _WRONG_DASH.match(word):
        return word
    commands = getattr(get_command(app), "commands", {}).values()
    known = {"--help", "--version", *(name for each in commands for option in each.params for name in option.opts)}
    return f"--{word[1:]}" if f"--{word[1:].partition('=')[0]}" in known else word


def _number(option: str, word: str) -> str:
    """As the reports write numbers."""
    if re.fullmatch(r"--([a-z]+-)?games?", option) and re.fullmatch(r"\d{1,3}(,\d{3})+", word):
        return word.replace(",", "")
    if option == "--precision" and re.fullmatch(r"\d{1,3}(\.\d{1,6})?%", word):
        return f"{float(word[:-1]) / 100:g}"
    return word
