# cython: cdivision=True, infer_types=True, wraparound=False, boundscheck=False, initializedcheck=False
"""A node in the middle of each square inch of every surface, the strides that join them, and routes over them."""

from array import array
from typing import Any

import cython

from houserule.table.station.facts import Limits, Pose

if not cython.compiled:
    from houserule.table.compass import cosine, norm, sine
    from houserule.table.station.boxes import NOWHERE, RADIUS, Spot, Structure
    from houserule.table.station.strides import Stride, stride

MOST_INCHES = 600_000
"""In all the fields that a network keeps."""

_NEIGHBOURS = [(x, y) for x in range(-2, 3) for y in range(-2, 3) if x * x + y * y in (1, 2, 5)]
_LEAPS = [(x * far, y * far) for far in (2, 3, 4) for x, y in ((1, 0), (0, 1), (-1, 0), (0, -1))]


class Nerve:
    """`Limits`, as machine numbers."""

    def __init__(self, limits: Limits) -> None:
        self.climb, self.drop, self.jump, self.free_drop, self.free_jump, self.toll, self.climb_pace = limits

    def allows(self, step: Stride) -> cython.bint:
        return step.climb <= self.climb and step.drop <= self.drop and step.jump <= self.jump

    def is_risky(self, step: Stride) -> cython.bint:
        return step.climb > 0 or step.drop > self.free_drop or step.jump > self.free_jump

    def cost(self, step: Stride, toll: float) -> float:
        """Even a free jump counts for a little, so that routes do not hop over every corner."""
        return step.length + (toll if self.is_risky(step) else 0.0) + (0.25 if step.jump > 0 else 0.0)


def shelter_of(structure: Structure, spot: Spot) -> cython.int:
    """A bit for each eighth of the compass in which something stands within an inch of a model's knees."""
    shelter: cython.int = 0
    eighth: cython.int
    for eighth in range(8):
        x = spot.x + (1 + RADIUS) * cosine(45 * eighth)
        y = spot.y + (1 + RADIUS) * sine(45 * eighth)
        if not structure.is_open(spot.x, spot.y, spot.z + 0.4, x, y, spot.z + 0.4):
            shelter |= 1 << eighth
    return shelter


class Node:
    def __init__(self, structure: Structure, spot: Spot) -> None:
        self.spot = spot
        self.exits: list[Stride] = []
        self.entries: list[Stride] = []
        self.cover = structure.cover_near(spot.x, spot.y, spot.z)
        self.shelter = shelter_of(structure, spot)


class Field:
    """The route from every node to one goal, tolls included."""

    def __init__(self, count: int) -> None:
        self.inches = array("d", [NOWHERE]) * count


