"""The words that rules can use, in a terminal."""

from collections.abc import Sequence

from rich.console import Console
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from houserule.patches.written.reference import WordTopic
from houserule.report.terminal import text


def show_words(topics: Sequence[WordTopic]) -> None:
    console = Console(highlight=False)
    for title, entries in topics:
        console.print(text(title, "bold"))
        table = Table.grid(padding=(0, 2), expand=True)
        for ratio in (2, 3) if any(entry.meaning for entry in entries) else (1,):
            table.add_column(ratio=ratio)
        for words, meaning in entries:
            between = Text("\n" if any(" " in word for word in words) else ", ")
            table.add_row(between.join(text(word, "cyan") for word in words), *([text(meaning)] if meaning else []))
        console.print(Padding(table, (0, 0, 1, 2)))
