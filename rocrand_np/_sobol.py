"""Sobol sequences."""

from functools import lru_cache
from importlib.resources import files
from typing import Any, Literal, SupportsIndex

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from ._allocation import allocate, as_shape
from ._capture import refuse_capture
from ._device_array import DeviceArray
from ._devices import find_gpu
from ._foreign import as_host, is_contiguous, layout_of, shape_of
from ._generator import Generator, default_rng
from ._kernel_argument import SOBOL_TAG, KernelArgument, kernel_argument
from ._locks import new_lock
from ._points import RECORD_BYTES, PointFiller, expand
from ._state import FORMAT_VERSION, Seed, check_version, thread_limit, unsigned
from ._streams import as_queue
from ._tables import ANY_STREAM, CdfTable, Discrete, Table, as_discrete, poisson_weights

MAX_DIMENSIONS = 21201
STATE_KEYS = {"d", "bits", "device", "threads", "scramble", "position"}

Order = Literal["C", "F"] | None


def _scramble_numbers(rng: Any, d: int, bits: int) -> NDArray[np.uint64]:
    if isinstance(rng, np.random.BitGenerator):
        rng = np.random.Generator(rng)
    elif not isinstance(rng, (Generator, np.random.Generator, np.random.RandomState)):
        rng = default_rng(rng)
    return np.frombuffer(rng.bytes(8 * d * (bits + 1)), np.uint64).reshape(d, bits + 1)


def direction_numbers(d: int, bits: int, random: NDArray[np.uint64] | None) -> NDArray[np.uint64]:
    """A column of 64-bit fractions for each dimension, with its shift last."""
    with (files("rocrand_np._built") / "joe_kuo.bin").open("rb") as file:
        return expand(file.read(RECORD_BYTES * d), bits, random)


def point_table(fractions: NDArray[np.uint64], words: int) -> Table:
    """Their high words, or both words with the high one first."""
    high = fractions >> 32
    if words == 1:
        return Table(high.astype(np.uint32, order="C"))
    return Table(np.ascontiguousarray(high | fractions << 32))


@lru_cache(maxsize=4)
def _poisson_table(lam: float) -> CdfTable:
    return CdfTable(*poisson_weights(lam))


