"""What the host works out from parameters, with the same bits on every machine."""

cimport numpy as cnp
from cpython.exc cimport PyErr_CheckSignals
from libc.math cimport fabs, sqrt
from libc.stdint cimport uint64_t
from libcpp.vector cimport vector

cnp.import_array()


cdef extern from "rocrand_np/discrete_tables.h" namespace "rocrand_np" nogil:
    int bits_for "rocrand_np::table_bits"(size_t)
    void build_alias_table(const double*, size_t, uint64_t*) except +
    void build_cdf_table(const double*, size_t, uint64_t*) except +


cdef cnp.ndarray as_reals(array, int flags=0):
    flags |= cnp.NPY_ARRAY_IN_ARRAY | cnp.NPY_ARRAY_FORCECAST | cnp.NPY_ARRAY_ENSUREARRAY
    return cnp.PyArray_FROM_OTF(array, cnp.NPY_FLOAT64, flags)


def sums_from_each(values):
    """Each value plus those after it."""
    sums = as_reals(values, cnp.NPY_ARRAY_ENSURECOPY)
    cdef double* x = <double*>cnp.PyArray_DATA(sums)
    cdef Py_ssize_t i
    for i in range(cnp.PyArray_SIZE(sums) - 1, 0, -1):
        x[i - 1] += x[i]
    return sums


def condition(given):
    """The chance of each category along the last axis, given that no earlier one came up."""
    pvals = as_reals(given)
    if pvals.ndim == 0 or pvals.shape[pvals.ndim - 1] == 0:
        raise ValueError("pvals must have at least 1 dimension, and its last must not be empty")
    result = cnp.PyArray_EMPTY(pvals.ndim, pvals.shape, cnp.NPY_FLOAT64, 0)
    cdef const double* p = <double*>cnp.PyArray_DATA(pvals)
    cdef double* chances = <double*>cnp.PyArray_DATA(result)
    cdef Py_ssize_t i, last = pvals.shape[pvals.ndim - 1] - 1
    cdef double total, lost, term, before, rest
    for _ in range(cnp.PyArray_SIZE(pvals) // (last + 1)):
        total = lost = 0
        for i in range(last + 1):  # Kahan's sum
            if not 0 <= p[i] <= 1:
                raise ValueError("pvals < 0, pvals > 1 or pvals contains NaNs")
            term, before = p[i] - lost, total
            total += term
            lost = (total - before) - term
        # The last takes what is missing, unless that is rounding, which must not revive a 0.
        rest = p[last] + (0 if -1e-12 <= 1 - total <= 1e-12 else 1 - total)
        if rest < -1e-12:
            raise ValueError("sum(pvals[:-1]) > 1.0")
        rest, chances[last] = max(rest, 0), 1
        for i in range(last - 1, -1, -1):
            rest += p[i]
            chances[i] = p[i] / rest if rest else 0
        p += last + 1
        chances += last + 1
    return result


def extremes(values):
    """The least and the greatest of 0 and the values, and their sum, which is NaN if any is.

    NumPy would take microseconds over each.
    """
    values = as_reals(values)
    cdef const double* x = <double*>cnp.PyArray_DATA(values)
    cdef double least = 0, most = 0, total = 0, part
    cdef Py_ssize_t first, i, count = cnp.PyArray_SIZE(values)
    for first in range(0, count, 4096):  # in parts, so that rounding does not build up
        part = 0
        for i in range(first, min(first + 4096, count)):
            least, most, part = min(least, x[i]), max(most, x[i]), part + x[i]
        total += part
    return least, most, total


def factorize(double[:, ::1] rest, double[:, ::1] upper, Py_ssize_t[::1] order):
    """Move as much of a symmetric matrix as pivoted Cholesky steps can into `upper`."""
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


def build_table(weights, bint alias):
    """The entries for these weights, and the bits that index them."""
    weights = as_reals(weights)
    cdef const double* given = <double*>cnp.PyArray_DATA(weights)
    cdef size_t count = cnp.PyArray_SIZE(weights)
    cdef int bits = bits_for(count)
    cdef cnp.npy_intp size = (<size_t>1 << bits) + (0 if alias else count)
    entries = cnp.PyArray_ZEROS(1, &size, cnp.NPY_UINT64, 0)
    cdef uint64_t* table = <uint64_t*>cnp.PyArray_DATA(entries)
    with nogil:
        if alias:
            build_alias_table(given, count, table)
        else:
            build_cdf_table(given, count, table)
    return entries, bits
