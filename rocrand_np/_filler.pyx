# cython: auto_pickle=False
"""From a method's arguments to a fill. Everything is checked before the stream moves."""

import numpy as np

from . import _foreign
from ._device_array import DeviceArray, allocate, as_shape
from ._streams import DEFAULT_QUEUE, as_queue

cimport numpy as cnp
from cpython.float cimport PyFloat_AsDouble
from cpython.ref cimport Py_DECREF
from libc.stdint cimport uint32_t, uint64_t, uintptr_t

from . cimport _core
from ._bit_generator cimport Engine, parameter_fault
from ._broadcast cimport Arrays
from ._core cimport Fault, Fill, GpuFill

cnp.import_array()

cdef type DEVICE_ARRAY = DeviceArray
cdef cnp.dtype UINT32 = np.dtype(np.uint32)
cdef cnp.dtype FLOAT32 = np.dtype(np.float32)
cdef cnp.dtype FLOAT64 = np.dtype(np.float64)


cdef extern from "numpy/arrayobject.h":
    int to_dtype "PyArray_DescrConverter"(object, cnp.PyArray_Descr**) except 0


cdef inline cnp.dtype as_dtype(dtype):
    """np.dtype(dtype), in a fraction of the time."""
    cdef cnp.PyArray_Descr* found = NULL
    to_dtype(dtype, &found)
    result = <cnp.dtype>found
    Py_DECREF(result)  # `found` was a new reference
    return result


cdef class Distribution:
    """An entry of the C++ list, with the name of the quantity that must not be negative."""

    cdef int id
    cdef tuple dtypes  # those of the entries from `id` on; the last is the default
    cdef str name, checked

    def __init__(self, id, name, checked=None, dtypes=(FLOAT32, FLOAT64)):
        self.id, self.name, self.checked, self.dtypes = id, name, checked, dtypes

    cdef int variant(self, cnp.dtype dtype) except -1:
        cdef int i
        for i in range(len(self.dtypes)):
            if dtype is self.dtypes[i]:
                return self.id + i
        if dtype not in self.dtypes:
            raise TypeError(f"Unsupported dtype {dtype!r} for {self.name}")
        return self.id + self.dtypes.index(dtype)

    cdef int check(self, const Fill* request) except -1:
        cdef Fault fault = parameter_fault(request)
        if fault == Fault.negative:
            raise ValueError(f"{self.checked} < 0")
        if fault == Fault.overflow:
            raise OverflowError(f"{self.checked} range exceeds valid bounds")
        return 0


WORDS = Distribution(_core.kWords, "words", dtypes=(UINT32,))
RANDOM = Distribution(_core.kRandom, "random")
UNIFORM = Distribution(_core.kUniform, "uniform", "high - low")
NORMAL = Distribution(_core.kNormal, "normal", "scale")
LOGNORMAL = Distribution(_core.kLogNormal, "lognormal", "sigma")


cdef union One:
    double float64
    float float32
    uint32_t word


cdef struct Place:  # of an output
    uintptr_t ptr
    uint64_t count
    bint fortran


cdef Place host_place(out) except *:
    if not cnp.PyArray_Check(out):
        if hasattr(out, "__cuda_array_interface__"):
            raise ValueError("out is on a GPU, but the generator is on the CPU")
        raise TypeError(f"out must be a NumPy array, not {type(out).__name__}")
    cdef bint c_order = cnp.PyArray_IS_C_CONTIGUOUS(out)
    if not (cnp.PyArray_ISBEHAVED(out) and (c_order or cnp.PyArray_IS_F_CONTIGUOUS(out))):
        raise ValueError(_foreign.LAYOUT_ERROR)
    return Place(<uintptr_t>cnp.PyArray_DATA(out), cnp.PyArray_SIZE(out), not c_order)


