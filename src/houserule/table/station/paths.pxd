cimport cython

from houserule.table.compass cimport cosine, norm, sine
from houserule.table.station.boxes cimport HAIR, HEIGHT, NOWHERE, Spot, Structure
from houserule.table.station.network cimport Network, Node
from houserule.table.station.sight cimport BLOCKED, line, off_facing, outlook
from houserule.table.station.strides cimport Stride, stride

cdef double GLANCE

cpdef bint is_free(list[Spot] crew, int model, double x, double y, double z) noexcept
cdef bint is_barred(list[Spot] enemies, double ax, double ay, double az, double bx, double by, double bz) noexcept
cdef list[Spot] enemies_of(list[Spot] crew, Spot mover)
cdef Stride _between(Structure structure, start, end, list legs)
cdef tuple _partway(leg, double inches)
