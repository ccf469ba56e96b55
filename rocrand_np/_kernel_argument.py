"""Arguments for users' kernels. rocrand_np/kernel/ has the structs that read them."""

import ctypes
from collections.abc import Sequence
from functools import cache
from typing import Any

import numpy as np

TABLE_TAG = 0x7272_6E70_0001_0000
SOBOL_TAG, FIRST_ENGINE_TAG = TABLE_TAG + 1, TABLE_TAG + 2


class KernelArgument(np.ndarray[Any, Any]):
    """A struct for a kernel to take by value, as a NumPy array of one record.

    CuPy takes it as it is, and so does Numba once `rocrand_np.numba` is imported. hip-python and
    cuda-bindings take its `as_ctypes`.
    """

    __module__ = "rocrand_np"
    _table: object = None  # whose address it holds

    def __array_finalize__(self, source: Any) -> None:
        self._table = getattr(source, "_table", None)

    def as_ctypes(self) -> ctypes.Structure:
        """The same memory as a ctypes structure."""
        return _structure(self.nbytes // 8).from_buffer(self.data)

    def __reduce_ex__(self, protocol: Any) -> Any:
        if self._table is not None:
            raise TypeError(
                "this argument holds an address: pickle the object that made it instead"
            )
        return self.__reduce__()


@cache
def _structure(count: int) -> type[ctypes.Structure]:
    fields = [("numbers", ctypes.c_uint64 * count)]
    return type("KernelArgument", (ctypes.Structure,), {"_fields_": fields})


@cache
def _record(kind: str, count: int) -> np.dtype[np.void]:
    return np.dtype([(kind, np.uint64, (count,))])


def kernel_argument(kind: str, numbers: Sequence[int], table: object = None) -> KernelArgument:
    argument = np.array(numbers, np.uint64).view(_record(kind, len(numbers)), KernelArgument)
    argument._table = table
    return argument
