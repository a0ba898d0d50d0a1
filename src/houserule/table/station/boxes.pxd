cimport cython
from libc.math cimport sqrt

from houserule.table.compass cimport norm

cdef double RADIUS, HEIGHT, NOWHERE, HAIR, CLEARANCE

@cython.final
cdef class Box:
    cdef double x0, y0, z0, x1, y1, z1
    cdef bint is_wall
    cdef bint holds(self, double x, double y, double margin) noexcept
    cdef bint is_level_with(self, double z) noexcept
    cdef bint is_floor_at(self, double z) noexcept
    cdef double gap(self, double x, double y, double z) noexcept
    cdef (double, double) span(self, double ax, double ay, double bx, double by, double margin) noexcept
    cdef bint cuts(self, double ax, double ay, double az, double bx, double by, double bz) noexcept

@cython.final
@cython.no_gc
@cython.freelist(32)
cdef class Spot:
    cdef readonly double x, y, z, glow
    cdef readonly int facing, model, side
    cdef int node
    cdef bint is_under_lamp
    cpdef tuple pose(self)
    cpdef double distance(self, Spot other) noexcept
    cdef bint overlaps(self, double x, double y, double z) noexcept
    cdef bint bars(self, double ax, double ay, double az, double bx, double by, double bz) noexcept

@cython.final
cdef class Structure:
    cdef readonly double width, depth
    cdef list[Box] solids, fogs
    cdef list[Spot] lamps, ladders
    cdef dict numbers
    cdef bytearray lamplit, outlooks, covers
    cdef Structure around(self, double x, double y, double reach)
    cdef bint is_open(self, double ax, double ay, double az, double bx, double by, double bz) noexcept
    cpdef double surface_under(self, double x, double y, double z) noexcept
    cdef bint supports(self, double x, double y, double z) noexcept
    cpdef bint has_room(self, double x, double y, double z) noexcept
    cdef bint shines(self, Spot light, double x, double y, double z) noexcept
    cpdef double cover_near(self, double x, double y, double z) noexcept
    cpdef Spot spot(self, pose, Spot who=*)

cdef Spot spot_at(double x, double y, double z, int facing, Spot who)
cdef (double, double) narrow(double start, double step, double low, double high, double first, double last) noexcept
