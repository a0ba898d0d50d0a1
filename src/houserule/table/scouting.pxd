cimport cython

from houserule.table.board cimport Board
from houserule.table.compass cimport bearing_of, cosine, fan, norm, sine
from houserule.table.groups cimport enclose, nearest_of
from houserule.table.move cimport marks_at
from houserule.table.routes cimport Bend, Router, bend_at
from houserule.table.shapes cimport FAR, MARGIN, SLACK, Shape, disc

cdef int MOST_PLACES, DIFFICULT_MARK, IMPASSABLE_MARK
cdef double ALIKE

@cython.final
cdef class Scout:
    cdef Router router, skirter
    cdef list[Shape] pieces, spots
    cdef list found
    cdef Shape unit, probe
    cdef double allowance, slowed, breadth
    cdef int start_marks
    cdef bint is_slowed
    cdef void make_for(self, double x, double y, double stop_short)
    cdef void look_for_shelter(self, int shelter, double x, double y)
    cdef void try_bearing(self, int bearing)
    cdef Bend _stop_short(self, Bend way, double x, double y, double stop_short)
    cdef Bend _furthest(self, Bend way)
    cdef int _marks_to(self, Bend end, int wanted)
    cdef void _offer(self, Bend end, double retreat)
    cdef Router _skirter(self)
