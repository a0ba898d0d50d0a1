cimport cython

from houserule.table.compass cimport cosine, norm, sine
from houserule.table.station.boxes cimport HAIR, NOWHERE, RADIUS, Box, Spot, Structure
from houserule.table.station.strides cimport Stride, stride

@cython.final
cdef class Nerve:
    cdef double climb, drop, jump, free_drop, free_jump, toll, climb_pace
    cdef bint allows(self, Stride step) noexcept
    cdef bint is_risky(self, Stride step) noexcept
    cdef double cost(self, Stride step, double toll) noexcept

@cython.final
cdef class Node:
    cdef Spot spot
    cdef list[Stride] exits, entries
    cdef double cover
    cdef int shelter

@cython.final
cdef class Field:
    cdef double[::1] inches

@cython.final
cdef class Network:
    cdef readonly Structure structure
    cdef list[Node] nodes
    cdef dict squares, fields, ranges
    cdef list[Node] near(self, double x, double y, int squares)
    cdef void _link(self, Node node)
    cdef list[Stride] exits(self, Spot spot)
    cdef Field field(self, Spot goal, limits)
    cdef double left(self, Spot spot, Field field, Nerve nerve)

cdef int shelter_of(Structure structure, Spot spot)
