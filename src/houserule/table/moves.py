# cython: cdivision=True, infer_types=True, wraparound=False
"""An ordinary move: the unit finds one route, and each model makes for its own place in the formation."""

import cython

from houserule.table.terrain import Gait, Ids

if not cython.compiled:
    from math import sqrt

    from houserule.table.board import Board
    from houserule.table.compass import bearing_of, norm
    from houserule.table.groups import chain_order, count_breaks, enclose, nearest_of
    from houserule.table.march import March
    from houserule.table.move import Move
    from houserule.table.routes import Bend, Router, bend_at
    from houserule.table.shapes import FAR, MARGIN, Shape

LOOKOUT = 9.0  # Models this far beyond an infantry move will have gone before they matter. Wide movers look further.
SPACING = 1.0


def plan_move(board: Board, ids: Ids, x: float, y: float, allowance: float, gait: Gait) -> Move:
    """Brings a unit's centre towards a point, round whatever is in the way.

    The unit ends coherent if it began so, and otherwise as nearly so as it can. At worst it stays where it is.
    """
    models = board.shapes(ids)
    if not models or not allowance > 0:
        return Move(board.pieces, models, models, [[]] * len(models))
    # Infantry climb through the wall of a ruin, but a hull drives round what is taller than itself.
    move = _plan(board, models, x, y, allowance, gait, models[0].height if models[0].is_hull else FAR)
    if models[0].is_hull and not gait.flies:
        # A hull needs so much room that it may find none on the far side of even a low wall.
        before = enclose(models)
        after = enclose(move.ends)
        covered = norm(after.x - before.x, after.y - before.y)
        if covered < min(allowance, norm(x - before.x, y - before.y) - before.radius) / 3:
            for tallest in (0.0, FAR):
                other = _plan(board, models, x, y, allowance, gait, tallest)
                after = enclose(other.ends)
                if norm(after.x - before.x, after.y - before.y) > covered + allowance / 6:
                    return other
    return move


@cython.cfunc
def _plan(board: Board, models: list[Shape], x: float, y: float, allowance: float, gait: Gait, tallest: float) -> Move:
    """The move by a route that crosses no solid over `tallest`."""
    coherency: float = gait.coherency
    unit = enclose(models)
    girth = 0.0
    for model in models:
        girth = max(girth, model.girth)
    router = Router(board, gait.flies, bearing_of(x - unit.x, y - unit.y, models[0].facing))
    router.slips = gait.slips
    router.add_terrain(gait.barred)
    router.bar_climbs(allowance, girth)
    for piece in board.pieces:
        if piece.bars_standing and piece.height > tallest and not piece.marks & gait.barred:
            router.add(piece, 0.0, -1.0)
    router.add_bodies(models, gait.keep_off, 0.0, unit, allowance + LOOKOUT * (0.5 + girth))
    guide = _guide(router, models, unit, girth)
    # A gap that a hull only just passes through leaves it no room to stop or turn, so it looks for a wider one first.
    router.begin(guide.x, guide.y, girth + (0.4 if models[0].is_hull else 0.0))
    way = router.route(x, y, FAR / 2)
    if models[0].is_hull and not router.has_arrived:
        router.begin(guide.x, guide.y, girth)
        way = router.route(x, y, FAR / 2)
    spacing = min(SPACING, coherency / 2)
    packed = _packed_radius(models, spacing)
    swell = _swell(models, unit, packed)
    # The front of a crush cannot go further than its allowance, so to open out the rest must go less far.
    pace = allowance - min((swell - 1) * unit.radius, allowance / 4)
    strides: list[Bend] = [way.cut(pace * share) for share in (1.0, 0.6, 0.3, 0.0)]
    router.narrow(unit, allowance + 3)
    walls = len(router.walls)
    router.add_stops(gait.stops_at, models)
    stops = router.walls[walls:]

    best = Move(board.pieces, models, models, [[]] * len(models))
    at_start = -1
    fewest = FAR
    for attempt in range(6):
        # First keeping formation, then in a huddle, then in ever shorter and more careful steps.
        centre = strides[max(attempt - 2, 0)]
        router.begin(guide.x, guide.y, girth)
        for stop in stops:
            stop.reach = -FAR
        if attempt == 0:
            # Stragglers are drawn in slowly on the march, and faster with whatever movement is left over.
            places = _places(router, models, unit, centre, swell, 1.4 * packed, 1.25 * allowance - centre.length)
        else:
            places = _places(router, models, unit, centre, swell, packed, FAR)
        lags = _lags(router, models, places, centre, coherency, allowance)
        march = March(router, models, allowance, gait, attempt == 2 or attempt == 4)
        if attempt == 0:
            march.links = 1  # A formation that is kept keeps its other links too.
        march.spacing = 0.8 * spacing
        # The hindmost model sets the pace, since those ahead of it can always wait.
        place: cython.int
        for place in chain_order(models, lags, coherency, [], march.links):
            march.take_up(place)
            march.head_for(place, places[place].x, places[place].y)
        breaks = march.breaks()
        flaws: float = breaks
        if router.slips:
            flaws += 100 * len([end for end in march.ends if not router.fits(end)])
        if flaws == 1:
            return march.move()
        if at_start < 0:
            at_start = count_breaks(models, coherency, march.mates)
        if breaks <= at_start and flaws < fewest:
            best = march.move()
            fewest = flaws
    return best


