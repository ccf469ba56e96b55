from libc.stdint cimport uint64_t, uintptr_t
cimport numpy as cnp

from ._bit_generator cimport Engine
from ._broadcast cimport Arrays
from ._core cimport Fill, GpuCheck, GpuFill, GpuScratchWords, Window


cdef cnp.dtype as_dtype(dtype)
cpdef int check_stream(gpu, stream) except -1
cpdef cnp.ndarray host_array(out)


cdef class Filler:
    cdef readonly Engine _engine
    cdef readonly object _gpu, _threads
    cdef bint ready
    cdef GpuFill launch
    cdef GpuCheck check
    cdef GpuScratchWords scratch_words
    cdef int ordinal
    cdef Window window  # of no axes, unless _use_window has set it

    cdef object fill(self, str name, tuple parameters, size, dtype, out, stream, table)
    cdef int words_on_cpu(self, void* out, uint64_t count) except -1
    cdef int check_initialised(self) except -1
    cdef int use_device(self, gpu, threads) except -1
    cdef object draw_one(self, Fill* request, cnp.dtype kind, table)
    cdef int enqueue_with(self, work, Fill* request, Arrays arrays, bint fortran,
                          queue) except -1
    # The source of the words.
    cdef int run_on_cpu(self, const Fill* request) except -1
    cdef uint64_t scratch_needed(self, const Fill* request) noexcept
    cdef int enqueue(self, Fill* request, uintptr_t stream, queue) except -1
