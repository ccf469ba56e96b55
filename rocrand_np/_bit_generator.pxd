from libc.stdint cimport uint64_t
from numpy.random cimport BitGenerator

from ._core cimport Fault, Fill, GpuFill, WordStream


cdef class Engine(BitGenerator):
    cdef WordStream* stream
    cdef object acquire, release  # the lock's: `with` would look them up at every fill
    cdef int fill_on_cpu(self, const Fill* request, int words_each, object threads) except -1
    cdef int fill_on_gpu(self, const Fill* request, int words_each, GpuFill launch, int device,
                         void* stream) except? -1000

cdef Fault parameter_fault(const Fill* request) noexcept
