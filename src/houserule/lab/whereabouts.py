"""Where an option would take a unit, in words: how far and which way, into what, and near whom."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import atan2, degrees, dist
from typing import Any

from houserule.engine.decisions import Path, aim_of
from houserule.engine.events import Moved
from houserule.engine.game import Game
from houserule.engine.scene import Point, Scene, middle_of

_COMPASS = ("east", "north-east", "north", "north-west", "west", "south-west", "south", "south-east")
_STOOD_ON = ("road", "deck", "platform", "hill", "rock", "wall")
_STILL = 0.05


def describe_place(game: Game[Any, Any], scene: Scene, decision: Path[Any], option: int, *, exact: bool = True) -> str:
    """Empty if the option leads to no place on the map. Unless it is `exact`, it has no coordinates."""
    if scene.is_diagram or not scene.width:
        return ""
    here = middle_of([(token.x, token.y) for token in scene.tokens if token.unit == decision.unit])
    # A bare candidate is a place. One with a label is a deed, and any point in it may be only something to head for.
    there = None if decision.options[option].label else aim_of(decision.options[option].value)
    way = ""
    if there is None:
        if not (moved := _rehearsed(game, decision, option)):
            return ""
        there = middle_of([pose[:2] for pose in moved.poses])
        way = f'{moved.inches:.1f}" ' if moved.inches else ""
    elif here and decision.options[option].kind == "stay":
        return ", ".join(_landmarks(game, scene, decision, here))
    elif here and dist(here, there) > _STILL:
        heading = round(degrees(atan2(there[1] - here[1], there[0] - here[0])) / 45) % len(_COMPASS)
        way = f'{dist(here, there):.1f}" {_COMPASS[heading]} '
    if there is None:
        return ""
    spot = f"{way}{'to' if way else 'at'} ({there[0]:.0f}, {there[1]:.0f})" if exact else way.strip()
    return ", ".join(filter(None, [spot, *_landmarks(game, scene, decision, there)]))


def _rehearsed(game: Game[Any, Any], decision: Path[Any], option: int) -> Moved | None:
    """For an option that names no point, the move that it makes in a copy of the game."""
    twin = game.copy()
    twin.answer(option)
    moves = (event for event in twin.events[len(game.events) :] if isinstance(event, Moved))
    return next((move for move in moves if move.unit == decision.unit and move.poses), None)


def _landmarks(game: Game[Any, Any], scene: Scene, decision: Path[Any], point: Point) -> Iterator[str]:
    if shape := next((shape for shape in reversed(scene.shapes) if _is_within(point, shape.outline)), None):
        yield f"{'on' if shape.kind in _STOOD_ON else 'in'} the {shape.kind}"
    if any(arc.kind == "objective" and dist(point, (arc.x, arc.y)) <= arc.radius for arc in scene.arcs):
        yield "on an objective"
    gaps = [(dist(point, (foe.x, foe.y)) - foe.radius, foe.unit) for foe in scene.tokens if foe.side != decision.owner]
    if gaps:
        gap, unit = min(gaps)
        yield f'{max(0.0, gap):.0f}" from {game.setup.names.units[unit]}'


def _is_within(point: Point, outline: Sequence[Point]) -> bool:
    x, y = point
    edges = pairwise([*outline, *outline[:1]])
    return (
        sum((ay > y) != (by > y) and x < ax + (y - ay) * (bx - ax) / (by - ay) for (ax, ay), (bx, by) in edges) % 2 > 0
    )
