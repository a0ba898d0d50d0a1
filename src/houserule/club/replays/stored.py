"""The games of playtests and other experiments, as the store of results has them."""

import re
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field

from houserule.bots.weights import STYLES
from houserule.club.errors import Missing
from houserule.lab.filing import USUAL_STORE
from houserule.lab.holdings import list_holdings
from houserule.lab.keys import KEY_LETTERS
from houserule.lab.store import Store

AT_ONCE = 25
MOST_NAMES = 200
"""In one menu. A search for exploits or a balance makes up armies and bots by the thousand."""

Name = Annotated[str | None, Field(max_length=2000)]

_GAMES = """
FROM games JOIN settings ON settings.id = games.setting JOIN parts AS rules ON rules.id = settings.rules
JOIN parts AS a ON a.id = army_0 JOIN parts AS b ON b.id = army_1
JOIN parts AS ground ON ground.id = battlefield JOIN parts AS task ON task.id = mission
WHERE substr(rules.key, 1, :letters) = :run
AND (:army IS NULL OR :army IN (a.name, b.name)) AND (:against IS NULL OR :against IN (a.name, b.name))
AND (:army IS NULL OR :against IS NULL OR (a.name, b.name) IN (VALUES (:army, :against), (:against, :army)))
AND (:winner IS NULL OR :winner = CASE winner WHEN 0 THEN a.name WHEN 1 THEN b.name END)
AND (NOT :draws OR winner IS NULL) AND (:bot IS NULL OR :bot IN (bot_0, bot_1))
AND (:table IS NULL OR :table = ground.name) AND (:mission IS NULL OR :mission = task.name) AND margin >= :margin
"""
_COLUMNS = "games.id, a.name, b.name, bot_0, bot_1, ground.name, task.name, winner, turns, margin, lead_changes"
_ORDERS = {
    "played": "",
    "closest": "margin,",
    "widest": "margin DESC,",
    "swings": "lead_changes DESC,",
    "shortest": "turns,",
}
_SWITCHES = {"with": "with", "without": "without", "set": "with"}


class Sift(BaseModel):
    """Which games of one set of rules to list. Armies go by their names."""

    model_config = ConfigDict(extra="forbid")

    run: str = Field(max_length=KEY_LETTERS)
    army: Name = None
    against: Name = None
    winner: Name = None
    draws: bool = False
    bot: Name = None
    table: Name = None
    mission: Name = None
    margin: float = Field(0, ge=0, le=1e9)
    order: Literal["played", "closest", "widest", "swings", "shortest"] = "played"
    skip: int = Field(0, ge=0, le=10**9)


@contextmanager
def store_of(folder: Path) -> Iterator[Store]:
    if not (folder / USUAL_STORE).exists():
        raise Missing("no games of a playtest are stored here.")
    with closing(Store(folder / USUAL_STORE, create=False)) as store:
        yield store


def runs_in(folder: Path) -> list[dict[str, Any]]:
    """The store keeps games by the rules that they were played under. The latest come first."""
    try:
        with store_of(folder) as store:
            holdings = list_holdings(store)
    except Missing:
        return []
    return [
        {
            "key": each.key,
            "rules": _in_words(each.rules),
            "games": each.games,
            "current": each.current,
            "bots": [[bot, bot_in_words(bot)] for bot in each.bots[:MOST_NAMES]],
            **{part: getattr(each, part)[:MOST_NAMES] for part in ("armies", "tables", "missions")},
        }
        for each in reversed(holdings)
    ]


def games_in(folder: Path, sift: Sift) -> dict[str, Any]:
    values = sift.model_dump() | {"letters": KEY_LETTERS, "most": AT_ONCE}
    listing = f"SELECT {_COLUMNS} {_GAMES} ORDER BY {_ORDERS[sift.order]} games.id LIMIT :most OFFSET :skip"
    with store_of(folder) as store:
        [(count,)], rows = (_ask(store, query, values) for query in (f"SELECT count(*) {_GAMES}", listing))
    names = ("table", "mission", "winner", "turn", "margin", "swings")
    games = [
        {"game": row[0], "sides": row[1:3], "bots": list(map(bot_in_words, row[3:5])), "over": True}
        | dict(zip(names, row[5:], strict=True))
        for row in rows
    ]
    return {"count": count, "games": games}


def _ask(store: Store, query: str, values: dict[str, Any]) -> list[Any]:
    """A query with named values."""
    return store.ask(re.sub(r":\w+", "?", query), *(values[name] for name in re.findall(r":(\w+)", query)))


def _in_words(command: str) -> str:
    """`/home/me/mine.toml --without pinning` as `mine.toml, without pinning`."""
    typed, *switches = command.split(" --")
    names = " + ".join(part.rpartition("/")[2] for part in typed.split("+"))
    changes = (switch.partition(" ") for switch in switches)
    return ", ".join([names, *(f"{_SWITCHES.get(kind, kind)} {what}" for kind, _, what in changes)])


def bot_in_words(name: str) -> str:
    kind, _, argument = name.partition(":")
    if kind != "standard" or not argument:
        return name
    changes = [term for term in argument.split(",") if term not in STYLES["standard"].typed.split(",")]
    style = next((style for style, weights in STYLES.items() if weights.typed == argument), None)
    return style or f"standard ({', '.join(changes).replace('=', ' ').replace('from-turn', 'from turn')})"
