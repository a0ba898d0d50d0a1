from houserule.table.board cimport Board
from houserule.table.compass cimport norm
from houserule.table.course cimport Course, Obstacle
from houserule.table.groups cimport any_within, count_breaks, enclose
from houserule.table.move cimport Move
from houserule.table.shapes cimport FAR, SLACK, Shape

cdef object fault_standing(Course course, list[Shape] models)
cdef object fault_moving(Course course, Move move, double allowance, object gait)
