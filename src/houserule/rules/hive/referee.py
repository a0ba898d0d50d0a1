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
from houserule.rules.hive.lineup import NO_LIMIT, Lineup
from houserule.rules.hive.locations import NOWHERE, hive_of, party_of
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
        """A row for each side at each location, so that a whole battle fits a phone."""
        hive, state, rows = hive_of(self.game), self.game.state, []
        depth = self.rules[DeepVictory].depth if DeepVictory in self.rules else None
        for location, sides in sorted(hive.occupants().items()):
            title = f"Location {location}" + " (deep)" * (depth is not None and location >= depth)
            if lineup := hive.lineup_at(location):
                title += ": engaged" + f", {lineup.width} wide" * (lineup.width < NO_LIMIT)
            rows += [self._row(title, squads, lineup) for squads in sides if squads]
        for side in (0, 1):
            coming = [unit for unit in state.squads(side) if hive.at[unit.id] == NOWHERE]
            titled = ("Yet to roll a location", coming), ("In reserve", state.squads(side, "reserve"))
            rows += [self._row(title, squads, None) for title, squads in titled if squads]
        return [Listing("Who is where", rows)] if rows else []

    def _row(self, title: str, squads: list[Unit], lineup: Lineup | None) -> Row:
        guide, told = HiveGuide(self.game), []
        for unit in squads:
            notes = [str(len(unit.squad))] * (len(unit.squad) > 1) + marks_of(unit) + ["in combat"] * unit.is_locked
            notes += [f"with {guide.name(each)}" for each in party_of(unit)[1:]]
            if lineup:
                notes += guide.standing_in(hive_of(self.game), lineup, unit) if unit in lineup.room else ["arriving"]
            told.append(guide.name(unit) + f" ({', '.join(notes)})" * bool(notes))
        return Row(title, "; ".join(told), squads[0].side)
