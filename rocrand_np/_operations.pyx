"""The steps of common/operations.h. `work` is a GpuWork, or None for the CPU, and arrays are
addresses.
"""

from ._bit_generator import default_threads

from cpython.exc cimport PyErr_CheckSignals
from libc.math cimport fabs, sqrt
from libc.stdint cimport int64_t, uint32_t, uint64_t, uintptr_t
from libcpp.vector cimport vector

from . cimport _core
from ._bit_generator cimport operate
from ._broadcast cimport lay_out


cdef extern from "rocrand_np/discrete_tables.h" namespace "rocrand_np" nogil:
    int bits_for "rocrand_np::table_bits"(size_t)
    void build_alias_table(const double*, size_t, uint64_t*) except +
    void build_cdf_table(const double*, size_t, uint64_t*) except +


ORDER_PLACE_BITS = _core.kPlaceBits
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


def order(work, uintptr_t data, count, length, uintptr_t entries, uintptr_t ends, threads):
    cdef _core.Order job = _core.Order(
        <uint64_t*>data, count, length, <uint64_t*>entries, <uint64_t*>ends,
        max((count - 1).bit_length(), ORDER_PLACE_BITS))
    run(work, _core.kOrder, &job, threads if count >> 16 else 1)


def sample(work, uintptr_t out, uint64_t count, population, uintptr_t words, uintptr_t scratch,
           lists):
    """`scratch` holds 2 * count + lists numbers."""
    cdef uint64_t* targets = <uint64_t*>scratch
    cdef _core.Sample job = _core.Sample(<uint64_t*>out, count, population, <uint32_t*>words,
                                         targets, targets + count, targets + 2 * count, lists)
    run(work, _core.kSample, &job)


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


def condition(const double[:, ::1] p, double[:, ::1] chances):
    """Divide each of a multinomial's probabilities by the sum from it on. For the host."""
    cdef Py_ssize_t row, i, last = p.shape[1] - 1
    cdef double total, lost, term, before, rest
    for row in range(p.shape[0]):
        total = lost = 0
        for i in range(last + 1):  # Kahan's sum
            if not 0 <= p[row, i] <= 1:
                raise ValueError("pvals < 0, pvals > 1 or pvals contains NaNs")
            term, before = p[row, i] - lost, total
            total += term
            lost = (total - before) - term
        # The last takes what is missing, unless that is rounding, which must not revive a 0.
        rest = p[row, last] + (0 if -1e-12 <= 1 - total <= 1e-12 else 1 - total)
        if rest < -1e-12:
            raise ValueError("sum(pvals[:-1]) > 1.0")
        rest, chances[row, last] = max(rest, 0), 1
        for i in range(last - 1, -1, -1):
            rest += p[row, i]
            chances[row, i] = p[row, i] / rest if rest else 0


def factorize(double[:, ::1] rest, double[:, ::1] upper, Py_ssize_t[::1] order):
    """Move as much of a symmetric matrix as pivoted Cholesky steps can into `upper`. For the host."""
    cdef Py_ssize_t i, k, best, size = rest.shape[0]
    cdef double largest, most, pivot
    # A variable is used up relative to its own variance, so that its unit does not matter.
    cdef vector[double] noise = [size * 2.0**-52 * fabs(rest[i, i]) for i in range(size)]
    for k in range(size):
        PyErr_CheckSignals()
        best, largest = k, 0
        for i in range(k, size):
            if rest[i, i] > max(noise[order[i]], largest):
                best, largest = i, rest[i, i]
        if largest == 0:
            return
        order[k], order[best] = order[best], order[k]
        for i in range(size):
            rest[k, i], rest[best, i] = rest[best, i], rest[k, i]
        for i in range(size):
            rest[i, k], rest[i, best] = rest[i, best], rest[i, k]
            upper[i, k], upper[i, best] = upper[i, best], upper[i, k]
        pivot = sqrt(largest)
        for i in range(k, size):
            # No variable may gain more variance than it has left, as rounding noise would make it.
            most = sqrt(max(rest[i, i], 0) + noise[order[i]])
            upper[k, i] = min(max(rest[k, i] / pivot, -most), most)
        for i in range(k, size):
            subtract_row(&rest[i, k], &upper[k, k], upper[k, i], size - k)


cdef inline void subtract_row(double* row, const double* other, double times,
                              Py_ssize_t count) noexcept:
    cdef Py_ssize_t i
    for i in range(count):
        row[i] -= times * other[i]


def table_bits(size_t count):
    return bits_for(count)


def build_table(const double[::1] weights, uint64_t[::1] table, bint alias):
    with nogil:
        if alias:
            build_alias_table(&weights[0], weights.shape[0], &table[0])
        else:
            build_cdf_table(&weights[0], weights.shape[0], &table[0])
