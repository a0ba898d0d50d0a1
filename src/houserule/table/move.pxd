cimport cython

from houserule.table.compass cimport norm
from houserule.table.shapes cimport SLACK, Shape

@cython.final
cdef class Move:
    cdef list[Shape] pieces, starts, ends
    cdef list bends
    cdef object _marks
    cdef bint flies
    cdef double _length(self, int place, list[Shape] climbs)
    cdef int _marks_on_way(self, int place)
    cdef bint _keeps_to_road(self, int place)
    cdef bint _is_road(self, double x, double y, double girth)

cdef int marks_at(list[Shape] pieces, Shape model, double margin) noexcept
cdef int marks_along(list[Shape] pieces, double ax, double ay, double bx, double by, double girth) noexcept
cdef double tolls_along(list[Shape] pieces, double ax, double ay, double bx, double by, double girth) noexcept
