cimport numpy as cnp


cdef class Allocation:
    cdef public bint _lent  # whether streams that we cannot follow may have used the memory
    cdef readonly object _queue  # all our work on the array is ordered on this stream
    cdef readonly object _target

cpdef tuple as_shape(size)
cdef cnp.ndarray empty(size, cnp.dtype dtype)
cpdef Allocation allocate(type cls, tuple shape, cnp.dtype dtype, gpu, queue, bint fortran=*)
