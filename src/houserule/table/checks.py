# cython: cdivision=True, infer_types=True
"""Why a move or a placement that a person made is illegal. Each answer is a code, or None if it is legal."""

import cython

from houserule.table.terrain import IMPASSABLE, Area, Fault, Gait, Ids, Path, Pose

if not cython.compiled:
    from houserule.table.board import Board
    from houserule.table.compass import norm
    from houserule.table.course import Course, Obstacle
    from houserule.table.groups import any_within, count_breaks, enclose
    from houserule.table.move import Move
    from houserule.table.shapes import FAR, SLACK, Shape


def check_move(board: Board, ids: Ids, paths: list[Path], allowance: float, gait: Gait) -> str | None:
    """One of too-far, off-table, impassable, barred, through-model, near-enemy, overlap and coherency.

    A hull sweeps a disc as wide as itself on the way; where it ends, its corners count.
    """
    models = board.shapes(ids)
    if not models:
        return None
    course = Course(board, gait.flies)
    course.slips = gait.slips
    course.add_bodies(models, gait.keep_off, 0.0, enclose(models), allowance + 1)
    return fault_moving(course, board.make_move(ids, paths, gait.flies), allowance, gait)


def check_contact_move(
    board: Board, ids: Ids, paths: list[Path], targets: Ids, allowance: float, gait: Gait
) -> str | None:
    """As `check_move`, for a charge or pile-in: only touching an enemy that is no target is near-enemy."""
    models = board.shapes(ids)
    if not models:
        return None
    course = Course(board, gait.flies)
    course.add_melee(models, board.shapes(targets), 0.0, enclose(models), allowance + 1)
    return fault_moving(course, board.make_move(ids, paths, gait.flies), allowance, gait)


def check_placement(
    board: Board, ids: Ids, poses: list[Pose], area: Area, coherency: float, mates: cython.int = 1
) -> str | None:
    """One of off-table, outside-area, impassable, barred, overlap, near-enemy and coherency."""
    models = board.posed(ids, poses)
    if not models:
        return None
    course = Course(board, False)
    course.confine(area)
    course.add_bodies(models, area.keep_off, 0.0, models[0], FAR)
    fault = fault_standing(course, models)
    if fault is None and count_breaks(models, coherency, mates) > 1:
        return "coherency"
    return fault


def fault_standing(course: Course, models: list[Shape]) -> Fault:
    """Why these models cannot all stand where they are."""
    earlier: list[Shape] = []
    for model in models:
        if not model.is_inside(0.0, 0.0, course.board.width, course.board.depth):
            return "off-table"
        if not model.is_inside(course.left, course.bottom, course.right, course.top):
            return "outside-area"
        if course.within is not None and model.gap(course.within) > SLACK:
            return "outside-area"
        for obstacle in course.ends:
            if obstacle.shape.id >= 0 and model.is_within(obstacle.shape, -SLACK):
                return "overlap"
        for obstacle in course.ends:
            if model.is_within(obstacle.shape, obstacle.at_end - SLACK):
                return _name(obstacle)
        if any_within(model, earlier, -SLACK):
            return "overlap"
        earlier.append(model)
    return None


@cython.cfunc
def _name(obstacle: Obstacle) -> str:
    """The fault of being too near an obstacle."""
    shape = obstacle.shape
    if shape.id >= 0:
        return "near-enemy"
    if shape.is_round:
        return "outside-area"
    return "impassable" if shape.marks & IMPASSABLE or obstacle.on_way < 0 else "barred"


def fault_moving(course: Course, move: Move, allowance: float, gait: Gait) -> Fault:
    """Why a move is illegal on a course that holds the other bodies, and no terrain yet."""
    course.add_terrain(gait.barred)
    course.add_stops(gait.stops_at, move.starts)
    for length in move.lengths:
        if not length <= max(allowance, 0.0) + SLACK:
            return "too-far"
    moved: list[Shape] = []
    stayed: list[Shape] = []
    for place in range(len(move.ends)):
        start = move.starts[place]
        end = move.ends[place]
        is_turned = end.is_hull and end.facing != start.facing
        if end.x == start.x and end.y == start.y and not move.bends[place] and not is_turned:
            stayed.append(end)
        else:
            moved.append(end)
    # A model that stays is excused from where it stands.
    fault = fault_standing(course, moved)
    if fault is not None:
        return fault
    for end in moved:
        if any_within(end, stayed, -SLACK):
            return "overlap"
    paths = move.paths
    for place in range(len(move.ends)):
        fault = _fault_on_way(course, move.starts[place], paths[place])
        if fault is not None:
            return fault
    coherency: float = gait.coherency
    if count_breaks(move.ends, coherency, gait.mates) > 1 and count_breaks(move.starts, coherency, gait.mates) == 1:
        return "coherency"
    return None


@cython.cfunc
def _fault_on_way(course: Course, model: Shape, path: Path) -> Fault:
    girth = model.girth
    x = model.x
    y = model.y
    for pose in path:
        to_x: float = pose[0]
        to_y: float = pose[1]
        if norm(to_x - x, to_y - y) == 0:
            continue
        if min(to_x, to_y, course.right - to_x, course.top - to_y) < girth - SLACK:
            return "off-table"
        for wall in course.walls:
            shape = wall.shape
            if shape.may_meet(x, y, to_x, to_y, girth + wall.on_way):
                began = shape.distance(model.x, model.y)
                nearest = shape.line_gap(x, y, to_x, to_y)
                if began > SLACK and nearest < min(girth + wall.on_way, began) - SLACK:
                    return "through-model" if shape.id >= 0 and nearest < girth - SLACK else _name(wall)
        x = to_x
        y = to_y
    return None
