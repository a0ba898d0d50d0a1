"""From a shipped name, a user's file or a few keys to a plan, which is plain JSON."""

from pathlib import Path
from typing import Any

from houserule.engine.adding import sum
from houserule.engine.errors import HouseruleError, unknown
from houserule.engine.files import read_toml, validate
from houserule.table.station.boxes import Structure
from houserule.table.station.deck import CEILING, deck_of, structure_of
from houserule.table.station.facts import FAR, Limits

_SHIPPED = Path(__file__).parent / "maps"
_USUAL_ZONE = 4.0
_MOST_SURFACE = 4000


def map_names() -> list[str]:
    return [path.stem + light for path in sorted(_SHIPPED.glob("*.toml")) for light in ("", "-dim", "-dark")]


def read_plan(name_or_path: str) -> dict[str, Any]:
    name = name_or_path.strip().casefold().removesuffix("-lit")
    if name in map_names():
        stem = name.removesuffix("-dim").removesuffix("-dark")
        keys = read_toml(_SHIPPED / f"{stem}.toml")
        return sketch(**keys | {"name": name, "light": name[len(stem) + 1 :] or "lit"})
    path = Path(name_or_path)
    if not path.suffix and len(path.parts) < 2:
        raise unknown("map", name_or_path, map_names())
    keys = read_toml(name_or_path)
    if not keys:
        raise HouseruleError("the file is empty. Give some `[[piece]]` sections.", file=name_or_path)
    plan = _plan(keys, name_or_path)
    if why := objection_to(plan):
        raise HouseruleError(why, file=name_or_path)
    return plan | {"name": plan["name"] or path.stem, "file": path.name}


def sketch(**keys: Any) -> dict[str, Any]:
    """The plan for a map file with these keys. Nothing checks that a game could be played on it."""
    return _plan({"name": "sketch"} | keys, "")


def _plan(keys: dict[str, Any], file: str) -> dict[str, Any]:
    # pydantic is slow to import, and a process that is handed its plan never needs it.
    from houserule.table.station.map_file import MapFile

    form = validate(MapFile, keys, file=file)

    def twins(corners: list[float]) -> list[list[float]]:
        """A point or a rectangle, and with `mirror` its twin, half a turn about the middle."""
        turned = [round(size - at, 6) for size, at in zip((form.width, form.depth) * 2, corners, strict=False)]
        turned = turned[2:] + turned[:2]
        return [corners, turned] if form.mirror and turned != corners else [corners]

    pieces = []
    for piece in form.piece:
        bottom, top = piece.levels()
        for x0, y0, x1, y1 in twins(piece.rectangle()):
            pieces.append({"kind": piece.kind, "name": piece.name, "extent": [x0, y0, bottom, x1, y1, top]})
    zones = [twin for zone in form.zone for twin in twins(zone.rectangle())]
    if len(zones) == 1:
        raise HouseruleError("the zone is its own twin. Put it at one end of the map.", file=file, place="zone")
    ends = [[0.0, 0.0, _USUAL_ZONE, form.depth], [form.width - _USUAL_ZONE, 0.0, form.width, form.depth]]
    plan: dict[str, Any] = {
        "name": form.name.strip(),
        "light": form.light,
        "width": form.width,
        "depth": form.depth,
        "pieces": pieces,
        "ladders": [twin for ladder in form.ladder for twin in twins(list(ladder.at))],
        "zones": zones or ends,
        "lamps": [],
    }
    structure = structure_of(plan)
    plan["lamps"] = [
        [x, y, level_at(structure, x, y, lamp.height), lamp.radius]
        for lamp in form.lamp
        for x, y in twins(list(lamp.at))
    ]
    marks = [(list(mark.at), mark.height) for mark in form.objective] or [([form.width / 2, form.depth / 2], None)]
    plan["objectives"] = [[x, y, level_at(structure, x, y, height)] for at, height in marks for x, y in twins(at)]
    return plan


def level_at(structure: Structure, x: float, y: float, height: float | None) -> float:
    """Unless it is given, the floor or whatever stands on the floor. A lamp over a gap lights the floor's level."""
    top = structure.surface_under(x, y, 0.5)
    return (top if 0 < top < CEILING else 0.0) if height is None else height


def objection_to(plan: dict[str, Any]) -> str | None:
    """Why no game could be played on a plan as its writer meant."""
    gantries = [piece["extent"] for piece in plan["pieces"] if piece["kind"] == "gantry" or piece["extent"][2] > 0]
    surface = plan["width"] * plan["depth"] + sum((x1 - x0) * (y1 - y0) for x0, y0, _, x1, y1, _ in gantries)
    if surface > _MOST_SURFACE:
        return f"the floor and all above it come to {surface:g} square inches, and the limit is {_MOST_SURFACE}."
    deck = deck_of(plan)
    structure = deck.network.structure
    for x, y, z, _ in plan["lamps"]:
        if structure.share_before_wall(x, y, x, y, z + 0.5) < 1:
            return f"the lamp at [{x:g}, {y:g}] is inside something solid. Move it into the room that it lights."
    for x, y in plan["ladders"]:
        if not deck.network.is_ladder_used(x, y):
            return f"the ladder at [{x:g}, {y:g}] leads nowhere. Put it on an edge, with room at its top and its foot."
    one, other = deck.zones
    if max(one[0], other[0]) < min(one[2], other[2]) and max(one[1], other[1]) < min(one[3], other[3]):
        return "the two zones overlap."
    for side, starts in enumerate(deck.starts, 1):
        if not starts:
            return f"zone {side} has no open floor to deploy on."
    for x, y, z, _ in deck.objectives:
        if not structure.has_room(x, y, z):
            return f'no model can stand at the objective at [{x:g}, {y:g}], {z:g}" up. Move it somewhere clear.'
        for side, starts in enumerate(deck.starts, 1):
            goal = structure.spot((x, y, z, 0))
            for start in starts:
                if deck.network.route_length(structure.spot(start), goal, Limits()) >= FAR:
                    return (
                        f"there is no way from [{start[0]:g}, {start[1]:g}] in zone {side} to the objective at "
                        f'[{x:g}, {y:g}]. A doorway that is 2" wide is always wide enough.'
                    )
    return None
