"""New lists from an army whose file has a [[unit]] for each unit, with its `name` and `points`."""

from collections.abc import Mapping, Sequence
from typing import Any

from houserule.armies import spellings
from houserule.engine.army import Army
from houserule.engine.lists import Copy, ListRules


class UnitLists(ListRules):
    def document(self, army: Army[Any], name: str, copies: Sequence[Copy]) -> dict[str, Any]:
        entries, units = sections(army.document, "unit"), []
        for copy in copies:
            price = {} if copy.points is None else {"points": copy.points}
            kept = without(entries[copy.of], *self.links(army.units[copy.of]))
            units.append(rewritten(kept, {"name": copy.name, **price, **copy.links}))
        return rewritten(without(army.document, "notices"), {"name": name, "unit": units})


def sections(document: Mapping[str, Any], *keys: str) -> list[Mapping[str, Any]]:
    """The sections under any of these keys. A document may keep its owner's spelling of a key."""
    others = without(document, *keys)
    found = next(value for key, value in document.items() if key not in others)
    return [found] if isinstance(found, Mapping) else list(found)


def without(section: Mapping[str, Any], *keys: str) -> dict[str, Any]:
    unwanted = set(map(spellings.singular, keys))
    return {key: value for key, value in section.items() if spellings.singular(key) not in unwanted}


def rewritten(section: Mapping[str, Any], changes: Mapping[str, Any]) -> dict[str, Any]:
    """Each key stays in its place."""
    proper = {spellings.singular(key): key for key in changes}
    return {proper.get(spellings.singular(key), key): value for key, value in section.items()} | dict(changes)
