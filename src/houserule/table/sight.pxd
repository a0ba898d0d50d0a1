from libc.math cimport sqrt

from houserule.table.board cimport Board
from houserule.table.compass cimport cosine, norm, sine
from houserule.table.groups cimport group_of
from houserule.table.rays cimport AREA_MARK, INFANTRY_HEIGHT, SOLID_MARK, TOUCH, View
from houserule.table.shapes cimport FAR, SLACK, Shape, disc

cdef double BESIDE
