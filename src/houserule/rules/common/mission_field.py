"""A user's mission on a table of squads: who is in whose zone, where bots send them, and what the picture shows."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from houserule.engine.adding import sum
from houserule.engine.scene import Arc, Scene, Zone
from houserule.rules.common.field import Field, Squad, nearest_to
from houserule.rules.common.mission_map import MissionMap, is_inside, outline_of
from houserule.rules.common.mission_stakes import Runner, Stakes
from houserule.rules.common.placing import middle_of
from houserule.table.terrain import Area, Point

THREAT_RANGE = 12.0
"""An enemy this far outside an objective's radius may soon be in it."""
WAY_IN_RADIUS = 3.0


class Marcher(NamedTuple):
    squad: Squad
    worth: float
    can_hold: bool
    pace: float


class Errand(NamedTuple):
    """Within `near` of its aim a squad earns `holding`, and further off it loses `pull` for each inch."""

    lengths: list[float]
    """The way to the aim from each place that it is considering."""
    near: float
    holding: float
    pull: float


class MissionField:
    def __init__(self, field: Field, stakes: Stakes, usual_radius: float, marker_radius: float = 0.0) -> None:
        """Lays the mission out on the field."""
        laid = MissionMap(stakes.mission, field.width, field.depth)
        self._field, self.map, self.stakes = field, laid, stakes
        self.radii = [radius + marker_radius for radius in laid.radii(usual_radius)]
        self.mission = laid.mission
        field.objectives, field.facings, field.south = list(laid.objectives), laid.facings, int(laid.facings[0] == 270)
        if self.mission.scoring.units_in_enemy_zone:
            field.waypoints = [point for side in (0, 1) for point in laid.ways_into(1 - side)]

    def zone(self, side: int) -> Area:
        return self.map.zones[side]._replace(keep_off=self._field.keep_off)

    def widened_zones(self, side: int) -> Iterator[Area]:
        """Ever further beyond a zone, for a unit that finds it full."""
        zone, width, depth = self.zone(side), self.map.width, self.map.depth
        for by in range(1, int(max(width, depth)) + 1):
            left, bottom, right, top = zone.left - by, zone.bottom - by, zone.right + by, zone.top + by
            yield Area(max(0, left), max(0, bottom), min(width, right), min(depth, top), zone.keep_off)

    def short_of_enemy_zone(self, side: int) -> Area:
        """The table from a side's own edge up to the nearest part of the enemy's zone."""
        field, theirs = self._field, self.map.zones[1 - side]
        ahead = min(
            [field.from_own_edge(side, x, y)[1] for x, y in ((theirs.left, theirs.bottom), (theirs.right, theirs.top))]
        )
        (x0, y0), (x1, y1) = field.on_table(side, 0, 0), field.on_table(side, field.frontage(side), ahead)
        return Area(min(x0, x1), min(y0, y1), max(x0, x1), max(y0, y1))

    def is_in_enemy_zone(self, side: int, bodies: Sequence[int]) -> bool:
        """At least half of its models have their centres there."""
        zone, pose = self.map.zones[1 - side], self._field.table.pose
        return 0 < len(bodies) <= 2 * sum([is_inside(zone, pose(body)[:2]) for body in bodies])

    def radius(self, aim: int) -> float:
        return self.radii[aim] if aim < len(self.radii) else WAY_IN_RADIUS

    def stake_claims(self, side: int, marchers: Sequence[Marcher], enemies: list[int]) -> None:
        """`enemies` are the bodies of those that could take or dispute an objective."""
        field, table = self._field, self._field.table
        count, ways = len(self.radii), len(field.waypoints) // 2
        aims = [*range(count), *range(count + side * ways, count + (side + 1) * ways)]
        places = [(field.aims[aim], self.radius(aim)) for aim in aims]
        runners = [
            Runner(worth, can_hold, [max(0.0, table.gap_to(squad.ids, *at) - near) / pace for at, near in places])
            for squad, worth, can_hold, pace in marchers
        ]
        threatened = [table.gap_to(enemies, *at) < near + THREAT_RANGE for at, near in places]
        for marcher, choice in zip(marchers, self.stakes.allot(side, runners, threatened), strict=True):
            field.claims[marcher.squad.id] = aims[choice] if choice >= 0 else -1

    def errand(self, marcher: Marcher, points: list[Point], spread: float, enemies: list[int]) -> Errand:
        """For a squad that might stand at these points, and whose front is `spread` ahead of its middle.

        One that is off the table makes for the objective that is nearest to the first point.
        """
        field, squad = self._field, marcher.squad
        aim = field.claims[squad.id]
        if aim < 0 and field.objectives and not field.table.is_placed(squad.ids[0]):
            aim = field.objectives.index(nearest_to(points[0], field.objectives))
        if aim < 0:
            goal = nearest_to(points[0], field.aims or [middle_of(self.map.zones[1 - squad.side])])
            return Errand(field.table.route_lengths(points, *goal), 0.0, 0.0, 0.0)
        lengths = field.table.route_lengths(points, *field.aims[aim])
        radius, pace, is_objective = self.radius(aim), min(marcher.pace, 12.0), aim < len(self.radii)
        near = max(0.5, radius - 1 + spread * is_objective)
        is_threatened = self._field.table.gap_to(enemies, *self._field.aims[aim]) < radius + THREAT_RANGE
        turns_away = max(0.0, min(lengths) - near) / (0.8 * marcher.pace)
        holding, pull = self.stakes.draw(marcher.squad.side, aim, is_threatened, turns_away)
        share = 1.0 if marcher.can_hold or not is_objective else 0.5
        return Errand(lengths, near, share * holding, share * pull / pace)

    def importance(self, squad: Squad) -> float:
        """What a squad is worth to its side for standing where it does."""
        field = self._field
        aims = [
            at for at, point in enumerate(field.objectives) if field.table.gap_to(squad.ids, *point) <= self.radii[at]
        ]
        if field.waypoints and self.is_in_enemy_zone(squad.side, squad.ids):
            aims.append(len(self.radii))
        return sum([self.stakes.draw(squad.side, aim, True, 0.0)[0] for aim in aims])

    def drawn_on(self, scene: Scene, holders: Sequence[int | None]) -> Scene:
        """The scene, with the mission's zones and objectives in place of the game's own."""
        zones = tuple(Zone(outline_of(zone), side, "Deployment") for side, zone in enumerate(self.map.zones))
        parts = zip(self.map.objectives, self.radii, holders, self.mission.objectives, strict=True)
        arcs = tuple(
            Arc("objective", *point, radius, side=each.owner if holder is None else holder, label=each.label)
            for point, radius, holder, each in parts
        )
        return scene._replace(zones=zones, arcs=arcs)
