# cython: auto_pickle=False
"""Stream-ordered allocation on one GPU."""

from ._capture cimport is_capturing

# Even the runtime's pool takes longer than a small fill. So a few blocks of each power of two up to
# 2**SMALL_BITS bytes wait here, for the default stream alone, whose order makes reuse safe.
cdef enum:
    SMALL_BITS = 20
    SPARES = 4


cdef inline int bits_for(uint64_t nbytes) noexcept:
    cdef int bits = 0
    while <uint64_t>1 << bits < nbytes:
        bits += 1
    return bits


cdef list drain(list pointers):
    """Empty a list. No other thread can run meanwhile."""
    taken = []
    while pointers:
        taken.append(pointers.pop())
    return taken


cdef class Memory:
    def __init__(self, gpu):
        self._gpu, self._postponed = gpu, []
        self._spares = [[] for _ in range(SMALL_BITS + 1)]

    @property
    def _pool(self):
        if self._made_pool is None:
            made = self._gpu._run(self._gpu._runtime.create_pool, self._gpu._ordinal)
            if self._made_pool is None:  # another thread may have been first
                self._made_pool = made
        return self._made_pool

    cpdef object allocate(self, nbytes, uintptr_t stream):
        cdef list spares
        cdef int bits
        if not stream and nbytes <= 1 << SMALL_BITS:
            bits = bits_for(nbytes)
            spares, nbytes = self._spares[bits], 1 << bits
            if spares:
                return spares.pop()
        try:
            return int(self._gpu._call("MallocFromPoolAsync", nbytes, self._pool, stream))
        except MemoryError:
            raise MemoryError(f"cannot allocate {nbytes:,} bytes on {self._gpu}") from None

    cpdef int free(self, ptr, uint64_t nbytes, uintptr_t stream, bint lent=False) except -1:
        """Takes the size and the stream that `allocate` was given, and whether other streams may
        still use the memory.
        """
        cdef list spares
        if not (stream or lent) and nbytes <= 1 << SMALL_BITS:
            spares = self._spares[bits_for(nbytes)]
            if len(spares) < SPARES:
                spares.append(ptr)
                return 0
        if is_capturing(self._gpu):  # which a wait or a free would break
            self._postponed.append(ptr)
        elif lent or self._postponed:
            self._postponed.append(ptr)
            self._free_postponed()
        else:
            self._gpu._call("FreeAsync", ptr, stream)
        return 0

    def _free_postponed(self):
        pointers = drain(self._postponed)
        self._gpu._call("DeviceSynchronize")
        for ptr in pointers:
            self._gpu._call("FreeAsync", ptr, 0)

    def release(self):
        for spares in self._spares:
            self._postponed.extend(drain(spares))
        self._free_postponed()
        self._gpu._call("DeviceSynchronize")
        self._gpu._call("MemPoolTrimTo", self._pool, 0)
