"""Stream-ordered allocation on one GPU."""

from contextlib import suppress
from functools import cached_property
from typing import TYPE_CHECKING, Any

from ._capture import is_capturing

if TYPE_CHECKING:
    from ._devices import Gpu

# Even the runtime's pool takes longer than a small fill. So a few blocks of each power of two up to
# 2**SMALL_BITS bytes wait here, for the default stream alone, whose order makes reuse safe.
SMALL_BITS, SPARES = 20, 4


def _drain(pointers: list[int]) -> list[int]:
    """Empty a list that other threads may be using."""
    taken = []
    with suppress(IndexError):
        while True:
            taken.append(pointers.pop())
    return taken


class Memory:
    def __init__(self, gpu: "Gpu") -> None:
        self._gpu = gpu
        self._spares: list[list[int]] = [[] for _ in range(SMALL_BITS + 1)]
        self._postponed: list[int] = []

    @cached_property
    def _pool(self) -> Any:
        return self._gpu._run(self._gpu._runtime.create_pool, self._gpu._ordinal)

    def allocate(self, nbytes: int, stream: int) -> int:
        bits = (nbytes - 1).bit_length()
        if not stream and bits <= SMALL_BITS:
            try:
                return self._spares[bits].pop()
            except IndexError:
                nbytes = 1 << bits
        try:
            return int(self._gpu._call("MallocFromPoolAsync", nbytes, self._pool, stream))
        except MemoryError:
            raise MemoryError(f"cannot allocate {nbytes:,} bytes on {self._gpu}") from None

    def free(self, ptr: int, nbytes: int, stream: int, lent: bool = False) -> None:
        """Takes the size and the stream that `allocate` was given, and whether other streams may
        still use the memory.
        """
        bits = (nbytes - 1).bit_length()
        if not (stream or lent) and bits <= SMALL_BITS and len(self._spares[bits]) < SPARES:
            self._spares[bits].append(ptr)
        elif is_capturing(self._gpu):  # which a wait or a free would break
            self._postponed.append(ptr)
        elif lent or self._postponed:
            self._postponed.append(ptr)
            self._free_postponed()
        else:
            self._gpu._call("FreeAsync", ptr, stream)

    def _free_postponed(self) -> None:
        pointers = _drain(self._postponed)
        self._gpu._call("DeviceSynchronize")
        for ptr in pointers:
            self._gpu._call("FreeAsync", ptr, 0)

    def release(self) -> None:
        for spares in self._spares:
            self._postponed += _drain(spares)
        self._free_postponed()
        self._gpu._call("DeviceSynchronize")
        self._gpu._call("MemPoolTrimTo", self._pool, 0)