cdef class Filler:
    """The base of Generator."""

    cdef readonly Engine _engine
    cdef readonly object _gpu, _threads
    cdef GpuFill launch
    cdef int ordinal

    def __init__(self, Engine engine not None, gpu, threads):
        self._engine, self._gpu, self._threads = engine, gpu, threads
        if gpu is not None:
            self.launch = <GpuFill><uintptr_t>gpu._fill_address
            self.ordinal = gpu._ordinal

    def _fill(self, Distribution distribution not None, a, b, size, dtype, out, stream, /):
        cdef Fill request = Fill(0, NULL, 0, [0, 0], NULL)
        cdef Place place = Place(0, 0, False)
        cdef cnp.dtype kind
        cdef Arrays arrays = None
        if self._engine is None:
            raise TypeError("Generator.__init__ has not been called")
        gpu = self._gpu
        if gpu is None and stream is not None:
            raise ValueError("stream= needs a GPU, but the generator is on the CPU")
        queue = None if stream is None else as_queue(stream, gpu)

        known = out  # or a description of it, with the same shape and dtype
        home = None  # the stream on which the output's owner uses it
        if out is None:
            kind = distribution.dtypes[-1] if dtype is None else as_dtype(dtype)
        elif gpu is None:
            place, kind = host_place(out), out.dtype
        else:
            known = out._target if isinstance(out, DEVICE_ARRAY) else _foreign.describe(out, gpu)
            owner, place.ptr, _, place.count, kind, place.fortran, home = <tuple>known
            if owner is not gpu:
                raise ValueError(f"out is on {owner}, but the generator is on {gpu}")
        if out is not None:
            if dtype is not None and as_dtype(dtype) is not kind and kind != dtype:
                raise TypeError("Supplied output array has the wrong type. "
                                f"Expected {np.dtype(dtype)}, got {kind}")
            if size is not None and as_shape(size) != known.shape:
                raise ValueError("size must match out.shape when used together")
        request.distribution = distribution.variant(kind)
        cdef int words_each = cnp.PyDataType_ELSIZE(kind) // 4

        scalars = isinstance(a, (float, int)) and isinstance(b, (float, int))
        if not scalars:
            a, b = np.asarray(a), np.asarray(b)
        if scalars or a.ndim == b.ndim == 0:
            request.scalars[0], request.scalars[1] = PyFloat_AsDouble(a), PyFloat_AsDouble(b)
            distribution.check(&request)
            if size is None and out is None:
                return self.draw_one(&request, kind)
        else:
            if out is not None or size is not None:
                size = as_shape(size) if out is None else known.shape
            arrays = Arrays(a, b, kind, size)
            size = arrays.shape

        if out is None and gpu is None:
            out = np.empty(size, kind)
            place = host_place(out)
        elif out is None:
            out = allocate(as_shape(size), kind, gpu, queue or DEFAULT_QUEUE)
            _, place.ptr, _, place.count, _, place.fortran, home = <tuple>out._target

        if arrays is not None:  # only now, so that an impossible size is refused at once
            request.arrays, request.count = arrays.over(arrays.own_shape, False), arrays.pairs
            distribution.check(&request)
            if gpu is None and known is not None:
                arrays.detach_from(out)
            request.arrays = arrays.over(arrays.shape, place.fortran)
        request.out, request.count = <void*>place.ptr, place.count

        if request.count == 0:
            pass
        elif gpu is None:
            self._engine.fill_on_cpu(&request, words_each, self._threads)
        elif queue is None or queue[0] == home:
            self.enqueue(&request, words_each, arrays, home or 0)
        elif home is None:
            self.enqueue(&request, words_each, arrays, queue[0])
        else:
            if isinstance(out, DEVICE_ARRAY):
                out._lent = True
            gpu._order(home, queue[0])
            self.enqueue(&request, words_each, arrays, queue[0])
            gpu._order(queue[0], home)
        return out

    cdef object draw_one(self, Fill* request, cnp.dtype kind):
        """On the CPU whatever the device: the bits are the same, and nothing waits."""
        cdef One one
        request.out, request.count = &one, 1
        self._engine.fill_on_cpu(request, cnp.PyDataType_ELSIZE(kind) // 4, 1)
        if kind.type_num == cnp.NPY_FLOAT64:
            return one.float64
        if kind.type_num == cnp.NPY_FLOAT32:
            return one.float32
        return one.word

    cdef int enqueue(self, const Fill* request, int words_each, Arrays arrays,
                     uintptr_t stream) except -1:
        if arrays is not None:
            staged = self._gpu._memory.staged
            with staged(arrays.a, stream) as a, staged(arrays.b, stream) as b:
                arrays.view.data[0], arrays.view.data[1] = <void*><uintptr_t>a, <void*><uintptr_t>b
                return self.enqueue(request, words_each, None, stream)
        cdef int code = self._engine.fill_on_gpu(
            request, words_each, self.launch, self.ordinal, <void*>stream)
        if code:
            raise self._gpu._fill_error(code)
        return 0
