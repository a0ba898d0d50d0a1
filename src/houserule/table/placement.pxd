cimport cython
from libc.math cimport sqrt

from houserule.table.board cimport Board
from houserule.table.compass cimport cosine, fan, norm, sine
from houserule.table.course cimport Course
from houserule.table.groups cimport any_within, count_within
from houserule.table.move cimport Move
from houserule.table.shapes cimport FAR, MARGIN, Shape, disc

cdef double TIGHT, WIDEST

@cython.final
cdef class Opening:
    cdef Shape anchor
    cdef int bearing
    cdef double cost

@cython.final
cdef class Spiral:
    cdef Course course
    cdef double x, y, step
    cdef int heading, ring, turn
    cdef bint move_on(self, Shape model)

cdef Move arrival(Board board, list[Shape] models)
cdef void stand_beside(Shape spot, Shape anchor, int bearing, double gap) noexcept
