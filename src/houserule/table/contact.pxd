from houserule.table.board cimport Board
from houserule.table.compass cimport bearing_of, cosine, fan, norm, sine
from houserule.table.groups cimport any_within, chain_order, count_breaks, enclose, least_gap, nearest_of
from houserule.table.march cimport March
from houserule.table.move cimport Move
from houserule.table.routes cimport Bend, Router, bend_at
from houserule.table.shapes cimport FAR, SLACK, Shape

cdef double TOUCHING, SNUG
cdef int MOST_DETOURS
