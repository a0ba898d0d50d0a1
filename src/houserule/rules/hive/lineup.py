"""Who stands where in an engagement, and so who can get at whom.

Each side's units queue in *lanes*. A side's oldest lane is its main one, and the two main lanes face each other. Every
other lane opens onto the flank or the back of one enemy unit. Each lane has the engagement's whole width to itself.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field

from houserule.rules.fifth.profiles import Profile
from houserule.rules.fifth.state import Model, Unit
from houserule.rules.fifth.subjects import FRONT

NO_LIMIT = 1000
"""The width of an engagement when no rule gives it one."""


@dataclass(slots=True, eq=False)
class Lane:
    side: int
    heading: int
    """The way that its units look, in degrees."""
    members: list[int]
    """From the head. Characters and passengers are listed too, so that they have a place if they are left alone."""
    approach: int = FRONT
    onto: int = -1
    """The enemy unit whose side or rear it opens onto."""


@dataclass(slots=True, eq=False)
class Meeting:
    """What is kept of an engagement."""

    width: int
    lanes: list[Lane]
    wrecks: list[int] = field(default_factory=list)
    """The side that each stood on."""


class Lineup:
    """A meeting as it now stands, with the dead left out. Reading it changes nothing."""

    def __init__(self, meeting: Meeting, units: list[Unit], widths: Mapping[Profile, int]) -> None:
        self.meeting, self.width, self._units, self._widths = meeting, meeting.width, units, widths
        self.queues: dict[Lane, list[Unit]] = {}
        self.lane_of: dict[Unit, Lane] = {}
        self.room: dict[Unit, int] = {}
        """The width that the units ahead of each leave open."""
        self.main: dict[int, Lane] = {}
        self.ranks: dict[tuple[Unit, int], list[Model] | None] = {}
        """The usual front rank of a squad in so much room, for those that have been worked out."""
        self._seen: list[tuple[Unit, str, list[Model], Unit]] = []
        for lane in meeting.lanes:
            room = meeting.width
            for member in lane.members:
                unit = units[member]
                self._seen.append((unit, unit.where, unit.squad, unit.lead))
                if unit.where == "field" and unit.lead is unit:
                    if lane not in self.queues:
                        self.queues[lane] = []
                        self.main.setdefault(lane.side, lane)
                    self.queues[lane].append(unit)
                    self.lane_of[unit], self.room[unit] = lane, room
                    for profile, models in unit.groups.items():
                        room -= widths[profile] * len(models)
                    room = room if room > 0 else 0

    def is_stale(self) -> bool:
        """Whether anyone has since died, joined or left a squad, or got in or out of a transport."""
        for unit, where, squad, lead in self._seen:
            if unit.squad is not squad or unit.where != where or unit.lead is not lead:
                return True
        return False

    def squads(self, side: int) -> list[Unit]:
        return [unit for unit in self.room if unit.side == side]

    def onto(self, lane: Lane) -> Unit | None:
        """A side passage whose enemy has gone opens onto the head of the enemy's main lane."""
        if lane.onto >= 0:
            unit = self._units[lane.onto].lead
            if (unit := unit.transport or unit) in self.room:
                return unit
        return None if lane is self.main[lane.side] else self.queues[self.main[1 - lane.side]][0]

    def room_against(self, unit: Unit, enemy: Unit) -> int:
        """The width in which a squad can get at an enemy: 0 if others are in the way."""
        if enemy not in self.room:
            return 0
        ours, theirs = self.lane_of[unit], self.lane_of[enemy]
        if self.room[enemy] and self.onto(theirs) is unit:
            return self.width
        is_opposite = self.room[enemy] and ours is self.main[unit.side] and theirs is self.main[enemy.side]
        return self.room[unit] if is_opposite or self.onto(ours) is enemy else 0

    def facing_it(self, unit: Unit) -> list[Unit]:
        """The enemies that a squad can get at, who are also those that can get at it."""
        return [enemy for enemy in self.room if enemy.side != unit.side and self.room_against(unit, enemy)]

    def abreast(self, models: list[Model], room: int) -> list[Model]:
        """The first of the models that fit side by side. One that is wider than the space fills it."""
        rank = []
        for model in models:
            width = self._widths[model.profile]
            if width > self.width:
                width = self.width
            if width <= room:
                rank.append(model)
                if not (room := room - width):
                    break
        return rank

    def bearing(self, unit: Unit, enemy: Unit) -> int:
        """The way from a squad to an enemy. The later of their two lanes looks straight at the earlier."""
        ours, theirs, lanes = self.lane_of[unit], self.lane_of[enemy], self.meeting.lanes
        return ours.heading if lanes.index(ours) > lanes.index(theirs) else (theirs.heading + 180) % 360
