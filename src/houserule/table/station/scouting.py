# cython: cdivision=True, infer_types=True, wraparound=False, boundscheck=False, initializedcheck=False
"""The few places that are worth a model's thought, and how each stands to everyone else."""

from collections.abc import Sequence

import cython

from houserule.table.station.facts import Limits, Place, View

if not cython.compiled:
    from houserule.table.compass import bearing_of, norm, wrap
    from houserule.table.station.boxes import HAIR, NOWHERE, RADIUS, Spot, spot_at
    from houserule.table.station.network import Nerve, Network
    from houserule.table.station.paths import enemies_of, is_barred, is_free
    from houserule.table.station.ranging import Trail, straightened, trail_to, trails_from
    from houserule.table.station.sight import BLOCKED, cover_from, is_lit, line, outlook
    from houserule.table.station.strides import stride

MOST_CONTACTS = 2

_new = tuple.__new__


def by_distance(spots: list[Spot], spot: Spot) -> list[Spot]:
    """Sorted by insertion, which is quick for a list that is short and nearly in order."""
    ordered: list[Spot] = list(spots)
    place: cython.int
    for place in range(1, len(ordered)):
        moving = ordered[place]
        distance = moving.distance(spot)
        to = place
        while to > 0 and ordered[to - 1].distance(spot) > distance:
            ordered[to] = ordered[to - 1]
            to -= 1
        ordered[to] = moving
    return ordered


def gap_to(spots: list[Spot], spot: Spot) -> float:
    gap = NOWHERE
    for other in spots:
        gap = min(gap, other.distance(spot))
    return gap


class Wish:
    """The trail with the lowest score for one purpose."""

    def __init__(self, why: str) -> None:
        self.why = why
        self.trail: Trail | None = None
        self.score = 2 * NOWHERE

    def offer(self, trail: Trail, score: float) -> None:
        if score < self.score - 1e-9:
            self.trail = trail
            self.score = score


