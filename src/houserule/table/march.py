# cython: cdivision=True, infer_types=True, wraparound=False
"""One attempt at moving a unit, a model at a time, as a player's hand would."""

import cython

from houserule.table.terrain import Gait, Path

if not cython.compiled:
    from houserule.table.compass import bearing_of, cosine, fan, norm, sine
    from houserule.table.groups import any_within, count_breaks, count_within, least_gap, nearest_of
    from houserule.table.move import Move
    from houserule.table.routes import Bend, Router
    from houserule.table.shapes import FAR, MARGIN, SLACK, Shape

# A spot's cost is its distance from where the model wanted to be, plus these, in inches.
ADRIFT = 100.0  # out of coherency with the models that have moved
PINNED = 60.0  # still beside an enemy that the unit is slipping away from
LONELY = 20.0  # linked, but to too few
UNSUPPORTED = 3.0  # in a melee, too far from a mate in contact to fight
CROWDING = 1.6  # for each inch short of the wanted spacing
UNTURNED = 1.0  # a hull that cannot face the way it went

RINGS = [0.3, 0.65, 1.1, 1.6, 2.2, 3.0, 4.0, 5.5]


class March:
    """The models that have `settled` so far, and the search for the next one's spot.

    A model may take the spot of a mate that has yet to move, unless the march `holds_places`. That is bolder, but
    can leave the mate with nowhere to stand: then the march `has_collided` and is of no use.

    Each model tries for `links` to those that have settled, and the whole unit is judged by `mates`. A model with a
    `quarry` may only move to within `quarry_gap` of it.
    """

    place: int
    probe: Shape
    best: Shape
    best_bends: Path
    cost: float
    aim_x: float
    aim_y: float

    def __init__(
        self, router: Router, models: list[Shape], allowance: float, gait: Gait, holds_places: cython.bint
    ) -> None:
        self.router = router
        self.starts = models
        self.ends = models.copy()
        self.bends: list[Path] = [[]] * len(models)
        self.settled: list[Shape] = []
        self.fighting: list[Shape] = []
        self.waiting: list[Shape] = models.copy() if holds_places else []
        self.allowance = allowance
        self.coherency = float(gait.coherency)
        self.mates = self.links = gait.mates
        self.most_breaks = 0
        self.quarry: Shape | None = None
        self.quarry_gap = 0.0
        self.spacing = 0.0
        self.holds_places = holds_places
        self.has_collided = False

    def take_up(self, place: cython.int) -> None:
        """Starts on a model."""
        model = self.starts[place]
        self.probe = model.at(model.x, model.y, model.facing)
        self.router.begin(model.x, model.y, model.girth)
        self.place = place
        if self.most_breaks:
            self.settled.remove(self.ends[place])
        elif self.holds_places:
            self.waiting.remove(model)

    def take_care(self) -> None:
        """Settles all where they are. Any may then be taken up again, but not to leave the unit less coherent."""
        self.settled = self.ends.copy()
        self.waiting = []
        self.links = self.mates
        self.most_breaks = self.breaks()

    def admits(self, spot: Shape) -> cython.bint:
        """Whether a spot is near enough to the quarry and, if the march takes care, holds the unit together."""
        if self.quarry is not None and spot.gap(self.quarry) > self.quarry_gap:
            return False
        if not self.most_breaks:
            return True
        end = self.ends[self.place]
        self.ends[self.place] = spot
        breaks = self.breaks()
        self.ends[self.place] = end
        return breaks <= self.most_breaks

    def settle(self, place: cython.int, end: Shape, bends: Path) -> None:
        self.ends[place] = end
        self.bends[place] = bends
        self.settled.append(end)

    def is_taken(self, spot: Shape) -> cython.bint:
        return any_within(spot, self.settled, MARGIN / 2) or any_within(spot, self.waiting, MARGIN / 2)

    def is_linked(self, spot: Shape) -> cython.bint:
        links: cython.int = min(self.links, len(self.settled))
        return count_within(spot, self.settled, self.coherency + SLACK, links) == links

    def head_for(self, place: cython.int, x: float, y: float) -> None:
        """Settles the model that was taken up on the best spot that it can reach on the way to a point."""
        model = self.starts[place]
        aim = self.router.route(x, y, self.allowance + 4).cut(self.allowance)
        self.aim_x = aim.x
        self.aim_y = aim.y
        self.best = here = self.ends[place]
        self.best_bends = self.bends[place]
        self.cost = FAR
        if aim.length > MARGIN:
            self._consider(aim.x, aim.y, 0.0, aim.previous)
        if self.cost > 0:
            staying = norm(aim.x - here.x, aim.y - here.y) + self._discomfort(here, -SLACK)
            if self.router.slips and not self.router.fits(here):
                staying += PINNED
            if staying < self.cost:
                self.best = here
                self.best_bends = self.bends[place]
                self.cost = staying
            if model.is_hull:
                self._back_off(aim)
            self._search(aim)
        if self.cost >= ADRIFT and self.settled:
            mate = nearest_of(self.settled, model.x, model.y)
            aim = self.router.route(mate.x, mate.y, self.allowance).cut(self.allowance)
            self._consider(aim.x, aim.y, norm(aim.x - self.aim_x, aim.y - self.aim_y), aim.previous)
            self._search(aim)
        if self.cost >= FAR:
            self.has_collided = True
        self.settle(place, self.best, self.best_bends)

    def _back_off(self, aim: Bend) -> None:
        """Tries stopping sooner. In a street, the way itself is the only line that a hull fits on."""
        short = 0.4
        while short < min(aim.length, self.cost):
            stop = aim.cut(aim.length - short)
            self._consider(stop.x, stop.y, short, stop.previous)
            short += 0.4

    def _search(self, centre: Bend) -> None:
        """Tries rings of spots round a point, until no wider ring could do better."""
        offset = norm(centre.x - self.aim_x, centre.y - self.aim_y)
        heading = bearing_of(centre.x - self.router.x, centre.y - self.router.y, self.router.heading)
        for ring in range(len(RINGS)):
            radius: float = RINGS[ring]
            if radius - offset >= self.cost:
                return
            step = 45 if ring < 2 else 30 if ring < 5 else 20
            for turn in range(360 // step):
                angle = fan(turn, step)
                x = centre.x + radius * cosine(heading + angle)
                y = centre.y + radius * sine(heading + angle)
                # Of spots that are otherwise alike, the one furthest forward wins.
                cost = norm(x - self.aim_x, y - self.aim_y) + abs(angle) * 0.001
                if cost < self.cost and norm(x - self.router.x, y - self.router.y) <= self.allowance:
                    self._consider(x, y, cost, None)

    def _consider(self, x: float, y: float, cost: float, last: Bend | None) -> None:
        """Keeps a spot if it is legal and the best so far. `last` is the bend before it, if a way there is known."""
        probe = self.probe
        old_facing = probe.facing
        if probe.is_round:
            probe.stand(x, y, old_facing)
            cost += self._discomfort(probe, MARGIN / 2)
            if cost >= self.cost - 1e-9 or not self.router.fits(probe):
                return
        if last is None or self.router.climbs:
            last = self.router.way_to(x, y, self.allowance)
            if last is None:
                return
        end = probe.at(x, y, bearing_of(x - last.x, y - last.y, old_facing))
        if probe.is_hull:
            if self.is_taken(end) or not self.router.fits(end):
                end.stand(x, y, old_facing)
                cost += UNTURNED
                if cost >= self.cost or not self.router.fits(end):
                    return
            cost += self._discomfort(end, MARGIN / 2)
            if cost >= self.cost - 1e-9:
                return
        if not self.admits(end):
            return
        self.best = end
        self.best_bends = last.poses(end.z)
        self.cost = cost

    def _discomfort(self, spot: Shape, least: float) -> float:
        """What a spot costs for where it is among the model's mates. It may be no nearer than `least` to any."""
        if any_within(spot, self.waiting, least):
            return FAR
        if not self.settled:
            return 0.0
        gap = least_gap(spot, self.settled, FAR)
        if gap < least:
            return FAR
        if gap >= self.coherency + SLACK:
            return ADRIFT + 10 * (gap - self.coherency)
        cost = CROWDING * max(self.spacing - gap, 0.0)
        if self.links > 1 and not self.is_linked(spot):
            cost += LONELY
        if self.fighting and not any_within(spot, self.fighting, self.coherency):
            cost += UNSUPPORTED
        return cost

    def breaks(self) -> cython.int:
        """As `count_breaks`, but more than any unit has if the march is of no use."""
        return 2 * len(self.ends) + 1 if self.has_collided else count_breaks(self.ends, self.coherency, self.mates)

    def move(self) -> Move:
        return Move(self.router.board.pieces, self.starts, self.ends, self.bends, self.router.flies)
