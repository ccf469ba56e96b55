"""Generator's distributions of integers."""

import operator
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, DTypeLike

from ._allocation import as_shape
from ._device_array import Size
from ._filler import Filler
from ._foreign import on_gpu
from ._tables import Discrete, as_discrete


def _bound(value: Any, name: str, less: int) -> tuple[Any, int]:
    """A bound as the kernels take it, and how much of `less` is still to be taken off.

    An open end of 2**64 fits no dtype, so Python's own integers are closed here.
    """
    if not isinstance(value, (int, np.integer)):
        if on_gpu(value) is not None:
            return value, less
        array = np.asarray(value)
        if array.ndim and array.dtype.kind in "biu":
            return array, less
        if array.ndim:
            whole = [_bound(x, name, less)[0] for x in np.asarray(value, object).flat]
            if min(whole, default=0) < 0 and max(whole) >= 2**63:
                raise ValueError(f"{name} is out of bounds for the dtype")
            kind = np.uint64 if max(whole, default=0) >= 2**63 else np.int64
            return np.array(whole, kind).reshape(array.shape), 0
    number = int(value) - less
    if not -(2**63) <= number < 2**64:
        raise ValueError(f"{name} is out of bounds for the dtype")
    return number, 0


class Counts(Filler):
    def words(
        self,
        size: Size | None = None,
        dtype: DTypeLike | None = None,
        out: Any = None,
        *,
        stream: Any = None,
    ) -> Any:
        """The engine's stream itself, as uint32."""
        return self._fill("words", (), size, dtype, out, stream)

    def bytes(self, length: int) -> bytes:
        """Random bytes, on the host whatever the device: the words, lowest byte first."""
        length = operator.index(length)
        if length < 0:
            raise ValueError("length must not be negative")
        return self._bytes(length)

    def integers(
        self,
        low: ArrayLike,
        high: ArrayLike | None = None,
        size: Size | None = None,
        dtype: DTypeLike | None = None,
        endpoint: bool = False,
        *,
        out: Any = None,
        stream: Any = None,
    ) -> Any:
        """Integers in [low, high), or [0, low) if there is no `high`. `endpoint` closes the range.

        `dtype` may be bool too. A value takes two words, or three if any range is above 2**32, so
        no probability is off by 2**-32 of itself.
        """
        if high is None:
            low, high = 0, low
        try:
            low, _ = _bound(low, "low", 0)
            high, is_open = _bound(high, "high", not endpoint)
            return self._fill("integers", (low, high, is_open, low, high), size, dtype, out, stream)
        except ValueError:
            if size is None or 0 not in as_shape(size):
                raise
        # As in NumPy, an empty result takes any bounds.
        return self._fill("integers", (0,) * 5, size, dtype, out, stream)

    def discrete(
        self,
        table: Discrete,
        size: Size | None = None,
        *,
        dtype: DTypeLike | None = None,
        out: Any = None,
        stream: Any = None,
    ) -> Any:
        """Values from a `Discrete` table."""
        built = as_discrete(table)._table
        built.check_room(dtype, out)
        return self._fill(
            built.method, (0, built.bits, built.offset), size, dtype, out, stream, built
        )

    def poisson(
        self,
        lam: ArrayLike = 1.0,
        size: Size | None = None,
        *,
        dtype: DTypeLike | None = None,
        out: Any = None,
        stream: Any = None,
    ) -> Any:
        """Poisson counts with mean `lam`, from 0 to about 9.2e18. Exact at every rate."""
        return self._fill("poisson", (lam,), size, dtype, out, stream)

    def binomial(
        self,
        n: ArrayLike,
        p: ArrayLike,
        size: Size | None = None,
        *,
        dtype: DTypeLike | None = None,
        out: Any = None,
        stream: Any = None,
    ) -> Any:
        """The successes in n >= 0 trials that each have chance `p`."""
        return self._fill("binomial", (n, p), size, dtype, out, stream)

    def negative_binomial(
        self,
        n: ArrayLike,
        p: ArrayLike,
        size: Size | None = None,
        *,
        dtype: DTypeLike | None = None,
        out: Any = None,
        stream: Any = None,
    ) -> Any:
        """The failures before n > 0 successes, with chance 0 < p <= 1 each."""
        return self._fill("negative_binomial", (n, p), size, dtype, out, stream)

    def hypergeometric(
        self,
        ngood: ArrayLike,
        nbad: ArrayLike,
        nsample: ArrayLike,
        size: Size | None = None,
        *,
        dtype: DTypeLike | None = None,
        out: Any = None,
        stream: Any = None,
    ) -> Any:
        """The good items among `nsample` taken without replacement. Each kind is below 10**9."""
        return self._fill("hypergeometric", (ngood, nbad, nsample), size, dtype, out, stream)

    def geometric(
        self,
        p: ArrayLike,
        size: Size | None = None,
        *,
        dtype: DTypeLike | None = None,
        out: Any = None,
        stream: Any = None,
    ) -> Any:
        """The trials up to the first success, with chance 0 < p <= 1 each. At most 2**63 - 1."""
        return self._fill("geometric", (p,), size, dtype, out, stream)

    def logseries(
        self,
        p: ArrayLike,
        size: Size | None = None,
        *,
        dtype: DTypeLike | None = None,
        out: Any = None,
        stream: Any = None,
    ) -> Any:
        """Counts from 1 with probability proportional to p**k / k, for 0 <= p < 1."""
        return self._fill("logseries", (p,), size, dtype, out, stream)

    def zipf(
        self,
        a: ArrayLike,
        size: Size | None = None,
        *,
        dtype: DTypeLike | None = None,
        out: Any = None,
        stream: Any = None,
    ) -> Any:
        """Counts from 1 with probability proportional to k**-a, for a > 1, cut off at 2**63."""
        return self._fill("zipf", (a,), size, dtype, out, stream)
