"""Which lists 9th edition allows: a Battalion, with a Lord of War and a Fortification beside it."""

from collections.abc import Mapping

from houserule.armies.lists import UnitLists
from houserule.rules.ninth.lists.schema import ROLES
from houserule.rules.ninth.profiles import UnitProfile

RULE_OF_THREE = 3
_TITLES = {role: title for title, role in ROLES.items()}


class NinthLists(UnitLists):
    chart: Mapping[str, tuple[int, int]] = {
        "HQ": (2, 3),
        "Troops": (3, 6),
        "Elites": (0, 6),
        "Fast Attack": (0, 3),
        "Heavy Support": (0, 3),
        "Flyer": (0, 2),
        "Lord of War": (0, 1),
        "Fortification": (0, 1),
    }

    def slot(self, unit: UnitProfile) -> str:
        return _TITLES[unit.role]

    def most_copies(self, unit: UnitProfile) -> int | None:
        return None if unit.role in ("troops", "transport") else RULE_OF_THREE

    def links(self, unit: UnitProfile) -> Mapping[str, str]:
        return {"transport": unit.rides_in} if unit.rides_in else {}

    def is_dedicated(self, unit: UnitProfile) -> bool:
        return unit.role == "transport"
