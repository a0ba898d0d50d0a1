cimport cython

from houserule.table.board cimport Board
from houserule.table.compass cimport norm
from houserule.table.groups cimport Group
from houserule.table.shapes cimport SLACK, Shape, line_distance

cdef int SOLID_MARK, AREA_MARK, BODY_MARK, HULL_MARK, VEIL_MARK
cdef double OWN_AREA, INFANTRY_HEIGHT, TOUCH

@cython.final
cdef class View:
    cdef list[Shape] blockers, screens
    cdef Shape firer, target, last_blocker
    cdef double left_x, left_y, right_x, right_y
    cdef void _add_body(self, Shape body, Group firers, Group targets, list[Shape] ignored)
    cdef void aim(self, Shape firer, Shape target) noexcept
    cdef bint _is_cut_by(self, Shape shape, double x, double y, double z) noexcept
    cdef bint _is_cut(self, double x, double y, double z) noexcept
    cdef int cut(self, double x, double y, double z) noexcept
    cdef int crossed(self, double x, double y, double z, bint is_short) noexcept
    cdef bint sees(self, Shape firer, Shape target) noexcept
    cdef bint sees_any(self, Shape firer, list[Shape] targets) noexcept
    cdef int cover(self, Shape firer, Shape target) noexcept

cdef bint passes_through(Shape shape, double ax, double ay, double az, double bx, double by, double bz) noexcept
