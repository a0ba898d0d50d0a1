cimport cython

from houserule.table.board cimport Board
from houserule.table.groups cimport any_within
from houserule.table.shapes cimport FAR, MARGIN, SLACK, Shape, disc

@cython.final
cdef class Obstacle:
    cdef Shape shape
    cdef double x, y, wide, deep, radius, on_way, at_end, reach, corner_girth
    cdef int search
    cdef object corners

cdef class Course:
    cdef Board board
    cdef double left, bottom, right, top, girth, x, y
    cdef bint flies, slips
    cdef Shape within
    cdef list[Obstacle] walls, ends, climbs
    cdef Obstacle blocker, last_refusal, last_wall
    cdef void add(self, Shape shape, double on_way, double at_end)
    cdef void add_terrain(self, int barred)
    cdef void add_stops(self, int stops_at, list[Shape] models)
    cdef void add_bodies(self, list[Shape] models, double keep_off, double elbow_room, Shape around, double horizon)
    cdef void add_melee(self, list[Shape] models, list[Shape] targets, double keep_off, Shape around, double horizon)
    cdef void add_charge(self, list[Shape] models, list[Shape] targets, double keep_off, Shape around, double horizon)
    cdef void bar_climbs(self, double allowance, double girth)
    cdef double toll(self, double ax, double ay, double bx, double by) noexcept
    cdef void confine(self, object area)
    cdef void narrow(self, Shape around, double horizon)
    cdef bint fits(self, Shape model) noexcept
    cdef void begin(self, double x, double y, double girth) noexcept
    cdef int wall_at(self, double x, double y) noexcept
    cdef bint is_open(self, double x, double y) noexcept
    cdef double advance(self, double x, double y, double ux, double uy, double limit) noexcept
    cdef bint is_clear(self, double x, double y, double ux, double uy, double length) noexcept
