cimport cython

from houserule.table.compass cimport bearing_of, cosine, fan, norm, sine
from houserule.table.groups cimport any_within, count_breaks, count_within, least_gap, nearest_of
from houserule.table.move cimport Move
from houserule.table.routes cimport Bend, Router
from houserule.table.shapes cimport FAR, MARGIN, SLACK, Shape

cdef double ADRIFT, PINNED, LONELY, UNSUPPORTED, CROWDING, UNTURNED
cdef list[double] RINGS

@cython.final
cdef class March:
    cdef Router router
    cdef list[Shape] starts, ends, settled, waiting, fighting
    cdef list bends
    cdef double allowance, coherency, spacing, cost, aim_x, aim_y, quarry_gap
    cdef int mates, links, place, most_breaks
    cdef bint holds_places, has_collided
    cdef Shape probe, best, quarry
    cdef object best_bends
    cdef void take_up(self, int place)
    cdef void settle(self, int place, Shape end, object bends)
    cdef void take_care(self)
    cdef bint admits(self, Shape spot) noexcept
    cdef bint is_taken(self, Shape spot) noexcept
    cdef bint is_linked(self, Shape spot) noexcept
    cdef void head_for(self, int place, double x, double y)
    cdef void _back_off(self, Bend aim)
    cdef void _search(self, Bend centre)
    cdef void _consider(self, double x, double y, double cost, Bend last)
    cdef double _discomfort(self, Shape spot, double least) noexcept
    cdef int breaks(self)
    cdef Move move(self)
