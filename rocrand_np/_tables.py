"""Tables that fills read, on whichever device they run."""

import operator
from functools import cached_property
from typing import Any, Literal, SupportsIndex

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from ._broadcast import address_of
from ._device_array import DeviceArray
from ._devices import Gpu, find_gpu
from ._distribution import DISTRIBUTIONS
from ._foreign import as_host, layout_of
from ._kernel_argument import TABLE_TAG, KernelArgument, kernel_argument
from ._preparation import build_table

MAX_RATE = 1e10  # its table has two million entries
ANY_STREAM = -1


def poisson_weights(lam: float) -> tuple[NDArray[np.float64], int]:
    """The weights of the counts at one rate, and the first count."""
    rate = np.float64(lam)
    if not 0 <= rate <= MAX_RATE:
        raise ValueError(f"lam must be from 0 to {MAX_RATE:g}")
    found = DISTRIBUTIONS["poisson"].tabulate(rate.tobytes(), rate)
    assert found is not None
    return found


class Table:
    """A contiguous host array that never changes, and is copied to each GPU once."""

    def __init__(self, entries: NDArray[Any]) -> None:
        self.entries = entries
        self._copies: dict[Gpu, DeviceArray] = {}
        self._address = address_of(entries)

    def __getstate__(self) -> dict[str, Any]:
        return {key: value for key, value in vars(self).items() if not key.startswith("_")}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        Table.__init__(self, np.require(self.entries, requirements=["C", "A"]))

    def address(self, gpu: Gpu | None, stream: int) -> int:
        if gpu is None:
            return self._address
        copy = self._copies.get(gpu)
        if copy is None:
            copy = DeviceArray(self.entries.nbytes, np.uint8, gpu)
            gpu._copy(copy.ptr, self._address, copy.nbytes, 0)
            copy = self._copies.setdefault(gpu, copy)  # another thread may have been first
        if stream and not copy._lent:  # from now on any stream may read it
            gpu._call("StreamSynchronize", 0)
            copy._lent = True
        return copy.ptr


class AliasTable(Table):
    method = "alias"

    def __init__(self, weights: NDArray[np.float64], offset: int) -> None:
        entries, self.bits = build_table(weights, self.method == "alias")
        self.offset, self.count = offset, len(weights)
        super().__init__(entries)

    def check_room(self, dtype: DTypeLike | None, out: Any) -> None:
        given = dtype if out is None else getattr(layout_of(out), "dtype", None)
        if given is not None and np.dtype(given).kind in "iu":
            limits = np.iinfo(np.dtype(given).str)
            if not limits.min <= self.offset <= limits.max + 1 - self.count:
                raise ValueError(f"the table's values do not fit {limits.dtype}")


class CdfTable(AliasTable):
    method = "cdf"


class Discrete:
    """A table of the values offset, offset + 1, ..., for `Generator.discrete`.

    It is built once, in O(n) time, and serves any generator on any device. It holds integers only.
    Each probability is within 2**-60 of its normalised weight, and a weight of 0 never comes up.

    Parameters
    ----------
    weights : 1-D array, on the host or a GPU
        Fewer than 2**32 finite numbers, none negative and not all 0. They need not sum to 1.
    offset : int, optional
        The first value. All values must fit an int64.
    method : "alias" or "cdf", optional
        "alias" takes one look-up a draw. "cdf" takes a few, and its values rise with the words.

    Examples
    --------
    >>> rr.default_rng(1).discrete(rr.Discrete([0, 5, 0], offset=10), 3)
    array([11, 11, 11])
    """

    __module__ = "rocrand_np"

    def __init__(
        self,
        weights: ArrayLike,
        offset: SupportsIndex = 0,
        method: Literal["alias", "cdf"] = "alias",
    ) -> None:
        if method not in ("alias", "cdf"):
            raise ValueError(f'method must be "alias" or "cdf", not {method!r}')
        given, offset = as_host(weights), operator.index(offset)
        if given.ndim != 1 or not 0 < given.size < 2**32:
            raise ValueError("weights must be 1-dimensional, with 1 to 2**32 - 1 entries")
        self._weights = given.astype(
            np.float64, casting="unsafe" if given.dtype == object else "same_kind"
        )
        self._weights.flags.writeable = False
        if not (self._weights.min() >= 0 and 0 < self._weights.max() < np.inf):
            raise ValueError("weights must be finite, not negative and not all 0")
        if not -(2**63) <= offset <= 2**63 - given.size:
            raise ValueError("with this offset, the values do not fit an int64")
        self._table = (AliasTable if method == "alias" else CdfTable)(self._weights, offset)

    @classmethod
    def poisson(cls, lam: float, method: Literal["alias", "cdf"] = "alias") -> "Discrete":
        """The table of Poisson counts, for a rate up to 1e10.

        Up to 10,000 it is the one that `Generator.poisson` uses for a scalar rate, and with "cdf"
        it is `Sobol.poisson`'s.
        """
        return cls(*poisson_weights(float(lam)), method)

    def kernel_table(self, device: str = "gpu") -> KernelArgument:
        """The table as a ``rocrand_np::KernelTable``, for your kernels on that device.

        It serves any number of launches. Keep it, or this object, until they are queued.
        """
        table = self._table
        address = table.address(None if device == "cpu" else find_gpu(device), ANY_STREAM)
        numbers = [TABLE_TAG, address, table.bits, table.offset % 2**64, self.method == "cdf"]
        return kernel_argument("KernelTable", numbers, table)

    @cached_property
    def _cdf(self) -> CdfTable:
        table = self._table
        return table if isinstance(table, CdfTable) else CdfTable(self._weights, self.offset)

    @property
    def weights(self) -> NDArray[np.float64]:
        return self._weights

    @property
    def offset(self) -> int:
        return self._table.offset

    @property
    def method(self) -> str:
        return self._table.method

    def __len__(self) -> int:
        return len(self._weights)

    def __repr__(self) -> str:
        return f"Discrete(<{len(self)} weights>, offset={self.offset}, method={self.method!r})"

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self._weights, self.offset, self.method)


def as_discrete(table: Any) -> Discrete:
    if not isinstance(table, Discrete):
        raise TypeError(f"table must be an rr.Discrete, not {type(table).__name__}")
    return table
