"""Work on one GPU stream that needs more than its output."""

from contextlib import ExitStack
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._device_array import DeviceArray, c_strides
from ._devices import Gpu
from ._foreign import Strided, download


class GpuWork(ExitStack):
    """Inside the block, work may use the memory that these methods give. It is freed, and the
    arrays' owners go on, in stream order once the block ends.
    """

    def __init__(self, gpu: Gpu, stream: int) -> None:
        super().__init__()
        self.gpu, self.stream = gpu, stream

    def scratch(self, nbytes: int) -> int:
        nbytes = max(nbytes, 1)
        ptr = self.gpu._memory.allocate(nbytes, self.stream)
        self.callback(self.gpu._memory.free, ptr, nbytes, self.stream)
        return ptr

    def follow(self, array: Any, home: int | None) -> None:
        """Come after the work so far on the array's own stream, and before later work there."""
        if home is None or home == self.stream:
            return
        if isinstance(array, DeviceArray):
            array._lent = True
        self.gpu._order(home, self.stream)
        self.callback(self.gpu._order, self.stream, home)

    def upload(self, array: NDArray[Any]) -> Strided:
        dense = np.asarray(array, array.dtype.newbyteorder("="), order="C")
        if dense.size and not self.gpu._runtime.is_pageable(dense.ctypes.data):
            dense = dense.copy()  # or it would be read later, when it may have changed
        ptr = self.scratch(dense.nbytes)
        self.gpu._copy(ptr, dense.ctypes.data, dense.nbytes, self.stream)
        strides = c_strides(dense.shape, dense.itemsize)
        return Strided(ptr, dense.shape, strides, dense.dtype, self.gpu, self.stream, None)

    def read(self, array: Strided, written: tuple[int, int]) -> Strided:
        """The array on this GPU, or a copy if it overlaps the address and bytes to be written."""
        if array.gpu is not self.gpu:
            return self.upload(array.owner if array.gpu is None else download(array))
        self.follow(array.owner, array.stream)
        if not array.overlaps(*written):
            return array
        start, nbytes = array.span
        ptr = self.scratch(nbytes)
        self.gpu._copy(ptr, start, nbytes, self.stream)
        return array._replace(ptr=ptr + array.ptr - start, stream=self.stream, owner=None)
