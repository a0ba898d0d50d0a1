"""An army written out in full: the keys of an army file, with nothing left to a default or to another file.

Saved games keep this for ever. A change that older documents would not survive needs a new FORMAT.
"""

from collections.abc import Mapping, Sequence
from typing import Any

from houserule.armies.schema import FORMAT
from houserule.engine.army import Unmodelled

WHOLE_ARMY = "The whole army"
"""Stands for the unit in a note that is about no one unit."""


def assemble(
    game: str,
    name: str,
    weapons: Mapping[str, Any],
    units: Sequence[Mapping[str, Any]],
    unmodelled: Sequence[Unmodelled],
    notices: Sequence[str],
) -> dict[str, Any]:
    """The document, with each note filed under its unit."""
    notes: dict[str, list[str]] = {unit["name"]: [] for unit in units if unit["name"] != WHOLE_ARMY}
    of_army = []
    for unit, what in dict.fromkeys(unmodelled):
        if unit in notes:
            notes[unit].append(what)
        else:
            of_army.append(what if unit == WHOLE_ARMY else f"{unit}: {what}")
    entries = []
    for entry in units:
        head = {key: value for key, value in entry.items() if key != "model"}
        entries.append(filled(head | {"unmodelled": notes.get(entry["name"], []), "model": entry["model"]}))
    heading = {"format": FORMAT, "game": game, "name": name, "notices": list(notices), "unmodelled": of_army}
    return filled(heading | {"weapons": dict(weapons), "unit": entries})


def filled(section: Mapping[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in section.items() if value not in (None, "", [], {})}


def inches(length: float) -> str:
    return repr(length).removesuffix(".0")
