# cython: auto_pickle=False
"""The frame for methods that take several steps, on either device."""

import math

import numpy as np

from ._allocation import Target
from ._device_array import DeviceArray, c_strides
from ._foreign import Strided, on_gpu, required_target
from ._gpu_work import GpuWork
from ._streams import as_queue

cimport numpy as cnp
from libc.stdint cimport uintptr_t

from ._allocation cimport allocate, as_shape, empty
from ._broadcast cimport on_host
from ._capture cimport check_ready
from ._filler cimport Filler, as_dtype, check_stream, host_array

cnp.import_array()

cdef object ndarray = np.ndarray, INT64 = np.dtype(np.int64)


cdef class Job:
    """One call. Get all its memory before the first `fill`, so that a refusal moves nothing.

    The bit generator is locked inside the block, so the call's words are consecutive. `array` is
    what the call returns, and `work` is None on the CPU. `home` is the stream to use by default.
    """

    cdef readonly Filler generator
    cdef readonly object array, work
    cdef object out, queue
    cdef list held

    def __init__(self, Filler generator not None, out, stream, home=None):
        self.generator, self.array, self.held = generator, out, []
        gpu, fortran = generator._gpu, False
        generator.check_initialised()
        check_stream(gpu, stream)
        if gpu is None:
            if out is not None:
                out = host_array(out)
                self.out, fortran = on_host(out), not cnp.PyArray_IS_C_CONTIGUOUS(out)
        else:
            check_ready(gpu)
            if out is not None:
                target = required_target(out, gpu)
                self.out, fortran, home = on_gpu(out), target.fortran, target.stream
            self.queue = as_queue(stream, gpu)
            self.work = GpuWork(gpu, (home or 0) if stream is None else self.queue.handle)
        if fortran:
            raise ValueError("out must be C-contiguous for this method")

    def __enter__(self):
        self.generator._engine.acquire()
        return self

    def __exit__(self, kind, error, trace):
        self.generator._engine.release()
        if self.work is not None:
            self.work.close()

    def dtype(self, given, default, str kinds):
        """The result's: "iu" allows any integer, and "f" float32 and float64."""
        if given is None:
            given = default if self.out is None else self.out.dtype
        cdef cnp.dtype dtype = as_dtype(given)
        if (<Py_UCS4>dtype.kind not in kinds or dtype.type in b"eg"
                or not cnp.PyArray_ISNBO(dtype.byteorder)):
            raise TypeError(f"Unsupported dtype {dtype!r} for this method")
        return dtype

    def result(self, tuple shape, dtype):
        """`out` once it is checked, or a new array."""
        out = self.out
        if self.work is not None:
            dtype, shape = dtype.newbyteorder("="), as_shape(shape)
        if out is None and self.work is None:
            self.array = empty(shape, dtype)
            out = on_host(self.array)
        elif out is None:
            self.array = allocate(DeviceArray, shape, dtype, self.work.gpu, self.queue)
            out = on_gpu(self.array)
        elif out.dtype != dtype:
            raise TypeError("Supplied output array has the wrong type. "
                            f"Expected {dtype}, got {out.dtype}")
        elif out.shape != shape:
            raise ValueError(f"out has shape {out.shape}, but the result has shape {shape}")
        if self.work is not None:
            self.work.follow(self.array, out.stream)
        return out

    def scratch(self, count, dtype=INT64):
        cdef cnp.dtype kind = as_dtype(dtype)
        if self.work is None:
            self.held.append(empty(count, kind))
            return on_host(self.held[-1])
        ptr, gpu = self.work.scratch(count * kind.itemsize), self.work.gpu
        return Strided(ptr, (count,), (kind.itemsize,), kind, gpu, self.work.stream, None)

    def constant(self, cnp.ndarray array not None):
        """The address on this device of a host array, in C order."""
        if self.work is not None:
            return self.work.upload(array).ptr
        self.held.append(cnp.PyArray_GETCONTIGUOUS(array))
        return <uintptr_t>cnp.PyArray_DATA(self.held[-1])

    def fill(self, str name, tuple parameters, into, table=None):
        out, stream = into.owner, None
        if self.work is not None:
            out = Target(self.work.gpu, into.ptr, into.shape, into.size, into.dtype, False, None)
            stream = self.work.stream
        self.generator.fill(name, parameters, None, None, out, stream, table)

    def copy(self, into, array):
        """Set a contiguous array from one on the host."""
        if self.work is None:
            into.owner[...] = array
        else:
            dense = np.asarray(array, into.dtype, order="C")
            self.work.gpu._copy(into.ptr, dense.ctypes.data, dense.nbytes, self.work.stream)


def part(array, tuple shape, dtype=None):
    """The start of a contiguous array, in another shape or dtype."""
    kind = array.dtype if dtype is None else as_dtype(dtype)
    if array.gpu is not None:
        return array._replace(shape=shape, strides=c_strides(shape, kind.itemsize), dtype=kind)
    if dtype is not None:
        return on_host(ndarray(shape, kind, array.owner))
    # Not every dtype can be laid over a buffer.
    return on_host(np.asarray(array.owner).ravel()[:math.prod(shape)].reshape(shape))


def on_cpu(Filler generator not None):
    """A generator that draws from the same stream, for steps that suit the host better."""
    if generator._gpu is None:
        return generator
    twin = Filler.__new__(type(generator))
    Filler.__init__(twin, generator._engine, None, generator._threads)
    return twin