@cython.cfunc
def _lags(
    router: Router, models: list[Shape], places: list[Bend], centre: Bend, coherency: float, allowance: float
) -> list[float]:
    """How far behind each model is, negated, measured along the chain if the unit is bent round an obstacle.

    The tail of such a unit is given places further up the chain. Left to find their own ways, its models would pass
    on both sides of the obstacle, and hold each other back for ever.
    """
    count = len(models)
    stride = max(allowance, 6.0)
    lags: list[float] = [-norm(model.x - centre.x, model.y - centre.y) for model in models]
    is_cut_off = bytearray(count)
    for place in range(count):
        distance = -lags[place]
        if distance > allowance + stride / 2:
            ux = (models[place].x - centre.x) / distance
            uy = (models[place].y - centre.y) / distance
            if router.advance(centre.x, centre.y, ux, uy, distance) < distance - 1:
                is_cut_off[place] = True
    if count < 3 or True not in is_cut_off:
        return lags
    head = nearest_of(models, centre.x, centre.y)
    links: list[Bend] = [bend_at(model.x, model.y, None) for model in models]
    for place in range(count):
        links[place].length = 0.0 if models[place] is head else FAR
    is_done = bytearray(count)
    for _ in range(count):
        nearest = -1
        for place in range(count):
            if not is_done[place] and (nearest < 0 or links[place].length < links[nearest].length - 1e-9):
                nearest = place
        is_done[nearest] = True
        link = links[nearest]
        if link.length >= FAR:
            break
        lags[nearest] = -norm(head.x - centre.x, head.y - centre.y) - link.length
        if is_cut_off[nearest] and link.length > stride + 2:
            places[nearest] = link.cut(link.length - stride - 2)
        for place in range(count):
            if not is_done[place] and models[nearest].is_within(models[place], coherency + MARGIN):
                length = link.length + norm(links[place].x - link.x, links[place].y - link.y)
                if length < links[place].length - 1e-9:
                    links[place].length = length
                    links[place].previous = link
    return lags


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
def _packed_radius(models: list[Shape], spacing: float) -> float:
    """The radius of the disc that the models would fill if they stood in a honeycomb."""
    pitch = 0.0
    for model in models:
        pitch += (model.radius + model.girth + spacing) / len(models)
    return 0.525 * pitch * sqrt(len(models))


@cython.cfunc
def _swell(models: list[Shape], unit: Shape, packed: float) -> float:
    """How many times wider a unit should stand than it does: 1 unless it is crushed together."""
    if len(models) == 1 or models[0].is_hull:
        return 1.0
    squares = 0.0
    for model in models:
        squares += (model.x - unit.x) * (model.x - unit.x) + (model.y - unit.y) * (model.y - unit.y)
    # Models that fill a disc lie about 0.7 of its radius from the centre.
    return min(max(0.62 * packed / max(sqrt(squares / len(models)), MARGIN), 1.0), 2.0)


@cython.cfunc
def _places(
    router: Router, models: list[Shape], unit: Shape, centre: Bend, swell: float, widest: float, most_pull: float
) -> list[Bend]:
    """Where each model would stand round `centre`: as now, but with a crush opened out and stragglers drawn in."""
    if len(models) == 1:
        return [centre]
    places: list[Bend] = []
    for model in models:
        offset = max(norm(model.x - unit.x, model.y - unit.y), 1e-9)
        ux = (model.x - unit.x) / offset
        uy = (model.y - unit.y) / offset
        wanted = max(min(offset * swell, widest), offset - most_pull)
        # A place on the far side of an obstacle would send its model round the other way.
        wanted = max(router.advance(centre.x, centre.y, ux, uy, wanted + MARGIN) - MARGIN, 0.0)
        places.append(bend_at(centre.x + ux * wanted, centre.y + uy * wanted, None))
    return places
