# cython: auto_pickle=False
"""Calls of rocRAND's host API. `gpu` is None for the CPU, and arrays are addresses."""

from functools import lru_cache

import numpy as np

from ._bit_generator import default_threads
from ._foreign import target_of
from ._gpu_work import GpuWork
from ._locks import new_lock
from ._rocrand_array import DeviceNDArray
from ._state import unsigned as as_unsigned
from ._tables import Table as HostTable

cimport numpy as cnp
from cpython.exc cimport PyErr_CheckSignals
from libc.stdint cimport uint8_t, uint32_t, uint64_t, uintptr_t
from libcpp cimport bool
from libcpp.vector cimport vector

from ._allocation cimport Allocation
from ._bit_generator cimport kernels
from ._capture cimport check_ready
from ._core cimport Kernels, Points
from ._filler cimport host_array

cnp.import_array()


cdef extern from "rocrand/layer/table_building.h" namespace "rocrand_np::roc" nogil:
    const double kLargestRate

    ctypedef struct Table:
        pass

    size_t table_bytes(size_t)
    Table table_at(void*, unsigned, unsigned)
    void build_table(const double*, const Table&) except +
    unsigned poisson_weights(double, vector[double]&) except +

cdef extern from "cpu/rocrand/fill.h" namespace "rocrand_np::roc" nogil:
    cpdef enum Kind:
        WORDS "rocrand_np::roc::kWords"
        UNIFORM_HALF "rocrand_np::roc::kUniformHalf"
        UNIFORM_FLOAT "rocrand_np::roc::kUniformFloat"
        UNIFORM_DOUBLE "rocrand_np::roc::kUniformDouble"
        NORMAL_HALF "rocrand_np::roc::kNormalHalf"
        NORMAL_FLOAT "rocrand_np::roc::kNormalFloat"
        NORMAL_DOUBLE "rocrand_np::roc::kNormalDouble"
        POISSON "rocrand_np::roc::kPoisson"
        LONG_WORDS "rocrand_np::roc::kLongWords"

    const uint64_t kPartBytes
    const uint32_t kLaneCount

    struct Parameters:
        double mean, stddev
        float mean_float, stddev_float
        bool exponentiate
        Table table

    struct Call:
        int kind, item_bytes
        char* out
        uint64_t bytes
        Parameters parameters

    struct Place:
        int engine
        uint32_t[17] start
        uint64_t seed, offset
        uint32_t* states
        uint32_t cursor

    struct Cpu:
        const Kernels* kernels
        uint64_t threads

    size_t bytes_of_states(int)
    uint32_t start_on_cpu "rocrand_np::roc::start"(const Cpu&, const Place&, uint32_t) except +
    bool fill_on_cpu "rocrand_np::roc::fill"(const Cpu&, Place&, const Call&) except +
    void fill_points(const Cpu&, const Points&, const Call&, uint64_t, uint64_t) except +

cdef extern from "common/rocrand/orders.h":
    pass

ctypedef int (*GpuStart)(int, void*, const Place*) noexcept nogil
ctypedef int (*GpuCall)(int, void*, void*, const Call*) noexcept nogil

LARGEST_RATE = kLargestRate
cdef double LARGEST_TABLE_RATE = 4000


@lru_cache(maxsize=16)
def poisson_table(double rate):
    """Its bytes as a Table, its size and its first count."""
    cdef vector[double] weights
    cdef unsigned first = poisson_weights(rate, weights)
    cdef uint8_t[::1] memory = np.empty(table_bytes(weights.size()), np.uint8)
    build_table(weights.data(), table_at(&memory[0], weights.size(), first))
    return HostTable(np.asarray(memory)), weights.size(), first


cdef Cpu cpu_for(uint64_t nbytes) except *:
    return Cpu(kernels(), 1 if nbytes < kPartBytes else default_threads())


