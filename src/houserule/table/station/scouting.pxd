cimport cython

from houserule.table.compass cimport bearing_of, norm, wrap
from houserule.table.station.boxes cimport HAIR, NOWHERE, RADIUS, Spot, Structure, spot_at
from houserule.table.station.network cimport Field, Nerve, Network, Node
from houserule.table.station.paths cimport enemies_of, is_barred, is_free
from houserule.table.station.ranging cimport Range, Trail, straightened, trail_to
from houserule.table.station.sight cimport BLOCKED, cover_from, is_lit, line, outlook
from houserule.table.station.strides cimport Stride, stride

@cython.final
@cython.no_gc
@cython.freelist(32)
cdef class Wish:
    cdef str why
    cdef Trail trail
    cdef double score
    cdef void offer(self, Trail trail, double score) noexcept

@cython.final
cdef class Scout:
    cdef Network network
    cdef Structure nearby
    cdef Spot mover
    cdef list[Spot] crew, neighbours, barring, goals, enemies, mates
    cdef list[Field] fields
    cdef Nerve nerve
    cdef double together
    cdef bint wants_dark
    cdef double _left(self, Spot spot, int goal)
    cdef list[Wish] _wishes(self, list[Trail] trails, double least, double most, bint are_risky)
    cdef Trail _contact(self, Range ground, Spot enemy, double reach)
    cdef int _facing(self, Spot spot, int otherwise)
    cdef object _place(self, str why, Trail end)

cdef Spot nearest_of(list[Spot] spots, Spot spot)
cdef double gap_to(list[Spot] spots, Spot spot) noexcept
