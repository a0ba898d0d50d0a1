"""Choosing a table, by style or from a user's file, and laying it out from a seed."""

from pathlib import Path
from typing import Any

from houserule.engine.errors import HouseruleError, unknown
from houserule.table import scenery
from houserule.table.terrain import KINDS, Layout, Terrain

STYLES = tuple(scenery.STYLES)


def read_table(name_or_path: str) -> dict[str, Any]:
    """The plan, ready for JSON, of a style or of a table file."""
    style = name_or_path.strip().casefold()
    if style in STYLES:
        return {"name": style, "style": style, "symmetric": True}
    path = Path(name_or_path)
    if not path.suffix and len(path.parts) <= 1 and not _is_file(path):
        raise unknown("table", name_or_path, STYLES)

    from houserule.table.table_file import read_plan  # It needs pydantic, which is slow to import.

    plan = read_plan(name_or_path)
    if plan["width"] and plan["depth"]:
        _own_pieces(plan, plan["width"], plan["depth"])
    return plan


def _is_file(path: Path) -> bool:
    try:
        return path.is_file()
    except OSError:
        return False


def lay_out(plan: dict[str, Any], seed: int, width: float, depth: float) -> Layout:
    """The table for one game. `width` and `depth` apply unless the plan has its own."""
    width, depth = float(plan.get("width") or width), float(plan.get("depth") or depth)
    own = _own_pieces(plan, width, depth)
    terrain: list[Terrain] = []
    if plan.get("style"):
        taken = [_bounds(piece) for piece in own]
        for group in scenery.scatter(plan["style"], seed, width, depth, plan.get("symmetric", True)):
            if not (taken and any(_is_in_the_way(piece, taken) for piece in group)):
                terrain += group
    return Layout(plan["name"], width, depth, (*terrain, *own))


def _own_pieces(plan: dict[str, Any], width: float, depth: float) -> list[Terrain]:
    pieces = []
    for number, drawn in enumerate(plan.get("pieces", ()), start=1):
        outline = tuple((x, y) for x, y in drawn["outline"])
        for x, y in outline:
            if not (-1e-6 <= x <= width + 1e-6 and -1e-6 <= y <= depth + 1e-6):
                cause = (
                    f'this {drawn["kind"]} reaches ({x:.4g}, {y:.4g}), off the {width:g}" by {depth:g}" table. '
                    "Move it in, or give the table a `width` and a `depth`."
                )
                raise HouseruleError(cause, file=plan.get("file", ""), place=f"piece {number}")
        piece = Terrain(drawn["kind"], outline, drawn["height"], KINDS[drawn["kind"]].marks, drawn["cover"])
        pieces.append(piece)
        if plan.get("mirror"):
            twin = scenery.twin(piece, width, depth)
            if _corners(twin) != _corners(piece):
                pieces.append(twin)
    return pieces


def _corners(piece: Terrain) -> set[tuple[int, int]]:
    return {(round(x * 997), round(y * 997)) for x, y in piece.outline}


def _bounds(piece: Terrain) -> tuple[float, float, float, float]:
    xs, ys = zip(*piece.outline, strict=True)
    return min(xs), min(ys), max(xs), max(ys)


def _is_in_the_way(piece: Terrain, taken: list[tuple[float, float, float, float]]) -> bool:
    left, bottom, right, top = _bounds(piece)
    return any(left < east and west < right and bottom < north and south < top for west, south, east, north in taken)
