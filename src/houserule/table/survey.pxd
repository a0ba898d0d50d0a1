from libc.math cimport sqrt

from houserule.table.board cimport Board
from houserule.table.compass cimport norm
from houserule.table.groups cimport Group, enclose, nearest_of
from houserule.table.rays cimport AREA_MARK, INFANTRY_HEIGHT, OWN_AREA, TOUCH, VEIL_MARK, passes_through
from houserule.table.shapes cimport FAR, SLACK, Shape, disc

cdef int COVERS_THERE, COVERS_HERE, BLOCKS
cdef double DISTANT

cdef void _fill_in(
    Board board, object ids, list points, list groups,
    double[::1] gaps, signed char[::1] looks, signed char[::1] exposures,
)
