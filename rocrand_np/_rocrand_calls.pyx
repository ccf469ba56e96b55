# cython: auto_pickle=False
"""Calls of rocRAND's host API. `gpu` is None for the CPU, and arrays are addresses."""

import numpy as np

from ._bit_generator import default_threads

from cpython.exc cimport PyErr_CheckSignals
from libc.stdint cimport uint8_t, uint32_t, uint64_t, uintptr_t
from libcpp cimport bool
from libcpp.vector cimport vector

from ._bit_generator cimport kernels
from ._core cimport Kernels, Points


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
    void fill_on_cpu "rocrand_np::roc::fill"(const Cpu&, Place&, const Call&) except +
    void fill_points(const Cpu&, const Points&, const Call&, uint64_t, uint64_t) except +

cdef extern from "common/rocrand/orders.h":
    pass

ctypedef int (*GpuStart)(int, void*, const Place*) noexcept nogil
ctypedef int (*GpuCall)(int, void*, void*, const Call*) noexcept nogil

LARGEST_RATE = kLargestRate


def poisson_table(double rate):
    """Its bytes, its size and its first count."""
    cdef vector[double] weights
    cdef unsigned first = poisson_weights(rate, weights)
    cdef uint8_t[::1] memory = np.empty(table_bytes(weights.size()), np.uint8)
    build_table(weights.data(), table_at(&memory[0], weights.size(), first))
    return np.asarray(memory), weights.size(), first


cdef Cpu cpu_for(uint64_t nbytes) except *:
    return Cpu(kernels(), 1 if nbytes < kPartBytes else default_threads())


cdef class Request:
    """What a call makes."""

    cdef Call call
    cdef readonly int kind, item_bytes
    cdef readonly bint has_table
    cdef readonly uint64_t count

    def __init__(self, int kind, int item_bytes, double mean=0, double stddev=0,
                 bint exponentiate=False):
        self.call.kind = self.kind = kind
        self.call.item_bytes = self.item_bytes = item_bytes
        cdef Parameters* p = &self.call.parameters
        p.mean, p.stddev, p.mean_float, p.stddev_float = mean, stddev, mean, stddev
        p.exponentiate = exponentiate

    def use_table(self, uintptr_t address, unsigned size, unsigned first):
        self.call.parameters.table = table_at(<void*>address, size, first)
        self.has_table = True

    def write_to(self, uintptr_t out, uint64_t count):
        self.call.out, self.call.bytes, self.count = <char*>out, count * self.item_bytes, count

    cdef int queue(self, gpu, str entry, uintptr_t stream, void* source) except -1:
        cdef GpuCall launch = <GpuCall><uintptr_t>gpu._entry(entry)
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
            self.queue(gpu, "rocrand_points", stream, &points)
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

    def __init__(self, int engine, words, uint64_t seed, uint64_t offset):
        self.place.engine, self.place.seed, self.place.offset = engine, seed, offset
        self.place.cursor = offset % kLaneCount
        for i, word in enumerate(words):
            self.place.start[i] = word

    @property
    def state_bytes(self):
        return bytes_of_states(self.place.engine)

    def start(self, uintptr_t states, gpu, uintptr_t stream):
        cdef Cpu cpu = cpu_for(kPartBytes)
        cdef uint32_t done = 0
        self.place.states = <uint32_t*>states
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

    def fill(self, Request request not None, gpu, stream):
        if gpu is not None:
            request.queue(gpu, "rocrand_fill", stream, &self.place)
            return
        cdef Cpu cpu = cpu_for(request.call.bytes)
        cdef Call part = request.call
        cdef uint64_t left = part.bytes
        while left:  # in parts, so that Ctrl-C works
            PyErr_CheckSignals()
            part.bytes = min(left, 8 * kPartBytes * min(cpu.threads, <uint64_t>32))
            with nogil:
                fill_on_cpu(cpu, self.place, part)
            part.out += part.bytes
            left -= part.bytes
