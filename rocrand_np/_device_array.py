"""The array that GPU fills return."""

import math
import sys
from collections.abc import Sequence
from typing import Any, NamedTuple, NoReturn, SupportsIndex, TypeAlias

import numpy as np
from numpy.typing import DTypeLike, NDArray

from . import _dlpack
from ._devices import Gpu, find_gpu
from ._streams import LEGACY_STREAM, Queue, as_queue, lasting

Size: TypeAlias = SupportsIndex | Sequence[SupportsIndex]

DLPACK_CPU = (1, 0)
NO_BYTES = np.dtype([])

# The objects that keep arrays' streams valid. Were an array their only holder, the garbage
# collector could destroy the stream first, and then free the array on it.
_stream_owners: dict[int, object] = {}


def as_shape(size: Size) -> tuple[int, ...]:
    """NumPy's reading of `size`, and its errors, with nothing allocated."""
    return np.empty(size, NO_BYTES).shape


def fits_gpu(dtype: np.dtype[Any]) -> bool:
    return dtype.kind in "biuf" and dtype.itemsize <= 8


def c_strides(shape: tuple[int, ...], itemsize: int) -> tuple[int, ...]:
    return tuple(itemsize * math.prod(shape[axis + 1 :]) for axis in range(len(shape)))


class Target(NamedTuple):
    """GPU memory that can be filled. _filler.pyx reads the fields by position."""

    device: Gpu
    ptr: int
    shape: tuple[int, ...]
    size: int
    dtype: np.dtype[Any]
    fortran: bool
    stream: int | None  # on which the owner works with it, if it says


class DeviceArray:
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
    __slots__ = ("__weakref__", "_lent", "_queue", "_target")
    _lent: bool  # whether streams that we cannot follow may have used the memory
    _queue: Queue  # all our work on the array is ordered on this stream
    _target: Target

    def __new__(
        cls, shape: Size, dtype: DTypeLike = np.float64, device: str = "gpu", stream: Any = None
    ) -> "DeviceArray":
        dtype = np.dtype(dtype)
        if not fits_gpu(dtype) or not dtype.isnative:
            raise TypeError(f"a DeviceArray cannot hold {dtype}")
        gpu = find_gpu(device)
        queue = as_queue(stream, gpu)
        array = allocate(as_shape(shape), dtype, gpu, queue)
        gpu._order(array._queue.handle, queue.handle)
        return array

    def __del__(self, is_finalizing: Any = sys.is_finalizing, owners: Any = _stream_owners) -> None:
        gpu, ptr, _, size, dtype, _, _ = self._target
        if ptr and not (gpu._forked or is_finalizing()):
            gpu._memory.free(ptr, size * dtype.itemsize, self._queue.handle, self._lent)
        owners.pop(id(self), None)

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
            array = allocate(self.shape, self.dtype, self.device, self._queue, self._target.fortran)
            self.device._copy(array.ptr, self.ptr, self.nbytes, self._queue.handle)
        consumer = None if stream == -1 else as_queue(stream, self.device).handle
        if consumer is not None:
            self.device._order(self._queue.handle, consumer)
        array._lent |= consumer != self._queue.handle
        versioned = max_version is not None and max_version[0] >= 1
        return _dlpack.export(array, versioned, bool(copy))


def allocate(
    shape: tuple[int, ...], dtype: np.dtype[Any], gpu: Gpu, queue: Queue, fortran: bool = False
) -> DeviceArray:
    """A new array. If `queue` is borrowed, it has yet to wait for the array's own."""
    size = math.prod(shape)
    nbytes = size * dtype.itemsize
    if nbytes > sys.maxsize:
        raise ValueError("array is too big: its size in bytes does not fit in 63 bits")
    home = lasting(queue, gpu)
    ptr = gpu._memory.allocate(nbytes, home.handle) if nbytes else 0
    array = object.__new__(DeviceArray)
    array._lent, array._queue = home is not queue, home
    if home.owner is not None:
        _stream_owners[id(array)] = home.owner
    array._target = Target(gpu, ptr, shape, size, dtype, fortran and min(shape) > 1, home.handle)
    return array
