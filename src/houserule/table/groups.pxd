cimport cython

from houserule.table.compass cimport norm
from houserule.table.shapes cimport FAR, SLACK, Shape, disc

@cython.final
cdef class Group:
    cdef list[Shape] models, areas
    cdef Shape disc, blob
    cdef bint is_sheltered
    cdef bint holds(self, Shape body) noexcept
    cdef double gap(self, list[Shape] others) noexcept

cdef Group group_of(list[Shape] models)
cdef Shape enclose(list[Shape] models)
cdef Shape nearest_of(list[Shape] models, double x, double y)
cdef double least_gap(Shape model, list[Shape] others, double least) noexcept
cdef bint any_within(Shape model, list[Shape] others, double reach) noexcept
cdef int count_chains(list[Shape] models, double gap) except -1
cdef object chain_order(list[Shape] models, list[double] keys, double gap, list[Shape] anchors, int mates)
cdef int count_within(Shape model, list[Shape] others, double reach, int enough) noexcept
cdef int count_breaks(list[Shape] models, double gap, int mates) except -1
cdef list[Shape] thinning_order(list[Shape] models, double gap, int mates)
cdef list[Shape] largest_coherent(list[Shape] models, double gap, int mates_from)
