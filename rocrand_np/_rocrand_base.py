"""What rocRAND's two kinds of generator share: from a method's arguments to a call."""

import operator
from abc import ABC, abstractmethod
from typing import Any, NoReturn, SupportsIndex

import numpy as np

from ._devices import find_gpu
from ._rocrand_calls import LARGEST_RATE, Caller, Kind, Request
from ._state import unsigned
from ._streams import as_queue

TYPE_ERROR, OUT_OF_RANGE, LENGTH_NOT_MULTIPLE = 103, 104, 105

Kinds = dict[np.dtype[Any], Kind]
FLOATS = [np.dtype(code) for code in "efd"]
INTEGERS: Kinds = {np.dtype(x): Kind.WORDS for x in "bBhHiI"} | {
    np.dtype(x): Kind.LONG_WORDS for x in "qQ"
}
UNIFORMS: Kinds = {x: Kind(Kind.UNIFORM_HALF + i) for i, x in enumerate(FLOATS)}
NORMALS: Kinds = {x: Kind(Kind.NORMAL_HALF + i) for i, x in enumerate(FLOATS)}
COUNTS: Kinds = {np.dtype(x): Kind.POISSON for x in "iI"}


class RocRandError(Exception):
    """A call that rocRAND refuses. `value` is its status code."""

    __module__ = "rocrand_np.rocrand"

    def __init__(self, value: int, reason: str = "") -> None:
        super().__init__(value, reason)
        self.value = value

    def __str__(self) -> str:
        return f"{self.args[1]} (status {self.value})"


class RNG(Caller, ABC):
    """The methods of `PRNG` and `QRNG`.

    Each fills the first `size` elements of `ary`, or all of them, in memory order, and returns
    nothing. `ary` is a contiguous NumPy array or, unless `is_host` is set, a GPU array. A call
    that is refused leaves the generator where it was.
    """

    __module__ = "rocrand_np.rocrand"

    def __init__(self, stream: Any, is_host: bool) -> None:
        super().__init__(None if is_host else find_gpu("gpu"))
        self.stream = stream

    @property
    def is_host(self) -> bool:
        return self._gpu is None

    @property
    def stream(self) -> Any:
        """The GPU stream to work on. With None, the array's own or the default stream."""
        return self._stream

    @stream.setter
    def stream(self, stream: Any) -> None:
        self._queue = None if stream is None or self._gpu is None else as_queue(stream, self._gpu)
        self._stream = stream

    def __reduce__(self) -> NoReturn:
        raise TypeError("rocRAND's generators cannot be copied or pickled")

    def generate(self, ary: Any, size: SupportsIndex | None = None) -> None:
        """Random bits, for integers of 8, 16 or 32 bits, or 64 from a 64-bit engine."""
        self._fill(INTEGERS, ary, size)

    def uniform(self, ary: Any, size: SupportsIndex | None = None) -> None:
        """Uniforms in (0, 1], as float16, float32 or float64."""
        self._fill(UNIFORMS, ary, size)

    def normal(
        self, ary: Any, mean: float, stddev: float, size: SupportsIndex | None = None
    ) -> None:
        """Normals, as float16, float32 or float64."""
        self._fill(NORMALS, ary, size, float(mean), float(stddev))

    def lognormal(
        self, ary: Any, mean: float, stddev: float, size: SupportsIndex | None = None
    ) -> None:
        """The exponentials of those normals."""
        self._fill(NORMALS, ary, size, float(mean), float(stddev), True)

    def poisson(self, ary: Any, lmbd: float, size: SupportsIndex | None = None) -> None:
        """Poisson counts, as 32-bit integers. Above a rate of 4000 they are rounded normals."""
        if not 0 < float(lmbd) <= LARGEST_RATE:
            raise RocRandError(OUT_OF_RANGE, f"lmbd must be above 0 and up to {LARGEST_RATE:g}")
        self._fill(COUNTS, ary, size, float(lmbd))

    @abstractmethod
    def _accept(self, kind: int, count: int) -> int:
        """Raise if the call is refused, or return the kind that the kernels know it by."""

    @abstractmethod
    def _run(self, request: Request, stream: int) -> None: ...


def wrapped(value: SupportsIndex, name: str) -> int:
    """A 64-bit number, which as in C may be given as a negative one."""
    number = operator.index(value)
    return unsigned(number + 2**64 if -(2**63) <= number < 0 else number, name, 64)
