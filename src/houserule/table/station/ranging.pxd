cimport cython

from houserule.table.station.boxes cimport NOWHERE, Spot, Structure
from houserule.table.station.network cimport Nerve, Network, Node
from houserule.table.station.paths cimport is_barred
from houserule.table.station.strides cimport Stride, stride

@cython.final
@cython.no_gc
@cython.freelist(512)
cdef class Trail:
    cdef Spot spot
    cdef Trail before
    cdef Stride step
    cdef double length, cost, need
    cdef bint is_risky, has_climb, is_stale
    cdef int turn, number

@cython.final
cdef class Range:
    cdef bytearray turns
    cdef bint has_met_risk

cdef double CLOSE

cdef tuple trails_from(Network network, Spot start, double reach, list[Spot] enemies, limits)
cdef list[Trail] _laid(
    Network network, Range ground, Trail first, list[Stride] ways_off, list[Spot] enemies, Nerve nerve, bint are_risky
)
cdef Trail trail_to(Spot spot, Trail before, Stride step, Nerve nerve)
cdef list[Trail] straightened(Structure structure, list[Spot] enemies, Trail end, Nerve nerve)
