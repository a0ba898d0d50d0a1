cimport cython

from houserule.table.compass cimport bearing_of, norm, wrap
from houserule.table.station.boxes cimport HAIR, NOWHERE, RADIUS, Spot, Structure, spot_at
from houserule.table.station.network cimport Field, Nerve, Network, Node
from houserule.table.station.paths cimport enemies_of, is_barred, is_free
from houserule.table.station.ranging cimport Trail, straightened, trail_to, trails_from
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
    cdef int most_views
    cdef object limits
    cdef list places
    cdef list[Trail] taken
    cdef void _grant(self, Wish wish)
    cdef double _left(self, Spot spot, int goal)
    cdef list[Wish] _wishes(self, list[Trail] trails, double least, double most, bint are_risky)
    cdef Trail _contact(self, list[Trail] trails, Spot enemy, double reach)
    cdef int _facing(self, Spot spot, list[Spot] enemies, list[Spot] seen, int otherwise)
    cdef object _place(self, str why, Trail end)

cdef list[Spot] by_distance(list[Spot] spots, Spot spot)
cdef double gap_to(list[Spot] spots, Spot spot) noexcept
