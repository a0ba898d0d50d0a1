cimport cython
from libc.math cimport sqrt

@cython.locals(
    goal_x=double, goal_y=double, x=double, y=double, straight=double, length=double, ux=double, uy=double,
    least=double, bend=int, ahead=double, aside=double, dx=double, dy=double, first=double, second=double,
    slow=double, vx=double, vy=double,
)
cpdef list delays(double[::1] boxes, list points, object goal, double near, double breadth, double toll)

@cython.locals(
    across=double, along=double, total=double, at=int, left=double, right=double, bottom=double, top=double,
    enters=double, leaves=double,
)
cdef double _slow(double[::1] boxes, double x, double y, double ux, double uy, double length, double breadth) noexcept
