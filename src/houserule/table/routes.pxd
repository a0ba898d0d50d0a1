cimport cython
from libc.math cimport sqrt

from houserule.table.board cimport Board
from houserule.table.compass cimport bearing_of, cosine, fan, norm, sine
from houserule.table.course cimport Course, Obstacle
from houserule.table.shapes cimport FAR, MARGIN, SLACK, Edge, Shape

cdef int MOST_TRIES
cdef double DETOUR_WEIGHT

@cython.final
cdef class Bend:
    cdef double x, y, out_x, out_y, splay, length, rest, refused, shade_reach
    cdef int inside
    cdef bint is_known_open
    cdef Shape shade
    cdef Bend previous
    cdef bint is_tangent(self, double dx, double dy, double distance) noexcept
    cdef void offer(self, Bend previous) noexcept
    cdef Bend cut(self, double allowance)
    cdef object poses(self, double z)

@cython.final
cdef class Router(Course):
    cdef list[Bend] reached
    cdef int search, heading
    cdef double limit
    cdef bint has_arrived
    cdef Bend route(self, double x, double y, double detour)
    cdef Bend _search(self, double x, double y, double detour)
    cdef Bend retraced(self, Bend end)
    cdef void follow(self, Bend last)
    cdef Bend paced(self, Bend end)
    cdef Bend way_to(self, double x, double y, double allowance)
    cdef Bend _open_goal(self, double x, double y)
    cdef Bend _edge_before(self, double x, double y, double ux, double uy, double back)
    cdef void _feel_round(self, Bend start, Bend goal, list[Bend] waiting)
    cdef bint _is_on_table(self, double x, double y) noexcept
    cdef void _discover(self, Obstacle wall, Bend goal, list[Bend] waiting)
    cdef bint _is_corner_open(self, Bend corner) noexcept
    cdef list[Bend] _corners(self, Obstacle wall)
    cdef void _add_corner(self, list[Bend] corners, double x, double y, double out_x, double out_y, double splay)

cdef Bend bend_at(double x, double y, Bend previous)
