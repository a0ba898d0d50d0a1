"""Which location each unit is at, and the engagements there."""

from abc import ABC
from dataclasses import asdict
from typing import Any

from houserule.rules.fifth.hooks import Battle
from houserule.rules.fifth.space import Space
from houserule.rules.fifth.state import Model, Unit
from houserule.rules.hive.lineup import Lane, Lineup, Meeting
from houserule.rules.hive.widths import width_of

ATTACKER, DEFENDER = 0, 1
NOWHERE = 0
"""The location of a unit that has not yet rolled one."""
Occupants = dict[int, tuple[list[Unit], list[Unit]]]


def party_of(unit: Unit) -> list[Unit]:
    """A squad's members, and those of the squad inside it."""
    return unit.members + unit.passengers.members if unit.passengers else unit.members


class Hive(Space, ABC):
    def __init__(self, game: Battle, units: list[Unit]) -> None:
        super().__init__(game)
        self.units = units
        self.widths = {model: width_of(game, model) for unit in units for model in dict.fromkeys(unit.profile.models)}
        self.at = [NOWHERE] * len(units)
        self.moved_at = [0] * len(units)
        """The tick on which each unit last came to a location."""
        self.facings = [0] * len(units)
        """In degrees, as the headings of lanes are."""
        self.meetings: dict[int, Meeting] = {}
        self._lineups: dict[int, Lineup] = {}
        self.drills_used = 0
        self.opponents: dict[Model, tuple[Unit, ...]] = {}
        """Whom each model may strike in the round of combat in hand. It is settled anew for each, and so not saved."""
        self.sketches: dict[Unit, tuple[object, Any, float]] = {}
        """What prospects have worked out about each squad, beside the sketch of it that they went by."""

    def save(self) -> dict[str, Any]:
        return {
            "at": list(self.at),
            "moved_at": list(self.moved_at),
            "facings": list(self.facings),
            "meetings": {str(location): asdict(meeting) for location, meeting in self.meetings.items()},
            "drills_used": self.drills_used,
        }

    def load(self, saved: dict[str, Any]) -> None:
        self.at, self.moved_at, self.facings = (list(saved[name]) for name in ("at", "moved_at", "facings"))
        self.drills_used, self._lineups = saved["drills_used"], {}
        self.meetings = {
            int(location): Meeting(
                meeting["width"],
                [Lane(**lane | {"members": list(lane["members"])}) for lane in meeting["lanes"]],
                list(meeting["wrecks"]),
            )
            for location, meeting in saved["meetings"].items()
        }

    def occupants(self, but: Unit | None = None) -> Occupants:
        """The squads of each side, at each location that has any."""
        found: Occupants = {}
        for unit in self.units:
            if unit.where == "field" and unit.lead is unit and unit is not but and (location := self.at[unit.id]):
                if location not in found:
                    found[location] = ([], [])
                found[location][unit.side].append(unit)
        return found

    def lineup_at(self, location: int) -> Lineup | None:
        """None unless both sides are there."""
        if location not in self.meetings:
            return None
        lineup = self._lineups.get(location)
        if not lineup or lineup.is_stale():
            lineup = self._lineups[location] = Lineup(self.meetings[location], self.units, self.widths)
        return lineup if len(lineup.main) == 2 else None

    def lineup_of(self, unit: Unit) -> Lineup | None:
        location = self.at[unit.id]
        return self.lineup_at(location) if location in self.meetings else None

    def widest(self, unit: Unit) -> int:
        widest = 0
        for profile in unit.groups:
            if self.widths[profile] > widest:
                widest = self.widths[profile]
        return widest

    def are_together(self, unit: Unit, friend: Unit) -> bool:
        """At one location and, if there is an engagement, in one lane of it."""
        if self.at[unit.id] == NOWHERE or self.at[unit.id] != self.at[friend.id]:
            return False
        lineup = self.lineup_of(unit)
        return not lineup or lineup.lane_of[unit] is lineup.lane_of[friend]

    def put(self, unit: Unit, location: int) -> None:
        """Takes a squad out of any engagement and to a location, where it has as yet no place in a lane."""
        party = [member.id for member in party_of(unit)]
        if meeting := self.meetings.get(self.at[unit.id]):
            self._lineups.pop(self.at[unit.id], None)
            for lane in meeting.lanes:
                lane.members = [member for member in lane.members if member not in party]
                lane.onto = -1 if lane.onto in party else lane.onto
        if not self.lineup_at(location):
            self.meetings.pop(location, None)
        self.game.state.unlock(unit)
        unit.send("field")
        for member in party:
            self.at[member], self.moved_at[member] = location, self.game.state.tick

    def queue_up(self, unit: Unit, lane: Lane, place: int | None = None) -> None:
        """Puts a squad at the back of a lane, or before the member at `place`."""
        party = [member.id for member in party_of(unit)]
        place = len(lane.members) if place is None else place
        ahead, behind = (
            [each for each in part if each not in party] for part in (lane.members[:place], lane.members[place:])
        )
        lane.members = ahead + party + behind
        self.facings[unit.id] = lane.heading
        self._lineups.pop(self.at[unit.id], None)

    def faults(self) -> list[str]:
        faults = []
        for unit in self.units:
            if unit.where == "gone":
                continue
            others = [unit.lead, *unit.foes, *([unit.transport] if unit.transport else ())]
            if any(self.at[other.id] != self.at[unit.id] for other in others):
                faults.append(f"{unit.name} is not at the location of its squad, its transport or its foes")
            if unit.where == "reserve" and self.at[unit.id]:
                faults.append(f"{unit.name} is in reserve and at a location")
        for location, (attackers, defenders) in self.occupants().items():
            lineup = self.lineup_at(location)
            lined_up = [unit.id for queue in lineup.queues.values() for unit in queue] if lineup else []
            if sorted(lined_up) != [unit.id for unit in attackers + defenders if attackers and defenders]:
                faults.append(f"the engagement at location {location} is not of the squads that are there")
        return faults


def hive_of(game: Battle) -> Hive:
    """For rules that need locations, and so are asked only when there are some."""
    return game.state.space  # type: ignore[return-value]
