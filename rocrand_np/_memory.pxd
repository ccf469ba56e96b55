from libc.stdint cimport uint64_t, uintptr_t


cdef class Memory:
    cdef readonly object _gpu, _made_pool
    cdef readonly list _spares, _postponed
    cpdef object allocate(self, nbytes, uintptr_t stream)
    cpdef int free(self, ptr, uint64_t nbytes, uintptr_t stream, bint lent=*) except -1
