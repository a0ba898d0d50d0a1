"""The armies that a patch can be tried with, and how each was read."""

from typing import Any

from houserule.api.games import army as field_army
from houserule.club.library import CATALOGUES, Library
from houserule.club.workshop.desk import Patch
from houserule.engine.errors import HouseruleError


def armies_for(library: Library, patch: Patch) -> dict[str, Any]:
    """An upload that these rules cannot read is listed with the cause, so that it can be mended or removed."""
    shipped, armies = patch.rules.system.armies(), []
    for name in (*library.uploads(patch.rules), *shipped):
        entry: dict[str, Any] = {"name": name, "title": name, "is_upload": name not in shipped, "units": []}
        try:
            army = library.read_army(patch.rules, name)
        except HouseruleError as error:
            armies.append(entry | {"fault": error.without_folder()})
        else:
            weapons = sorted({weapon for unit in army.units for weapon in unit.weapon_counts})
            units = [{"name": unit.name, "models": unit.model_count} for unit in army.units]
            armies.append(entry | {"title": army.name, "points": army.points, "units": units, "weapons": weapons})
    return {"armies": armies, "catalogues": [name for name in library.files("armies") if name.endswith(CATALOGUES)]}


def muster_of(library: Library, patch: Patch, name: str) -> dict[str, Any]:
    """As the patch fields it."""
    account = field_army(library.army(patch.rules, name), rules=library.typed(patch.name))
    return {
        "points": account.points,
        "units": [
            {"name": unit.name, "models": unit.models, "points": unit.points, "lines": unit.profile}
            for unit in account.units
        ],
        "unmodelled": [{"unit": unit, "what": what} for unit, what in account.unmodelled],
        "notices": list(account.notices),
        "rules": list(account.own_rules),
    }
