from libc.stdint cimport uint64_t, uintptr_t
from numpy.random cimport BitGenerator

from ._checkpoints cimport Checkpoints
from ._core cimport DistributionInfo, Fill, GpuFill, Kernels, Points, Rules, WordStream


cdef class Engine(BitGenerator):
    cdef WordStream* stream
    cdef object acquire, release  # the lock's: `with` would look them up at every fill
    cdef Checkpoints checkpoints  # a Twister's, from its latest fill on a GPU
    cdef int fill_on_cpu(self, const Fill* request, object threads) except -1
    cdef int fill_on_gpu(self, Fill* request, GpuFill launch, gpu, int device, uintptr_t stream,
                         queue) except -1

# The CPU library, for the other modules.
cdef const DistributionInfo* distribution_info(int index) noexcept
cdef const Kernels* kernels() noexcept
cdef int check_parameters(const Fill* request) except -1
cdef Rules describe_rule(const Fill* request, int number) noexcept
cdef int fill_points(const Points* points, const Fill* request, uint64_t first, uint64_t count,
                     uint64_t threads) except -1 nogil
cdef int operate(int id, const void* operation, uint64_t threads) except -1 nogil
