# cython: cdivision=True, infer_types=True
"""An ordinary move: the unit finds one route, and each model makes for its own place in the formation."""

import cython

from houserule.table.terrain import Gait, Ids

if not cython.compiled:
    from math import sqrt

    from houserule.table.board import Board
    from houserule.table.compass import bearing_of, norm
    from houserule.table.groups import chain_order, count_chains, enclose, nearest_of
    from houserule.table.march import March
    from houserule.table.move import Move
    from houserule.table.routes import Bend, Router, bend_at
    from houserule.table.shapes import FAR, MARGIN, Shape

LOOKOUT = 8.0  # Models further than this beyond the move will have moved before they matter.
SPACING = 1.0


def plan_move(board: Board, ids: Ids, x: float, y: float, allowance: float, gait: Gait) -> Move:
    """Brings a unit's centre towards a point, round whatever is in the way.

    The unit ends coherent if it began so, and otherwise as nearly so as it can. At worst it stays where it is.
    """
    models = board.shapes(ids)
    staying = Move(board.pieces, models, models, [[]] * len(models))
    if not models or not allowance > 0:
        return staying
    coherency: float = gait.coherency
    unit = enclose(models)
    router = Router(board, gait.flies, bearing_of(x - unit.x, y - unit.y, models[0].facing))
    router.add_terrain(gait.barred)
    router.add_bodies(models, gait.keep_off, 0.0, unit, allowance + LOOKOUT)
    girth = 0.0
    for model in models:
        girth = max(girth, model.girth)
    guide = _guide(router, models, unit, girth)
    router.begin(guide.x, guide.y, girth)
    way = router.route(x, y, FAR / 2)
    strides: list[Bend] = [way.cut(allowance * share) for share in (1.0, 0.6, 0.3, 0.0)]
    spacing = min(SPACING, coherency / 2)
    router.narrow(unit, allowance + 3)
    walls = len(router.walls)
    router.add_stops(gait.stops_at, models)
    stops = router.walls[walls:]

    best = staying
    fewest = count_chains(models, coherency) + 1
    for attempt in range(6):
        # First keeping formation, then in a huddle, then in ever shorter and more careful steps.
        centre = strides[max(attempt - 2, 0)]
        router.begin(guide.x, guide.y, girth)
        for stop in stops:
            stop.reach = -FAR
        places = _places(router, models, unit, centre, spacing, allowance, attempt > 0)
        march = March(router, models, allowance, coherency, attempt == 2 or attempt == 4)
        march.spacing = 0.8 * spacing
        # The hindmost model sets the pace, since those ahead of it can always wait.
        lags = [-norm(model.x - centre.x, model.y - centre.y) for model in models]
        place: cython.int
        for place in chain_order(models, lags, coherency, []):
            march.take_up(place)
            march.head_for(place, places[place].x, places[place].y)
        chains = march.chains()
        if chains < fewest and not march.has_collided:
            best = march.move()
            fewest = chains
            if chains == 1:
                break
    return best


@cython.cfunc
def _guide(router: Router, models: list[Shape], unit: Shape, girth: float) -> Shape:
    """Where the unit's route starts: its centre, unless the unit stands round something that is there."""
    nearest = nearest_of(models, unit.x, unit.y)
    distance = norm(unit.x - nearest.x, unit.y - nearest.y)
    if distance < MARGIN:
        return nearest
    router.begin(nearest.x, nearest.y, girth)
    ux = (unit.x - nearest.x) / distance
    uy = (unit.y - nearest.y) / distance
    return unit if router.advance(nearest.x, nearest.y, ux, uy, distance) == distance else nearest


@cython.cfunc
def _places(
    router: Router,
    models: list[Shape],
    unit: Shape,
    centre: Bend,
    spacing: float,
    allowance: float,
    huddles: cython.bint,
) -> list[Bend]:
    """Where each model would stand round `centre`: as now, but with a crush opened out and stragglers drawn in."""
    if len(models) == 1:
        return [centre]
    pitch = squares = 0.0
    for model in models:
        pitch += (model.radius + model.girth + spacing) / len(models)
        squares += (model.x - unit.x) * (model.x - unit.x) + (model.y - unit.y) * (model.y - unit.y)
    # Models packed in a honeycomb fill a disc of this radius, and lie 0.7 of it from the centre on average.
    packed = 0.525 * pitch * sqrt(len(models))
    widest = packed if huddles else 1.4 * packed
    scale = min(max(0.62 * packed / max(sqrt(squares / len(models)), MARGIN), 1.0), 2.0)
    places: list[Bend] = []
    for model in models:
        offset = max(norm(model.x - unit.x, model.y - unit.y), 1e-9)
        ux = (model.x - unit.x) / offset
        uy = (model.y - unit.y) / offset
        wanted = min(offset * scale, widest)
        if not huddles:
            wanted = max(wanted, offset - allowance / 4)
        # A place on the far side of an obstacle would send its model round the other way.
        wanted = max(router.advance(centre.x, centre.y, ux, uy, wanted + MARGIN) - MARGIN, 0.0)
        places.append(bend_at(centre.x + ux * wanted, centre.y + uy * wanted, None))
    return places
