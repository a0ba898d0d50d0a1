# cython: cdivision=True, infer_types=True, wraparound=False
"""The shortest way by which any model of a unit gets within reach of an enemy."""

import cython

if not cython.compiled:
    from houserule.table.compass import bearing_of, norm
    from houserule.table.groups import any_within, chain_order, least_gap
    from houserule.table.press import add_ring, slide_towards
    from houserule.table.routes import Bend, Router, bend_at
    from houserule.table.shapes import FAR, MARGIN, SLACK, Shape

# Searches for a way round: for the whole unit, and for one model.
MOST_ROUTES = 24
ROUTES_EACH = 6


class Lead:
    """The model at `place` can go by `last` to `end`, within reach of each of `groups`. It is -1 until one is found.

    Models that are in `taken` are spoken for, and so is the ground that they stand on there.
    """

    end: Shape
    last: Bend

    def __init__(
        self, router: Router, groups: list[list[Shape]], taken: list[Shape], reach: float, longest: float
    ) -> None:
        self.router = router
        self.groups = groups
        self.foes: list[Shape] = groups[0]
        self.taken = taken
        self.reach = reach
        self.length = longest
        self.place = -1
        self.routes = 0
        self.spots: list[Shape] = []

    def find(self, models: list[Shape]) -> None:
        router = self.router
        gaps: list[float] = [least_gap(model, self.foes, FAR) for model in models]
        is_taken = router.board.roll_call(self.taken)
        radius = -1.0
        place: cython.int
        for place in chain_order(models, gaps, FAR, [], 1):
            model = models[place]
            least: float = max(gaps[place] - self.reach, 0.0)
            if least >= self.length - SLACK / 100:
                return
            if is_taken[model.id]:
                continue
            start = bend_at(model.x, model.y, None)
            if self._serves(model):
                self.place = place
                self.length = 0.0
                self.end = model
                self.last = start
                return
            router.begin(model.x, model.y, model.girth)
            router.reached = [start]
            self._aim_from(start, model, place)
            if least >= self.length - SLACK / 100:
                continue
            if model.radius != radius or model.is_hull:
                radius = model.radius
                ring: list[Shape] = []
                for foe in self.foes:
                    if any_within(foe, models, self.length + self.reach):
                        add_ring(router, model, foe, self.reach - MARGIN, 10, ring)
                self.spots = [spot for spot in ring if self._serves(spot)]
            self._look_round(model, place)

    def _look_round(self, model: Shape, place: cython.int) -> None:
        """Tries the spots round the foes by straight lines, and then by ways round to the nearest that might gain."""
        router = self.router
        goals: list[Shape] = []
        while True:
            for bend in router.reached:
                if (goals and bend.previous is None) or not self._may_gain(bend, model):
                    continue
                self._aim_from(bend, model, place)
                for spot in self.spots:
                    self._offer(bend, spot, model, place)
            goal: Shape | None = None
            least = self.length - 0.05
            for spot in self.spots:
                distance = norm(spot.x - model.x, spot.y - model.y)
                if distance < least - 1e-9 and not any_within(spot, goals, -spot.girth):
                    goal = spot
                    least = distance
            if goal is None or len(goals) == ROUTES_EACH or self.routes == MOST_ROUTES:
                return
            goals.append(goal)
            self.routes += 1
            router.route(goal.x, goal.y, self.length - least)

    def _may_gain(self, bend: Bend, model: Shape) -> cython.bint:
        left = self.length - bend.length + self.reach + model.radius
        for foe in self.foes:  # noqa: SIM110 (a generator would not compile to a plain loop)
            if foe.is_near(bend.x, bend.y, left):
                return True
        return False

    def _aim_from(self, bend: Bend, model: Shape, place: cython.int) -> None:
        spot = model.at(bend.x, bend.y, model.facing)
        for foe in self.foes:
            spot.stand(bend.x, bend.y, model.facing)
            travel = spot.gap(foe) - self.reach + 1e-9  # Rounding must not leave it just out of reach.
            if travel > 0 and bend.length + travel < self.length - 1e-9:
                slide_towards(spot, foe, travel)
                if self._serves(spot) and self.router.fits(spot):
                    self._offer(bend, spot, model, place)

    def _offer(self, last: Bend, spot: Shape, model: Shape, place: cython.int) -> None:
        dx = spot.x - last.x
        dy = spot.y - last.y
        distance = norm(dx, dy)
        length = last.length + distance
        if length >= self.length - 1e-9 or distance == 0:
            return
        if not self.router.is_clear(last.x, last.y, dx / distance, dy / distance, distance):
            return
        length += self.router.toll(last.x, last.y, spot.x, spot.y)
        if length < self.length - 1e-9:
            self.place = place
            self.length = length
            self.end = model.at(spot.x, spot.y, model.facing if model.is_hull else bearing_of(dx, dy, model.facing))
            self.last = self.router.retraced(last)

    def _serves(self, spot: Shape) -> cython.bint:
        for group in self.groups:
            if not any_within(spot, group, self.reach + SLACK / 2):
                return False
        return not any_within(spot, self.taken, MARGIN)
