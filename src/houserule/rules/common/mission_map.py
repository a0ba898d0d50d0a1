"""A user's mission, measured out on a table of a known size."""

from dataclasses import replace

from houserule.engine.missions import DeploymentZone, Mission, Span
from houserule.table.terrain import IMPASSABLE, Area, Layout, Point, Terrain

USUAL_DEPTH = 12.0
_HAIR = 1e-6
_STEPS = 36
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
        northwards, eastwards = 90 if one.bottom < other.bottom else 270, 0 if one.left < other.left else 180
        apart = northwards if across > along else eastwards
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

    def radii(self, usual: float) -> list[float]:
        return [each.radius or usual for each in self.mission.objectives]

    def ways_into(self, side: int) -> list[Point]:
        """Three places well inside a side's zone, towards the enemy's."""
        zone, other = self.zones[side], self.zones[1 - side]
        wide, deep = zone.right - zone.left, zone.top - zone.bottom
        inset = min(5.0, wide / 2, deep / 2)
        x = min(max((other.left + other.right) / 2, zone.left + inset), zone.right - inset)
        y = min(max((other.bottom + other.top) / 2, zone.bottom + inset), zone.top - inset)
        middle = zone.left + wide / 2, zone.bottom + deep / 2
        points = [(zone.left + wide * n / 6, y) if wide >= deep else (x, zone.bottom + deep * n / 6) for n in (1, 3, 5)]
        return [point if is_inside(zone, point) else middle for point in points]


def is_inside(zone: Area, point: Point) -> bool:
    x, y = point
    is_within = zone.left <= x <= zone.right and zone.bottom <= y <= zone.top
    return is_within and all((x - a) * (x - a) + (y - b) * (y - b) >= r * r for a, b, r in zone.holes)


def outline_of(zone: Area) -> tuple[Point, ...]:
    """Its rectangle, with whatever is in a hole drawn back to the hole's rim."""
    corners = [(zone.left, zone.bottom), (zone.right, zone.bottom), (zone.right, zone.top), (zone.left, zone.top)]
    if not zone.holes:
        return tuple(corners)
    [(a, b, radius)], outline = zone.holes, []
    inwards = (zone.left + zone.right) / 2, (zone.bottom + zone.top) / 2
    for (x0, y0), (x1, y1) in zip(corners, [*corners[1:], corners[0]], strict=True):
        for step in range(_STEPS):
            x, y = x0 + (x1 - x0) * step / _STEPS, y0 + (y1 - y0) * step / _STEPS
            for _ in range(_STEPS * 4):
                if (x - a) * (x - a) + (y - b) * (y - b) >= radius * radius:
                    break
                x, y = x + (inwards[0] - a) / _STEPS / 2, y + (inwards[1] - b) / _STEPS / 2
            outline.append((min(max(x, zone.left), zone.right), min(max(y, zone.bottom), zone.top)))
    return tuple(outline)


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
