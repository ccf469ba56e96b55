"""rocRAND's pseudo-random generators."""

import warnings
from collections.abc import Sequence
from typing import Any, SupportsIndex

import numpy as np

from . import _engines as engines
from ._device_array import DeviceArray
from ._engine_bases import CounterEngine, RocrandEngine
from ._gpu_work import GpuWork
from ._rocrand_base import RNG, TYPE_ERROR, RocRandError, wrapped
from ._rocrand_calls import Kind, Order, Request
from ._state import number_list, unsigned

# In the order of the type numbers, as in common/rocrand/call.h.
ENGINES: list[type[RocrandEngine]] = [
    engines.XORWOW,
    engines.MRG32k3a,
    engines.MTGP32,
    engines.Philox4x32_10,
    engines.MRG31k3p,
    engines.LFSR113,
    engines.MT19937,
    engines.Threefry2x32_20,
    engines.Threefry2x64_20,
    engines.RocThreefry4x32_20,
    engines.RocThreefry4x64_20,
]
LFSR113_LEAST = (2, 8, 16, 128)

Seed = SupportsIndex | Sequence[int] | None


def _lfsr113_words(seed: Any) -> list[int]:
    if seed is None:
        return list(LFSR113_LEAST)
    if np.ndim(seed):
        words, mended = number_list(seed, "seed", 4), 4
    else:
        words, mended = [wrapped(seed, "seed") >> 16 * i & 0xFFFFFFFF for i in range(4)], 2
    for i, least in enumerate(LFSR113_LEAST[:mended]):
        words[i] += least * (words[i] < least)
    return words


def _live_components(engine: type[RocrandEngine], words: list[int]) -> list[bool]:
    if engine is engines.LFSR113:
        return [word >= least for word, least in zip(words, LFSR113_LEAST, strict=True)]
    if engine in (engines.MRG31k3p, engines.MRG32k3a):
        return [any(words[:3]), any(words[3:])]
    return [True]


class PRNG(RNG):
    """A pseudo-random generator, with rocRAND's numbers in rocRAND's default order.

    Parameters
    ----------
    rngtype : int, optional
        One of the class's constants. `DEFAULT` is XORWOW.
    seed : int, optional
        Of 64 bits. LFSR113 also takes four words. A seed that would give constant output raises
        ValueError, and one that leaves a component of the engine at zero gives a RuntimeWarning.
    offset : int, optional
        The outputs to skip. MTGP32 and MT19937 take none.
    stream : optional
        A GPU stream or its handle. Do not close a stream object while the generator lives.
    is_host : bool, optional
        Whether to work on the CPU, which needs no GPU and gives the same numbers.

    Examples
    --------
    >>> from rocrand_np import rocrand
    >>> words = np.empty(3, np.uint32)
    >>> rocrand.PRNG(rocrand.PRNG.XORWOW, seed=123, is_host=True).generate(words)
    >>> words.tolist()
    [2008776621, 1048137452, 1940051228]
    """

    __module__ = "rocrand_np.rocrand"

    DEFAULT = 400
    XORWOW = 401
    MRG32K3A = 402
    MTGP32 = 403
    PHILOX4_32_10 = 404
    MRG31K3P = 405
    LFSR113 = 406
    MT19937 = 407
    THREEFRY2_32_20 = 408
    THREEFRY2_64_20 = 409
    THREEFRY4_32_20 = 410
    THREEFRY4_64_20 = 411

    def __init__(
        self,
        rngtype: int = DEFAULT,
        seed: Seed = None,
        offset: SupportsIndex | None = None,
        stream: Any = None,
        is_host: bool = False,
    ) -> None:
        if rngtype not in range(self.DEFAULT, self.XORWOW + len(ENGINES)):
            raise RocRandError(TYPE_ERROR, f"{rngtype!r} is not a type of PRNG")
        super().__init__(stream, is_host)
        self._index = max(int(rngtype) - self.XORWOW, 0)
        self._engine, self._offset = ENGINES[self._index], 0
        self._set_seed(seed)
        if offset is not None:
            self.offset = offset

    @property
    def seed(self) -> Seed:
        """Setting it restarts the generator at its offset."""
        return self._seed

    @seed.setter
    def seed(self, seed: Seed) -> None:
        self._set_seed(seed)

    def _set_seed(self, seed: Any) -> None:
        engine, number = self._engine, 0
        if engine is engines.LFSR113:
            words = _lfsr113_words(seed)
        else:
            number = 0 if seed is None else wrapped(seed, "seed")
            words = [] if engine._layout.is_twister else engine._rocrand_words(number)
        live, name = _live_components(engine, words), engine.__name__
        if not any(live):
            raise ValueError(f"the seed {seed} would make {name}'s output constant")
        if not all(live):
            message = f"the seed {seed} leaves part of {name} at zero, which shortens its period"
            warnings.warn(message, RuntimeWarning, stacklevel=3)
        with self._lock:
            self._seed: Seed = seed
            self._number, self._words = number, words
            self._order = None

    @property
    def offset(self) -> int:
        """Setting it restarts the generator there."""
        return self._offset

    @offset.setter
    def offset(self, offset: SupportsIndex) -> None:
        if self._engine._layout.is_twister:
            raise RocRandError(TYPE_ERROR, f"{self._engine.__name__} takes no offset")
        with self._lock:
            self._offset, self._order = unsigned(offset, "offset", 64), None

    def _accept(self, kind: int, count: int) -> int:
        if kind != Kind.LONG_WORDS:
            return kind
        if self._engine._layout.native_words == 1:
            raise RocRandError(TYPE_ERROR, "64-bit integers need a 64-bit engine")
        return Kind.WORDS

    def _run(self, request: Request, stream: int) -> None:
        gpu, order = self._gpu, self._order or self._new_order(stream)
        if gpu is None or self._states is None or self._states._queue.handle == stream:
            self._fill_from(order, request, stream)
            return
        with GpuWork(gpu, stream) as work:
            work.follow(self._states, self._states._queue.handle)
            self._fill_from(order, request, stream)

    def _new_order(self, stream: int) -> Order:
        words = self._words
        if issubclass(self._engine, CounterEngine):
            words = self._engine.from_rocrand(self._number, 0, self._offset)._get_words()
        order = Order(self._index, words, self._number, self._offset, self._gpu)
        if order.state_bytes and self._states is None:
            if self._gpu is None:
                self._states = np.empty(order.state_bytes + 63, np.uint8)  # to start a cache line
            else:
                on = self._stream if self._queue is not None else stream
                self._states = DeviceArray(order.state_bytes, np.uint8, self._gpu, on)
        return order

    def _fill_from(self, order: Order, request: Request, stream: int) -> None:
        if order is not self._order and self._states is not None:
            ptr = -(-self._states.ctypes.data // 64) * 64 if self._gpu is None else self._states.ptr
            order.start(ptr, stream)
        self._order = order
        order.fill(request, stream)
