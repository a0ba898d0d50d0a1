from libc.math cimport sqrt

from houserule.table.board cimport Board
from houserule.table.compass cimport bearing_of, cosine, fan, sine, wrap
from houserule.table.course cimport Course
from houserule.table.move cimport marks_at
from houserule.table.shapes cimport FAR, MARGIN, SLACK, Shape, disc

cdef double KEEP_OFF, SIDESTEP
