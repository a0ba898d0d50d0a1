"""Which lists 5th edition allows."""

from collections.abc import Mapping

from houserule.armies.lists import UnitLists
from houserule.rules.fifth.lists.schema import ROLES
from houserule.rules.fifth.lists.units import FORCE_CHART
from houserule.rules.fifth.profiles import UnitProfile

_TITLES = {role: title for title, role in ROLES.items()}


class FifthLists(UnitLists):
    chart: Mapping[str, tuple[int, int]] = {_TITLES[role]: limits for role, limits in FORCE_CHART.items()}

    def slot(self, unit: UnitProfile) -> str:
        return _TITLES[unit.role]

    def links(self, unit: UnitProfile) -> Mapping[str, str]:
        return {key: name for key, name in (("transport", unit.rides_in), ("joins", unit.joins)) if name}

    def is_dedicated(self, unit: UnitProfile) -> bool:
        return unit.role == "transport"
