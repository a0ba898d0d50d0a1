from houserule.table.board cimport Board
from houserule.table.checks cimport fault_standing
from houserule.table.compass cimport bearing_of, cosine, norm, sine
from houserule.table.course cimport Course
from houserule.table.groups cimport any_within, count_within
from houserule.table.move cimport Move
from houserule.table.placement cimport arrival
from houserule.table.routes cimport Bend, bend_at
from houserule.table.shapes cimport FAR, MARGIN, SLACK, Shape, disc

cdef double COHERENCY
