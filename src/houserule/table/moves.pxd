from libc.math cimport sqrt

from houserule.table.board cimport Board
from houserule.table.compass cimport bearing_of, norm
from houserule.table.groups cimport chain_order, count_breaks, enclose, nearest_of
from houserule.table.march cimport March
from houserule.table.move cimport Move
from houserule.table.routes cimport Bend, Router, bend_at
from houserule.table.shapes cimport FAR, MARGIN, Shape

cdef double LOOKOUT, SPACING
