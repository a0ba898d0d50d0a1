cimport cython

from houserule.table.board cimport Board
from houserule.table.compass cimport norm
from houserule.table.groups cimport enclose
from houserule.table.shapes cimport SLACK, Shape, line_distance

cdef int SOLID_MARK, AREA_MARK, BODY_MARK, HULL_MARK
cdef double OWN_AREA, INFANTRY_HEIGHT

@cython.final
cdef class View:
    cdef list[Shape] blockers, screens
    cdef Shape firer, target
    cdef double left_x, left_y, right_x, right_y
    cdef void aim(self, Shape firer, Shape target) noexcept
    cdef int cut(self, double x, double y, double z) noexcept
    cdef int crossed(self, double x, double y, double z, bint is_short) noexcept
    cdef bint sees(self, Shape firer, Shape target) noexcept
    cdef bint sees_any(self, Shape firer, list[Shape] targets) noexcept
    cdef int cover(self, Shape firer, Shape target) noexcept

cdef bint passes_through(Shape shape, double ax, double ay, double az, double bx, double by, double bz) noexcept
