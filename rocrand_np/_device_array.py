"""The array that GPU fills return."""

import math
from collections.abc import Sequence
from typing import Any, NoReturn, SupportsIndex, TypeAlias

import numpy as np
from numpy.typing import DTypeLike, NDArray

from . import _dlpack
from ._allocation import Allocation, allocate, as_shape
from ._devices import Gpu, find_gpu
from ._streams import LEGACY_STREAM, as_queue

Size: TypeAlias = SupportsIndex | Sequence[SupportsIndex]

DLPACK_CPU = (1, 0)


def fits_gpu(dtype: np.dtype[Any]) -> bool:
    return dtype.kind in "biuf" and dtype.itemsize <= 8


def c_strides(shape: tuple[int, ...], itemsize: int) -> tuple[int, ...]:
    return tuple(itemsize * math.prod(shape[axis + 1 :]) for axis in range(len(shape)))


class DeviceArray(Allocation):
    """A contiguous array in GPU memory, in C order unless a Sobol engine was asked for Fortran's.

    It has no arithmetic. Copy it to the host with `get`, or lend it without a copy through DLPack
    or ``__cuda_array_interface__``. Its memory is allocated and freed in stream order.

    Parameters
    ----------
    shape : int or tuple of ints
    dtype : dtype, optional
        bool, any NumPy integer, or a float of up to 64 bits. The contents start undefined.
    device : str, optional
        "gpu" or "gpu:N".
    stream : optional
        The stream that fills use when they are given none, and that `get` waits for.
    """

    __module__ = "rocrand_np"
    __slots__ = ("__weakref__",)

    def __new__(
        cls, shape: Size, dtype: DTypeLike = np.float64, device: str = "gpu", stream: Any = None
    ) -> "DeviceArray":
        dtype = np.dtype(dtype)
        if not fits_gpu(dtype) or not dtype.isnative:
            raise TypeError(f"a DeviceArray cannot hold {dtype}")
        gpu = find_gpu(device)
        queue = as_queue(stream, gpu)
        array = allocate(DeviceArray, as_shape(shape), dtype, gpu, queue)
        gpu._order(array._queue.handle, queue.handle)
        return array

    @property
    def shape(self) -> tuple[int, ...]:
        return self._target.shape

    @property
    def dtype(self) -> np.dtype[Any]:
        return self._target.dtype

    @property
    def ndim(self) -> int:
        return len(self.shape)

    @property
    def size(self) -> int:
        return self._target.size

    @property
    def nbytes(self) -> int:
        return self.size * self.dtype.itemsize

    @property
    def strides(self) -> tuple[int, ...]:
        if self._target.fortran:
            return c_strides(self.shape[::-1], self.dtype.itemsize)[::-1]
        return c_strides(self.shape, self.dtype.itemsize)

    @property
    def device(self) -> Gpu:
        return self._target.device

    @property
    def ptr(self) -> int:
        """The address of the first element. Keep the array for as long as it is in use."""
        return self._target.ptr

    def __len__(self) -> int:
        if not self.shape:
            raise TypeError("len() of unsized object")
        return self.shape[0]

    def __repr__(self) -> str:
        return f"DeviceArray(shape={self.shape}, dtype={self.dtype}, device='{self.device}')"

    def get(self) -> NDArray[Any]:
        """Wait for the array's fills, and return a copy on the host."""
        host = np.empty(self.shape, self.dtype, "F" if self._target.fortran else "C")
        self.device._copy(host.ctypes.data, self.ptr, self.nbytes, self._queue.handle)
        self.device._call("StreamSynchronize", self._queue.handle)
        return host

    def __array__(self, dtype: Any = None, copy: Any = None) -> NoReturn:
        raise TypeError("a DeviceArray is in GPU memory: call its get() for a NumPy copy")

    def __reduce__(self) -> NoReturn:
        raise TypeError("a DeviceArray cannot be copied or pickled: use its get()")

    @property
    def __cuda_array_interface__(self) -> dict[str, Any]:
        self._lent = True
        return {
            "version": 3,
            "shape": self.shape,
            "typestr": self.dtype.str,
            "data": (self.ptr, False),
            "strides": self.strides if self._target.fortran else None,
            "stream": self._queue.handle or LEGACY_STREAM,
        }

    def __dlpack_device__(self) -> tuple[int, int]:
        return self.device._dlpack_device

    def __dlpack__(
        self,
        *,
        stream: int | None = None,
        max_version: tuple[int, int] | None = None,
        dl_device: tuple[int, int] | None = None,
        copy: bool | None = None,
    ) -> Any:
        here = self.__dlpack_device__()
        if dl_device is not None and tuple(dl_device) != here:
            if tuple(dl_device) != DLPACK_CPU or copy is False:
                raise BufferError(f"an array on {self.device} cannot be lent to device {dl_device}")
            return self.get().__dlpack__(max_version=max_version)
        array = self
        if copy:
            array = allocate(
                DeviceArray, self.shape, self.dtype, self.device, self._queue, self._target.fortran
            )
            self.device._copy(array.ptr, self.ptr, self.nbytes, self._queue.handle)
        consumer = None if stream == -1 else as_queue(stream, self.device).handle
        if consumer is not None:
            self.device._order(self._queue.handle, consumer)
        array._lent |= consumer != self._queue.handle
        versioned = max_version is not None and max_version[0] >= 1
        return _dlpack.export(array, versioned, bool(copy))
