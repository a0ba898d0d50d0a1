from houserule.table.compass cimport cosine, sine
from houserule.table.groups cimport (
    Group, any_within, chain_order, count_breaks, group_of, largest_coherent, least_gap, thinning_order,
)
from houserule.table.move cimport Move, marks_at
from houserule.table.shapes cimport FAR, SLACK, Shape, shape_of_body, shape_of_terrain

cdef class Board:
    cdef readonly object layout
    cdef readonly double width, depth
    cdef list[Shape] bodies, pieces, solids, areas
    cdef list groups, hulls
    cdef object added
    cdef list[Shape] shapes(self, object ids)
    cdef Group group(self, object ids)
    cdef void _lay(self, list[Shape] pieces)
    cdef list[Shape] posed(self, object ids, object poses)
    cdef bytearray roll_call(self, list[Shape] models)
