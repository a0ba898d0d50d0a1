cimport cython

from houserule.table.compass cimport bearing_of, cosine, norm, sine, wrap
from houserule.table.station.boxes cimport NOWHERE, RADIUS, Box, Spot, Structure, spot_at

cdef double EYE, KNEE, LEAN
cdef int BLOCKED, STRAIGHT, LEFT, RIGHT

cdef int outlook(Structure structure, Spot watcher, Spot target) noexcept
cdef int _look(Structure structure, Spot watcher, Spot target) noexcept
cdef (double, double) _leftwards(Spot watcher, Spot target) noexcept
cdef int _nearest_screen(Structure structure, Spot watcher, Spot target) noexcept
cdef double heading(Spot watcher, Spot target, int bearing) noexcept
cdef double angle_between(double direction, int facing) noexcept
cdef double cover_from(Structure structure, Spot watcher, Spot target) noexcept
cdef double off_facing(Spot watcher, Spot target) noexcept
cpdef bint is_lit(Structure structure, list[Spot] crew, Spot target) noexcept
cpdef object line(Structure structure, list[Spot] crew, Spot watcher, Spot target)
