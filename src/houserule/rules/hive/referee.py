"""The referee of a battle in a hive, which runs the whole game and keeps the locations in view."""

from collections.abc import Mapping, Sequence
from typing import Any

from houserule.engine.guide import NEXT_UNIT
from houserule.engine.rolls import Roll
from houserule.engine.screens import Listing, Part, Row
from houserule.rules.fifth.refereeing.cards import marks_of
from houserule.rules.fifth.refereeing.referee import FifthUmpire
from houserule.rules.fifth.state import Unit
from houserule.rules.hive import rolls
from houserule.rules.hive.blasts import HiveBlasts
from houserule.rules.hive.encounters import Joining
from houserule.rules.hive.guide import HiveGuide
from houserule.rules.hive.lineup import NO_LIMIT
from houserule.rules.hive.locations import NOWHERE, hive_of
from houserule.rules.hive.victory import DeepVictory


class HiveReferee(FifthUmpire):
    roll_titles: Mapping[str, str] = {
        **FifthUmpire.roll_titles,
        "location": "location roll",
        "width": "the width of the engagement",
        "joining": "where it joins the engagement",
        "which-unit": "which unit it comes upon",
        "weapons-jammed": "weapons lost in the squeeze",
        "which-weapon": "which weapon is lost",
        "deviation": "where the blast falls",
        "marker-hits": "number of hits",
        "explosion-hits": "hits from the explosion",
    }
    routines = (NEXT_UNIT, "pair-off", *FifthUmpire.routines)

    def about(self, roll: Roll, subject: Any) -> str:
        if roll.name == rolls.JOINING.name:
            joining = self.rules[Joining]
            behind, flank = joining.behind_friend_up_to, joining.flank_up_to
            return f"Up to {behind}: behind a friend. Up to {flank}: on an enemy's flank. Higher: at an enemy's back"
        if roll.name == rolls.DEVIATION.name:
            blasts = self.rules[HiveBlasts]
            return (
                f"Up to {blasts.firer_up_to}: on the firers. Up to {blasts.both_up_to}: on both. Higher: on the target"
            )
        return super().about(roll, subject)

    def overview(self) -> Sequence[Part]:
        hive, state, guide, parts = hive_of(self.game), self.game.state, HiveGuide(self.game), []
        depth = self.rules[DeepVictory].depth if DeepVictory in self.rules else None
        for location, sides in sorted(hive.occupants().items()):
            title = f"Location {location}" + " (deep)" * (depth is not None and location >= depth)
            if lineup := hive.lineup_at(location):
                title += ": engaged" + f", {lineup.width} wide" * (lineup.width < NO_LIMIT)
                rows = [
                    self._row(unit, ", ".join(guide.standing_in(hive, lineup, unit)))
                    for queue in lineup.queues.values()
                    for unit in queue
                ]
                rows += [self._row(unit, "arriving") for side in sides for unit in side if unit not in lineup.room]
            else:
                rows = [self._row(unit) for side in sides for unit in side]
            parts.append(Listing(title, rows))
        outside = [
            self._row(unit, "in reserve" * (unit.where == "reserve"))
            for unit in state.units
            if unit.lead is unit and unit.where not in ("gone", "aboard") and hive.at[unit.id] == NOWHERE
        ]
        return parts + [Listing("Not yet in the hive", outside)] * bool(outside)

    def _row(self, unit: Unit, place: str = "") -> Row:
        names, riders = self.setup.names.units, unit.passengers.members if unit.passengers else []
        notes = [
            place,
            f"{len(unit.squad)} models" * (len(unit.squad) > 1),
            *marks_of(unit),
            "in combat" * unit.is_locked,
        ]
        notes += [f"with {names[each.id]}" for each in (*unit.characters, *riders)]
        return Row(names[unit.id], ", ".join(filter(None, notes)), unit.side)
