# cython: auto_pickle=False
"""Fills whose words are Sobol points."""

import numpy as np

from ._bit_generator import default_threads

from cpython.exc cimport PyErr_CheckSignals
from libc.stdint cimport uint8_t, uint64_t, uintptr_t

from . cimport _core
from ._bit_generator cimport distribution_info, fill_points
from ._core cimport Fill, Points
from ._filler cimport Filler


cdef extern from "rocrand_np/sobol.h" namespace "rocrand_np":
    enum: kSobolRecordBytes, kSobolRows
    void sobol_directions(const uint8_t*, int, uint64_t*)
    void sobol_scramble(const uint64_t*, int, uint64_t*)

RECORD_BYTES = kSobolRecordBytes


def expand(const uint8_t[::1] records, int bits, const uint64_t[:, ::1] random):
    """A table of 64-bit fractions. `random` has bits + 1 numbers a dimension, or is None."""
    cdef uint64_t[:, ::1] columns = np.zeros((len(records) // RECORD_BYTES, kSobolRows), np.uint64)
    cdef Py_ssize_t i
    for i in range(columns.shape[0]):
        sobol_directions(&records[i * kSobolRecordBytes], bits, &columns[i, 0])
        if random is not None:
            sobol_scramble(&random[i, 0], bits, &columns[i, 0])
            columns[i, kSobolRows - 1] = random[i, bits] >> (64 - bits) << (64 - bits)
    return np.asarray(columns).T


cdef class PointFiller(Filler):
    """One fill's points. `table_for(words)` gives the Table for elements of so many words."""

    cdef Points points
    cdef object table_for

    def __init__(self, gpu, threads, table_for, dimensions, fortran, first, count, last_word):
        self.use_device(gpu, threads)
        self.table_for = table_for
        self.points = Points(NULL, dimensions, fortran, first, count, last_word)

    cdef int find_table(self, const Fill* request, uintptr_t stream) except -1:
        table = self.table_for(distribution_info(request.distribution).words)
        self.points.table = <void*><uintptr_t>table.address(self._gpu, stream)
        return 0

    cdef int run_on_cpu(self, const Fill* request) except -1:
        cdef uint64_t first = 0, count, workers = 1
        self.find_table(request, 0)
        if request.count >= _core.kWordsPerThread:
            workers = min(self._threads or default_threads(), 4096)
        while first < request.count:  # in parts, so that Ctrl-C works
            PyErr_CheckSignals()
            count = min(request.count - first, min(workers, <uint64_t>32) << 21)
            with nogil:
                fill_points(&self.points, request, first, count, workers)
            first += count
        return 0

    cdef uint64_t scratch_needed(self, const Fill* request) noexcept:
        return 0

    cdef int enqueue(self, Fill* request, uintptr_t stream, queue) except -1:
        if request.count == 0:
            return 0
        self.find_table(request, stream)
        cdef _core.GpuFillPoints launch = <_core.GpuFillPoints><uintptr_t>self._gpu._entry("points")
        cdef int code
        with nogil:
            code = launch(self.ordinal, <void*>stream, &self.points, request)
        if code:
            raise self._gpu._fill_error(code)
        return 0
