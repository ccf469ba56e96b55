"""Bulk generation."""

from typing import Any

import numpy as np

from ._bit_generator import Engine
from ._choice import Choice
from ._continuous import Continuous
from ._counts import Counts
from ._devices import find_gpu
from ._engines import Philox4x32_10
from ._multivariate import Multivariate
from ._orders import Orders
from ._state import Seed, thread_limit, unsigned


class Generator(Continuous, Counts, Multivariate, Choice, Orders):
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
    The methods have NumPy's arguments, broadcasting and errors. Parameters may be GPU arrays. They
    also take

    dtype
        By default that of `out`, or else float64 or int64. Reals may be float32, and uniforms and
        normals float16. Counts may be of any integer dtype that is sure to hold them.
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
        threads = thread_limit(threads)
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
