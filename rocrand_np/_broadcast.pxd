cimport numpy as cnp
from libc.stdint cimport uint64_t

from ._core cimport Broadcast


cdef class Arrays:
    cdef cnp.ndarray a, b
    cdef tuple own_shape, shape  # of the parameters together, and of the output
    cdef uint64_t pairs  # the size of own_shape
    cdef Broadcast view
    cdef const Broadcast* over(self, tuple shape, bint fortran) except NULL
    cdef int detach_from(self, cnp.ndarray out) except -1
