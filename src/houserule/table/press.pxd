cimport cython

from houserule.table.compass cimport bearing_of, norm
from houserule.table.course cimport Obstacle
from houserule.table.groups cimport any_within, least_gap, nearest_of
from houserule.table.march cimport March
from houserule.table.placement cimport stand_beside
from houserule.table.routes cimport Bend, Router, bend_at
from houserule.table.shapes cimport FAR, MARGIN, SLACK, Shape

cdef double TOUCHING, SNUG, SUPPORT

@cython.final
cdef class Rank:
    cdef March march
    cdef list[Shape] anchors, spots
    cdef double gap, radius, edge_x, edge_y, edge
    cdef int ringed, detours
    cdef bint seek(self, double x, double y)
    cdef bint _go_straight(self)
    cdef bint _is_free(self, Shape spot) noexcept
    cdef void _settle(self, Shape spot, Bend last)

@cython.final
cdef class Press:
    cdef March march
    cdef list[Shape] foes
    cdef double reach
    cdef Rank contact, near, support
    cdef void take_up(self, int place)
    cdef void stay(self)
    cdef bint engage(self)
    cdef void step_in(self)
    cdef void _note(self)

cdef void add_ring(Router router, Shape model, Shape anchor, double gap, int step, list[Shape] spots)
cdef void slide_towards(Shape spot, Shape anchor, double travel)
