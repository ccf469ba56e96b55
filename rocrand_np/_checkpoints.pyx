# cython: auto_pickle=False
"""The memory of common/checkpoints.h."""

import numpy as np

from ._streams import Queue, Stream, lasting

from ._allocation cimport allocate

cdef object BYTE = np.dtype(np.uint8)


cdef class Checkpoints:
    """For fills on one stream of one GPU, so that no stream waits for another."""

    def __init__(self, gpu, uintptr_t stream):
        self.gpu, self.stream = gpu, stream

    cdef int prepare(self, uint64_t words, uint64_t taken, uint64_t slot_bytes, queue) except -1:
        """Before a fill is queued. `queue` is its stream's, or None if only the handle is known."""
        cdef uint64_t slots = self.place.slots_for(words, taken)
        cdef _core.GpuProbeStream probe
        if slots > self.place.slots or self.home != self.stream:
            # A capture would record what follows, or break.
            probe = <_core.GpuProbeStream><uintptr_t>self.gpu._entry("probe_stream")
            code = probe(self.gpu._ordinal, <void*>self.stream)
            if code:
                raise self.gpu._fill_error(code)
        if slots > self.place.slots:
            try:
                self.grow(slots, slot_bytes, queue)
            except MemoryError:
                # Looking ahead is optional, and a call of several fills must not fail midway.
                if self.place.slots < self.place.slots_for(words, 0):
                    raise
        if self.home != self.stream:
            self.gpu._order(self.home, self.stream)
        return 0

    cdef int grow(self, uint64_t slots, uint64_t slot_bytes, queue) except -1:
        if self.memory is not None:
            queue = self.memory._queue
        elif queue is None or not isinstance(queue.owner, Stream):
            # Users cannot see this memory, so may close another library's stream before it goes.
            queue = lasting(Queue(self.stream, None), self.gpu)
        larger = allocate(Allocation, (slots * slot_bytes,), BYTE, self.gpu, queue)
        self.gpu._copy(larger._target.ptr, <uintptr_t>self.place.memory,
                       self.place.slots * slot_bytes, queue.handle)
        self.place.memory, self.place.slots = <void*><uintptr_t>larger._target.ptr, slots
        self.memory, self.home = larger, queue.handle
        return 0

    cdef int finish(self) except -1:
        if self.home != self.stream:
            self.gpu._order(self.stream, self.home)
        return 0
