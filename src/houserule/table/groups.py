# cython: cdivision=True, infer_types=True, wraparound=False
"""Several models taken together: their middle, their spread and their chains of coherency."""

import cython

from houserule.table.terrain import Ids

if not cython.compiled:
    from houserule.table.compass import norm
    from houserule.table.shapes import FAR, SLACK, Shape, disc


@cython.no_gc
@cython.cclass
class Group:
    """Some bodies as they stand, and the `disc` that encloses them. A table keeps it until one of them moves.

    The rest is for `survey` to fill in: `is_sheltered` holds for as long as the table has the same `areas`.
    """

    models: list[Shape]
    disc: Shape
    blob: Shape | None
    areas: list[Shape] | None
    is_sheltered: bool

    def holds(self, body: Shape) -> cython.bint:
        for model in self.models:  # noqa: SIM110 (a generator would not compile to a plain loop)
            if model.id == body.id:
                return True
        return False

    def gap(self, others: list[Shape]) -> float:
        """To the nearest of `others`."""
        around = self.disc
        least = FAR
        for other in others:
            dx = other.x - around.x
            dy = other.y - around.y
            bound = max(least, 0.0) + around.radius + other.radius + SLACK
            if dx * dx + dy * dy < bound * bound:
                least = least_gap(other, self.models, least)
        return max(least, 0.0)


def group_of(models: list[Shape]) -> Group:
    group: Group = Group.__new__(Group)
    group.models = models
    group.disc = enclose(models)
    group.blob = group.areas = None
    return group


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


def count_within(model: Shape, others: list[Shape], reach: float, enough: cython.int) -> cython.int:
    """How many of `others`, the model itself apart, are within reach. The count stops at `enough`."""
    count: cython.int = 0
    for other in others:
        if count >= enough:
            break
        if other is not model and _are_within(model, other, reach):
            count += 1
    return count


def count_breaks(models: list[Shape], gap: float, mates: cython.int) -> cython.int:
    """The chains, plus the models that are short of mates: 1 for a coherent unit."""
    breaks = count_chains(models, gap)
    mates = min(mates, len(models) - 1)
    if mates > 1:
        for model in models:
            if count_within(model, models, gap + SLACK, mates) < mates:
                breaks += 1
    return breaks


def chain_order(models: list[Shape], keys: list[float], gap: float, anchors: list[Shape], mates: cython.int) -> Ids:
    """Places in `models`, lowest key first, except that each is linked to `mates` earlier ones or anchors if any is."""
    count = len(models)
    linked = bytearray(count)
    taken = bytearray(count)
    for place in range(count):
        linked[place] = count_within(models[place], anchors, gap + SLACK, mates)
    order = []
    for _ in range(count):
        best = -1
        least = FAR
        for place in range(count):
            if not taken[place]:
                key = keys[place] + 1e4 * (mates - linked[place])
                if best < 0 or key < least - SLACK:
                    best = place
                    least = key
        taken[best] = True
        order.append(best)
        model = models[best]
        for place in range(count):
            if not taken[place] and linked[place] < mates and _are_within(model, models[place], gap + SLACK):
                linked[place] += 1
    return order


def thinning_order(models: list[Shape], gap: float, mates: cython.int) -> list[Shape]:
    """The models in their own order, except that one waits while its loss would break up the rest."""
    left: list[Shape] = models.copy()
    order: list[Shape] = []
    breaks = count_breaks(left, gap, mates)
    while left:
        for place in range(len(left)):
            model = left.pop(place)
            after = count_breaks(left, gap, mates)
            if after <= breaks:
                break
            left.insert(place, model)
        else:
            model = left.pop(0)
            after = count_breaks(left, gap, mates)
        order.append(model)
        breaks = after
    return order


def largest_coherent(models: list[Shape], gap: float, mates_from: cython.int) -> list[Shape]:
    """The most models that are coherent together, if `mates_from` or more need two mates each and fewer need one."""
    core: list[Shape] = models
    count = -1
    while len(core) != count:
        count = len(core)
        core = [model for model in core if count_within(model, core, gap + SLACK, 2) == 2]
    core = _longest_chain(core, gap)
    if len(core) >= mates_from and len(core) > 0:
        return core
    return _longest_chain(models, gap)[: max(mates_from - 1, 2)]


@cython.cfunc
def _longest_chain(models: list[Shape], gap: float) -> list[Shape]:
    """In an order in which each model is linked to an earlier one."""
    longest: list[Shape] = []
    left: list[Shape] = models
    while len(left) > len(longest):
        chain: list[Shape] = left[:1]
        left = left[1:]
        done = 0
        while done < len(chain):
            head = chain[done]
            chain += [model for model in left if _are_within(head, model, gap + SLACK)]
            left = [model for model in left if not _are_within(head, model, gap + SLACK)]
            done += 1
        if len(chain) > len(longest):
            longest = chain
    return longest
