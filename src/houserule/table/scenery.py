"""The random tables. Each is cut into plots, and each plot gets one feature: a wood, a ruin, a field and so on."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from random import Random
from typing import NamedTuple

from houserule.table.compass import cosine, sine
from houserule.table.terrain import KINDS, Point, Terrain

STREET = 4.5
"""The least gap between two buildings or rocks: room for a tank."""
ROAD_WIDTH = 4.0
RUIN_WALL_HEIGHT = 3.0


class Plot(NamedTuple):
    """A rectangle round (x, y), turned by `angle`. Features are drawn in it from -1 to 1 on both axes."""

    x: float
    y: float
    half_width: float
    half_depth: float
    angle: int

    def piece(self, kind: str, corners: list[Point], height: float | None = None) -> Terrain:
        x, y, wide, deep, angle = self
        ux, uy = cosine(angle), sine(angle)
        outline = tuple([(x + a * wide * ux - b * deep * uy, y + a * wide * uy + b * deep * ux) for a, b in corners])
        usual = KINDS[kind]
        return Terrain(kind, outline, usual.height if height is None else height, usual.marks)


Feature = Callable[[Plot, Random], list[Terrain]]


def box(left: float, bottom: float, right: float, top: float) -> list[Point]:
    return [(left, bottom), (right, bottom), (right, top), (left, top)]


_OCTAGON = [(cosine(angle) * 1.08, sine(angle) * 1.08) for angle in (22, 68, 112, 158)]


def _blob(kind: str, size: float) -> Feature:
    """A rough oval. It is its own mirror image, and so can stand in the middle of the table."""

    def draw(plot: Plot, chance: Random) -> list[Terrain]:
        half = [(a * (scale := size * (0.85 + 0.15 * chance.random())), b * scale) for a, b in _OCTAGON]
        return [plot.piece(kind, half + [(-a, -b) for a, b in half])]

    return draw


def _building(plot: Plot, chance: Random) -> list[Terrain]:
    wide = min(0.85 + 0.15 * chance.random(), 4.5 / plot.half_width)
    deep = min(0.85 + 0.15 * chance.random(), 3.75 / plot.half_depth)
    return [plot.piece("building", box(-wide, -deep, wide, deep))]


def _ruin(plot: Plot, chance: Random) -> list[Terrain]:
    """A floor of rubble with one corner still standing."""
    wide, deep = 0.35 / plot.half_width - 1, 0.35 / plot.half_depth - 1
    right, top = 0.5 * chance.random(), 0.5 * chance.random() - 0.2
    corner = [(-1.0, -1.0), (right, -1.0), (right, deep), (wide, deep), (wide, top), (-1.0, top)]
    flip = 1 if chance.random() < 0.5 else -1
    walls = plot.piece("wall", [(a * flip, b) for a, b in corner], RUIN_WALL_HEIGHT)
    return [plot.piece("ruin", box(-1, -1, 1, 1)), walls]


def _field(plot: Plot, chance: Random) -> list[Terrain]:
    hedge = 1 - 0.5 / plot.half_depth
    return [plot.piece("crops", box(-1, -1, 1, hedge)), plot.piece("hedge", box(-1, hedge, chance.random(), 1))]


def _line(kind: str) -> Feature:
    def draw(plot: Plot, chance: Random) -> list[Terrain]:
        length, thickness = 0.8 + 0.2 * chance.random(), 0.25 / plot.half_depth
        return [plot.piece(kind, box(-length, -thickness, length, thickness))]

    return draw


def _strongpoint(plot: Plot, chance: Random) -> list[Terrain]:
    """A breastwork with swept-back wings, and wire in front."""
    inch = 1 / plot.half_depth
    front = [(-0.9, -0.6), (-0.5, 0.0), (0.5, 0.0), (0.9, -0.6)]
    breastwork = plot.piece("fortification", front + [(a, b - 0.6 * inch) for a, b in reversed(front)])
    wire = 0.7 + 0.3 * chance.random()
    return [breastwork, plot.piece("wire", box(-wire, 1 - min(1.2 * inch, 0.5), wire, 1))]


_wood, _rock, _crater, _swamp = _blob("wood", 1.0), _blob("rock", 0.95), _blob("crater", 0.7), _blob("swamp", 0.9)
_wall, _hedge, _barricade = _line("wall"), _line("hedge"), _line("barricade")


class Style(NamedTuple):
    """`features` are dealt evenly, so one that is listed twice is twice as common. `blockers` block sight."""

    plot_width: float
    plot_depth: float
    size: float
    most_turn: int
    road_chance: float
    blockers: tuple[Feature, ...]
    features: tuple[Feature, ...]


STYLES = {
    "open": Style(
        16, 16, 0.57, 40, 0.4, (_rock, _rock, _ruin),
        (_wood, _wood, _wood, _crater, _crater, _field, _field, _swamp, _wall, _hedge, _strongpoint),
    ),
    "mixed": Style(
        14, 16, 0.86, 20, 0.4, (_rock, _building, _ruin, _ruin),
        (_wood, _wood, _wood, _wood, _ruin, _ruin, _field, _field, _crater, _swamp, _wall, _strongpoint, _building),
    ),
    "urban": Style(
        14, 12, 1.0, 0, 0.7, (_building, _building, _ruin),
        (*[_building] * 4, *[_ruin] * 7, _crater, _wood, _barricade, _strongpoint),
    ),
}  # fmt: skip


def twin(piece: Terrain, width: float, depth: float) -> Terrain:
    """The same piece, turned half way round the middle of the table."""
    outline = tuple([(width - x, depth - y) for x, y in piece.outline])
    return Terrain(piece.kind, outline, piece.height, piece.marks, piece.cover)


@lru_cache(maxsize=8)
def scatter(name: str, seed: int, width: float, depth: float, is_symmetric: bool) -> Sequence[Sequence[Terrain]]:
    """A table in a style, as groups of pieces that belong together: a feature and its twin.

    Every game of a seed asks for the same one, and so does each copy of those games.
    """
    style = STYLES[name]
    chance = Random(seed)  # Only `random()` is promised to give the same numbers in every version of Python.
    rows = max(round(depth / style.plot_depth), 1)
    groups: list[list[Terrain]] = []
    slant = None
    if chance.random() < style.road_chance and width >= 30:
        slant = (chance.random() - 0.5) * min(style.most_turn / 40, width / depth / 2)
        ends = [width / 2 + slant * depth * side / 2 for side in (-1, 1)]
        half = ROAD_WIDTH / 2
        outline = ((ends[0] - half, 0.0), (ends[0] + half, 0.0), (ends[1] + half, depth), (ends[1] - half, depth))
        groups.append([Terrain("road", outline, *KINDS["road"])])
    if not style.most_turn and rows % 2 == 0:
        outline_across = box(0.0, (depth - ROAD_WIDTH) / 2, width, (depth + ROAD_WIDTH) / 2)
        groups.append([Terrain("road", tuple(outline_across), *KINDS["road"])])

    cells = [cell for row in range(rows) for cell in _cells(style, chance, width, depth, row, rows, slant)]
    if is_symmetric:
        cells = [
            cell
            for cell in cells
            if cell.y < depth / 2 - 1e-6 or (cell.y < depth / 2 + 1e-6 and cell.x < width / 2 + 1e-6)
        ]
    # The plots nearest the middle come first, and get what blocks sight: there it matters most.
    cells.sort(key=lambda cell: abs(cell.x - width / 2) + 2 * abs(cell.y - depth / 2) + 30 * chance.random())
    blockers: list[Feature] = []
    features: list[Feature] = []
    for place, cell in enumerate(cells):
        is_central = is_symmetric and abs(cell.x - width / 2) + abs(cell.y - depth / 2) < 1e-6
        blocks = place < (2 if is_symmetric else 4)
        if is_central:
            feature = _deal([], (_rock, _building) if blocks else (_wood, _crater), chance)
        else:
            feature = _deal(blockers, style.blockers, chance) if blocks else _deal(features, style.features, chance)
        plot = _plot(style, chance, cell, feature, is_central, depth)
        if plot.half_width >= 1 and plot.half_depth >= 1:
            pieces = feature(plot, chance)
            if is_symmetric and not is_central:
                pieces += [twin(piece, width, depth) for piece in pieces]
            groups.append(pieces)
    return groups


def _deal(hand: list[Feature], pack: tuple[Feature, ...], chance: Random) -> Feature:
    """Features are dealt like cards, so that no table is all craters."""
    if not hand:
        hand += pack
    return hand.pop(int(chance.random() * len(hand)))


def _cells(
    style: Style, chance: Random, width: float, depth: float, row: int, rows: int, slant: float | None
) -> list[Plot]:
    """One row of the table, cut into cells on both sides of the road. Uneven cuts stagger the lanes of fire."""
    half_depth = depth / rows / 2
    y = (2 * row + 1) * half_depth
    spans = [(0.0, width)]
    if slant is not None:
        road = width / 2 + slant * (y - depth / 2)
        verge = ROAD_WIDTH / 2 + abs(slant) * half_depth - (1.0 if style.most_turn else ROAD_WIDTH / 2)
        spans = [(0.0, road - verge), (road + verge, width)]
    cells = []
    for left, right in spans:
        count = max(round((right - left) / style.plot_width), 1)
        wobble = 0.0 if 2 * row + 1 == rows else 0.36
        inner = [left + (right - left) * (cut + wobble * (chance.random() - 0.5)) / count for cut in range(1, count)]
        for start, end in zip([left, *inner], [*inner, right], strict=True):
            cells.append(Plot((start + end) / 2, y, (end - start) / 2, half_depth, 0))
    return cells


def _plot(style: Style, chance: Random, cell: Plot, feature: Feature, is_central: bool, depth: float) -> Plot:
    """The part of a cell that its feature fills: shrunk, turned and nudged, but always inside."""
    inset = STREET / 2 if feature in (_rock, _building) else 1.0 if style.most_turn else ROAD_WIDTH / 2
    room_x, room_y = cell.half_width - inset, cell.half_depth - inset
    if min(room_x, room_y) < 1:
        return cell._replace(half_width=0.0)
    angle = int((2 * chance.random() - 1) * style.most_turn)
    ux, uy = abs(cosine(angle)), abs(sine(angle))
    size = style.size * (0.88 + 0.12 * chance.random()) if style.most_turn else style.size
    wide, deep = room_x * size, min(room_y, room_x * 1.2) * size
    if style.most_turn and feature in (_ruin, _field, _strongpoint):
        deep *= 0.75
    is_oval = feature in (_wood, _rock, _crater, _swamp)
    span_x = 1.08 * max(wide, deep) if is_oval else wide * ux + deep * uy
    span_y = 1.08 * (deep + (wide - deep) * uy) if is_oval else wide * uy + deep * ux
    scale = min(1.0, room_x / span_x, room_y / span_y)
    nudge = 0.0 if is_central else 1.0
    x = cell.x + nudge * (2 * chance.random() - 1) * (room_x - span_x * scale)
    y = cell.y + nudge * (2 * chance.random() - 1) * (room_y - span_y * scale)
    # A strongpoint faces the far edge; anything else may face either way.
    is_reversed = cell.y > depth / 2 if feature is _strongpoint else chance.random() < 0.5
    return Plot(x, y, wide * scale, deep * scale, angle + (180 if is_reversed else 0))