class Sobol:
    """Sobol points, with the interface of ``scipy.stats.qmc.Sobol`` and the same bits everywhere.

    It is not a BitGenerator, because rejection samplers would ruin the points. Every value here is
    an inverse CDF of one coordinate.

    Parameters
    ----------
    d : int
        Dimensions, up to 21,201.
    scramble : bool, optional
        Whether to apply a random linear scramble and digital shift. Each point is then uniform, so
        independent replicates give error bars. Without it, the points are SciPy's, from the origin.
    bits : 32 or 64, optional
        Of a coordinate. There are 2**bits points.
    rng : optional
        For the scramble: a seed, or any generator of NumPy's or ours, which is advanced.
    device, threads : optional
        As for `Generator`.

    Notes
    -----
    The methods give the next `n` points as an array of shape (n, d). Powers of two are best. They
    take `dtype`, `out` and `stream` as `Generator`'s do, though not float16, and `order`, "C" or
    "F". With `out`, its own `n` and order are the defaults. A refused call takes no points.

    References
    ----------
    Joe and Kuo, "Constructing Sobol sequences with better two-dimensional projections", SIAM
    Journal on Scientific Computing 30(5) (2008).

    Examples
    --------
    >>> rr.Sobol(2, scramble=False).random(3).tolist()
    [[0.0, 0.0], [0.5, 0.5], [0.75, 0.25]]
    """

    __module__ = "rocrand_np"

    def __init__(
        self,
        d: SupportsIndex,
        *,
        scramble: bool = True,
        bits: int = 32,
        rng: Seed | Generator | np.random.Generator | np.random.BitGenerator = None,
        device: str = "cpu",
        threads: int | None = None,
    ) -> None:
        self._configure(d, bits, device, threads)
        self._use(_scramble_numbers(rng, self._d, self._bits) if scramble else None)

    def _configure(self, d: SupportsIndex, bits: int, device: str, threads: int | None) -> None:
        self._d, self._bits = unsigned(d, "d"), unsigned(bits, "bits")
        if self._d > MAX_DIMENSIONS:
            raise ValueError(f"d must be at most {MAX_DIMENSIONS}")
        if self._bits not in (32, 64):
            raise ValueError("bits must be 32 or 64")
        self._threads = thread_limit(threads)
        self._gpu = None if device == "cpu" else find_gpu(device)
        self._lock, self._position = new_lock(), 0

    def _use(self, random: NDArray[np.uint64] | None) -> None:
        self._fractions = direction_numbers(self._d, self._bits, random)
        self._random = random
        self._tables: dict[int, Table] = {}

    def _table_for(self, words: int) -> Table:
        if words not in self._tables:
            self._tables[words] = point_table(self._fractions, words)
        return self._tables[words]

    @property
    def d(self) -> int:
        return self._d

    @property
    def bits(self) -> int:
        return self._bits

    @property
    def scramble(self) -> bool:
        return self._random is not None

    @property
    def device(self) -> str:
        return self._gpu or "cpu"

    @property
    def num_generated(self) -> int:
        """The index of the next point."""
        return self._position

    def __repr__(self) -> str:
        return (
            f"Sobol({self.d}, scramble={self.scramble}, bits={self.bits}, device='{self.device}')"
        )

    def __getstate__(self) -> dict[str, Any]:
        return {
            "version": FORMAT_VERSION,
            "d": self._d,
            "bits": self._bits,
            "device": str(self.device),
            "threads": self._threads,
            "scramble": None if self._random is None else self._random.tobytes(),
            "position": self._position,
        }

    def __setstate__(self, state: dict[str, Any]) -> None:
        check_version(state)
        if not state.keys() >= STATE_KEYS:
            raise ValueError(f"state must have the keys {sorted(STATE_KEYS)}")
        new, random = object.__new__(Sobol), state["scramble"]
        new._configure(state["d"], state["bits"], state["device"], state["threads"])
        if random is not None:
            random = np.frombuffer(random, np.uint64).reshape(new.d, new.bits + 1)
        new._use(random)
        vars(self).update(vars(new.fast_forward(state["position"])))

    def reset(self) -> "Sobol":
        """Go back to the first point, with the same scramble. Returns self."""
        with self._lock:
            self._position = 0
        return self

    def fast_forward(self, n: SupportsIndex) -> "Sobol":
        """Skip `n` points, in constant time. Returns self."""
        with self._lock:
            self._position += self._available(n)
        return self

    def _available(self, n: SupportsIndex) -> int:
        count = unsigned(n, "n")
        if self._position + count > 2**self._bits:
            raise ValueError(
                f"there are only 2**{self._bits} points: {self._position} have been used, and "
                f"{count} more were asked for"
            )
        return count

    def _fill(
        self,
        name: str,
        parameters: tuple[Any, ...],
        n: SupportsIndex | None,
        order: Order,
        dtype: DTypeLike | None,
        out: Any,
        stream: Any,
        table: Table | None = None,
    ) -> Any:
        if order not in ("C", "F", None):
            raise ValueError(f'order must be "C" or "F", not {order!r}')
        if n is None:
            n = (*shape_of(out), 1)[0]
        with self._lock:
            shape = (self._available(n), self._d)
            if out is None:
                kind = np.dtype((np.int64 if table else np.float64) if dtype is None else dtype)
                if self._gpu is None:
                    out = np.empty(shape, kind, order or "C")
                else:
                    queue = as_queue(stream, self._gpu)
                    out = allocate(
                        DeviceArray, as_shape(shape), kind, self._gpu, queue, order == "F"
                    )
            layout = layout_of(out)
            if getattr(layout, "dtype", None) == np.float16:
                raise TypeError("Sobol points need float32 or float64")
            fits = getattr(layout, "shape", None) == shape  # or the filler refuses it
            fortran = fits and not is_contiguous(shape, layout.strides, layout.dtype.itemsize)
            if order and min(shape) > 1 and fits and fortran != (order == "F"):
                raise ValueError(f"out is not in {order} order")
            # An inverse CDF takes the middle of a coordinate's interval, which is never 0.
            last_word = 2**31 if self._bits == 32 and name != "fraction" else 0
            filler = PointFiller(
                self._gpu,
                self._threads,
                self._table_for,
                self._d,
                fortran,
                self._position % 2**64,
                shape[0],
                last_word,
            )
            filler._fill(name, parameters, shape, dtype, out, stream, table)
            self._position += shape[0]
        return out

    def random(
        self,
        n: SupportsIndex | None = None,
        *,
        order: Order = None,
        dtype: DTypeLike | None = None,
        out: Any = None,
        stream: Any = None,
    ) -> Any:
        """The next `n` points, or one. Coordinates are rounded down, so they are below 1."""
        return self._fill("fraction", (), n, order, dtype, out, stream)

    def random_base2(
        self,
        m: SupportsIndex,
        *,
        order: Order = None,
        dtype: DTypeLike | None = None,
        out: Any = None,
        stream: Any = None,
    ) -> Any:
        """The next 2**m points. Raises ValueError unless the total so far is then a power of 2."""
        with self._lock:
            n = 1 << unsigned(m, "m", 7)
            if (self._position + n).bit_count() != 1:
                raise ValueError(
                    f"{self._position} + 2**{m} points are not balanced; random() allows that"
                )
            return self.random(n, order=order, dtype=dtype, out=out, stream=stream)

    def normal(
        self,
        n: SupportsIndex | None = None,
        loc: ArrayLike = 0.0,
        scale: ArrayLike = 1.0,
        *,
        order: Order = None,
        dtype: DTypeLike | None = None,
        out: Any = None,
        stream: Any = None,
    ) -> Any:
        """Normal quantiles of the points, which are finite. Parameters broadcast to (n, d)."""
        return self._fill("normal", (loc, scale), n, order, dtype, out, stream)

    def lognormal(
        self,
        n: SupportsIndex | None = None,
        mean: ArrayLike = 0.0,
        sigma: ArrayLike = 1.0,
        *,
        order: Order = None,
        dtype: DTypeLike | None = None,
        out: Any = None,
        stream: Any = None,
    ) -> Any:
        """``exp(normal(n, mean, sigma))``."""
        return self._fill("lognormal", (mean, sigma), n, order, dtype, out, stream)

    def poisson(
        self,
        n: SupportsIndex | None = None,
        lam: float = 1.0,
        *,
        order: Order = None,
        dtype: DTypeLike | None = None,
        out: Any = None,
        stream: Any = None,
    ) -> Any:
        """Poisson quantiles of the points, for one rate from 0 to 1e10."""
        given = as_host(lam)
        if given.ndim:
            raise TypeError("lam must be a scalar")
        return self._look_up(_poisson_table(float(given)), n, order, dtype, out, stream)

    def discrete(
        self,
        n: SupportsIndex | None,
        table: Discrete,
        *,
        order: Order = None,
        dtype: DTypeLike | None = None,
        out: Any = None,
        stream: Any = None,
    ) -> Any:
        """Quantiles of a `Discrete` table's weights, by their CDF whatever its method."""
        return self._look_up(as_discrete(table)._cdf, n, order, dtype, out, stream)

    def _look_up(
        self,
        table: CdfTable,
        n: SupportsIndex | None,
        order: Order,
        dtype: DTypeLike | None,
        out: Any,
        stream: Any,
    ) -> Any:
        table.check_room(dtype, out)
        return self._fill("cdf", (0, table.bits, table.offset), n, order, dtype, out, stream, table)

    def kernel_state(self, n: SupportsIndex) -> KernelArgument:
        """Reserve the next `n` points for one launch of your kernel on this engine's device.

        The kernel takes the result by value, as a ``rocrand_np::SobolState``.
        """
        refuse_capture()
        with self._lock:
            count, table = self._available(unsigned(n, "n", 64)), self._table_for(2)
            address, first = table.address(self._gpu, ANY_STREAM), self._position % 2**64
            self._position += count
        middle = 2**31 if self._bits == 32 else 0
        numbers = [SOBOL_TAG, address, first, middle, count, self._d]
        return kernel_argument("SobolState", numbers, table)

    def to_scipy(self) -> Any:
        """A ``scipy.stats.qmc.QMCEngine`` that takes its points from this engine.

        SciPy's further replicates get scrambles that derive from this one.
        """
        from ._scipy import SobolEngine

        seed = 0 if self._random is None else self._random[:1].ravel().tolist()
        return SobolEngine(seed=np.random.default_rng(seed), source=self, fresh=False)