class Scout:
    def __init__(
        self,
        network: Network,
        crew: list[Spot],
        mover: Spot,
        goals: list[Spot],
        enemies: list[Spot],
        mates: list[Spot],
        limits: Limits,
        together: float,
        wants_dark: cython.bint,
        most_views: cython.int,
    ) -> None:
        self.network = network
        self.crew = crew
        self.mover = mover
        self.goals = goals
        self.enemies = by_distance(enemies, mover)
        self.mates = [mate for mate in mates if mate.model != mover.model]
        self.fields = [network.field(goal, limits) for goal in goals]
        self.limits = limits
        self.most_views = most_views
        self.nerve = Nerve(limits)
        self.together = together
        self.wants_dark = wants_dark

    def survey(self, reaches: Sequence[float]) -> list[Place]:
        mover = self.mover
        reach: float = max(reaches)
        self.nearby = self.network.structure.around(mover.x, mover.y, reach)
        # A drop takes nothing from a move, so those who are far below are within its reach too.
        self.neighbours = [
            other for other in self.crew if norm(other.x - mover.x, other.y - mover.y) <= reach + 1 + 2 * RADIUS
        ]
        self.barring = enemies_of(self.neighbours, mover)
        safe: list[Trail]
        risky: list[Trail]
        safe, risky = trails_from(self.network, mover, reach, self.barring, self.limits)
        self.places = [self._place("stay", safe[0])]
        self.taken: list[Trail] = [safe[0]]
        bests = list(self.places[0].to_goals)
        least = -1.0
        most: float
        goal: cython.int
        for most in sorted(reaches):
            wishes = self._wishes(safe, least, most, False)
            for wish in wishes:
                self._grant(wish)
            for goal in range(len(bests)):
                bests[goal] = min(bests[goal], wishes[goal].score)
            if risky:
                wishes = self._wishes(risky, least, most, True)
                for goal in range(len(wishes)):
                    # A risk on the way to a goal is offered only where it gets further than any safe way does.
                    if goal >= len(bests) or wishes[goal].score < bests[goal] - 0.5:
                        self._grant(wishes[goal])
            least = most
        for enemy in self.enemies[:MOST_CONTACTS]:
            if 0.01 < enemy.distance(mover) <= reach + self.nerve.drop:
                trail = self._contact(safe, enemy, reach)
                if trail is None:
                    trail = self._contact(risky, enemy, reach)
                if trail is not None:
                    self.places.append(self._place("contact", trail))
        return self.places

    def _grant(self, wish: Wish) -> None:
        if wish.trail is not None and wish.trail not in self.taken:
            self.taken.append(wish.trail)
            self.places.append(self._place(wish.why, wish.trail))

    def _left(self, spot: Spot, goal: cython.int) -> float:
        return self.network.left(spot, self.fields[goal], self.nerve)

    def _wishes(self, trails: list[Trail], least: float, most: float, are_risky: cython.bint) -> list[Wish]:
        """Among trails that need more than `least` and no more than `most`. Those towards the goals come first."""
        structure = self.network.structure
        towards: list[Wish] = [Wish("goal") for _ in self.goals]
        high = Wish("high")
        sheltered = Wish("cover")
        firing = Wish("cover")
        dark = Wish("dark")
        mates = Wish("mates")
        away = Wish("away")
        threat = self.enemies[0] if self.enemies else self.goals[0] if self.goals else self.mover
        goal: cython.int
        for trail in trails:
            if trail.need <= least + 1e-9 or trail.need > most + 1e-9:
                continue
            spot = trail.spot
            if spot.node < 0 or not is_free(self.neighbours, self.mover.model, spot.x, spot.y, spot.z):
                continue
            for goal in range(len(towards)):
                towards[goal].offer(trail, self._left(spot, goal) + 0.01 * trail.length)
            left = self._left(spot, 0) + 0.01 * trail.length if towards else trail.length
            if spot.z > self.mover.z + 0.75:
                high.offer(trail, left - 10 * spot.z)
            if are_risky:
                continue
            shelter = self.network.nodes[spot.node].shelter
            if shelter and left < sheltered.score:
                eighth = wrap(bearing_of(threat.x - spot.x, threat.y - spot.y, 0) + 22) // 45
                if shelter >> eighth & 1:
                    sheltered.offer(trail, left)
            if (
                shelter
                and self.enemies
                and left < firing.score
                and outlook(structure, threat, spot) != BLOCKED
                and cover_from(structure, threat, spot) <= 1
            ):
                firing.offer(trail, left)
            if self.wants_dark and not spot.is_under_lamp:
                dark.offer(trail, left)
            if self.mates and left < mates.score:
                mates.offer(trail, left + 100 * max(gap_to(self.mates, spot) - self.together, 0.0))
            if self.enemies and least < 0 and -threat.distance(spot) < away.score:
                is_seen: cython.bint = outlook(structure, threat, spot) != BLOCKED
                away.offer(trail, (10.0 if is_seen else 0.0) - threat.distance(spot))
        return [*towards, high, firing, sheltered, dark, mates, away]

    def _contact(self, trails: list[Trail], enemy: Spot, reach: float) -> Trail | None:
        """The shortest way to touch an enemy's base."""
        wish = Wish("contact")
        for trail in trails:
            here = trail.spot
            apart = norm(here.x - enemy.x, here.y - enemy.y)
            if apart > 2.5 or apart < RADIUS or abs(here.z - enemy.z) > HAIR or trail.cost + apart >= wish.score:
                continue
            x = enemy.x + (here.x - enemy.x) * 2 * RADIUS / apart
            y = enemy.y + (here.y - enemy.y) * 2 * RADIUS / apart
            if not is_free(self.neighbours, self.mover.model, x, y, here.z) or not self.nearby.has_room(x, y, here.z):
                continue
            step = stride(self.nearby, here.x, here.y, here.z, x, y, here.z, None)
            if step.is_plain() and not is_barred(self.barring, here.x, here.y, here.z, x, y, here.z):
                onward = trail_to(self.network.structure.spot((x, y, here.z, 0)), trail, step, self.nerve)
                if onward.need <= reach + 1e-9:
                    wish.offer(onward, trail.cost + apart)
        return wish.trail

    def _facing(self, spot: Spot, enemies: list[Spot], seen: list[Spot], otherwise: cython.int) -> cython.int:
        ahead = spot
        if seen:
            ahead = seen[0]
        elif self.goals and spot.node >= 0 and 2 < self._left(spot, 0) < NOWHERE:
            # A few strides on along the route, which is where trouble will come from.
            field = self.fields[0]
            for _ in range(2):
                best = NOWHERE
                for step in self.network.nodes[ahead.node].exits:
                    inches = field.inches[step.target] + 0.99 * self.nerve.cost(step, self.nerve.toll)
                    if inches < best and self.nerve.allows(step):
                        best = inches
                        ahead = self.network.nodes[step.target].spot
        elif enemies:
            ahead = enemies[0]
        return bearing_of(ahead.x - spot.x, ahead.y - spot.y, otherwise)

    def _place(self, why: str, end: Trail) -> Place:
        structure = self.network.structure
        corners = straightened(self.nearby, self.barring, end, self.nerve)
        path = [self.mover.pose()]
        climb = drop = jump = fall = 0.0
        facing = self.mover.facing
        number: cython.int
        for number in range(1, len(corners)):
            step = corners[number].step
            at = corners[number].spot
            facing = bearing_of(step.bx - step.ax, step.by - step.ay, facing)
            if number < len(corners) - 1:
                path.append((at.x, at.y, at.z, facing))
            climb = max(climb, step.climb)
            drop = max(drop, step.drop)
            jump = max(jump, step.jump)
            if self.nerve.is_risky(step):
                fall = max(fall, step.fall)
        there = end.spot
        enemies = by_distance(self.enemies, there)
        seen: list[Spot] = []
        for enemy in enemies:
            if len(seen) < self.most_views and outlook(structure, there, enemy) != BLOCKED:
                seen.append(enemy)
        spot = spot_at(there.x, there.y, there.z, self._facing(there, enemies, seen, facing), self.mover)
        spot.node = there.node
        spot.is_under_lamp = there.is_under_lamp
        pose = spot.pose()
        path.append(pose)
        views = [
            _new(View, (enemy.model, line(structure, self.crew, spot, enemy), line(structure, self.crew, enemy, spot)))
            for enemy in seen
        ]
        farthest = 0.0 if self.mates else NOWHERE
        for mate in self.mates:
            farthest = max(farthest, mate.distance(spot))
        facts = (
            why,
            pose,
            path,
            corners[len(corners) - 1].length,
            end.is_risky,
            climb,
            drop,
            jump,
            fall,
            is_lit(structure, self.crew, spot),
            self.network.nodes[spot.node].cover if spot.node >= 0 else structure.cover_near(spot.x, spot.y, spot.z),
            tuple([self._left(spot, number) for number in range(len(self.goals))]),
            enemies[0].distance(spot) if enemies else NOWHERE,
            gap_to(self.mates, spot),
            farthest,
            views,
        )
        return _new(Place, facts)
