"""Other libraries' GPU arrays, and ours, as arguments."""

import math
import sys
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ._allocation import Target
from ._device_array import DeviceArray, c_strides
from ._devices import Gpu, survey
from ._streams import plain_handle
from ._tensors import is_tensor, plain_tensor

LAYOUT_ERROR = (
    "Supplied output array must be contiguous, writable, aligned, and in machine byte-order."
)
ON_HOST = {np.ndarray, list, tuple}


class Strided(NamedTuple):
    """An array on the host or on a GPU. _broadcast.pyx reads the fields by position."""

    ptr: int
    shape: tuple[int, ...]
    strides: tuple[int, ...]
    dtype: np.dtype[Any]
    gpu: Gpu | None
    stream: int | None  # on which the owner works with it, if it says
    owner: Any

    @property
    def size(self) -> int:
        return math.prod(self.shape)

    @property
    def span(self) -> tuple[int, int]:
        """The first address that it touches, and the bytes from there to its last."""
        if 0 in self.shape:
            return self.ptr, 0
        reaches = [(n - 1) * stride for n, stride in zip(self.shape, self.strides, strict=True)]
        return self.ptr + sum(min(x, 0) for x in reaches), sum(
            map(abs, reaches)
        ) + self.dtype.itemsize

    def at(self, index: int, ndim: int) -> "Strided":
        """Part `index` along the first axis, once it is broadcast to `ndim` axes."""
        if len(self.shape) < ndim:
            return self
        ptr = self.ptr + (index * self.strides[0] if self.shape[0] > 1 else 0)
        return self._replace(ptr=ptr, shape=self.shape[1:], strides=self.strides[1:])

    def overlaps(self, ptr: int, nbytes: int) -> bool:
        start, length = self.span
        return start < ptr + nbytes and ptr < start + length


def is_contiguous(shape: tuple[int, ...], strides: tuple[int, ...], itemsize: int) -> bool:
    """In C order."""
    pairs = zip(shape, strides, c_strides(shape, itemsize), strict=True)
    return 0 in shape or all(length == 1 or stride == dense for length, stride, dense in pairs)


def _owner_stream(array: Any, interface: dict[str, Any]) -> int | None:
    if is_tensor(array):  # its interface names no stream
        return int(sys.modules["torch"].cuda.current_stream(array.device).cuda_stream)
    stream = interface.get("stream")
    return None if stream is None else plain_handle(stream)


def _refuse_gradient(array: Any) -> None:
    if is_tensor(array) and array.requires_grad:
        raise ValueError("the tensor requires a gradient: pass its detach()")


def _interface(array: Any) -> Any:
    _refuse_gradient(array)
    return getattr(array, "__cuda_array_interface__", None)


def as_numpy(array: Any) -> Any:
    """A view of a CPU tensor. Anything else stays as it is."""
    _refuse_gradient(array)
    return array.numpy() if is_tensor(array) and array.is_cpu else array


def _read(array: Any, interface: dict[str, Any], gpu: Gpu | None, written: bool) -> Strided:
    (ptr, read_only), shape = interface["data"], tuple(interface["shape"])
    ptr, dtype = ptr or 0, np.dtype(interface["typestr"])
    strides = tuple(interface.get("strides") or c_strides(shape, dtype.itemsize))
    aligned = math.gcd(ptr, *strides) % dtype.alignment == 0
    plain = dtype.isnative and aligned and interface.get("mask") is None
    if written and (read_only or not plain):
        raise ValueError(LAYOUT_ERROR)
    if not plain:
        raise ValueError("a GPU array must be aligned, unmasked and in machine byte-order")
    return Strided(ptr, shape, strides, dtype, gpu, _owner_stream(array, interface), array)


def required_target(array: Any, gpu: Gpu) -> Target:
    """An `out` that must be on that GPU, once it is checked."""
    target = target_of(array, gpu)
    if target is not None:
        return target
    if hasattr(array, "__array__"):
        raise ValueError(f"out is in host memory, but the generator is on {gpu}")
    raise TypeError(f"out must be a GPU array, not {type(array).__name__}")


def target_of(array: Any, gpu: Gpu) -> Target | None:
    """The same, or None if it is no GPU array."""
    if isinstance(array, DeviceArray):
        if array._target.device is not gpu:
            raise ValueError(f"out is on {array.device}, but the generator is on {gpu}")
        return array._target
    if fields := plain_tensor(array, gpu):
        return tuple.__new__(Target, fields)
    interface = _interface(array)
    if interface is None:
        return None
    ptr, shape, strides, dtype, _, stream, _ = _read(array, interface, gpu, True)
    c_order = not interface.get("strides") or is_contiguous(shape, strides, dtype.itemsize)
    if not (c_order or is_contiguous(shape[::-1], strides[::-1], dtype.itemsize)):
        raise ValueError(LAYOUT_ERROR)
    if 0 not in shape and (ordinal := gpu._runtime.device_of(ptr)) != gpu._ordinal:
        place = "in host memory" if ordinal is None else f"on device {ordinal}"
        raise ValueError(f"out is {place}, but the generator is on {gpu}")
    return Target(gpu, ptr, shape, math.prod(shape), dtype, not c_order, stream)


def on_gpu(array: Any, written: bool = False) -> Strided | None:
    """A description of the array, if it is a GPU's."""
    if type(array) in ON_HOST:
        return None
    if isinstance(array, DeviceArray):
        gpu, ptr, shape, _, dtype, _, stream = array._target
        return Strided(ptr, shape, array.strides, dtype, gpu, stream, array)
    interface = _interface(array)
    if interface is None:
        return None
    found = _read(array, interface, None, written)
    for gpu in survey().gpus:
        if not found.size or gpu._runtime.device_of(found.ptr) == gpu._ordinal:
            return found._replace(gpu=gpu)
    raise ValueError("an array claims to be on a GPU, but is on none that rocrand_np can use")


def layout_of(out: Any) -> Any:
    """Something with an array's shape, strides and NumPy dtype, whatever its device."""
    return on_gpu(out) or as_numpy(out)


def shape_of(out: Any) -> tuple[int, ...]:
    """That of an array on any device, and () for anything else."""
    return tuple(getattr(layout_of(out), "shape", ()))


def download(array: Strided) -> NDArray[Any]:
    """A host copy of a GPU array, once its owner's work on it is done."""
    assert array.gpu is not None
    start, nbytes = array.span
    memory = np.empty(nbytes, np.uint8)
    array.gpu._copy(memory.ctypes.data, start, nbytes, array.stream or 0)
    array.gpu._call("StreamSynchronize", array.stream or 0)
    return np.ndarray(array.shape, array.dtype, memory, array.ptr - start, array.strides)


def as_host(value: Any, dtype: Any = None) -> NDArray[Any]:
    """``np.asarray``, for GPU arrays too."""
    found = on_gpu(value)
    return np.asarray(value if found is None else download(found), dtype)
