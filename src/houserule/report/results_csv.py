"""A store's games for a spreadsheet, a row each."""

import csv
import os
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from unicodedata import normalize

from houserule.armies.sheets.cells import as_date
from houserule.engine.errors import HouseruleError
from houserule.lab.holdings import KEY_LETTERS
from houserule.lab.keys import Setting
from houserule.lab.minutes import table_minutes
from houserule.lab.records import Record
from houserule.lab.store import Store

Cell = str | float | None

LONG_NUMBER = 10**11
"""From here a spreadsheet shows 1E+11, and from 16 digits it rounds."""

_SETTING = ("rules", "rules_key", "version", "army_0", "army_1", "bot_0", "bot_1", "table", "mission")
_FIGURES: dict[str, Callable[[Record], float | None]] = {
    "winner": lambda record: record.winner,
    "score_0": lambda record: record.score(0),
    "first": lambda record: None if record.first_turn_damage is None else record.first,
    "attacker": lambda record: record.attacker,
    "first_player_score": lambda record: record.score(record.first),
    "attacker_score": lambda record: None if record.attacker is None else record.score(record.attacker),
    "draws": lambda record: int(record.winner is None),
    "margin": lambda record: record.margin,
    "lead_changes": lambda record: record.lead_changes,
    "first_turn_damage": lambda record: record.first_turn_damage,
    "points_lost": lambda record: sum(record.losses) / 2,
    "points_lost_0": lambda record: sum(record.losses[record.first :: 2]),
    "points_lost_1": lambda record: sum(record.losses[1 - record.first :: 2]),
    "turns": lambda record: record.turns,
    "table_minutes": table_minutes,
    "dice_rolled": lambda record: record.dice_rolled,
    "roll_steps": lambda record: record.roll_steps,
    "models_moved": lambda record: record.models_moved,
    "decisions": lambda record: record.decisions,
}
_COLUMNS = ("game", *_SETTING, "seed", "result", *_FIGURES)
_AN_EXPORT = re.compile(rb'(\xef\xbb\xbf)?"?game"?[,;]"?rules"?[,;]"?rules_key')
_SIGNED = re.compile(r"[\s\0-\x1f]|[=+\-@#'\u2212]")
_MONTHS = re.compile("january|february|march|april|june|july|august|sept|september|october|november|december")
_TRUTHS = re.compile("true|false|wahr|falsch|vrai|faux|verdadero|falso|vero|waar|onwaar")


def write_results(store: Store, path: Path, *, semicolons: bool = False) -> None:
    """Whole or not at all. Only an earlier export is ever overwritten, so neither a store nor an army is lost."""
    try:
        target = Path(os.path.realpath(os.path.expanduser(path)))
        if target.exists() and not _may_overwrite(target):
            raise HouseruleError("this is not an earlier export, and would be lost. Give another name.", file=str(path))
        draft = target.with_name(f".houserule-{os.getpid()}.csv")
        try:
            target.parent.mkdir(parents=True, exist_ok=True)
            # Excel takes a file for UTF-8 only by its mark.
            with draft.open("w", encoding="utf-8-sig", errors="replace", newline="") as file, store.reading():
                writer = csv.writer(file, delimiter=";" if semicolons else ",", quoting=csv.QUOTE_NONNUMERIC)
                writer.writerows([_shown(cell, semicolons) for cell in row] for row in _rows(store))
            draft.replace(target)
        finally:
            with suppress(OSError):
                draft.unlink()
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", None) or error
        raise HouseruleError(f"cannot be written ({reason}).", file=str(path)) from None


def as_text(name: str) -> str:
    """With an apostrophe before it, if a spreadsheet might take it for a formula, a number, a date or a truth."""
    plain = normalize("NFKC", name).casefold()
    words = re.findall(r"[^\W\d_]+", plain)
    # A short word may be an exponent, a month, a currency or a time of day.
    is_number = re.search(r"\d", plain) and all(len(word) <= 3 or _MONTHS.fullmatch(word) for word in words)
    return f"'{name}" if _SIGNED.match(plain) or is_number or as_date(plain) or _TRUTHS.fullmatch(plain) else name


def _may_overwrite(target: Path) -> bool:
    if not target.is_file():
        return False
    with target.open("rb") as file:
        start = file.read(40)
    return bool(_AN_EXPORT.match(start)) or (not start and target.suffix.casefold() == ".csv")


def _shown(cell: Cell, decimal_commas: bool) -> Cell:
    if not isinstance(cell, float):
        return cell
    rounded = int(cell) if cell.is_integer() else round(cell, 6)
    return str(rounded).replace(".", ",") if decimal_commas else rounded


def _rows(store: Store) -> Iterator[list[Cell]]:
    """The heading, and then the games. Those that another run stores meanwhile are left out."""
    [[last]] = store.ask("SELECT coalesce(max(id), 0) FROM games")
    settings = {number: store.setting(number) for [number] in store.ask("SELECT DISTINCT setting FROM games")}
    named = {number: _names(setting) for number, setting in settings.items()}
    own = list(dict.fromkeys(name for setting in settings.values() for name in setting.rules.document["metrics"]))
    yield [*_COLUMNS, *(as_text(f"{name} (own)" if name in _COLUMNS else name) for name in own)]
    for row, number, seed, record in store.games(last):
        names = named[number]
        metrics = dict(zip(settings[number].rules.document["metrics"], record.metrics, strict=True))
        result = "draw" if record.winner is None else names[_SETTING.index(f"army_{record.winner}")]
        figures = (read(record) for read in _FIGURES.values())
        yield [row, *names, seed if seed < LONG_NUMBER else f"'{seed}", result, *figures, *map(metrics.get, own)]


def _names(setting: Setting) -> list[str]:
    rules, armies, bots, table, mission = setting
    version, key = rules.document["version"], f"key {rules.key[:KEY_LETTERS]}"
    names = *(army.name for army in armies), *bots, table.name, mission.name
    return [as_text(rules.name), key, as_text(f"houserule {version}"), *map(as_text, names)]
