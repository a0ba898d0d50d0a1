"""Small tables for tests to stand models on."""

from houserule.table.table import Table
from houserule.table.terrain import KINDS, Area, Body, Layout, Terrain

WHOLE_TABLE = Area(0, 0, 72, 48)


def trooper(side: int = 0, radius: float = 0.5, height: float = 1.3) -> Body:
    return Body(side, radius, height)


def tank(side: int = 0, length: float = 4.5, width: float = 3.0) -> Body:
    return Body(side, 0, 2.0, length, width, blocks_sight=True)


def piece(kind: str, left: float, bottom: float, right: float, top: float, height: float | None = None) -> Terrain:
    outline = ((left, bottom), (right, bottom), (right, top), (left, top))
    return Terrain(kind, outline, KINDS[kind].height if height is None else height, KINDS[kind].marks)


def scene(*models: tuple, terrain: tuple[Terrain, ...] | list[Terrain] = ()) -> Table:
    """A 72" by 48" table. Each model is (body,), which stays off it, or (body, x, y), or (body, x, y, facing)."""
    table = Table(Layout("test", 72, 48, tuple(terrain)), [model[0] for model in models])
    for id, (_, *place) in enumerate(models):
        if place:
            table.put(id, (place[0], place[1], 0.0, place[2] if len(place) > 2 else 0))
    return table


def block(x: float, y: float, columns: int, rows: int, side: int = 0, pitch: float = 2.0) -> list[tuple]:
    """Troopers in ranks and files round (x, y)."""
    return [
        (trooper(side), x + (column - (columns - 1) / 2) * pitch, y + (row - (rows - 1) / 2) * pitch)
        for column in range(columns)
        for row in range(rows)
    ]
