"""What a store holds, and a game from it, on a terminal."""

from rich.console import Console

from houserule.lab.cautions import some
from houserule.lab.commands import command_line
from houserule.lab.figures import counted
from houserule.lab.holdings import Holding, Holdings
from houserule.lab.replays import StoredGameAccount
from houserule.report.terminal import bullets, text, whole

MOST_RULES, MOST_NAMES = 20, 6
MOST_ROWS = 2**20
"""Of a spreadsheet."""


def show_holdings(holdings: Holdings) -> None:
    console = Console(markup=False, highlight=False, emoji=False)
    whole(console, f"{holdings.store}: {counted(holdings.games, 'game')}", "bold")
    if len(holdings.rules) > MOST_RULES:
        console.print(f"These are the latest {MOST_RULES} of {len(holdings.rules):,} sets of rules. --json lists all.")
    for holding in holdings.rules[-MOST_RULES:]:
        bullets(console, f"{holding.rules} (key {holding.key})", _lines(holding))
    console.print()
    if holdings.csv:
        whole(console, f"Saved: {holdings.csv}", "bold")
        if holdings.games >= MOST_ROWS:
            console.print(f"A spreadsheet shows only its first {MOST_ROWS:,} rows.")
    elif holdings.rules:
        whole(console, f"For a row for each game: {command_line('results', str(holdings.store), '--csv', 'games.csv')}")
    if holdings.rules:
        last = str(holdings.rules[-1].last_game)
        whole(console, f"To replay one: {command_line('replay', str(holdings.store), '--game', last)}")


def show_check(account: StoredGameAccount) -> None:
    console = Console(markup=False, highlight=False, emoji=False)
    console.print()
    console.print(text(account.notice, "" if account.as_stored else "bold yellow"))


def _lines(holding: Holding) -> list[tuple[str, str]]:
    named = {"Armies": holding.armies, "Bots": holding.bots, "Tables": holding.tables, "Missions": holding.missions}
    lines = [(f"{counted(holding.games, 'game')}, among numbers {holding.first_game} to {holding.last_game}", "")]
    lines += [(f"{what}: {some(names, MOST_NAMES)}", "") for what, names in named.items() if names]
    if not holding.current:
        lines.append((f"Another version played them ({holding.version}), so they are not reused.", "yellow"))
    return lines
