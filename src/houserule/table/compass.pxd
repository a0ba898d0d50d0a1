from libc.math cimport sqrt

cdef double[360] COSINES

cpdef int wrap(int degrees) noexcept
cpdef double cosine(int degrees) noexcept
cpdef double sine(int degrees) noexcept
cpdef int bearing_of(double dx, double dy, int otherwise) noexcept
cdef int fan(int turn, int step) noexcept

# Here, so that it is inlined in every module. compass.py has its plain twin.
cdef inline double norm(double dx, double dy) noexcept:
    return sqrt(dx * dx + dy * dy)
