"""Bulk generation."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, DTypeLike

from ._bit_generator import Engine
from ._device_array import Size
from ._devices import find_gpu
from ._engines import Philox4x32_10
from ._filler import LOGNORMAL, NORMAL, RANDOM, UNIFORM, WORDS, Filler
from ._state import Seed, unsigned


class Generator(Filler):
    """Fills arrays from a bit generator, with the same bits on every device.

    Parameters
    ----------
    bit_generator : one of this package's engines
        Each fill takes its next words and leaves it just past them.
    device : str, optional
        "cpu", "gpu" or "gpu:N". A GPU that is not there raises GpuError.
    threads : int, optional
        The most CPU threads for a large fill; by default, the cores that the process may use.

    Notes
    -----
    The methods have NumPy's arguments, broadcasting and errors. Every one also takes

    dtype
        float64 or float32; by default that of `out`, or float64. Parameters are rounded to it.
    out
        A contiguous array on the generator's device, which is filled in memory order and returned.
    stream
        The GPU stream to fill on; by default the one that `out` belongs to, or the default stream.

    They return an ndarray on the CPU and a DeviceArray on a GPU, or a Python scalar when the
    parameters are scalars and there is no `size` or `out`. A call that is refused leaves the bit
    generator where it was.

    Examples
    --------
    >>> rr.Generator(rr.XORWOW.from_rocrand(123)).words(1)
    array([2008776621], dtype=uint32)
    """

    __module__ = "rocrand_np"

    def __init__(
        self, bit_generator: Engine, device: str = "cpu", *, threads: int | None = None
    ) -> None:
        if not isinstance(bit_generator, Engine):
            raise TypeError(
                "bit_generator must be an instance of a rocrand_np engine, such as "
                f"Philox4x32_10(seed), not {bit_generator!r}"
            )
        if threads is not None and not (threads := unsigned(threads, "threads")):
            raise ValueError("threads must be at least 1")
        super().__init__(bit_generator, None if device == "cpu" else find_gpu(device), threads)

    @property
    def bit_generator(self) -> Engine:
        return self._engine

    @property
    def device(self) -> str:
        return self._gpu or "cpu"

    @property
    def threads(self) -> int | None:
        return self._threads

    def __repr__(self) -> str:
        return f"Generator({type(self._engine).__name__}, device='{self.device}')"

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self._engine, str(self.device)), {"threads": self._threads}

    def __setstate__(self, state: dict[str, Any]) -> None:
        super().__init__(self._engine, self._gpu, state["threads"])

    def spawn(self, n_children: int) -> list["Generator"]:
        """Independent generators on the same device, from the bit generator's seed sequence."""
        children = self._engine.spawn(unsigned(n_children, "n_children"))
        return [type(self)(child, self.device, threads=self._threads) for child in children]

    def words(
        self,
        size: Size | None = None,
        dtype: DTypeLike | None = None,
        out: Any = None,
        *,
        stream: Any = None,
    ) -> Any:
        """The engine's stream itself, as uint32."""
        return self._fill(WORDS, 0.0, 1.0, size, dtype, out, stream)

    def random(
        self,
        size: Size | None = None,
        dtype: DTypeLike | None = None,
        out: Any = None,
        *,
        stream: Any = None,
    ) -> Any:
        """Uniform values in [0, 1): exactly those of ``np.random.Generator(bg).random``.

        They are multiples of 2**-24 (float32, one word each) or 2**-53 (float64, two words).
        """
        return self._fill(RANDOM, 0.0, 1.0, size, dtype, out, stream)

    def uniform(
        self,
        low: ArrayLike = 0.0,
        high: ArrayLike = 1.0,
        size: Size | None = None,
        *,
        dtype: DTypeLike | None = None,
        out: Any = None,
        stream: Any = None,
    ) -> Any:
        """Uniform values in [low, high): ``low + (high - low) * random()``.

        A value that would round to `high` becomes `low`. Raises ValueError if high < low, and
        OverflowError if the difference is not finite in the dtype.
        """
        return self._fill(UNIFORM, low, high, size, dtype, out, stream)

    def standard_normal(
        self,
        size: Size | None = None,
        dtype: DTypeLike | None = None,
        out: Any = None,
        *,
        stream: Any = None,
    ) -> Any:
        """Normal values with mean 0 and deviation 1, by the inverse CDF.

        A float32 takes one word and reaches ±6.3. A float64 takes two and reaches ±9.1.
        """
        return self._fill(NORMAL, 0.0, 1.0, size, dtype, out, stream)

    def normal(
        self,
        loc: ArrayLike = 0.0,
        scale: ArrayLike = 1.0,
        size: Size | None = None,
        *,
        dtype: DTypeLike | None = None,
        out: Any = None,
        stream: Any = None,
    ) -> Any:
        """``loc + scale * standard_normal()``, rounded once. Raises ValueError if scale < 0."""
        return self._fill(NORMAL, loc, scale, size, dtype, out, stream)

    def lognormal(
        self,
        mean: ArrayLike = 0.0,
        sigma: ArrayLike = 1.0,
        size: Size | None = None,
        *,
        dtype: DTypeLike | None = None,
        out: Any = None,
        stream: Any = None,
    ) -> Any:
        """``exp(normal(mean, sigma))``. Raises ValueError if sigma < 0."""
        return self._fill(LOGNORMAL, mean, sigma, size, dtype, out, stream)


def default_rng(
    seed: Seed | Engine | Generator | np.random.Generator = None,
    *,
    device: str = "cpu",
    threads: int | None = None,
) -> Generator:
    """A Generator on Philox4x32_10.

    `seed` is anything that NumPy's SeedSequence takes. Given one of this package's engines, or a
    generator that holds one, the result draws from that engine instead.

    Examples
    --------
    >>> rr.default_rng(42).standard_normal((2, 3), dtype=np.float32).shape
    (2, 3)
    """
    source: Any = seed.bit_generator if isinstance(seed, (Generator, np.random.Generator)) else seed
    if not isinstance(source, np.random.BitGenerator):
        source = Philox4x32_10(source)
    return Generator(source, device, threads=threads)
