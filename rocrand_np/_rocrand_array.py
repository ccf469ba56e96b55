"""rocRAND's GPU array."""

import math
import operator
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from ._allocation import as_shape
from ._device_array import DeviceArray, Size
from ._foreign import download, is_contiguous, on_gpu


class DeviceNDArray:
    """A C-contiguous array in GPU memory, which other libraries take through
    ``__cuda_array_interface__``.

    Parameters
    ----------
    shape : int or tuple of ints
    dtype : dtype
    data : optional
        The memory to use: a contiguous GPU array that is large enough, or an address. By default
        new memory, with undefined contents.
    """

    __module__ = "rocrand_np.rocrand"

    def __init__(self, shape: Size, dtype: DTypeLike, data: Any = None) -> None:
        self.shape, self.dtype = as_shape(shape), np.dtype(dtype)
        self.size, self.ndim = math.prod(self.shape), len(self.shape)
        self.nbytes = self.size * self.dtype.itemsize
        self.data = DeviceArray(self.shape, self.dtype) if data is None else data
        self._own = self.data if data is None else None
        found = on_gpu(self.data)
        if found is None:
            self.data = operator.index(getattr(data, "value", data))
        elif found.size * found.dtype.itemsize < self.nbytes or not is_contiguous(
            found.shape, found.strides, found.dtype.itemsize
        ):
            raise ValueError(f"data must be contiguous, and hold {self.nbytes} bytes")

    @property
    def __cuda_array_interface__(self) -> dict[str, Any]:
        base = getattr(self.data, "__cuda_array_interface__", None) or {"data": (self.data, False)}
        layout = {"shape": self.shape, "typestr": self.dtype.str, "strides": None}
        return {"version": 3, "data": base["data"], "stream": base.get("stream"), **layout}

    def copy_to_host(self, ary: NDArray[Any] | None = None) -> NDArray[Any]:
        """Wait for the array's fills, and copy it to a new array or to `ary`, which is returned."""
        if ary is not None and ary.dtype != self.dtype:
            raise TypeError(f"ary has dtype {ary.dtype}, not {self.dtype}")
        if ary is not None and ary.size != self.size:
            raise ValueError(f"ary has {ary.size} elements, not {self.size}")
        found = on_gpu(self if self._own is None else self._own)
        assert found is not None
        host = download(found)
        if ary is None:
            return host
        ary[...] = host.reshape(ary.shape)
        return ary


def empty(shape: Size, dtype: DTypeLike) -> DeviceNDArray:
    """A new GPU array with undefined contents."""
    return DeviceNDArray(shape, dtype)
