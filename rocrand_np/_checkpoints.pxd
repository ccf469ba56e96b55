from libc.stdint cimport uint64_t, uintptr_t

from . cimport _core
from ._allocation cimport Allocation


cdef class Checkpoints:
    cdef _core.Checkpoints place
    cdef object gpu
    cdef uintptr_t stream, home  # of the fills, and of the memory
    cdef Allocation memory
    cdef uint64_t owed  # by the host's state, while these go on from it

    cdef int prepare(self, uint64_t words, uint64_t taken, uint64_t slot_bytes, queue) except -1
    cdef int grow(self, uint64_t slots, uint64_t slot_bytes, queue) except -1
    cdef int finish(self) except -1
