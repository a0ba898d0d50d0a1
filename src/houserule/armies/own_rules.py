"""The rules that an army file carries for its own units. They travel in its document, and `patches` reads them."""

import re
from collections.abc import Collection, Mapping
from typing import Any

from houserule.armies import spellings

_KEYS = {
    **dict.fromkeys(("rule", "rules"), "rule"),
    **dict.fromkeys(("change", "changes"), "change"),
    **dict.fromkeys(("counter", "counters"), "counters"),
    **dict.fromkeys(("status", "statuses"), "statuses"),
    "stats": "stats",
}


def own_rules(data: Mapping[str, Any], but: Collection[str] = ()) -> dict[str, Any]:
    """Those sections of a file. `but` are keys that the game's own armies have."""
    return {
        _KEYS[word]: value for key, value in data.items() if (word := str(key).casefold()) in _KEYS and word not in but
    }


def without_rules(data: Any, but: Collection[str] = ()) -> Any:
    if not isinstance(data, Mapping):
        return data
    return {key: value for key, value in data.items() if (word := str(key).casefold()) not in _KEYS or word in but}


def with_rules(document: Mapping[str, Any], data: Mapping[str, Any]) -> dict[str, Any]:
    """A document with the rules of its file. An ability that has a rule of the same name is no longer unmodelled."""
    own = own_rules(data)
    sections = [own[key] if isinstance(own[key], list) else [own[key]] for key in ("rule", "change") if key in own]
    names = {
        spellings.fold(str(value))
        for section in sections
        for table in section
        if isinstance(table, Mapping)
        for key, value in table.items()
        if key.casefold() in ("id", "name")
    }

    def thinned(section: Mapping[str, Any]) -> dict[str, Any]:
        notes = [
            note for note in section.get("unmodelled", ()) if spellings.fold(re.split(r"[:(]", note)[0]) not in names
        ]
        return {
            key: notes if key == "unmodelled" else value
            for key, value in section.items()
            if key != "unmodelled" or notes
        }

    units = {"unit": list(map(thinned, document["unit"]))} if "unit" in document else {}
    return thinned(document) | units | own
