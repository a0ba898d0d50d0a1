# cython: cdivision=True, infer_types=True, wraparound=False
"""Moves into base contact: charges, and closing in on a melee."""

import cython

from houserule.table.terrain import CONTACT, Gait, Ids

if not cython.compiled:
    from houserule.table.board import Board
    from houserule.table.compass import bearing_of, cosine, fan, norm, sine
    from houserule.table.groups import any_within, chain_order, count_breaks, enclose, least_gap, nearest_of
    from houserule.table.march import March
    from houserule.table.move import Move
    from houserule.table.routes import Router, bend_at
    from houserule.table.shapes import FAR, SLACK, Shape

TOUCHING = CONTACT + SLACK
SNUG = 0.02  # The gap that a model leaves when it moves into contact.
MOST_DETOURS = 3  # Searches for a way round that one model may make.


def plan_charge(board: Board, ids: Ids, targets: Ids, allowance: float, gait: Gait) -> Move | None:
    """The closest model that can goes into contact; None if none can, or if the rest could not stay coherent.

    The others reach as many different targets as they can, or else stand by a mate who has, or else follow.
    """
    models = board.shapes(ids)
    foes = board.shapes(targets)
    gaps: list[float] = [least_gap(model, foes, FAR) for model in models]
    if not models or min(gaps) > max(allowance, 0.0) + TOUCHING:
        return None
    router = _approach(board, models, foes, allowance, gait)
    coherency: float = gait.coherency
    must_link = count_breaks(models, coherency, gait.mates) == 1
    leaders = 0
    leader: cython.int
    for leader in chain_order(models, gaps, FAR, [], 1):
        if gaps[leader] > allowance + TOUCHING or leaders == 3:
            break
        for attempt in range(3):
            march = March(router, models, allowance, gait, attempt == 1)
            march.take_up(leader)
            if gaps[leader] <= TOUCHING:
                march.settle(leader, models[leader], [])
                march.fighting.append(models[leader])
            elif not _make_contact(march, leader, foes, False):
                if attempt == 0:
                    break
                continue
            if attempt == 0:
                leaders += 1
            _bring_up(march, foes, gaps, must_link, attempt < 2)
            if not march.has_collided and (march.breaks() == 1 or not must_link):
                return march.move()
    return None


def plan_close_in(board: Board, ids: Ids, targets: Ids, allowance: float, gait: Gait) -> Move:
    """Models in contact with a target stay. The others, nearest first, charge or get as near as they can."""
    models = board.shapes(ids)
    foes = board.shapes(targets)
    gaps: list[float] = [least_gap(model, foes, FAR) for model in models]
    if not models or not foes or not allowance > 0 or max(gaps) <= TOUCHING:
        return Move(board.pieces, models, models, [[]] * len(models))
    router = _approach(board, models, foes, allowance, gait)
    coherency: float = gait.coherency
    must_link = count_breaks(models, coherency, gait.mates) == 1
    march = _hold_contact(router, models, gaps, allowance, gait, False)
    _bring_up(march, foes, gaps, must_link, True)
    if not march.has_collided and (march.breaks() == 1 or not must_link):
        return march.move()

    # Those in contact may be linked only through the others, so now each step must leave the chain whole.
    march = _hold_contact(router, models, gaps, allowance, gait, True)
    place: cython.int
    for place in chain_order(models, gaps, FAR, [], 1):
        if gaps[place] > TOUCHING:
            _step_in(march, place, foes, must_link, True)
            if must_link and count_breaks(march.ends, coherency, march.mates) > 1:
                end = march.settled.pop()
                if end in march.fighting:
                    march.fighting.remove(end)
                march.settle(place, models[place], [])
    return march.move()


@cython.cfunc
def _approach(board: Board, models: list[Shape], foes: list[Shape], allowance: float, gait: Gait) -> Router:
    unit = enclose(models)
    foe = nearest_of(foes, unit.x, unit.y)
    router = Router(board, gait.flies, bearing_of(foe.x - unit.x, foe.y - unit.y, models[0].facing))
    router.add_terrain(gait.barred)
    router.add_stops(gait.stops_at, models)
    router.narrow(unit, allowance + 1)
    router.add_melee(models, foes, gait.keep_off, unit, allowance + 1)
    return router


@cython.cfunc
def _hold_contact(
    router: Router, models: list[Shape], gaps: list[float], allowance: float, gait: Gait, holds: cython.bint
) -> March:
    """A march in which the models that are in contact have settled where they are."""
    march = March(router, models, allowance, gait, holds)
    for place in range(len(models)):
        if gaps[place] <= TOUCHING:
            march.settle(place, models[place], [])
            march.fighting.append(models[place])
    return march


