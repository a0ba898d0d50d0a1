cimport cython

from houserule.table.compass cimport bearing_of, norm
from houserule.table.station.boxes cimport CLEARANCE, HAIR, HEIGHT, Box, Spot, Structure

cdef double LADDER_REACH, NUDGE

@cython.final
@cython.no_gc
@cython.freelist(8)
cdef class Stride:
    cdef double ax, ay, bx, by, length, climb, drop, jump, fall
    cdef int facing, origin, target
    cdef bint has_ladder
    cdef str trouble
    cdef list legs
    cdef tuple _pose(self, double share, double z)
    cdef void _note(self, str kind, double first, double last, double az, double bz, double size, double bottom)
    cdef bint _cross(self, Structure structure, double first, double last, double z)
    cdef void _change_level(self, Structure structure, double share, double az, double bz)
    cdef double _end_of_floor(self, Structure structure, double share, double z) noexcept
    cdef double _start_of_floor(self, Structure structure, double share, double z) noexcept
    cdef bint is_plain(self) noexcept

cdef double tidy(double inches) noexcept
cdef Stride stride(Structure structure, double ax, double ay, double az, double bx, double by, double bz, list legs)
