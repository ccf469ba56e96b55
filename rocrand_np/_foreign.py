"""Other libraries' GPU arrays as `out=`."""

import math
import sys
from typing import Any

import numpy as np

from ._device_array import Target
from ._devices import Gpu
from ._streams import plain_handle

LAYOUT_ERROR = (
    "Supplied output array must be contiguous, writable, aligned, and in machine byte-order."
)


def _is_contiguous(shape: tuple[int, ...], strides: tuple[int, ...], itemsize: int) -> bool:
    """With the first axis fastest."""
    return all(
        length == 1 or stride == itemsize * math.prod(shape[:axis])
        for axis, (length, stride) in enumerate(zip(shape, strides, strict=True))
    )


def _owner_stream(array: Any, interface: dict[str, Any]) -> int | None:
    torch = sys.modules.get("torch")
    if torch is not None and isinstance(array, torch.Tensor):  # its interface names no stream
        return int(torch.cuda.current_stream(array.device).cuda_stream)
    stream = interface.get("stream")
    return None if stream is None else plain_handle(stream)


def describe(array: Any, gpu: Gpu) -> Target:
    """Read and check an array's ``__cuda_array_interface__``."""
    interface = getattr(array, "__cuda_array_interface__", None)
    if interface is None:
        if hasattr(array, "__array__"):
            raise ValueError(f"out is in host memory, but the generator is on {gpu}")
        raise TypeError(f"out must be a GPU array, not {type(array).__name__}")
    (ptr, read_only), shape = interface["data"], tuple(interface["shape"])
    dtype, strides = np.dtype(interface["typestr"]), interface.get("strides")
    ptr, empty = ptr or 0, 0 in shape

    c_order = empty or not strides or _is_contiguous(shape[::-1], strides[::-1], dtype.itemsize)
    contiguous = c_order or _is_contiguous(shape, strides, dtype.itemsize)
    plain = dtype.isnative and ptr % dtype.alignment == 0 and interface.get("mask") is None
    if read_only or not contiguous or not plain:
        raise ValueError(LAYOUT_ERROR)
    if not empty and (ordinal := gpu._runtime.device_of(ptr)) != gpu._ordinal:
        place = "in host memory" if ordinal is None else f"on device {ordinal}"
        raise ValueError(f"out is {place}, but the generator is on {gpu}")
    return Target(
        gpu, ptr, shape, math.prod(shape), dtype, not c_order, _owner_stream(array, interface)
    )
