"""rocRAND's Sobol generators, and their tables."""

import operator
from typing import Any, SupportsIndex

import numpy as np
from numpy.typing import NDArray

from ._engines import MT19937
from ._rocrand_base import LENGTH_NOT_MULTIPLE, OUT_OF_RANGE, RNG, TYPE_ERROR, RocRandError
from ._rocrand_calls import Kind, Request
from ._sobol import direction_numbers, point_table
from ._state import unsigned
from ._tables import Table

MAX_DIMENSIONS = 20000
# Each type's bits, and whether it is scrambled.
TYPES = {500: (32, False), 501: (32, False), 502: (32, True), 504: (64, False), 505: (64, True)}
LONG_KINDS = (Kind.UNIFORM_DOUBLE, Kind.NORMAL_DOUBLE, Kind.POISSON, Kind.LONG_WORDS)


def _type(rngtype: int) -> tuple[int, bool]:
    if rngtype not in TYPES:
        raise RocRandError(TYPE_ERROR, f"{rngtype!r} is not a type of QRNG")
    return TYPES[rngtype]


def _dimensions(ndim: SupportsIndex) -> int:
    count = operator.index(ndim)
    if not 1 <= count <= MAX_DIMENSIONS:
        raise RocRandError(OUT_OF_RANGE, f"ndim must be from 1 to {MAX_DIMENSIONS}")
    return count


def direction_vectors(rngtype: int, ndim: SupportsIndex = MAX_DIMENSIONS) -> NDArray[Any]:
    """For ``rocrand_init``: a row of 32 uint32 or 64 uint64 for each dimension of a QRNG type."""
    bits, scrambled = _type(rngtype)
    vectors = direction_numbers(_dimensions(ndim), bits, None)[:bits].T >> (64 - bits)
    rows: NDArray[Any] = vectors + scrambled * MAX_DIMENSIONS * bits
    return np.array(rows, np.uint32 if bits == 32 else np.uint64, order="C")


def scramble_constants(rngtype: int, ndim: SupportsIndex = MAX_DIMENSIONS) -> NDArray[Any]:
    """For ``rocrand_init``: the constant of each dimension, which is 0 for an unscrambled type."""
    bits, scrambled = _type(rngtype)
    rng = np.random.Generator(MT19937.from_rocrand(5489))
    constants = rng.integers(2**bits, size=_dimensions(ndim), dtype=f"u{bits // 8}")
    return np.asarray(constants * scrambled)


class QRNG(RNG):
    """A Sobol generator, with rocRAND's numbers.

    A call's size must be a multiple of `ndim`. It gives all its points' first coordinates, then
    their second, and so on. A call that would pass the last point raises RocRandError.

    Parameters
    ----------
    rngtype : int, optional
        One of the class's constants. `DEFAULT` is SOBOL32.
    ndim : int, optional
        Dimensions, from 1, the default, to 20,000.
    offset : int, optional
        The first point, which the 32-bit types take modulo 2**32.
    stream, is_host : optional
        As for `PRNG`.
    """

    __module__ = "rocrand_np.rocrand"

    DEFAULT = 500
    SOBOL32 = 501
    SCRAMBLED_SOBOL32 = 502
    SOBOL64 = 504
    SCRAMBLED_SOBOL64 = 505

    def __init__(
        self,
        rngtype: int = DEFAULT,
        ndim: SupportsIndex | None = None,
        offset: SupportsIndex | None = None,
        stream: Any = None,
        is_host: bool = False,
    ) -> None:
        self._type, (self._bits, self._scrambled) = rngtype, _type(rngtype)
        super().__init__(stream, is_host)
        self.offset = 0 if offset is None else offset
        self.ndim = 1 if ndim is None else ndim

    @property
    def ndim(self) -> int:
        """Setting it restarts the generator at its offset."""
        return self._ndim

    @ndim.setter
    def ndim(self, ndim: SupportsIndex) -> None:
        with self._lock:
            self._ndim, self.offset = _dimensions(ndim), self._offset
            self._tables: dict[tuple[int, int, bool], Table] = {}

    @property
    def offset(self) -> int:
        """Setting it restarts the generator there."""
        return self._offset

    @offset.setter
    def offset(self, offset: SupportsIndex) -> None:
        with self._lock:
            self._offset = unsigned(offset, "offset", 64)
            self._position: int = self._offset % 2**self._bits

    def _accept(self, kind: int, count: int) -> int:
        if kind == Kind.LONG_WORDS and self._bits == 32:
            raise RocRandError(TYPE_ERROR, "64-bit integers need a 64-bit engine")
        if count % self._ndim:
            raise RocRandError(LENGTH_NOT_MULTIPLE, "the size must be a multiple of ndim")
        if self._position + count // self._ndim > 2**self._bits:
            raise RocRandError(OUT_OF_RANGE, f"there are only 2**{self._bits} points")
        return kind

    def _run(self, request: Request, stream: int) -> None:
        # Integers are a coordinate's top bits. A 32-bit one gives its double when ones follow it.
        shift = 32 - 8 * request.item_bytes if request.kind == Kind.WORDS else 0
        words = 2 if request.kind in LONG_KINDS else 1
        key = words, shift, words == 2 and self._bits == 32 and not request.has_table
        if key not in self._tables:
            self._tables[key] = self._make_table(*key)
        address = self._tables[key].address(self._gpu, stream)
        request.take_points(address, self._ndim, self._position, self._gpu, stream)
        self._position += request.count // self._ndim

    def _make_table(self, words: int, shift: int, ones: bool) -> Table:
        vectors = direction_vectors(self._type, self._ndim)
        rows = np.zeros((65, self._ndim), np.uint64)
        rows[: self._bits] = vectors.T
        if self._scrambled:  # rocRAND's host API takes these, and not its scramble constants
            rows[64] = vectors.ravel()[: self._ndim]
        rows <<= 64 - self._bits
        rows[64] |= 0xFFFFFFFF * ones
        return point_table(rows >> np.uint64(shift), words)