class Network:
    def __init__(self, structure: Structure) -> None:
        self.structure = structure
        self.nodes: list[Node] = []
        self.squares: dict[tuple[int, int], list[Node]] = {}
        self.fields: dict[object, Field] = {}
        self.ranges: dict[object, Any] = {}
        for column in range(int(structure.width)):
            for row in range(int(structure.depth)):
                x: float = column + 0.5
                y: float = row + 0.5
                for z in sorted({box.z1 for box in structure.solids if box.holds(x, y, 0.0)}):
                    if structure.has_room(x, y, z):
                        structure.numbers[x, y, z] = len(self.nodes)
                        node = Node(structure, structure.spot((x, y, z, 0)))
                        structure.lamplit.append(node.spot.is_under_lamp)
                        self.nodes.append(node)
                        self.squares.setdefault((column, row), []).append(node)
        structure.outlooks = bytearray(len(self.nodes) * len(self.nodes))
        structure.covers = bytearray(len(structure.outlooks))
        for node in self.nodes:
            self._link(node)

    def _link(self, node: Node) -> None:
        here = node.spot
        part = self.structure.around(here.x, here.y, 4.0)
        other: Node
        for offsets in (_NEIGHBOURS, _LEAPS):
            for across, along in offsets:
                for other in self.squares.get((int(here.x) + across, int(here.y) + along), ()):
                    there = other.spot
                    step = stride(part, here.x, here.y, here.z, there.x, there.y, there.z, None)
                    if step.trouble is not None:
                        continue
                    # A leap is worth keeping only where shorter strides cannot do the same.
                    if offsets is _LEAPS and step.jump == 0 and (step.is_plain() or abs(across + along) > 2):
                        continue
                    step.origin = here.node
                    step.target = there.node
                    node.exits.append(step)
                    other.entries.append(step)

    def near(self, x: float, y: float, squares: cython.int) -> list[Node]:
        """A point on the line between two squares is in both, so that no direction is favoured."""
        found: list[Node] = []
        for column in range(int(x - 1e-9) - squares, int(x) + squares + 1):
            for row in range(int(y - 1e-9) - squares, int(y) + squares + 1):
                found.extend(self.squares.get((column, row), ()))
        return found

    def exits(self, spot: Spot) -> list[Stride]:
        """The strides from any spot onto the network."""
        if spot.node >= 0:
            return self.nodes[spot.node].exits
        part = self.structure.around(spot.x, spot.y, 3.0)
        steps: list[Stride] = []
        for node in self.near(spot.x, spot.y, 2):
            step = stride(part, spot.x, spot.y, spot.z, node.spot.x, node.spot.y, node.spot.z, None)
            if step.trouble is None:
                step.target = node.spot.node
                steps.append(step)
        return steps

    def field(self, goal: Spot, limits: Limits) -> Field:
        key = (goal.x, goal.y, goal.z, limits)
        field: Field | None = self.fields.pop(key, None)
        if field is not None:
            # Put last again, as the first is the one to go.
            self.fields[key] = field
            return field
        if len(self.fields) * len(self.nodes) >= MOST_INCHES:
            del self.fields[next(iter(self.fields))]
        nerve = Nerve(limits)
        field = Field(len(self.nodes))
        # No stride between nodes is under an inch, so nodes can be taken an inch at a time, in any order.
        rings: list[list[Node]] = [[], [], [], [], []]
        for node in self.near(goal.x, goal.y, 1):
            step = stride(self.structure, node.spot.x, node.spot.y, node.spot.z, goal.x, goal.y, goal.z, None)
            if step.is_plain():
                field.inches[node.spot.node] = step.length
                rings[int(step.length)].append(node)
        if not any(rings):
            # Nobody can stand at the goal, so routes end beside it.
            for node in self.near(goal.x, goal.y, 1):
                field.inches[node.spot.node] = norm(
                    norm(node.spot.x - goal.x, node.spot.y - goal.y), node.spot.z - goal.z
                )
                rings[0].append(node)
        ring: cython.int = 0
        while ring < len(rings):
            for node in rings[ring]:
                so_far = field.inches[node.spot.node]
                if so_far < ring:
                    # A shorter route has since put it in an earlier ring.
                    continue
                for step in node.entries:
                    if so_far + step.length >= field.inches[step.origin]:
                        continue
                    inches = so_far + nerve.cost(step, nerve.toll)
                    if inches < field.inches[step.origin] - 1e-9 and nerve.allows(step):
                        field.inches[step.origin] = inches
                        later = cython.cast(cython.int, min(inches, ring + 30.0))
                        while len(rings) <= later:
                            rings.append([])
                        rings[later].append(self.nodes[step.origin])
            ring += 1
        self.fields[key] = field
        return field

    def left(self, spot: Spot, field: Field, nerve: Nerve) -> float:
        if spot.node >= 0:
            return field.inches[spot.node]
        best = NOWHERE
        for step in self.exits(spot):
            if nerve.allows(step):
                best = min(best, nerve.cost(step, nerve.toll) + field.inches[step.target])
        return best

    def route_length(self, start: Spot, goal: Spot, limits: Limits) -> float:
        direct = stride(self.structure, start.x, start.y, start.z, goal.x, goal.y, goal.z, None)
        if direct.is_plain():
            return direct.length
        return self.left(start, self.field(goal, limits), Nerve(limits))

    def poses(self) -> list[Pose]:
        return [node.spot.pose() for node in self.nodes]

    def is_ladder_used(self, x: float, y: float) -> bool:
        for node in self.near(x, y, 1):
            for step in node.exits:
                if step.has_ladder:
                    return True
        return False
