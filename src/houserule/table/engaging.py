# cython: cdivision=True, infer_types=True, wraparound=False
"""A charge that need only come within reach of each of its targets, and must stay out of reach of other enemies."""

import cython

from houserule.table.terrain import Gait, Ids, Path

if not cython.compiled:
    from houserule.table.board import Board
    from houserule.table.checks import fault_moving
    from houserule.table.compass import bearing_of, norm
    from houserule.table.course import Course
    from houserule.table.groups import any_within, chain_order, count_breaks, enclose, least_gap, nearest_of
    from houserule.table.leads import Lead
    from houserule.table.march import March
    from houserule.table.move import Move
    from houserule.table.press import SUPPORT, Press
    from houserule.table.routes import Router
    from houserule.table.shapes import FAR, SLACK, Shape

FURTHEST = 20.0


def engage_length(board: Board, ids: Ids, targets: Ids, gait: Gait, reach: float) -> float:
    """The shortest way that brings a model within `reach` of a target: 1e9 if there is none of up to 20 inches."""
    models = board.shapes(ids)
    foes = board.shapes(targets)
    if not models or not foes:
        return FAR
    lead = Lead(_approach(board, models, foes, FURTHEST, gait, reach), [foes], [], reach, FURTHEST + SLACK)
    lead.find(models)
    return FAR if lead.place < 0 else round(lead.length, 8)


def plan_engage(board: Board, ids: Ids, targets: list[Ids], allowance: float, gait: Gait, reach: float) -> Move | None:
    """Brings a model within `reach` of each group of targets, and the rest as near as they get, or gives None.

    The unit ends coherent if it began so, and otherwise as nearly so as it can.
    """
    models = board.shapes(ids)
    groups: list[list[Shape]] = [board.shapes(group) for group in targets]
    allowance = max(allowance, 0.0)
    if not models or not groups:
        return None
    foes: list[Shape] = []
    for group in targets:
        if board.gap(ids, group) > allowance + reach + SLACK:
            return None
        foes += board.shapes(group)
    # The search for leads is the very one that `engage_length` makes, so that the two always agree.
    longest = max(allowance, FURTHEST)
    must_link = count_breaks(models, gait.coherency, gait.mates) == 1
    best: Move | None = None
    fewest = 2 if must_link else 2 * len(models) + 1
    for choice in range(3 if len(groups) > 1 else 1):
        router = _approach(board, models, foes, longest, gait, reach)
        # Each group gets its own lead, in either order; failing that, one model reaches them all.
        tasks = [groups] if choice == 2 else [[each] for each in (groups[::-1] if choice else groups)]
        leads = _leads(router, models, tasks, allowance, reach, longest)
        if not leads:
            continue
        router.narrow(enclose(models), allowance + 1)
        for attempt in range(4 + (3 if len(leads) > 1 else 0)):
            march = March(router, models, allowance, gait, attempt == 1)
            _charge(march, leads, foes, reach, attempt, len(groups) == 1)
            breaks = march.breaks()
            if breaks < fewest:
                best = march.move()
                fewest = breaks
            if breaks == 1:
                return best
    return best


def check_engage(
    board: Board, ids: Ids, paths: list[Path], targets: list[Ids], allowance: float, gait: Gait, reach: float
) -> str | None:
    """As `check_move`, keeping `reach` from all enemies but the targets. It is short unless each group is reached."""
    models = board.shapes(ids)
    if not models:
        return "short" if targets else None
    course = Course(board, gait.flies)
    foes = board.shapes([id for group in targets for id in group])
    course.add_charge(models, foes, reach, enclose(models), allowance + 1)
    move: Move = board.make_move(ids, paths, gait.flies)
    fault = fault_moving(course, move, allowance, gait)
    if fault is not None:
        return fault
    for group in targets:
        if not _is_reached(board.shapes(group), move.ends, reach):
            return "short"
    return None


@cython.cfunc
def _is_reached(foes: list[Shape], ends: list[Shape], reach: float) -> cython.bint:
    for end in ends:  # noqa: SIM110 (a generator would not compile to a plain loop)
        if any_within(end, foes, reach + SLACK):
            return True
    return False


