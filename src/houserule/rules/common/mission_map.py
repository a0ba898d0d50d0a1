"""A user's mission, measured out on a table of a known size."""

from dataclasses import replace

from houserule.engine.missions import DeploymentZone, Mission, Span
from houserule.table.terrain import IMPASSABLE, Area, Layout, Point, Terrain

USUAL_DEPTH = 12.0
_HAIR = 1e-6
_LONG_EDGES = (
    DeploymentZone((Span(), Span(), Span(share=1), Span(USUAL_DEPTH)), 90),
    DeploymentZone((Span(), Span(-USUAL_DEPTH, 1), Span(share=1), Span(share=1)), 270),
)


class MissionMap:
    """Making one raises HouseruleError if the mission does not fit the table."""

    def __init__(self, mission: Mission, width: float, depth: float) -> None:
        self.mission, self.width, self.depth = mission, width, depth
        self.objectives: list[Point] = [(each.x.on(width), each.y.on(depth)) for each in mission.objectives]
        for at, point in enumerate(self.objectives):
            self._check_on_table(point, mission.place_of(at))
        zones = mission.zones or _LONG_EDGES
        self.zones = one, other = self._area(zones[0]), self._area(zones[1])
        across = min(one.right, other.right) - max(one.left, other.left)
        along = min(one.top, other.top) - max(one.bottom, other.bottom)
        if mission.zones and min(across, along) > _HAIR:
            raise mission.refusal(f'the two zones overlap on a table of {width:g}" by {depth:g}".', "zone")
        if across > along:
            apart = 90 if one.bottom < other.bottom else 270
        else:
            apart = 0 if one.left < other.left else 180
        self.facings = [
            (apart + 180 * at) % 360 if each.facing is None else each.facing for at, each in enumerate(zones)
        ]
        """Each seat's way forwards, which is away from its own edge."""

    def _check_on_table(self, point: Point, part: str) -> None:
        x, y = point
        if not (-_HAIR <= x <= self.width + _HAIR and -_HAIR <= y <= self.depth + _HAIR):
            cause = (
                f"it reaches [{x:g}, {y:g}], off a table that runs from [0, 0] to [{self.width:g}, {self.depth:g}]. "
                'Move it in, or write a share such as "50%", which fits any table.'
            )
            raise self.mission.refusal(cause, part)

    def _area(self, zone: DeploymentZone) -> Area:
        x0, y0, x1, y1 = (span.on(size) for span, size in zip(zone.corners, (self.width, self.depth) * 2, strict=True))
        for corner in ((x0, y0), (x1, y1)) if self.mission.zones else ():
            self._check_on_table(corner, "zone")
        if min(abs(x1 - x0), abs(y1 - y0)) < 1:
            raise self.mission.refusal('a zone must be at least 1" each way.', "zone")
        holes = ((self.width / 2, self.depth / 2, zone.from_centre),) if zone.from_centre else ()
        return Area(min(x0, x1), min(y0, y1), max(x0, x1), max(y0, y1), holes=holes)

    def radius(self, objective: int, usual: float) -> float:
        return self.mission.objectives[objective].radius or usual


def is_inside(zone: Area, point: Point) -> bool:
    x, y = point
    is_within = zone.left < x < zone.right and zone.bottom < y < zone.top
    return is_within and all((x - a) * (x - a) + (y - b) * (y - b) >= r * r for a, b, r in zone.holes)


def clear_of(layout: Layout, markers: list[Point]) -> Layout:
    """Without the impassable pieces that would bury a marker."""
    return replace(layout, terrain=tuple(piece for piece in layout.terrain if not _buries(piece, markers)))


def _buries(piece: Terrain, markers: list[Point]) -> bool:
    xs, ys = zip(*piece.outline, strict=True)
    is_bulky = piece.marks & IMPASSABLE
    return bool(is_bulky) and any(min(xs) < x < max(xs) and min(ys) < y < max(ys) for x, y in markers)


def refuse_heights(mission: Mission) -> None:
    for at, objective in enumerate(mission.objectives):
        if objective.height:
            raise mission.refusal("this game's table has one floor. Leave `height` out.", mission.place_of(at))


def refuse_ground(mission: Mission, rules: str) -> None:
    """For rules that have no table."""
    parts = {
        "zone": mission.zones,
        "objective": mission.objectives,
        "scoring > units-in-enemy-zone": mission.scoring.units_in_enemy_zone,
    }
    for part, is_there in parts.items():
        if is_there:
            cause = f"{rules} is played without a table, so it has no zones and no places for objectives. "
            raise mission.refusal(f"{cause}Its missions can set the length and who goes first, and score kills.", part)
