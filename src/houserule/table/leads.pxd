cimport cython

from houserule.table.compass cimport bearing_of, norm
from houserule.table.groups cimport any_within, chain_order, least_gap
from houserule.table.press cimport add_ring, slide_towards
from houserule.table.routes cimport Bend, Router, bend_at
from houserule.table.shapes cimport FAR, MARGIN, SLACK, Shape

cdef int MOST_ROUTES, ROUTES_EACH

@cython.final
cdef class Lead:
    cdef Router router
    cdef list[Shape] foes, taken, spots
    cdef list groups
    cdef double reach, length
    cdef int place, routes
    cdef Shape end
    cdef Bend last
    cdef void find(self, list[Shape] models)
    cdef void _look_round(self, Shape model, int place)
    cdef bint _may_gain(self, Bend bend, Shape model) noexcept
    cdef void _aim_from(self, Bend bend, Shape model, int place)
    cdef void _offer(self, Bend last, Shape spot, Shape model, int place)
    cdef bint _serves(self, Shape spot)
