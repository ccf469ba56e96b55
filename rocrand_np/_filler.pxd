from libc.stdint cimport uint64_t, uintptr_t
cimport numpy as cnp

from ._bit_generator cimport Engine
from ._broadcast cimport Arrays
from ._core cimport Fill, GpuCheck, GpuFill, GpuScratchWords, Window


cdef class Filler:
    cdef readonly Engine _engine
    cdef readonly object _gpu, _threads
    cdef bint ready
    cdef GpuFill launch
    cdef GpuCheck check
    cdef GpuScratchWords scratch_words
    cdef int ordinal
    cdef Window window  # of no axes, unless _use_window has set it

    cdef int use_device(self, gpu, threads) except -1
    cdef object draw_one(self, Fill* request, cnp.dtype kind, table)
    cdef int enqueue_with(self, work, Fill* request, Arrays arrays, bint fortran) except -1
    # The source of the words.
    cdef int run_on_cpu(self, const Fill* request) except -1
    cdef uint64_t scratch_needed(self, const Fill* request) noexcept
    cdef int enqueue(self, const Fill* request, uintptr_t stream) except -1
