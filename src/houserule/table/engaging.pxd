from houserule.table.board cimport Board
from houserule.table.checks cimport fault_moving
from houserule.table.compass cimport bearing_of, norm
from houserule.table.course cimport Course
from houserule.table.groups cimport any_within, chain_order, count_breaks, enclose, least_gap, nearest_of
from houserule.table.leads cimport Lead
from houserule.table.march cimport March
from houserule.table.move cimport Move
from houserule.table.press cimport SUPPORT, Press
from houserule.table.routes cimport Router
from houserule.table.shapes cimport FAR, SLACK, Shape

cdef double FURTHEST