cdef class Request:
    """What a call makes."""

    cdef Call call
    cdef readonly int kind, item_bytes
    cdef readonly bint has_table
    cdef readonly uint64_t count

    cdef void describe(self, int kind, int item_bytes, double mean, double stddev,
                       bint exponentiate) noexcept:
        self.call.kind = self.kind = kind
        self.call.item_bytes = self.item_bytes = item_bytes
        cdef Parameters* p = &self.call.parameters
        p.mean, p.stddev, p.mean_float, p.stddev_float = mean, stddev, mean, stddev
        p.exponentiate = exponentiate

    cdef void use_table(self, uintptr_t address, unsigned size, unsigned first) noexcept:
        self.call.parameters.table = table_at(<void*>address, size, first)
        self.has_table = True

    cdef void write_to(self, uintptr_t out, uint64_t count) noexcept:
        self.call.out, self.call.bytes, self.count = <char*>out, count * self.item_bytes, count

    cdef int queue(self, gpu, uintptr_t entry, uintptr_t stream, void* source) except -1:
        cdef GpuCall launch = <GpuCall>entry
        cdef int code, device = gpu._ordinal
        with nogil:
            code = launch(device, <void*>stream, source, &self.call)
        if code:
            raise gpu._fill_error(code)
        return 0

    def take_points(self, uintptr_t table, uint32_t dimensions, uint64_t first, gpu, stream):
        cdef uint64_t done = 0, part, count = self.count
        cdef Points points = Points(<void*>table, dimensions, True, first, count // dimensions, 0)
        if gpu is not None:
            self.queue(gpu, gpu._entry("rocrand_points"), stream, &points)
            return
        cdef Cpu cpu = cpu_for(self.call.bytes)
        while done < count:  # in parts, so that Ctrl-C works
            PyErr_CheckSignals()
            part = min(count - done, 2 * kPartBytes * min(cpu.threads, <uint64_t>32))
            with nogil:
                fill_points(cpu, points, self.call, done, part)
            done += part


cdef class Order:
    """A pseudo-random generator's place. The caller keeps `state_bytes` of memory for it."""

    cdef Place place
    cdef object gpu
    cdef uintptr_t entry

    def __init__(self, int engine, words, uint64_t seed, uint64_t offset, gpu):
        self.gpu, self.entry = gpu, 0 if gpu is None else gpu._entry("rocrand_fill")
        self.place.engine, self.place.seed, self.place.offset = engine, seed, offset
        self.place.cursor = offset % kLaneCount
        for i, word in enumerate(words):
            self.place.start[i] = word

    @property
    def state_bytes(self):
        return bytes_of_states(self.place.engine)

    def start(self, uintptr_t states, uintptr_t stream):
        cdef Cpu cpu = cpu_for(kPartBytes)
        cdef uint32_t done = 0
        gpu, self.place.states = self.gpu, <uint32_t*>states
        if gpu is not None:
            code = (<GpuStart><uintptr_t>gpu._entry("rocrand_start"))(
                gpu._ordinal, <void*>stream, &self.place)
            if code:
                raise gpu._fill_error(code)
            return
        while True:
            with nogil:
                done = start_on_cpu(cpu, self.place, done)
            if not done:
                return
            PyErr_CheckSignals()

    cpdef int fill(self, Request request, uintptr_t stream) except -1:
        if self.gpu is not None:
            return request.queue(self.gpu, self.entry, stream, &self.place)
        cdef Cpu cpu = cpu_for(request.call.bytes)
        cdef Call part = request.call
        cdef uint64_t left = part.bytes
        while left:  # in parts, so that Ctrl-C works
            PyErr_CheckSignals()
            part.bytes = min(left, 8 * kPartBytes * min(cpu.threads, <uint64_t>32))
            with nogil:
                if not fill_on_cpu(cpu, self.place, part):
                    part.bytes = 0
            part.out += part.bytes
            left -= part.bytes
        return 0


cdef class Caller:
    """The base of rocRAND's generators, which have `_accept` and `_run`.

    Once `_order` is set, calls on the stream of `_states` need neither.
    """

    cdef readonly object _gpu, _lock
    cdef public object _queue, _states
    cdef public Order _order
    cdef object acquire, release

    def __init__(self, gpu):
        self._gpu, self._lock, self._order, self._states = gpu, new_lock(), None, None
        self.acquire, self.release = self._lock.acquire, self._lock.release

    def _fill(self, dict kinds, ary, size, double mean=0, double stddev=0, bint exponentiate=False):
        cdef cnp.dtype dtype
        cdef uintptr_t ptr
        gpu, target, home = self._gpu, None, None
        if isinstance(ary, DeviceNDArray) and ary._own is not None:
            ary = ary._own
        if gpu is not None:
            check_ready(gpu)
            if isinstance(ary, Allocation) and (<tuple>(<Allocation>ary)._target)[0] is gpu:
                target = (<Allocation>ary)._target
            else:
                target = target_of(ary, gpu)
        if target is None:
            host = host_array(ary)
            ptr, room, dtype = <uintptr_t>cnp.PyArray_DATA(host), cnp.PyArray_SIZE(host), host.dtype
        else:
            _, ptr, _, room, dtype, _, home = <tuple>target
        if dtype not in kinds:
            raise TypeError(f"unsupported type {dtype}")
        count = room if size is None else as_unsigned(size, "size")
        if count > room:
            raise ValueError("requested size is greater than ary")
        cdef int kind = kinds[dtype]
        if kind == NORMAL_HALF:
            mean, stddev = np.float16(mean), np.float16(stddev)
        table = poisson_table(mean) if kind == POISSON and mean <= LARGEST_TABLE_RATE else None
        stream = (home or 0) if self._queue is None else self._queue.handle

        cdef Request request = Request.__new__(Request)
        self.acquire()
        try:
            if self._order is None or kind == LONG_WORDS:
                kind = self._accept(kind, count)
            if not count:
                return
            request.describe(kind, dtype.itemsize, mean, stddev, exponentiate)
            if table is not None:
                request.use_table(table[0].address(gpu, stream), table[1], table[2])
            if gpu is None or (target is not None and home in (stream, None)):
                self.run(request, ptr, count, stream)
                return
            with GpuWork(gpu, stream) as work:
                work.follow(ary, home)
                place = work.scratch(count * dtype.itemsize) if target is None else ptr
                self.run(request, place, count, stream)
                if target is None:
                    gpu._copy(ptr, place, count * dtype.itemsize, stream)
                    gpu._call("StreamSynchronize", stream)
        finally:
            self.release()

    cdef int run(self, Request request, uintptr_t out, uint64_t count, stream) except -1:
        request.write_to(out, count)
        if self._order is None or (isinstance(self._states, Allocation) and
                                   (<tuple>(<Allocation>self._states)._queue)[0] != stream):
            self._run(request, stream)
            return 0
        return self._order.fill(request, stream)