@cython.cfunc
def _bring_up(
    march: March, foes: list[Shape], gaps: list[float], must_link: cython.bint, may_touch: cython.bint
) -> None:
    """Moves all who have not settled. Each goes after a mate that it stood by, and so can always keep up with one."""
    has_settled = march.router.board.roll_call(march.settled)
    anchors: list[Shape] = [model for model in march.starts if has_settled[model.id]]
    place: cython.int
    for place in chain_order(march.starts, gaps, march.coherency, anchors, march.mates):
        if not has_settled[march.starts[place].id]:
            _step_in(march, place, foes, must_link, may_touch)


@cython.cfunc
def _step_in(
    march: March, place: cython.int, foes: list[Shape], must_link: cython.bint, may_touch: cython.bint
) -> None:
    model = march.starts[place]
    march.take_up(place)
    if may_touch and _make_contact(march, place, foes, must_link):
        return
    goal = nearest_of(march.fighting or foes, model.x, model.y)
    distance = max(norm(model.x - goal.x, model.y - goal.y), SLACK)
    share = min((goal.girth + model.girth + 0.1) / distance, 1.0)
    march.head_for(place, goal.x + (model.x - goal.x) * share, goal.y + (model.y - goal.y) * share)


@cython.cfunc
def _make_contact(march: March, place: cython.int, foes: list[Shape], must_link: cython.bint) -> cython.bint:
    """Settles a model in contact if it can be: with the nearest foe that nobody has reached, or else any."""
    model = march.starts[place]
    router = march.router
    choices: list[Shape] = []
    costs: list[float] = []
    for foe in foes:
        if model.is_within(foe, march.allowance + TOUCHING):
            cost = model.gap(foe) + (1000.0 if any_within(foe, march.fighting, TOUCHING) else 0.0)
            rank = len(costs)
            while rank > 0 and costs[rank - 1] > cost + SLACK:
                rank -= 1
            choices.insert(rank, foe)
            costs.insert(rank, cost)
    router.reached = [bend_at(model.x, model.y, None)]
    # The first model in decides whether there is a fight at all, so it looks harder.
    detours = MOST_DETOURS if march.fighting else 8 * MOST_DETOURS
    spot = march.probe
    for foe in choices:
        towards = bearing_of(model.x - foe.x, model.y - foe.y, 0)
        step = 20 if foe.radius < 1 else 10
        for turn in range(-1, 360 // step):
            if turn < 0:
                _stand_opposite(spot, model, foe)
            else:
                _stand_against(spot, foe, towards + fan(turn, step))
            if norm(spot.x - model.x, spot.y - model.y) > march.allowance or march.is_taken(spot):
                continue
            if not router.fits(spot) or (must_link and not march.is_linked(spot)):
                continue
            last = router.way_to(spot.x, spot.y, march.allowance)
            if last is None and detours > 0:
                detours -= 1
                router.route(spot.x, spot.y, march.allowance - norm(spot.x - model.x, spot.y - model.y))
                last = router.way_to(spot.x, spot.y, march.allowance)
            if last is not None:
                facing = spot.facing if spot.is_hull else bearing_of(foe.x - spot.x, foe.y - spot.y, spot.facing)
                end = spot.at(spot.x, spot.y, facing)
                march.settle(place, end, last.poses(end.z))
                march.fighting.append(end)
                return True
    spot.stand(model.x, model.y, model.facing)
    return False


@cython.cfunc
def _stand_opposite(spot: Shape, model: Shape, foe: Shape) -> None:
    """Puts `spot` where the model would touch the foe by the shortest line."""
    point = foe.nearest_point(model.x, model.y)
    dx: float = point[0] - model.x
    dy: float = point[1] - model.y
    distance = max(norm(dx, dy), SLACK)
    spot.stand(model.x, model.y, model.facing)
    _slide(spot, foe, dx / distance, dy / distance)


@cython.cfunc
def _stand_against(spot: Shape, foe: Shape, bearing: cython.int) -> None:
    """Puts `spot` in contact with the foe, on a bearing from the foe's centre and facing it."""
    distance = foe.radius + spot.radius + SNUG
    ux = cosine(bearing)
    uy = sine(bearing)
    spot.stand(foe.x + ux * distance, foe.y + uy * distance, bearing + 180)
    if spot.is_hull or foe.is_hull:
        _slide(spot, foe, -ux, -uy)


@cython.cfunc
def _slide(spot: Shape, foe: Shape, ux: float, uy: float) -> None:
    """Slides `spot` towards the foe until they touch. A step as long as the gap can never overshoot."""
    for _ in range(30):
        gap = spot.gap(foe) - SNUG
        if gap < SNUG:
            return
        spot.stand(spot.x + ux * gap, spot.y + uy * gap, spot.facing)
    spot.stand(-FAR, -FAR, spot.facing)
