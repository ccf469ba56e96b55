"""The steps of common/operations.h. `work` is a GpuWork, or None for the CPU, and arrays are
addresses.
"""

import numpy as np

from ._bit_generator import default_threads

cimport numpy as cnp
from libc.stdint cimport int64_t, uint32_t, uint64_t, uintptr_t

from . cimport _core
from ._allocation cimport empty
from ._bit_generator cimport operate
from ._broadcast cimport lay_out
from ._filler cimport Filler

cnp.import_array()

cdef cnp.dtype INT64 = np.dtype(np.int64)

FACTOR_PADDING = _core.kFactorPadding


cdef int run(work, int id, const void* operation, threads=1) except -1:
    cdef uint64_t most
    if work is None:
        most = min(threads or default_threads(), 4096)
        with nogil:
            operate(id, operation, most)
        return 0
    cdef _core.GpuOperate launch = <_core.GpuOperate><uintptr_t>work.gpu._entry("operate")
    cdef int code, device = work.gpu._ordinal
    cdef uintptr_t stream = work.stream
    with nogil:
        code = launch(device, <void*>stream, id, operation)
    if code:
        raise work.gpu._fill_error(code)
    return 0


cpdef order_scratch(work, uint64_t count):
    """The numbers that `order` needs."""
    return _core.bucket_scratch(count, work is not None)


cpdef order(work, uintptr_t data, uint64_t count, length, uintptr_t scratch, threads):
    cdef _core.Order job
    job.buckets = _core.buckets_for(count, <uint64_t*>scratch)
    job.data, job.length = <uint64_t*>data, length
    run(work, _core.kOrder, &job, threads if count >> 16 else 1)


def host_order(Filler generator not None, count, length=None):
    """A random order of `count` indices on the host, whatever the generator's device. Given a
    `length`, each stays in its row of that many.

    It takes less time than a Job does to start.
    """
    indices, scratch = empty(count, INT64), empty(order_scratch(None, count), INT64)
    generator.words_on_cpu(cnp.PyArray_DATA(indices), 2 * count)
    if count:
        order(None, <uintptr_t>cnp.PyArray_DATA(indices), count, length or count,
              <uintptr_t>cnp.PyArray_DATA(scratch), generator._threads)
    return indices


def shuffle_sequence(Filler generator not None, items):
    cdef Py_ssize_t i
    before = list(items) if type(items) is list else [items[i] for i in range(len(items))]
    indices = host_order(generator, len(before))
    cdef int64_t* source = <int64_t*>cnp.PyArray_DATA(indices)
    for i in range(len(before)):  # not interrupted, which would lose items
        items[i] = before[source[i]]


def sample_scratch(work, count, population):
    """The numbers that `sample` needs."""
    cdef _core.Sample job
    job.count, job.population = count, population
    return job.scratch_size(work is not None)


def sample(work, uintptr_t out, count, population, uintptr_t words, uintptr_t scratch, threads):
    cdef _core.Sample job
    job.out, job.count, job.population = <uint64_t*>out, count, population
    job.words, job.scratch = <uint32_t*>words, <uint64_t*>scratch
    run(work, _core.kSample, &job, threads if job.count >> 16 else 1)


def normalize(work, uintptr_t data, item_bytes, rows, columns, log_factor, threads):
    cdef _core.Normalize job = _core.Normalize(<void*>data, item_bytes, rows, columns, log_factor)
    run(work, _core.kNormalize, &job, threads if rows * columns >> 16 else 1)


def correlate(work, uintptr_t out, item_bytes, rows, columns, uintptr_t normals, uintptr_t factor,
              uintptr_t mean, uintptr_t pivots, threads):
    cdef _core.Correlate job = _core.Correlate(
        <void*>out, item_bytes, rows, columns, <double*>normals, <double*>factor, <double*>mean,
        <uint64_t*>pivots)
    run(work, _core.kCorrelate, &job, threads if rows * columns >> 13 else 1)


def gather(work, to, source, indices=None, int64_t step=0):
    """Takes Strideds, which broadcast to the first."""
    cdef _core.Gather job
    if lay_out(&job.operands, [to, source, indices], to.shape, False):
        job.count, job.step = to.size, step
        if job.count:
            run(work, _core.kGather, &job)
        return
    for i in range(to.shape[0]):  # too many axes for one kernel
        parts = [x and x.at(i, len(to.shape)) for x in (to, source, indices)]
        gather(work, *parts, step)
