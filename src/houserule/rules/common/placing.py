"""Putting moves and placements to a player, and finding places to offer."""

from collections.abc import Callable, Sequence

from houserule.engine.decisions import Drawn, Option, Path, Place, Pose, Step
from houserule.engine.errors import HouseruleError
from houserule.engine.prospects import Foresight
from houserule.rules.common.field import Field, Squad, distance
from houserule.rules.common.leeway import Leeway, Stride
from houserule.table.table import Move
from houserule.table.terrain import Area, Point

Objection = Callable[[list[list[Pose]]], str | None]

FILES = 7
FAULTS = {
    "too-far": "{rule}: a model would move further than it may{allowed}.",
    "off-table": "{moving}: a model would leave the table.",
    "impassable": "{moving}: a model would enter impassable terrain, or stop on a wall.",
    "through-model": "{moving}: a model would pass through another.",
    "overlap": "{moving}: two bases would overlap.",
    "near-enemy": "{rule}: a model would come too near to an enemy.",
    "coherency": "{cohering}: the unit would be split.",
    "barred": "{rule}: this move may not enter that terrain.",
    "short": "{rule}: the unit must end engaged with each of its targets.",
    "not-nearer": "{rule}: each model that moves must end nearer to its nearest enemy.",
    "outside-area": "{rule}: a model would be outside the area where it may be set down.",
}


def in_words(
    fault: str | None, rule: str, moving: str = "movement", inches: float | None = None, cohering: str = "coherency"
) -> str | None:
    """Why the table finds a move illegal, led by the rule that forbids it: this move's own, or that of all `moving`."""
    allowed = "" if inches is None else f', which is {round(inches, 1):g}"'
    return fault and FAULTS[fault].format(rule=rule, moving=moving, allowed=allowed, cohering=cohering)


def why_aloft(paths: list[list[Pose]]) -> str | None:
    is_aloft = any(pose[2] for path in paths for pose in path)
    return "tabletop: the table has one floor, so z must be 0." if is_aloft else None


def confirm(
    field: Field,
    rule: str,
    unit: Squad,
    move: Move,
    objection: Objection,
    stride: Stride | list[Stride] | None = None,
    targets: Sequence[Squad] = (),
) -> Step[Move]:
    """Offers a planned move, which a player may take or draw otherwise. It may end in contact with `targets`."""

    def leeway() -> Leeway:
        bodies = [body for target in targets for body in target.ids]
        return Leeway(
            unit.ids,
            lambda _: move if move.longest else None,
            [stride] if isinstance(stride, Stride) else stride or [],
            bodies,
        )

    def judge(paths: list[list[Pose]]) -> str | None:
        return why_aloft(paths) or objection(paths)

    options = [Option("move", move, "As planned")]
    choice = yield from Path(
        rule, unit.side, "move", options, len(unit.ids), judge, unit=unit.id, routine=True, about=leeway
    )
    return field.table.make_move(unit.ids, choice.paths) if isinstance(choice, Drawn) else choice


def choose_spot(
    field: Field,
    rule: str,
    unit: Squad,
    points: Sequence[Point],
    plan: Callable[[Point], Move | None],
    fault_of: Callable[[list[Pose]], str | None],
    foresight: Foresight,
    area: Area | None = None,
) -> Step[Move | None]:
    """Has the owner say where a squad that is off the table goes. Gives None if there is no room for it."""

    def objection(paths: list[list[Pose]]) -> str | None:
        return why_aloft(paths) or in_words(
            fault_of([path[0] for path in paths]), rule, field.moving, cohering=field.cohering
        )

    def leeway() -> Leeway:
        return Leeway(unit.ids, plan, place=plan, area=area)

    options = [Option("place", point) for point in points]
    choice = yield from Place(
        rule, unit.side, "place", options, len(unit.ids), objection, unit=unit.id, foresight=foresight, about=leeway
    )
    return field.table.make_move(unit.ids, choice.paths) if isinstance(choice, Drawn) else plan(choice)


def middle_of(area: Area) -> Point:
    return (area.left + area.right) / 2, (area.bottom + area.top) / 2


def points_in(field: Field, side: int, zone: Area) -> list[Point]:
    """The cover in a zone, and two ranks across it, less the places that are taken."""
    corners = field.from_own_edge(side, zone.left, zone.bottom), field.from_own_edge(side, zone.right, zone.top)
    (left, back), (right, front) = sorted(corners)
    files = max(2, round((right - left) / 10))
    ranks = [
        field.on_table(side, left + (right - left) * (file + 0.5) / files, y)
        for y in (max(back, front - 2.5), (back + front) / 2 - 1)
        for file in range(files)
    ]
    sheltered = [(x, y) for x, y in field.shelters if zone.left < x < zone.right and zone.bottom < y < zone.top]
    points = []
    for point in sorted(sheltered, key=lambda point: field.from_own_edge(side, *point)) + ranks:
        for x, y, radius in zone.holes:
            if 0 < (away := distance(point, (x, y))) < radius + 2.5:
                point = x + (point[0] - x) * (radius + 2.5) / away, y + (point[1] - y) * (radius + 2.5) / away
        if not field.table.within(*point, 2.0):
            points.append(point)
    return points or ranks


def check_room(field: Field, army: str, units: Sequence[Squad], zone: Area, zone_name: str) -> None:
    """Raises HouseruleError unless the units, packed in this order, all fit in the zone."""
    table = field.table.copy()
    for unit in units:
        move = table.plan_formation(unit.ids, *middle_of(zone), 90, zone, 0.1)
        if not move:
            cause = (
                f"the army cannot deploy: on the table {table.layout.name!r} its {zone_name} zone has no room for "
                f"{unit.name!r}. Use a bigger zone, a clearer table or a smaller army."
            )
            raise HouseruleError(cause, place=army)
        table.apply(move)


class Edge:
    """A table edge, known by the way that those who come on from it face."""

    def __init__(self, field: Field, facing: int) -> None:
        self.field, self.facing = field, facing % 360

    def strip(self, inches: float) -> Area:
        width, depth = self.field.width, self.field.depth
        boxes = {
            90: (0, 0, width, inches),
            270: (0, depth - inches, width, depth),
            0: (0, 0, inches, depth),
            180: (width - inches, 0, width, depth),
        }
        return Area(*boxes[self.facing], self.field.keep_off)

    def gap_to(self, point: Point) -> float:
        x, y = point
        return {90: y, 270: self.field.depth - y, 0: x, 180: self.field.width - x}[self.facing]

    def points(self, inches: float) -> list[Point]:
        """Along the edge, so many inches in."""
        width, depth = self.field.width, self.field.depth
        shares = [(file + 0.5) / FILES for file in range(FILES)]
        if self.facing in (90, 270):
            south = [(share * width, inches) for share in shares]
            return south if self.facing == 90 else [(width - x, depth - y) for x, y in south]
        west = [(inches, depth - share * depth) for share in shares]
        return west if self.facing == 0 else [(width - x, depth - y) for x, y in west]
