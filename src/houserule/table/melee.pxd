from houserule.table.board cimport Board
from houserule.table.checks cimport fault_moving
from houserule.table.compass cimport bearing_of, fan, norm
from houserule.table.course cimport Course
from houserule.table.groups cimport any_within, chain_order, count_breaks, enclose, least_gap, nearest_of
from houserule.table.march cimport March
from houserule.table.move cimport Move
from houserule.table.placement cimport arrival
from houserule.table.press cimport SNUG, SUPPORT, TOUCHING, Press, Rank
from houserule.table.routes cimport Router
from houserule.table.shapes cimport FAR, MARGIN, SLACK, Shape

cdef double NEAR
