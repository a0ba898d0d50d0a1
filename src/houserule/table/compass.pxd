from libc.math cimport sqrt

cdef list[double] COSINES

cpdef int wrap(int degrees) noexcept
cpdef double cosine(int degrees) noexcept
cpdef double sine(int degrees) noexcept
cpdef int bearing_of(double dx, double dy, int otherwise) noexcept
cdef double norm(double dx, double dy) noexcept
cdef int fan(int turn, int step) noexcept
