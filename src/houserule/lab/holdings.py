"""What a store holds."""

from contextlib import closing
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from houserule.lab.game_table import stored_games
from houserule.lab.keys import KEY_LETTERS, Setting, product_version
from houserule.lab.notebook import Result, data_frame
from houserule.lab.store import Store, open_store

if TYPE_CHECKING:
    from pandas import DataFrame


@dataclass(frozen=True)
class Holding:
    """The games under one set of rules."""

    rules: str
    key: str
    version: str
    current: bool
    """Whether this version of the product played them, so that they can be reused."""
    games: int
    first_game: int
    last_game: int
    """Games under other rules may lie between the two."""
    armies: list[str]
    bots: list[str]
    tables: list[str]
    missions: list[str]


@dataclass(frozen=True, repr=False)
class Holdings(Result):
    """What a store of results holds."""

    store: Path
    rules: tuple[Holding, ...]
    """In the order of their last games."""
    csv: Path | None = None
    """The file that was written, if any."""

    @property
    def games(self) -> int:
        return sum(holding.games for holding in self.rules)

    def games_frame(self) -> "DataFrame":
        """A row for each game that the store holds now. It needs pandas."""
        with closing(open_store(str(self.store))) as store, store.reading():
            return data_frame(*stored_games(store))

    def to_json(self) -> dict[str, Any]:
        return {
            "store": str(self.store),
            "games": self.games,
            "rules": list(map(asdict, self.rules)),
            "csv": self.csv and str(self.csv),
        }


def list_holdings(store: Store) -> tuple[Holding, ...]:
    by_rules: dict[str, list[tuple[Setting, int, int, int]]] = {}
    for number, games, first, last in store.ask(
        "SELECT setting, count(*), min(id), max(id) FROM games GROUP BY setting"
    ):
        setting = store.setting(number)
        by_rules.setdefault(setting.rules.key, []).append((setting, games, first, last))
    with store.reading():
        return tuple(sorted(map(_holding, by_rules.values()), key=lambda holding: holding.last_game))


def _holding(counted: list[tuple[Setting, int, int, int]]) -> Holding:
    settings, games, firsts, lasts = zip(*counted, strict=True)
    rules = settings[0].rules
    version = str(rules.document["version"])
    return Holding(
        rules.name,
        rules.key[:KEY_LETTERS],
        version,
        version == product_version(),
        sum(games),
        min(firsts),
        max(lasts),
        armies=sorted({army.name for each in settings for army in each.armies}),
        bots=sorted({bot for each in settings for bot in each.bots}),
        tables=sorted({each.table.name for each in settings} - {""}),
        missions=sorted({each.mission.name for each in settings} - {""}),
    )
