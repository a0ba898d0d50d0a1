# cython: cdivision=True, infer_types=True, wraparound=False
"""A unit pressing in on an enemy: each model finds room in the front rank, or near it, or in the rank behind."""

import cython

from houserule.table.terrain import CONTACT

if not cython.compiled:
    from houserule.table.compass import bearing_of, norm
    from houserule.table.groups import any_within, least_gap, nearest_of
    from houserule.table.march import March
    from houserule.table.placement import stand_beside
    from houserule.table.routes import Bend, Router, bend_at
    from houserule.table.shapes import FAR, MARGIN, SLACK, Shape

TOUCHING = CONTACT + SLACK
SNUG = 0.02  # The gap that a model leaves when it moves into contact.
SUPPORT = 0.5  # A model this near to an enemy is worth standing this near to.


def add_ring(router: Router, model: Shape, anchor: Shape, gap: float, step: cython.int, spots: list[Shape]) -> None:
    """Adds the spots, `step` degrees apart, where a model fits at `gap` from another."""
    trial = model.at(model.x, model.y, model.facing)
    ends = router.ends
    around = gap + 2 * model.radius + MARGIN
    router.ends = [end for end in ends if end.shape.is_near(anchor.x, anchor.y, anchor.radius + around + end.at_end)]
    for turn in range(360 // step):
        stand_beside(trial, anchor, router.heading + step * turn, gap)
        if router.fits(trial):
            spots.append(trial.at(trial.x, trial.y, trial.facing))
    router.ends = ends


def slide_towards(spot: Shape, anchor: Shape, travel: float) -> None:
    """Moves a trial shape straight at the nearest part of another."""
    dx = anchor.x - spot.x
    dy = anchor.y - spot.y
    if anchor.is_hull:
        point = anchor.nearest_point(spot.x, spot.y)
        dx = point[0] - spot.x
        dy = point[1] - spot.y
    share = travel / max(norm(dx, dy), SLACK)
    spot.stand(spot.x + dx * share, spot.y + dy * share, spot.facing)


class Rank:
    """The spots at `gap` from some `anchors`, to which more may be added. They are worked out once for a whole unit.

    A spot counts only if its centre is at most `edge` along the direction (edge_x, edge_y).
    """

    def __init__(self, march: March, anchors: list[Shape], gap: float) -> None:
        self.march = march
        self.anchors = anchors
        self.gap = gap
        self.spots: list[Shape] = []
        self.radius = march.starts[0].radius
        self.ringed = 0
        self.detours = 1
        self.edge_x = self.edge_y = 0.0
        self.edge = FAR

    def seek(self, x: float, y: float) -> cython.bint:
        """Settles the model in hand straight ahead, or else on the spot nearest to a point, if it can get to any."""
        march = self.march
        router = march.router
        model = march.starts[march.place]
        if model.radius != self.radius or model.is_hull:
            self.radius = model.radius
            self.spots = [] if self.anchors else self.spots
            self.ringed = 0
        if self._go_straight():
            return True
        while self.ringed < len(self.anchors):
            anchor = self.anchors[self.ringed]
            add_ring(router, model, anchor, self.gap, 20 if anchor.radius < 1 else 10, self.spots)
            self.ringed += 1
        tried = -FAR
        for detour in range(self.detours + 1):
            best: Shape | None = None
            best_last: Bend | None = None
            blocked: Shape | None = None
            least = least_blocked = FAR
            for spot in self.spots:
                cost = norm(spot.x - x, spot.y - y)
                if cost >= least - 1e-9 or norm(spot.x - model.x, spot.y - model.y) > march.allowance:
                    continue
                if not self._is_free(spot):
                    continue
                last = router.way_to(spot.x, spot.y, march.allowance)
                if last is not None:
                    best = spot
                    best_last = last
                    least = cost
                elif tried + 0.5 < cost < least_blocked - 1e-9:
                    blocked = spot
                    least_blocked = cost
            if best is not None and best_last is not None:
                self._settle(best, best_last)
                return True
            if blocked is None or detour == self.detours:
                break
            tried = least_blocked
            router.route(blocked.x, blocked.y, march.allowance - norm(blocked.x - model.x, blocked.y - model.y))
        return False

    def _go_straight(self) -> cython.bint:
        """Tries the line from each bend that has been reached to the nearest anchor, as far as the model gets."""
        march = self.march
        spot = march.probe
        if not self.anchors:
            return False
        for bend in march.router.reached:
            anchor = nearest_of(self.anchors, bend.x, bend.y)
            spot.stand(bend.x, bend.y, spot.facing)
            gap = spot.gap(anchor)
            travel = min(gap - SNUG, march.allowance - bend.length)
            if travel > MARGIN and gap - travel <= self.gap + SNUG:
                slide_towards(spot, anchor, travel)
                if spot.gap(anchor) <= self.gap + SNUG and self._is_free(spot) and march.router.fits(spot):
                    last = march.router.way_to(spot.x, spot.y, march.allowance)
                    if last is not None:
                        self._settle(spot, last)
                        return True
        return False

    def _is_free(self, spot: Shape) -> cython.bint:
        march = self.march
        if spot.x * self.edge_x + spot.y * self.edge_y > self.edge:
            return False
        if march.quarry is not None and not spot.is_within(march.quarry, march.quarry_gap):
            return False
        return not march.is_taken(spot) and march.is_linked(spot) and march.admits(spot)

    def _settle(self, spot: Shape, last: Bend) -> None:
        model = self.march.starts[self.march.place]
        facing = model.facing if model.is_hull else bearing_of(spot.x - last.x, spot.y - last.y, model.facing)
        self.march.settle(self.march.place, model.at(spot.x, spot.y, facing), last.poses(model.z))


class Press:
    """Settles a march's models one at a time, as near to `foes` as each can get."""

    def __init__(self, march: March, foes: list[Shape], reach: float) -> None:
        self.march = march
        self.foes = foes
        self.reach = reach
        close: list[Shape] = [foe for foe in foes if any_within(foe, march.starts, march.allowance + reach + SNUG)]
        self.contact = Rank(march, close, SNUG)
        self.near = Rank(march, close, max(reach - 2 * SNUG, SNUG))
        self.support = Rank(march, march.fighting, SUPPORT / 2)

    def take_up(self, place: cython.int) -> None:
        router = self.march.router
        self.march.take_up(place)
        router.reached = [bend_at(router.x, router.y, None)]

    def stay(self) -> None:
        """Settles the model in hand where it is."""
        march = self.march
        march.settle(march.place, march.ends[march.place], march.bends[march.place])
        self._note()

    def engage(self) -> cython.bint:
        """Settles the model in hand in contact, or else within reach, if it can."""
        march = self.march
        model = march.starts[march.place]
        gap = least_gap(model, self.foes, FAR) - march.allowance
        if (gap <= TOUCHING and self.contact.seek(model.x, model.y)) or (
            gap <= self.reach and self.near.seek(model.x, model.y)
        ):
            self._note()
            return True
        return False

    def step_in(self) -> None:
        """Settles the model in hand, come what may."""
        march = self.march
        model = march.starts[march.place]
        if self.engage():
            return
        if march.most_breaks and any_within(march.ends[march.place], self.foes, self.reach + SLACK):
            self.stay()
            return
        if not self.support.seek(model.x, model.y):
            goal = nearest_of(march.fighting or self.foes, model.x, model.y) if march.quarry is None else march.quarry
            distance = max(norm(model.x - goal.x, model.y - goal.y), SLACK)
            share = min((goal.girth + model.girth + 0.1) / distance, 1.0)
            march.head_for(march.place, goal.x + (model.x - goal.x) * share, goal.y + (model.y - goal.y) * share)
        self._note()

    def _note(self) -> None:
        end = self.march.ends[self.march.place]
        if any_within(end, self.foes, SUPPORT):
            self.march.fighting.append(end)