@cython.cfunc
def _approach(board: Board, models: list[Shape], foes: list[Shape], longest: float, gait: Gait, reach: float) -> Router:
    unit = enclose(models)
    foe = nearest_of(foes, unit.x, unit.y)
    router = Router(board, gait.flies, bearing_of(foe.x - unit.x, foe.y - unit.y, models[0].facing))
    router.add_terrain(gait.barred)
    router.add_stops(gait.stops_at, models)
    router.narrow(unit, longest + 1)
    router.add_charge(models, foes, reach, unit, longest + 1)
    return router


@cython.cfunc
def _leads(
    router: Router, models: list[Shape], tasks: list[list[list[Shape]]], allowance: float, reach: float, longest: float
) -> list[Lead]:
    """A different model for each task, which is some groups to reach at once. Empty if any task cannot be done."""
    leads: list[Lead] = []
    taken: list[Shape] = []
    for task in tasks:
        if _is_reached(task[0], taken, reach):
            continue
        lead = Lead(router, task, taken, reach, longest + SLACK)
        lead.find(models)
        if lead.place < 0 or lead.length > allowance + SLACK / 50:
            return []
        leads.append(lead)
        taken.append(lead.end)
    return leads


@cython.cfunc
def _charge(
    march: March, leads: list[Lead], foes: list[Shape], reach: float, attempt: cython.int, is_single: cython.bint
) -> None:
    """The first two attempts rush in. In the others the leads only just get there and the rest hold together."""
    models = march.starts
    press = Press(march, foes, reach)
    for lead in leads:
        press.take_up(lead.place)
        march.router.follow(lead.last)
        # A lead that went further in might leave a second group out of reach.
        if not (attempt < 2 and is_single and press.engage()):
            march.ends[lead.place] = lead.end
            march.bends[lead.place] = lead.last.poses(lead.end.z)
            press.stay()
    is_lead = march.router.board.roll_call(march.settled)
    gaps: list[float] = [least_gap(model, foes, FAR) for model in models]
    anchors: list[Shape] = [models[lead.place] for lead in leads]
    order: list[int] = [
        each
        for each in chain_order(models, gaps, march.coherency, anchors, march.mates)
        if not is_lead[models[each].id]
    ]
    march.links = 1 if attempt == 0 or attempt == 2 or attempt >= 5 else march.mates
    place: cython.int
    if attempt >= 4:
        _bridge(march, leads, order, 0.0 if attempt < 6 else 1.0)
    else:
        for place in order:
            press.take_up(place)
            if attempt < 2:
                press.step_in()
            elif attempt == 2:
                _keep_station(march, leads)
            else:
                goal = nearest_of(march.settled, models[place].x, models[place].y)
                march.head_for(place, goal.x, goal.y)
    if attempt >= 2 and march.breaks() == 1:
        march.take_care()
        for place in [leads[0].place, *order] if is_single else order:
            if not any_within(march.ends[place], foes, SUPPORT):
                press.take_up(place)
                press.step_in()


@cython.cfunc
def _keep_station(march: March, leads: list[Lead]) -> None:
    """Shifts the model in hand as the leads were shifted, and most as the nearest was."""
    model = march.starts[march.place]
    dx = dy = total = 0.0
    for lead in leads:
        start = march.starts[lead.place]
        weight = 1 / max(norm(start.x - model.x, start.y - model.y), SLACK)
        dx += weight * (lead.end.x - start.x)
        dy += weight * (lead.end.y - start.y)
        total += weight
    march.head_for(march.place, model.x + dx / total, model.y + dy / total)


@cython.cfunc
def _bridge(march: March, leads: list[Lead], order: list[int], huddle: float) -> None:
    """Strings the rest out between the leads that are furthest apart, with `huddle` more of them at each end."""
    first = last = leads[0].end
    for lead in leads:
        for other in leads:
            if lead.end.gap(other.end) > first.gap(last) + SLACK:
                first = lead.end
                last = other.end
    dx = last.x - first.x
    dy = last.y - first.y
    ranked = sorted([(model.x * dx + model.y * dy, each) for each in order for model in march.starts[each : each + 1]])
    for rank in range(len(ranked)):
        share = min(max((rank + 1 - huddle) / max(len(ranked) + 1 - 2 * huddle, 1.0), 0.0), 1.0)
        march.take_up(ranked[rank][1])
        march.head_for(march.place, first.x + dx * share, first.y + dy * share)
