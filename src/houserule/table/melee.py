# cython: cdivision=True, infer_types=True, wraparound=False
"""Short moves at close quarters: piling in on the nearest enemy, and two units meeting a model at a time."""

import cython

from houserule.table.terrain import Gait, Ids, Path

if not cython.compiled:
    from houserule.table.board import Board
    from houserule.table.checks import fault_moving
    from houserule.table.compass import bearing_of, fan, norm
    from houserule.table.course import Course
    from houserule.table.groups import any_within, chain_order, count_breaks, enclose, least_gap, nearest_of
    from houserule.table.march import March
    from houserule.table.move import Move
    from houserule.table.placement import arrival
    from houserule.table.press import SNUG, SUPPORT, TOUCHING, Press, Rank
    from houserule.table.routes import Router
    from houserule.table.shapes import FAR, MARGIN, SLACK, Shape

NEAR = 1.0  # A model that cannot pile into contact tries to get this near.


def plan_pile_in(board: Board, ids: Ids, allowance: float, gait: Gait) -> Move:
    """Each model that touches no enemy stays, or ends nearer to the one that was nearest.

    The unit ends no less coherent than it began. Enemies aloft count only for a unit that flies.
    """
    models = board.shapes(ids)
    if not models or not allowance > 0:
        return arrival(board, models)
    foes = _enemies(board, models[0], gait.flies)
    gaps: list[float] = [least_gap(model, foes, FAR) for model in models]
    if not foes or max(gaps) <= TOUCHING:
        return arrival(board, models)
    unit = enclose(models)
    furthest: float = max(gaps)
    foes = [foe for foe in foes if unit.is_within(foe, max(furthest, allowance + NEAR) + 1)]
    foe = nearest_of(foes, unit.x, unit.y)
    router = _close_quarters(board, models, foes, foe.x, foe.y, allowance, gait, 0.0)
    at_start = count_breaks(models, gait.coherency, gait.mates)
    touching: list[Shape] = [models[each] for each in range(len(models)) if gaps[each] <= TOUCHING]
    order = chain_order(models, gaps, gait.coherency, touching, 1)
    place: cython.int
    for attempt in range(3):
        march = March(router, models, allowance, gait, True)
        press = Press(march, foes, NEAR)
        for place in order:
            if gaps[place] <= TOUCHING:
                press.take_up(place)
                press.stay()
        if attempt == 0:
            march.links = 1
        elif attempt == 2:
            # Those in front may be held back by their links, and get another turn when the rest have closed up.
            march.take_care()
            order = order + order
        for place in order:
            if march.ends[place] not in march.fighting:
                press.take_up(place)
                march.quarry = _nearest(models[place], foes)
                march.quarry_gap = gaps[place] - MARGIN
                press.step_in()
        if march.breaks() <= at_start:
            break
    return march.move()


def check_pile_in(board: Board, ids: Ids, paths: list[Path], allowance: float, gait: Gait) -> str | None:
    """As `check_move` with no keep-off. A model that moves is not-nearer unless it closes on its nearest enemy."""
    models = board.shapes(ids)
    if not models:
        return None
    course = Course(board, gait.flies)
    course.add_bodies(models, 0.0, 0.0, enclose(models), allowance + 1)
    move: Move = board.make_move(ids, paths, gait.flies)
    fault = fault_moving(course, move, allowance, gait)
    if fault is not None:
        return fault
    foes = _enemies(board, models[0], gait.flies)
    for place in range(len(models)):
        start = move.starts[place]
        end = move.ends[place]
        if end.x != start.x or end.y != start.y:
            gap = least_gap(start, foes, FAR)
            nearest: list[Shape] = [foe for foe in foes if start.is_within(foe, gap + SLACK)]
            if gap <= TOUCHING or not any_within(end, nearest, gap - SLACK):
                return "not-nearer"
    return None


def plan_step_to(
    board: Board,
    id: cython.int,
    x: float,
    y: float,
    enemies: Ids,
    mates: Ids,
    allowance: float,
    gait: Gait,
    reach: float,
) -> Move:
    """Moves one model to meet `enemies` at the line through a point that is square to its way to their centre.

    It takes the first of these that it can: contact at most `reach` past the line; a place on the line, which is as
    long as the enemies could make theirs; contact anywhere; the rank behind its `mates`; as near to the point as it
    gets. It keeps `reach` from other enemies, and coherent with `mates` if it can.
    """
    model = board.bodies[id]
    foes = board.shapes(enemies)
    if not foes or not allowance > 0 or any_within(model, foes, TOUCHING):
        return arrival(board, [model])
    theirs = enclose(foes)
    distance = max(norm(theirs.x - model.x, theirs.y - model.y), SLACK)
    ux = (theirs.x - model.x) / distance
    uy = (theirs.y - model.y) / distance
    router = _close_quarters(board, [model], foes, theirs.x, theirs.y, allowance, gait, reach)
    march = March(router, [model], allowance, gait, False)
    march.settled = [mate for mate in board.shapes(mates) if mate.id != id]
    front: list[Shape] = [mate for mate in march.settled if any_within(mate, foes, SUPPORT)]
    march.fighting = front if front else march.settled.copy()
    press = Press(march, foes, reach)
    press.take_up(0)

    # Where the model's centre is when its base is at the line.
    back = model.extent(ux, uy) + SNUG / 2
    x -= ux * back
    y -= uy * back
    line = Rank(march, [], 0.0)
    is_short: cython.bint = (x - model.x) * ux + (y - model.y) * uy > 0
    if is_short:
        half = model.radius
        for foe in foes:
            half += foe.radius
        for turn in range(2 * int(min(half, 50.0) * 5) + 1):
            spot = model.at(x - uy * fan(turn, 1) * 0.2, y + ux * fan(turn, 1) * 0.2, model.facing)
            if norm(spot.x - model.x, spot.y - model.y) <= allowance and router.fits(spot):
                line.spots.append(spot)
    contact = press.contact
    contact.edge_x = ux
    contact.edge_y = uy
    contact.edge = x * ux + y * uy + reach
    line.detours = contact.detours = 2
    if contact.seek(model.x, model.y) or line.seek(x, y):
        return march.move()
    contact.edge = FAR
    if not (contact.seek(model.x, model.y) or press.support.seek(model.x, model.y)):
        if is_short:
            march.head_for(0, x, y)
        else:
            press.step_in()
    return march.move()


@cython.cfunc
def _enemies(board: Board, model: Shape, flies: cython.bint) -> list[Shape]:
    return [
        body for body in board.bodies if body.is_placed and body.side != model.side and (flies or not body.is_aloft)
    ]


@cython.cfunc
def _nearest(model: Shape, foes: list[Shape]) -> Shape:
    nearest = foes[0]
    least = FAR
    for foe in foes:
        if model.is_within(foe, least - 1e-9):
            nearest = foe
            least = model.gap(foe)
    return nearest


@cython.cfunc
def _close_quarters(
    board: Board,
    models: list[Shape],
    foes: list[Shape],
    x: float,
    y: float,
    allowance: float,
    gait: Gait,
    keep_off: float,
) -> Router:
    """The course for models that are bound for a point among `foes`."""
    unit = enclose(models)
    router = Router(board, gait.flies, bearing_of(x - unit.x, y - unit.y, models[0].facing))
    router.add_terrain(gait.barred)
    router.add_stops(gait.stops_at, models)
    router.narrow(unit, allowance + 1)
    router.add_charge(models, foes, keep_off, unit, allowance + 1)
    return router
