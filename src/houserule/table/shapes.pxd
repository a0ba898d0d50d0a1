cimport cython
from libc.math cimport sqrt

from houserule.table.compass cimport cosine, sine, wrap

cdef double FAR, SLACK, MARGIN

@cython.final
cdef class Edge:
    cdef double x, y, ux, uy, length, end_x, end_y
    cdef void join(self, double ax, double ay, double bx, double by) noexcept
    cdef double squared_distance(self, double x, double y) noexcept

@cython.final
cdef class Shape:
    cdef int id, side, facing, marks
    cdef double x, y, z, height, radius, girth, half_length, half_width, ux, uy, toll
    cdef double left, bottom, right, top
    cdef bint is_round, is_hull, is_placed, is_aloft, blocks_sight, bars_standing
    cdef list[Edge] edges
    cdef void stand(self, double x, double y, int facing) noexcept
    cdef Shape at(self, double x, double y, int facing)
    cdef Shape posed(self, object pose)
    cdef object pose(self)
    cdef double distance(self, double x, double y) noexcept
    cdef object nearest_point(self, double x, double y)
    cdef double extent(self, double ux, double uy) noexcept
    cdef bint is_near(self, double x, double y, double reach) noexcept
    cdef bint is_inside(self, double left, double bottom, double right, double top) noexcept
    cdef double gap(self, Shape other) noexcept
    cdef bint is_within(self, Shape other, double reach) noexcept
    cdef bint _is_cut_by(self, Edge edge) noexcept
    cdef bint may_meet(self, double ax, double ay, double bx, double by, double reach) noexcept
    cdef double share_inside(self, double ax, double ay, double bx, double by) noexcept
    cdef double line_gap(self, double ax, double ay, double bx, double by) noexcept
    cdef double advance(self, double x, double y, double ux, double uy, double reach, double limit) noexcept
    cdef bint is_entered(self, double ax, double ay, double bx, double by, double girth) noexcept

cdef Shape disc(double x, double y, double radius)
cdef Shape shape_of_body(object body, int id)
cdef Shape shape_of_terrain(object terrain, int marks)
cdef double line_distance(double x, double y, double ax, double ay, double bx, double by) noexcept
