"""The frame for methods that take several steps, on either device."""

import math
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from ._broadcast import on_host
from ._capture import check_ready
from ._device_array import Target, allocate, as_shape, c_strides
from ._filler import Filler, host_array
from ._foreign import Strided, on_gpu, required_target
from ._gpu_work import GpuWork
from ._streams import as_queue
from ._tables import Table


class Job:
    """One call. Get all its memory before the first `fill`, so that a refusal moves nothing.

    The bit generator is locked inside the block, so the call's words are consecutive. `array` is
    what the call returns, and `work` is None on the CPU. `home` is the stream to use by default.
    """

    def __init__(self, generator: Filler, out: Any, stream: Any, home: int | None = None) -> None:
        self.generator, self.array, self.work = generator, out, None
        self._out: Strided | None = None
        self._held: list[NDArray[Any]] = []
        gpu, fortran = generator._gpu, False
        if gpu is None:
            if stream is not None:
                raise ValueError("stream= needs a GPU, but the generator is on the CPU")
            if out is not None:
                out = host_array(out)
                self._out, fortran = on_host(out), not out.flags.c_contiguous
        else:
            check_ready(gpu)
            if out is not None:
                target = required_target(out, gpu)
                self._out, fortran, home = on_gpu(out), target.fortran, target.stream
            self._queue = as_queue(stream, gpu)
            self.work = GpuWork(gpu, (home or 0) if stream is None else self._queue.handle)
        if fortran:
            raise ValueError("out must be C-contiguous for this method")

    def __enter__(self) -> "Job":
        self.generator._engine.lock.acquire()
        return self

    def __exit__(self, *_: object) -> None:
        self.generator._engine.lock.release()
        if self.work is not None:
            self.work.close()

    def dtype(self, given: DTypeLike | None, default: DTypeLike, kinds: str) -> np.dtype[Any]:
        """The result's: "iu" allows any integer, and "f" float32 and float64."""
        if given is None:
            given = default if self._out is None else self._out.dtype
        dtype = np.dtype(given)
        if dtype.kind not in kinds or dtype.char in "eg" or not dtype.isnative:
            raise TypeError(f"Unsupported dtype {dtype!r} for this method")
        return dtype

    def result(self, shape: tuple[int, ...], dtype: np.dtype[Any]) -> Strided:
        """`out` once it is checked, or a new array."""
        out = self._out
        if self.work is not None:
            dtype, shape = dtype.newbyteorder("="), as_shape(shape)
        if out is None and self.work is None:
            self.array = np.empty(shape, dtype)
            out = on_host(self.array)
        elif out is None and self.work is not None:
            self.array = allocate(shape, dtype, self.work.gpu, self._queue)
            out = on_gpu(self.array)
        assert out is not None
        if out.dtype != dtype:
            raise TypeError(
                f"Supplied output array has the wrong type. Expected {dtype}, got {out.dtype}"
            )
        if out.shape != shape:
            raise ValueError(f"out has shape {out.shape}, but the result has shape {shape}")
        if self.work is not None:
            self.work.follow(self.array, out.stream)
        return out

    def scratch(self, count: int, dtype: DTypeLike = np.int64) -> Strided:
        kind = np.dtype(dtype)
        if self.work is None:
            self._held.append(np.empty(count, kind))
            return on_host(self._held[-1])
        ptr, gpu = self.work.scratch(count * kind.itemsize), self.work.gpu
        return Strided(ptr, (count,), (kind.itemsize,), kind, gpu, self.work.stream, None)

    def constant(self, array: NDArray[Any]) -> int:
        """The address on this device of a host array, in C order."""
        if self.work is not None:
            return self.work.upload(array).ptr
        self._held.append(np.ascontiguousarray(array))
        return on_host(self._held[-1]).ptr

    def fill(
        self, name: str, parameters: tuple[Any, ...], into: Strided, table: Table | None = None
    ) -> None:
        out, stream = into.owner, None
        if self.work is not None:
            out = Target(self.work.gpu, into.ptr, into.shape, into.size, into.dtype, False, None)
            stream = self.work.stream
        self.generator._fill(name, parameters, None, None, out, stream, table)

    def copy(self, into: Strided, array: NDArray[Any]) -> None:
        """Set a contiguous array from one on the host."""
        if self.work is None:
            into.owner[...] = array
        else:
            dense = np.asarray(array, into.dtype, order="C")
            self.work.gpu._copy(into.ptr, dense.ctypes.data, dense.nbytes, self.work.stream)


def part(array: Strided, shape: tuple[int, ...], dtype: DTypeLike | None = None) -> Strided:
    """The start of a contiguous array, in another shape or dtype."""
    kind = array.dtype if dtype is None else np.dtype(dtype)
    if array.gpu is None:
        flat = np.asarray(array.owner).ravel()
        return on_host(
            (flat if dtype is None else flat.view(kind))[: math.prod(shape)].reshape(shape)
        )
    return array._replace(shape=shape, strides=c_strides(shape, kind.itemsize), dtype=kind)


def on_cpu(generator: Filler) -> Any:
    """A generator that draws from the same stream, for steps that suit the host better."""
    if generator._gpu is None:
        return generator
    twin = Filler.__new__(type(generator))
    Filler.__init__(twin, generator._engine, None, generator._threads)
    return twin
