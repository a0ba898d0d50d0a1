cimport cython

cdef int _BANDS, _CHARGING, _CURVE
cdef double _BAND


@cython.final
cdef class Threat:
    cdef double[::1] _curves
    cdef public int row
    cdef public double worth, speed, sure_charge, longest_charge, depth, activity
    cdef public bint is_target, scores

    @cython.locals(start=int)
    cpdef double fire(self, int row, int way, int look, double gap) noexcept
    cpdef double blows(self, Threat enemy, bint charging) noexcept
    cpdef double charge_gain(self, Threat enemy) noexcept
    @cython.locals(bands=int, most=double)
    cpdef double fighting_range(self)
    @cython.locals(row=int, total=double)
    cdef double _harm_within(self, int bands) noexcept
    cdef double _charge_chance(self, double gap) noexcept
    @cython.locals(still=int, moved=int, band=int, best=double, turns=double)
    cdef double _promise(self, Threat enemy, double gap, double speed) noexcept


@cython.final
cdef class Scales:
    cdef Threat mover, cargo
    cdef list enemies
    cdef public double attention, stakes, horizon, near, pull, holding

    @cython.locals(
        count=int, place=int, index=int, enemy=Threat, way=int, look=int, gap=double, shot=double, deals=double,
        unloads=double, risks=double, later=double, length=double, nearest=double, progress=double,
    )
    cpdef list weigh(
        self,
        double[::1] gaps,
        signed char[::1] looks_out,
        signed char[::1] looks_back,
        list ways,
        list to_objective,
        list costs,
        bint may_charge,
    )


@cython.locals(size=int, total=cython.double[::1], kit=int, count=double, index=int)
cdef double[::1] _summed(double[::1] curves, int rows, list kits)
@cython.locals(band=int)
cdef int _band(double gap) noexcept
cdef double _with_charge(Threat unit, Threat enemy, double gap, double shot) noexcept
@cython.locals(closing=double, fire=double, charge=double)
cdef double _danger(Threat mover, Threat enemy, double gap, int look, double attention) noexcept
@cython.locals(fire=double, turns=double)
cdef double _hope(Threat unit, Threat enemy, double gap, int look, double speed) noexcept
