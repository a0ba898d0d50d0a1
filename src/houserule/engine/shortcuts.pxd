cimport cython
from cpython.object cimport PyObject

cdef extern from *:
    """
    #include <structmember.h>

    typedef PyObject *(*hr_builder)(PyObject *, PyObject **, size_t, PyObject *);

    static void hr_call_through(PyObject *kind, hr_builder builder) {
        ((PyTypeObject *)kind)->tp_vectorcall = (vectorcallfunc)builder;
    }

    static PyObject *hr_blank(PyObject *kind, Py_ssize_t items) {
        return ((PyTypeObject *)kind)->tp_alloc((PyTypeObject *)kind, items);
    }

    static void hr_fill(PyObject *blank, Py_ssize_t offset, PyObject *value) {
        Py_INCREF(value);
        *(PyObject **)((char *)blank + offset) = value;
    }

    #define hr_offset_of_item(index) (offsetof(PyTupleObject, ob_item) + (index) * sizeof(PyObject *))
    #define hr_offset_of_slot(slot) (((PyMemberDescrObject *)(slot))->d_member->offset)

    /* The descriptor points into `member` and `name`, so both are kept for good. */
    static PyObject *hr_slot_at(PyObject *kind, PyObject *name, Py_ssize_t offset) {
        PyMemberDef *member = PyMem_Calloc(1, sizeof(PyMemberDef));
        if (!member) return PyErr_NoMemory();
        if (!(member->name = PyUnicode_AsUTF8(name))) return NULL;
        Py_INCREF(name);
        member->type = T_OBJECT_EX;
        member->offset = offset;
        member->flags = READONLY;
        return PyDescr_NewMember((PyTypeObject *)kind, member);
    }
    """
    ctypedef object (*builder "hr_builder")(object, PyObject **, size_t, PyObject *)
    void call_through "hr_call_through" (object kind, builder build)
    object blank "hr_blank" (object kind, Py_ssize_t items)
    void fill "hr_fill" (object blank, Py_ssize_t offset, PyObject *value)
    Py_ssize_t offset_of_item "hr_offset_of_item" (Py_ssize_t index)
    Py_ssize_t offset_of_slot "hr_offset_of_slot" (object slot)
    object slot_at "hr_slot_at" (object kind, object name, Py_ssize_t offset)
    Py_ssize_t count_of "PyVectorcall_NARGS" (size_t flagged)
    PyObject *item "PyTuple_GET_ITEM" (object items, Py_ssize_t index)

cdef dict _FORMS

@cython.final
cdef class Form:
    cdef tuple names, defaults
    cdef Py_ssize_t count, positional, needed, items
    cdef Py_ssize_t[32] offsets
    cdef object filled(self, kind, PyObject **given, Py_ssize_t count, tuple keywords)
    cdef object changed(self, original, dict changes)

@cython.locals(form=Form, count=Py_ssize_t, at=Py_ssize_t)
cdef object _build(kind, PyObject **given, size_t flagged, PyObject *named)
