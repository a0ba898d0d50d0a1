# cython: cdivision=True, infer_types=True, wraparound=False
"""What it takes to go straight from one point to another.

On one level a model walks, and jumps where there is no floor. To a higher point it walks to the edge of that surface
and goes up. To a lower one it walks until its own surface ends, and goes down.
"""

import cython

from houserule.table.station.facts import Leg, Pose

if not cython.compiled:
    from houserule.table.compass import bearing_of, norm
    from houserule.table.station.boxes import CLEARANCE, HAIR, HEIGHT, Structure

LADDER_REACH = 0.6
NUDGE = 0.01

_new = tuple.__new__


def tidy(inches: float) -> float:
    """To a ten-thousandth, so that a gap which was drawn 2" wide measures 2."""
    steps: cython.longlong = cython.cast(cython.longlong, inches * 10000 + 0.5)
    return steps / 10000.0


class Stride:
    """`trouble` says why it cannot be done. `climb`, `drop`, `jump` and `fall` are the largest on the way."""

    ax: float
    ay: float
    bx: float
    by: float
    length: float
    climb: float
    drop: float
    jump: float
    fall: float
    facing: int
    origin: int
    target: int
    has_ladder: bool
    trouble: str | None
    legs: list[Leg] | None

    def is_plain(self) -> cython.bint:
        """Whether it is no more than a walk."""
        return self.trouble is None and self.climb + self.drop + self.jump == 0 and not self.has_ladder

    def _pose(self, share: float, z: float) -> Pose:
        if share >= 1:
            return (self.bx, self.by, z, self.facing)
        return (self.ax + share * (self.bx - self.ax), self.ay + share * (self.by - self.ay), z, self.facing)

    def _note(self, kind: str, first: float, last: float, az: float, bz: float, size: float, bottom: float) -> None:
        length = 0.0 if kind == "drop" else size
        if kind == "jump":
            size = tidy(size)
        fall = tidy(max(az, bz) - bottom)
        self.length += length
        if kind != "ladder":
            self.fall = max(self.fall, fall)
        if self.legs is not None and size > 1e-4:
            landing = self._pose((first + last) / 2, bottom)
            self.legs.append(
                _new(Leg, (kind, self._pose(first, az), self._pose(last, bz), length, size, fall, landing))
            )

    def _end_of_floor(self, structure: Structure, share: float, z: float) -> float:
        """How far the floor at this height goes on from `share` without a break."""
        has_grown: cython.bint = True
        while has_grown and share < 1:
            has_grown = False
            for box in structure.solids:
                if box.is_floor_at(z):
                    first, last = box.span(self.ax, self.ay, self.bx, self.by, 2 * HAIR)
                    if first <= share < last:
                        share = last
                        has_grown = True
        return share

    def _start_of_floor(self, structure: Structure, share: float, z: float) -> float:
        """Where a floor at this height next begins, after `share`."""
        start = 1.0
        for box in structure.solids:
            if box.is_floor_at(z):
                first, last = box.span(self.ax, self.ay, self.bx, self.by, 2 * HAIR)
                if first <= last and last > share:
                    start = min(start, max(first, share))
        return start

    def _cross(self, structure: Structure, start: float, end: float, z: float) -> cython.bint:
        """A level stretch."""
        dx = self.bx - self.ax
        dy = self.by - self.ay
        whole = norm(dx, dy)
        ax = self.ax + start * dx
        ay = self.ay + start * dy
        bx = self.ax + end * dx
        by = self.ay + end * dy
        for box in structure.solids:
            if not box.is_level_with(z):
                continue
            first, last = box.span(ax, ay, bx, by, CLEARANCE)
            if first > last:
                continue
            if not box.is_wall and (first == 0 or last == 1):
                # To get on or off a piece, a model goes right up to it.
                first, last = box.span(ax, ay, bx, by, HAIR)
                if (last - first) * (end - start) * whole < NUDGE:
                    continue
            self.trouble = "a bulkhead is in the way" if box.is_wall else "something solid is in the way"
            return False
        if not structure.supports(bx, by, z) or not structure.supports(ax, ay, z):
            self.trouble = "there is nothing to stand on"
            return False
        while start < end:
            edge = min(self._end_of_floor(structure, start, z), end)
            self._note("walk", start, edge, z, z, (edge - start) * whole, z)
            if edge >= end:
                break
            start = min(self._start_of_floor(structure, edge, z), end)
            width = (start - edge) * whole
            middle = (edge + start) / 2
            self.jump = max(self.jump, tidy(width))
            bottom = structure.surface_under(self.ax + middle * dx, self.ay + middle * dy, z)
            self._note("jump", edge, start, z, z, width, bottom)
        return True

    def _change_level(self, structure: Structure, share: float, az: float, bz: float) -> None:
        x = self.ax + share * (self.bx - self.ax)
        y = self.ay + share * (self.by - self.ay)
        low = min(az, bz)
        high = max(az, bz)
        is_at_edge: cython.bint = False
        corner: cython.int
        for corner in range(4):
            beside_x = x + (NUDGE if corner & 1 else -NUDGE)
            beside_y = y + (NUDGE if corner & 2 else -NUDGE)
            if abs(structure.surface_under(beside_x, beside_y, high + HEIGHT - HAIR) - low) <= HAIR:
                is_at_edge = True
        if not is_at_edge:
            self.trouble = "there is no open edge between those two heights"
            return
        for ladder in structure.ladders:
            if norm(ladder.x - x, ladder.y - y) <= LADDER_REACH:
                self.has_ladder = True
        size = tidy(high - low)
        if self.has_ladder:
            self._note("ladder", share, share, az, bz, size, low)
        elif bz > az:
            self.climb = size
            self._note("climb", share, share, az, bz, size, low)
        else:
            self.drop = size
            self._note("drop", share, share, az, bz, size, low)


def stride(
    structure: Structure, ax: float, ay: float, az: float, bx: float, by: float, bz: float, legs: list[Leg] | None
) -> Stride:
    """Its legs are added to `legs`, if they are wanted."""
    step: Stride = Stride.__new__(Stride)
    step.ax = ax
    step.ay = ay
    step.bx = bx
    step.by = by
    step.length = step.climb = step.drop = step.jump = step.fall = 0.0
    step.has_ladder = False
    step.trouble = None
    step.legs = legs
    step.facing = 0 if legs is None else bearing_of(bx - ax, by - ay, legs[len(legs) - 1].end[3] if legs else 0)
    if min(bx, by, structure.width - bx, structure.depth - by) < CLEARANCE:
        step.trouble = "it leaves the map"
    elif abs(bz - az) <= HAIR:
        step._cross(structure, 0.0, 1.0, az)
    else:
        edge = step._start_of_floor(structure, 0.0, bz) if bz > az else step._end_of_floor(structure, 0.0, az)
        # Floors are met a hair outside their edges, and the way up or down is a hair further in.
        edge = min(max(edge + (1e-9 if bz > az else -1e-9), 0.0), 1.0)
        if step._cross(structure, 0.0, edge, az):
            step._change_level(structure, edge, az, bz)
        if step.trouble is None:
            step._cross(structure, edge, 1.0, bz)
    return step
