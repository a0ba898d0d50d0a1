"""From an army's document to a spreadsheet's rows."""

from collections.abc import Mapping
from typing import Any

from houserule.armies.sheets import cells
from houserule.armies.sheets.columns import Layout

_NAMES = ("unit", "role", "points", "model", "count", "weapon")
_TITLES = ("army", "unit", "model", "weapon", "shown-as", "transport", "joins")
_LAST = ("unmodelled", "army", "notices")


def tabulate(document: Mapping[str, Any], layout: Layout) -> list[list[str]]:
    """A header, a row for each model, the army's name and notes, and a row for each weapon."""
    rows: list[dict[str, Any]] = []
    for unit in document["unit"]:
        first, *others = (_named("model", model) for model in unit["model"])
        rows += [_named("unit", {key: value for key, value in unit.items() if key != "model"}) | first, *others]
    # Standing between, this keeps the weapons from being read as those of the last model.
    rows.append({"army": document["name"]} | {key: document[key] for key in _LAST if key in document})
    for name, weapon in document.get("weapons", {}).items():
        fixed = {"S": f"{cells.FIXED} {weapon['S']}"} if cells.may_have_lost_its_plus(weapon) else {}
        rows.append({"weapon": name} | weapon | fixed)
    used = dict.fromkeys([*_NAMES, *layout.usual, *(key for row in rows for key in row)])
    keys = [*(key for key in used if key not in _LAST), *(key for key in _LAST if key in used)]
    header = [key[0].upper() + key[1:].replace("-", " ") for key in keys]
    return [header, *([_text(key, row.get(key, "")) for key in keys] for row in rows)]


def _named(title: str, section: Mapping[str, Any]) -> dict[str, Any]:
    return {title if key == "name" else key: value for key, value in section.items()}


def _text(key: str, value: object) -> str:
    if key in _TITLES:
        return cells.quoted(str(value))
    if isinstance(value, list):
        return cells.join(value)
    return repr(value).removesuffix(".0") if isinstance(value, float) else str(value)
