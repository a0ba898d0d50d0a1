"""Writes docs/patch-reference.md from the phrasebooks and the games' glossaries: `make reference`."""

from collections.abc import Iterator
from pathlib import Path

from houserule.patches import find_rules
from houserule.patches.written.reference import WordTopic, game_words, phrases
from scripts.hook_reference import markdown_table

PAGE = Path(__file__).parents[1] / "docs" / "patch-reference.md"
GAMES = ("fifth", "ninth", "firefight", "forgotten")

_OPENING = """# What a rule can say

<!-- `make reference` writes this page. -->

[patches.md](patches.md) explains how these fit together. The phrases come first, and then the words that each game has
for them. `houserule words RULES` prints the same for any rule set, with the words that its patches add."""


def page() -> str:
    parts = [_OPENING, *_topics(phrases(), "##")]
    for game in GAMES:
        parts += [f"## The words of `{game}`", *_topics(game_words(find_rules(game)), "###")]
    return "\n\n".join(parts) + "\n"


def _topics(topics: list[WordTopic], level: str) -> Iterator[str]:
    for title, entries in topics:
        yield f"{level} {title}"
        rows = [(", ".join(f"`{word}`" for word in words), meaning) for words, meaning in entries]
        yield markdown_table(("write", "meaning"), rows) if any(meaning for _, meaning in rows) else rows[0][0]


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
