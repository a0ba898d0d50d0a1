# cython: cdivision=True, infer_types=True, wraparound=False, boundscheck=False, initializedcheck=False
"""Everywhere that one model can get to in a move."""

import cython

from houserule.table.station.facts import Limits

if not cython.compiled:
    from houserule.table.station.boxes import Spot, Structure
    from houserule.table.station.network import Nerve, Network
    from houserule.table.station.paths import is_barred
    from houserule.table.station.strides import Stride, stride

MOST_KEPT = 2000
CLOSE = 1.5


class Trail:
    """The way to a spot. `need` is the reach that it takes, which is more than its length if it has a climb."""

    spot: Spot
    before: "Trail"
    step: Stride
    length: float
    cost: float
    need: float
    is_risky: bool
    has_climb: bool
    is_stale: bool
    turn: int
    """Which of the exits from the spot before is its last stride."""
    number: int
    """Its place in its range."""


def trail_to(spot: Spot, before: Trail | None, step: Stride | None, nerve: Nerve) -> Trail:
    trail: Trail = Trail.__new__(Trail)
    trail.spot = spot
    trail.is_stale = False
    if before is None or step is None:
        trail.length = trail.cost = trail.need = 0.0
        trail.is_risky = trail.has_climb = False
        return trail
    trail.before = before
    trail.step = step
    trail.length = before.length + step.length
    trail.cost = before.cost + nerve.cost(step, nerve.toll)
    trail.is_risky = before.is_risky or nerve.is_risky(step)
    trail.has_climb = before.has_climb or step.climb > 0
    trail.need = trail.length / max(nerve.climb_pace, 1e-6) if trail.has_climb else trail.length
    return trail


class Range:
    """The best trail to each node within `reach`. `turns` says how to lay them again, in four bytes for each.

    Those are the number of the trail before, where the start is 0, and the exit that is taken from its end.
    """

    def __init__(
        self,
        network: Network,
        start: Spot,
        ways_off: list[Stride],
        reach: float,
        enemies: list[Spot],
        nerve: Nerve,
        takes_risks: cython.bint,
    ) -> None:
        first = trail_to(start, None, None, nerve)
        self.has_met_risk = False
        self.turns = bytearray()
        count: cython.int = 0
        turn: cython.int
        by_node: list[Trail | None] = [None] * len(network.nodes)
        if start.node >= 0:
            by_node[start.node] = first
        rings: list[list[Trail]] = [[first]]
        ring: cython.int = 0
        while ring < len(rings):
            for trail in rings[ring]:
                if trail.is_stale:
                    continue
                if count:
                    self.turns.append(trail.before.number >> 8)
                    self.turns.append(trail.before.number & 255)
                    self.turns.append(trail.turn >> 8)
                    self.turns.append(trail.turn & 255)
                trail.number = count
                count += 1
                here = trail.spot
                turn = -1
                for step in ways_off if trail is first else network.nodes[here.node].exits:
                    turn += 1
                    if trail.length + step.length > reach + 1e-9:
                        continue
                    known = by_node[step.target]
                    # A stride costs at least its length, which settles most of them.
                    if known is not None and (
                        known.cost <= trail.cost + step.length + 1e-9
                        or known.cost <= trail.cost + nerve.cost(step, nerve.toll) + 1e-9
                    ):
                        continue
                    if not nerve.allows(step):
                        continue
                    if not takes_risks and nerve.is_risky(step):
                        self.has_met_risk = True
                        continue
                    there = network.nodes[step.target].spot
                    if is_barred(enemies, here.x, here.y, here.z, there.x, there.y, there.z):
                        continue
                    onward = trail_to(there, trail, step, nerve)
                    if onward.need > reach + 1e-9:
                        continue
                    if known is not None:
                        known.is_stale = True
                    onward.turn = turn
                    by_node[step.target] = onward
                    later = cython.cast(cython.int, min(onward.cost, ring + 30.0))
                    while len(rings) <= later:
                        rings.append([])
                    rings[later].append(onward)
            ring += 1


def trails_from(
    network: Network, start: Spot, reach: float, enemies: list[Spot], limits: Limits
) -> tuple[list[Trail], list[Trail]]:
    """The safe trails, beginning with the start, and the risky ones that are shorter.

    With an enemy close by, trails go round the enemies. Otherwise those of the empty map serve, which are kept for
    the process, less any that an enemy stands on.
    """
    is_hemmed_in: cython.bint = False
    for enemy in enemies:
        if enemy.distance(start) < CLOSE:
            is_hemmed_in = True
    key = (start.node, reach, limits)
    ranges = None if is_hemmed_in else network.ranges.get(key)
    nerve = Nerve(limits)
    ways_off = network.exits(start)
    if ranges is None:
        avoided: list[Spot] = enemies if is_hemmed_in else []
        safe = Range(network, start, ways_off, reach, avoided, nerve, False)
        ranges = (safe, Range(network, start, ways_off, reach, avoided, nerve, True) if safe.has_met_risk else None)
        if start.node >= 0 and not is_hemmed_in:
            if len(network.ranges) >= MOST_KEPT:
                del network.ranges[next(iter(network.ranges))]
            network.ranges[key] = ranges
    barring: list[Spot] = [] if is_hemmed_in else enemies
    first = trail_to(start, None, None, nerve)
    return (
        _laid(network, ranges[0], first, ways_off, barring, nerve, False),
        _laid(network, ranges[1], first, ways_off, barring, nerve, True),
    )


def _laid(
    network: Network,
    ground: Range | None,
    first: Trail,
    ways_off: list[Stride],
    enemies: list[Spot],
    nerve: Nerve,
    are_risky: cython.bint,
) -> list[Trail]:
    """A range's safe or risky trails, less those that an enemy cuts off."""
    found: list[Trail] = [] if are_risky else [first]
    if ground is None:
        return found
    turns = ground.turns
    trails: list[Trail | None] = [first]
    at: cython.int
    for at in range(0, len(turns), 4):
        number: cython.int = turns[at] * 256 + turns[at + 1]
        before = trails[number]
        if before is None:
            trails.append(None)
            continue
        here = before.spot
        exits: list[Stride] = network.nodes[here.node].exits if number else ways_off
        turn: cython.int = turns[at + 2] * 256 + turns[at + 3]
        step = exits[turn]
        there = network.nodes[step.target].spot
        if is_barred(enemies, here.x, here.y, here.z, there.x, there.y, there.z):
            trails.append(None)
            continue
        trail = trail_to(there, before, step, nerve)
        trails.append(trail)
        if trail.is_risky == are_risky:
            found.append(trail)
    return found


def straightened(structure: Structure, enemies: list[Spot], end: Trail, nerve: Nerve) -> list[Trail]:
    """A trail's corners from start to end, with those cut that a straight walk can leave out."""
    corners: list[Trail] = [end]
    while end.length > 0:
        end = end.before
        corners.append(end)
    kept: list[Trail] = [end]
    at: cython.int = len(corners) - 1
    while at > 0:
        here = corners[at].spot
        to: cython.int = at - 1
        while to > 0 and corners[to].step.is_plain() and corners[to - 1].step.is_plain():
            to -= 1
        step = corners[at - 1].step
        while to < at - 1:
            there = corners[to].spot
            direct = stride(structure, here.x, here.y, here.z, there.x, there.y, there.z, None)
            if direct.is_plain() and not is_barred(enemies, here.x, here.y, here.z, there.x, there.y, there.z):
                step = direct
                break
            to += 1
        kept.append(trail_to(corners[to].spot, kept[len(kept) - 1], step, nerve))
        at = to
    return kept
