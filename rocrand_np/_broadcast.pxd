from libc.stdint cimport uint64_t
cimport numpy as cnp

from ._core cimport Operands


cpdef object on_host(cnp.ndarray array)
cdef bint lay_out(Operands* view, list arrays, tuple shape, bint fortran) except -1

cdef class Arrays:
    cdef list arrays  # a Strided for each parameter, or None for a scalar
    cdef tuple own_shape, shape  # of the parameters together, and of the output
    cdef uint64_t count  # the size of own_shape
    cdef bint on_gpu  # whether any is
    cdef Operands view
    cdef const Operands* over(self, tuple shape, bint fortran, work) except NULL
    cdef int detach_from(self, out) except -1
    cdef int move_to(self, work, tuple written) except -1
