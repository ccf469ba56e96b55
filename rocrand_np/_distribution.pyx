# cython: auto_pickle=False
"""The C++ list of distributions, by name."""

import numpy as np

from libc.stdint cimport int64_t, uint64_t
from libcpp.vector cimport vector

from . cimport _core
from ._bit_generator cimport describe_rule, distribution_info

cnp.import_array()


cdef class Distribution:
    """The entries with one name."""

    def __init__(self, int first):
        self.info = distribution_info(first)
        self.name, self.entries = self.info.name.decode(), {}

    def _add(self, int index):
        cdef const DistributionInfo* info = distribution_info(index)
        if info.kind == b"f":
            codes = {2: "e", 4: "f", 8: "fd"}[info.stored_bytes]
        elif info.stored_bytes == 4:
            codes = "I"
        else:
            codes = "?" * self.name.endswith("integers") + "bBhHiIqQLl"
        for code in codes:
            self.default = np.dtype(code)
            self.entries.setdefault(self.default.num, index)

    cdef int describe(self, Fill* request, cnp.dtype kind) except -1:
        """Choose the entry for a dtype."""
        index = self.entries.get(kind.type_num)
        if index is None or not cnp.PyArray_ISNBO(kind.byteorder):
            raise TypeError(f"Unsupported dtype {kind!r} for {self.name}")
        request.distribution, request.item_bytes = index, kind.itemsize
        request.is_signed = kind.kind == b"i"
        request.largest = ~<uint64_t>0 >> (64 - 8 * request.item_bytes + request.is_signed)
        if kind.kind == b"b":
            request.largest = 1
        return 0

    def tabulate(self, bytes scalars, double most_variance):
        """The weights that stand for these parameters and the first one's value, or None."""
        cdef vector[double] weights
        cdef int64_t first = self.info.tabulate(
            <const uint64_t*><const char*>scalars, most_variance, weights)
        if first < 0:
            return None
        cdef cnp.npy_intp count = weights.size()
        view = cnp.PyArray_SimpleNewFromData(1, &count, cnp.NPY_FLOAT64, weights.data())
        return cnp.PyArray_Copy(view), first


cdef int obey(Fill* request, int broken) except -1:
    """Act on the result of a check."""
    if broken == _core.kNoRule:
        return 0
    cdef _core.Rules rule = describe_rule(request, broken)
    if rule.kind != _core.kNeedsNext:
        raise (OverflowError if rule.kind == _core.kOverflow else ValueError)(rule.message.decode())
    request.distribution += 1
    return 0


DISTRIBUTIONS = {}
for _index in range(_core.kDistributionCount):
    _found = Distribution(_index)
    DISTRIBUTIONS.setdefault(_found.name, _found)._add(_index)
