# cython: auto_pickle=False
"""NumPy's BitGenerator protocol, once for every engine. Only this module links the CPU code."""

import os

import numpy as np

from . import _state
from ._locks import new_lock

from cpython.exc cimport PyErr_CheckSignals
from libc.stdint cimport uint32_t, uint64_t, uintptr_t
from libcpp.atomic cimport atomic
from libcpp.vector cimport vector

from . cimport _core
from ._core cimport EngineInfo, kMaxStateWords


cdef extern from "cpu/instruction_sets.h" namespace "rocrand_np::cpu":
    struct InstructionSet:
        const char* name
    const vector[InstructionSet]& usable_sets "rocrand_np::cpu::instruction_sets"()
    atomic[int] chosen_instruction_set
    const Kernels& chosen_kernels "rocrand_np::cpu::kernels"()


def instruction_sets():
    """The instruction sets that this processor can run, fastest first."""
    cdef vector[InstructionSet] sets = usable_sets()
    return [found.name.decode() for found in sets]


def instruction_set():
    """The one in use."""
    return instruction_sets()[chosen_instruction_set.load()]


def use_instruction_set(name):
    """Force one, for tests and benchmarks."""
    chosen_instruction_set.store(instruction_sets().index(name))


def default_threads():
    """The number of cores that this process may use."""
    return len(os.sched_getaffinity(0))


