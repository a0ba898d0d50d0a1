"""Rules of thumb for weighing places on a table, in any game of units and objectives."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from operator import sub

from houserule.engine.prospects import Prospect
from houserule.rules.common import reach
from houserule.rules.common.field import Field, Squad, distance, nearest_to, towards
from houserule.rules.common.placing import middle_of
from houserule.table.terrain import Area, Point

RESTLESSNESS = 0.75
"""What any move costs, in points, so that a squad with nothing to gain stays put."""

Goal = tuple[float, float, float]
"""x, y and how far short of it to stop."""


def gain(prospect: Prospect, over: Prospect) -> Prospect:
    """How much better one prospect is than another, part by part."""
    deals, risks, progress, later = map(sub, prospect[:4], over)
    return Prospect(deals, risks, progress, later, distance=prospect.distance)


def roughly(prospect: Prospect) -> float:
    """For picking which of many places stands for an option. The bot still weighs the option itself."""
    return prospect.deals + prospect.progress + 0.7 * prospect.later - 0.6 * prospect.risks - prospect.spends


def objective_of(field: Field, unit: Squad, near: Point) -> Point:
    """The one that a squad has claimed or, failing that, the nearest to a point."""
    claim = field.claims[unit.id]
    return field.aims[claim] if claim >= 0 else nearest_to(near, field.aims)


def goals_of(field: Field, unit: Squad, enemies: Sequence[tuple[Squad, float]]) -> list[Goal]:
    """Where a squad might head: for each enemy, to so far short of it, and for its own objective and the nearest."""
    table = field.table
    goals = []
    for enemy, short in enemies:
        x, y, _, _ = table.pose(table.nearest_pair(unit.ids, enemy.ids)[1])
        goals.append((x, y, short))
    if aims := field.aims:
        nearest = nearest_to(table.centre(unit.ids), aims)
        claim = field.claims[unit.id]
        if claim >= 0 and aims[claim] != nearest:
            goals.append((*aims[claim], 0.0))
        goals.append((*nearest, 0.0))
    return goals


class Lookout(ABC):
    """One squad's view of the enemy. The squad may be off the table, wondering where to come down."""

    field: Field
    squad: Squad
    own: reach.Threat

    @abstractmethod
    def at(self, points: list[Point], ways: list[int], shoots: bool = True, may_charge: bool = True) -> list[Prospect]:
        """One for each point, which the squad has reached in that way of moving."""

    def here(self, way: int = reach.STILL, may_charge: bool = True) -> Prospect:
        return self.at([self.field.table.centre(self.squad.ids)], [way], may_charge=may_charge)[0]

    def further(self, inches: float, enemy: Squad | None, may_charge: bool) -> Prospect:
        """What a further move adds to staying put, judged by going at an enemy, away from it or to the objective.

        A charge that it allows counts whole, as it does for the options that it is weighed against.
        """
        field = self.field
        points = [here := field.table.centre(self.squad.ids)]
        if field.aims:
            points.append(towards(here, objective_of(field, self.squad, here), inches))
        if enemy:
            centre = field.table.centre(enemy.ids)
            points += [towards(here, centre, inches), towards(here, centre, -inches)]
        stay, *others = self.at(points, [reach.MOVED] * len(points), False, may_charge)
        deals, risks, progress, later = (max(others, key=roughly) if others else stay)[:4]
        nearer = 1e4 if stay.distance > 3 else 1e6
        changes = risks - stay.risks, progress - stay.progress, later - stay.later
        return Prospect(deals, *changes, 0.0, RESTLESSNESS, nearer)

    def deployed_at(
        self, points: list[Point], theirs: Area, wanted: float, wants: Sequence[Point], hides: float
    ) -> list[Prospect]:
        """The enemy may not be on the table yet, so range and lines of fire are also judged to the middle of its zone.

        `wanted` is the range that the squad fights at, and `wants` are objectives that it might hold. `hides` is how
        much it cares for cover, where 1 is usual.
        """
        table, worth, heart = self.field.table, self.own.worth, middle_of(theirs)
        sightings = self.at(points, [reach.STILL] * len(points), may_charge=False)
        prospects = []
        for point, seen, route in zip(points, sightings, table.route_lengths(points, *heart), strict=True):
            direct = distance(point, heart)
            exposure = 0.004 * len(table.within(*point, 6.0)) + 0.002 * max(0.0, wanted - direct)
            exposure -= 0.05 * hides * (point in self.field.shelters)
            is_blind = route > direct + 0.05 and wanted > 24
            delay = 0.005 * max(0.0, route - wanted) + 0.06 * is_blind
            journey = 0.006 * distance(point, nearest_to(point, wants)) if wants else 0.0
            risks, later = seen.risks + worth * exposure, 0.5 * seen.later - worth * delay
            prospects.append(Prospect(0.6 * seen.deals, risks, -worth * journey, later, 0.0, 0.0, direct))
        return prospects


def landing_points(field: Field, side: int, enemies: Sequence[Squad], offsets: Sequence[float]) -> list[Point]:
    """The objectives, the middle of the table, and so many inches from each enemy towards the middle."""
    middle, points = (field.width / 2, field.depth / 2), list(field.aims)
    for enemy in enemies:
        x, y = field.table.centre(enemy.ids)
        away = max(1.0, distance((x, y), middle))
        points += [(x + (middle[0] - x) * inches / away, y + (middle[1] - y) * inches / away) for inches in offsets]
    grid = [(across, along) for across in (0.5, 0.25, 0.75) for along in (0.5, 0.25)]
    return points + [field.seen_by(side, field.width * across, field.depth * along) for across, along in grid]
