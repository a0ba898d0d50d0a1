"""What a BattleScribe or New Recruit roster means in 9th edition."""

from pathlib import Path
from typing import Any

from houserule.armies.documents import WHOLE_ARMY
from houserule.armies.forms import at
from houserule.armies.roster import open_roster
from houserule.armies.roster_gear import Columns
from houserule.armies.roster_units import muster
from houserule.engine.army import Unmodelled
from houserule.rules.ninth.lists.document import write_document
from houserule.rules.ninth.lists.roster.stat_lines import is_stat_line
from houserule.rules.ninth.lists.roster.units import Datasheets, is_transport
from houserule.rules.ninth.lists.roster.weapons import weapon_kind

__all__ = ["EDITION", "read_roster"]

EDITION = 9


def read_roster(path: Path) -> dict[str, Any]:
    """The army's document, for `load_army`."""
    with at(file=str(path)):
        roster = open_roster(path)
        if roster.game.edition != EDITION:
            raise roster.game.refusal("these rules are for 9th edition", str(path))
        found = muster(roster, Columns(is_stat_line, weapon_kind), is_transport)
        datasheets = Datasheets(found.units)
        units = []
        unmodelled = [Unmodelled(WHOLE_ARMY, rule) for rule in found.army_rules]
        for unit in found.units:
            with at(f'unit "{unit.name}"'):
                profile, notes = datasheets.read(unit)
            units.append(profile)
            unmodelled += [Unmodelled(unit.name, note) for note in notes if note not in found.army_rules]
        return write_document(roster.name, units, unmodelled, found.notices)