cdef object describe(const EngineInfo* info):
    fields = {field.name.decode(): (32 * field.words // field.bits, field.bits)
              for field in info.fields[:info.field_count]}
    return _state.Layout(info.index, info.name.decode(), fields, info.native_words,
                         info.spacing_bits, info.subsequence_bits, info.jump_words != 0)


LAYOUTS = {
    layout.name: layout
    for layout in [describe(_core.engine_info(i)) for i in range(_core.kEngineCount)]
}


cdef const DistributionInfo* distribution_info(int index) noexcept:
    return _core.distribution_info(index)


cdef const Kernels* kernels() noexcept:
    return &chosen_kernels()


cdef int poll() except -1 with gil:
    return PyErr_CheckSignals()


cdef int check_parameters(const Fill* request) except -1:
    if request.arrays == NULL or request.count < 4096:
        return _core.check_parameters(request[0], poll)
    with nogil:
        return _core.check_parameters(request[0], poll)


cdef Rules describe_rule(const Fill* request, int number) noexcept:
    return _core.describe_rule(request[0], number)


cdef int fill_points(const Points* points, const Fill* request, uint64_t first, uint64_t count,
                     uint64_t threads) except -1 nogil:
    _core.fill_points(points[0], request[0], first, count, threads)
    return 0


cdef int operate(int id, const void* operation, uint64_t threads) except -1 nogil:
    _core.operate(id, operation, poll, threads)
    return 0


cdef class Engine(BitGenerator):
    """The members that all engines share. Instantiate one of its subclasses."""

    def __cinit__(self):
        layout = getattr(type(self), "_layout", None)
        if layout is None:
            raise TypeError("Engine is a base class: use one such as Philox4x32_10")
        self.stream = new WordStream(_core.engine_info(layout.index))

    def __dealloc__(self):
        del self.stream

    def __init__(self, seed=None):
        cdef const EngineInfo* info = self.stream.engine()
        cdef uint32_t[kMaxStateWords] state
        BitGenerator.__init__(self, seed)
        self.lock = new_lock()  # NumPy's own is not re-entrant before 2.4
        self.acquire, self.release = self.lock.acquire, self.lock.release
        self._bitgen.state = self.stream
        self._bitgen.next_uint32 = WordStream.next_uint32
        self._bitgen.next_uint64 = WordStream.next_uint64
        self._bitgen.next_double = WordStream.next_double
        self._bitgen.next_raw = WordStream.next_raw
        cdef const uint32_t[::1] words = self._seed_seq.generate_state(info.seed_words, np.uint32)
        if len(words) != info.seed_words:
            raise ValueError(f"the seed sequence gave {len(words)} words, not {info.seed_words}")
        info.seed(state, &words[0])
        self.stream.set_state(state)

    def _get_words(self):
        cdef uint32_t[kMaxStateWords] state
        with self.lock:
            self.stream.get_state(state)
        return [state[i] for i in range(self.stream.engine().state_words)]

    def _set_words(self, words, what="state"):
        """With None for `what`, even an unusable state is taken."""
        cdef uint32_t[kMaxStateWords] state
        for i in range(self.stream.engine().state_words):
            state[i] = words[i]
        cdef const char* fault = self.stream.engine().fault(state)
        if fault and what is not None:
            raise ValueError(f"{what} is unusable for {self._layout.name}: {fault.decode()}")
        with self.lock:
            self.stream.set_state(state)

    def _derive_seed_seq(self):
        """Make spawning depend on the state and the engine alone."""
        tag = int.from_bytes(self._layout.name.encode(), "little")
        self._seed_seq = np.random.SeedSequence([*self._get_words(), tag])
        return self

    @property
    def state(self):
        """The position in the stream, as a dict of strings, ints and lists. Assignable."""
        return self._layout.to_dict(self._get_words())

    @state.setter
    def state(self, value):
        self._set_words(self._layout.from_dict(self._own_form(value)))

    def _own_form(self, state):
        """For engines that also take another library's states."""
        return state

    def __reduce__(self):
        return type(self), (self._seed_seq,), self.state

    def __setstate__(self, state):
        self.state = state

    @classmethod
    def _rocrand_words(cls, uint64_t seed, uint32_t variant=0):
        cdef uint32_t[kMaxStateWords] state
        cdef const EngineInfo* info = _core.engine_info(cls._layout.index)
        info.seed_rocrand(state, seed, variant)
        return [state[i] for i in range(info.state_words)]

    def advance(self, n):
        """Skip `n` 32-bit words, for any n >= 0, in O(log n) time. Returns self.

        A float32 value takes one word and a float64 value two.
        """
        n = _state.unsigned(n, "n")
        cdef size_t count = n.bit_length() // 32 + 1
        cdef const uint32_t[::1] limbs = np.frombuffer(n.to_bytes(4 * count, "little"), "<u4")
        with self.lock, nogil:
            self.stream.advance(&limbs[0], count)
        return self

    cdef int fill_on_cpu(self, const Fill* request, object threads) except -1:
        cdef const DistributionInfo* info = distribution_info(request.distribution)
        cdef uint64_t first = 0, count, words = request.count * request.columns * info.words
        cdef int workers = 1
        if words >= 2 * _core.kWordsPerThread:
            workers = min(threads or default_threads(), 4096)
        cdef uint64_t most = <uint64_t>min(workers, 32) << (20 if info.is_slow else 23)
        self.acquire()
        try:
            if words < 4096:  # done sooner than the GIL could change hands
                _core.fill(self.stream[0], request[0], 0, request.count, 1)
                return 0
            while first < request.count:  # in parts, so that Ctrl-C works
                if first:
                    PyErr_CheckSignals()
                count = min(request.count - first, most // request.columns + 64)
                with nogil:
                    _core.fill(self.stream[0], request[0], first, count, workers)
                first += count
        finally:
            self.release()
        return 0

    cdef int fill_on_gpu(self, Fill* request, GpuFill launch, gpu, int device, uintptr_t stream,
                         queue) except -1:
        """Moves the stream only if the fill is queued. `queue` is as for Checkpoints.prepare."""
        cdef uint32_t[kMaxStateWords] state
        cdef const EngineInfo* info = self.stream.engine()
        cdef uint64_t words = request.count * distribution_info(request.distribution).words
        cdef Checkpoints kept = None
        cdef int code = 0
        self.acquire()
        try:
            if info.jump_words:
                kept = self.checkpoints
                if kept is None or kept.gpu is not gpu or kept.stream != stream:
                    kept = Checkpoints(gpu, stream)
                kept.prepare(words, self.stream.owed(), 4 * info.state_words, queue)
                self.checkpoints = kept
                # Whatever else moves or reads the stream settles what it owes.
                if kept.owed == 0 or kept.owed != self.stream.owed():
                    kept.place.taken = 0
                request.checkpoints, kept.owed = &kept.place, 0
            with nogil:
                if not (request.checkpoints and request.checkpoints.taken):
                    self.stream.get_state(state)
                code = launch(device, <void*>stream, info.index, state, request)
                if code == 0:
                    self.stream.skip_later(words)
            if kept is not None:
                kept.owed = 0 if code else self.stream.owed()
                kept.finish()
        finally:
            self.release()
        if code:
            raise gpu._fill_error(code)
        return 0
