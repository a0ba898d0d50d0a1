from libc.math cimport sqrt

from houserule.table.board cimport Board
from houserule.table.compass cimport bearing_of, cosine, fan, norm, sine
from houserule.table.groups cimport enclose, group_of, nearest_of
from houserule.table.rays cimport View
from houserule.table.shapes cimport FAR, SLACK, Shape
