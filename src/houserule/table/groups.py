# cython: cdivision=True, infer_types=True, wraparound=False
"""Several models taken together: their middle, their spread and their chains of coherency."""

import cython

from houserule.table.terrain import Ids

if not cython.compiled:
    from houserule.table.compass import norm
    from houserule.table.shapes import FAR, SLACK, Shape, disc


def enclose(models: list[Shape]) -> Shape:
    """The disc round the models' centre that holds them all."""
    x = y = radius = 0.0
    for model in models:
        x += model.x
        y += model.y
    x /= max(len(models), 1)
    y /= max(len(models), 1)
    for model in models:
        radius = max(radius, norm(model.x - x, model.y - y) + model.radius)
    return disc(x, y, radius)


def nearest_of(models: list[Shape], x: float, y: float) -> Shape:
    nearest = models[0]
    least = FAR
    for model in models:
        distance = model.distance(x, y)
        if distance < least - SLACK:
            nearest = model
            least = distance
    return nearest


def least_gap(model: Shape, others: list[Shape], least: float) -> float:
    """The gap to the nearest of `others`, or `least` if that is smaller."""
    for other in others:
        dx = other.x - model.x
        dy = other.y - model.y
        bound = max(least, 0.0) + model.radius + other.radius
        if dx * dx + dy * dy < bound * bound:
            least = min(least, model.gap(other))
    return least


@cython.cfunc
@cython.inline
def _are_within(model: Shape, other: Shape, reach: float) -> cython.bint:
    """`Shape.is_within`, but inlined and quicker for the round bases that groups are mostly made of."""
    squared = (other.x - model.x) * (other.x - model.x) + (other.y - model.y) * (other.y - model.y)
    bound = model.radius + other.radius + max(reach, 0.0)
    return squared < bound * bound and model.gap(other) < reach


def any_within(model: Shape, others: list[Shape], reach: float) -> cython.bint:
    for other in others:  # noqa: SIM110 (a generator would not compile to a plain loop)
        if _are_within(model, other, reach):
            return True
    return False


def count_chains(models: list[Shape], gap: float) -> cython.int:
    """Into how many separate chains the models fall, when links span at most `gap`."""
    queue: list[Shape] = models.copy()
    chains = 0
    linked = 0
    for head in range(len(queue)):
        if head == linked:
            chains += 1
            linked += 1
        model = queue[head]
        for place in range(linked, len(queue)):
            other = queue[place]
            if _are_within(model, other, gap + SLACK):
                queue[place] = queue[linked]
                queue[linked] = other
                linked += 1
    return chains


def chain_order(models: list[Shape], keys: list[float], gap: float, anchors: list[Shape]) -> Ids:
    """Places in `models`, lowest key first, except that each is linked to an earlier one or an anchor if any is."""
    count = len(models)
    linked = bytearray(count)
    taken = bytearray(count)
    for place in range(count):
        if any_within(models[place], anchors, gap + SLACK):
            linked[place] = True
    order = []
    for _ in range(count):
        best = -1
        least = FAR
        for place in range(count):
            if not taken[place]:
                key = keys[place] + (0.0 if linked[place] else 1e4)
                if best < 0 or key < least - SLACK:
                    best = place
                    least = key
        taken[best] = True
        order.append(best)
        model = models[best]
        for place in range(count):
            if not taken[place] and not linked[place] and _are_within(model, models[place], gap + SLACK):
                linked[place] = True
    return order
