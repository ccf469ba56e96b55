# cython: auto_pickle=False
"""From a method's arguments to a fill. Everything is checked before the stream moves."""

from functools import lru_cache

import numpy as np

from . import _foreign
from ._allocation import Target
from ._broadcast import as_parameter
from ._device_array import DeviceArray
from ._distribution import DISTRIBUTIONS
from ._gpu_work import GpuWork
from ._preparation import build_table
from ._streams import DEFAULT_QUEUE, as_queue
from ._tables import Table

cimport numpy as cnp
from cpython.bytes cimport PyBytes_FromStringAndSize
from cpython.float cimport PyFloat_AsDouble
from cpython.long cimport PyLong_AsLongLongAndOverflow
from cpython.ref cimport Py_DECREF
from libc.stdint cimport int64_t, uint32_t, uint64_t, uintptr_t
from libc.string cimport memcmp, memcpy, memset

from . cimport _core
from ._allocation cimport Allocation, allocate, as_shape, empty
from ._bit_generator cimport Engine, check_parameters, distribution_info
from ._broadcast cimport Arrays
from ._capture cimport check_ready
from ._core cimport Fill, GpuCheck, GpuFill, GpuScratchWords
from ._distribution cimport Distribution, obey

cnp.import_array()

cdef type DEVICE_ARRAY = DeviceArray, TARGET = Target
cdef dict BY_NAME = DISTRIBUTIONS
cdef Distribution ALIAS = BY_NAME["alias"]


cdef extern from "numpy/arrayobject.h":
    int to_dtype "PyArray_DescrConverter"(object, cnp.PyArray_Descr**) except 0
    object item_at "PyArray_Scalar"(void*, cnp.dtype, void*)

cdef extern from "Python.h":
    uint64_t low_bits "PyLong_AsUnsignedLongLongMask"(object) except? 0


cdef cnp.dtype as_dtype(dtype):
    """np.dtype(dtype), in a fraction of the time."""
    cdef cnp.PyArray_Descr* found = NULL
    to_dtype(dtype, &found)
    result = <cnp.dtype>found
    Py_DECREF(result)  # `found` was a new reference
    return result


cdef union One:
    double float64
    float float32
    int64_t int64


cdef struct Place:  # of an output
    uintptr_t ptr
    uint64_t count
    bint fortran


cpdef cnp.ndarray host_array(out):
    """An `out` for the CPU, once it is checked, as a NumPy array."""
    if not cnp.PyArray_Check(out):
        out = _foreign.as_numpy(out)
    if not cnp.PyArray_Check(out):
        if hasattr(out, "__cuda_array_interface__"):
            raise ValueError("out is on a GPU, but the generator is on the CPU")
        raise TypeError(f"out must be a NumPy array or a CPU tensor, not {type(out).__name__}")
    if not (cnp.PyArray_ISBEHAVED(out) and cnp.PyArray_ISONESEGMENT(out)):
        raise ValueError(_foreign.LAYOUT_ERROR)
    return out


cpdef int check_stream(gpu, stream) except -1:
    if gpu is None and stream is not None:
        raise ValueError("stream= needs a GPU, but the generator is on the CPU")
    return 0


cdef Place host_place(cnp.ndarray out) noexcept:
    return Place(<uintptr_t>cnp.PyArray_DATA(out), cnp.PyArray_SIZE(out),
                 not cnp.PyArray_IS_C_CONTIGUOUS(out))


cdef list read_parameters(Fill* request, tuple parameters, unsigned integers, gpu):
    """Set the scalars, and return the arrays if there are any."""
    cdef list arrays = None
    cdef double real
    cdef int k, overflow
    for k in range(len(parameters)):
        value = parameters[k]
        if not isinstance(value, (float, int)):
            value = as_parameter(value, integers >> k & 1, gpu)
        if isinstance(value, tuple):
            arrays = arrays or [None] * len(parameters)
            arrays[k] = value
        elif integers >> k & 1:
            value = int(value)
            PyLong_AsLongLongAndOverflow(value, &overflow)
            if overflow and not 0 < value < 2**64:
                raise OverflowError("an integer parameter does not fit 64 bits")
            request.scalars[k] = low_bits(value)
        else:
            real = PyFloat_AsDouble(value)
            memcpy(&request.scalars[k], &real, 8)
    return arrays


cdef class CountTable:
    """An alias table that stands for scalar parameters. Many serve one draw, so this is light."""

    cdef cnp.ndarray entries
    cdef uint64_t bits, offset
    cdef object shared  # a Table, once a GPU has needed one

    def address(self, gpu, stream, /):
        if gpu is None:
            return <uintptr_t>cnp.PyArray_DATA(self.entries)
        if self.shared is None:
            made = Table(self.entries)
            self.shared = self.shared or made  # another thread may have been first
        return self.shared.address(gpu, stream)


@lru_cache(maxsize=64)
def table_for(Distribution distribution, bytes scalars):
    found = distribution.tabulate(scalars, 10_000)  # which keeps it within 2**11 entries
    if found is None:
        return None
    cdef CountTable table = CountTable.__new__(CountTable)
    weights, table.offset = found
    table.entries, table.bits = build_table(weights, True)
    return table


cdef object latest_table(Distribution distribution, const char* scalars):
    """The same. A loop of single draws asks for one again and again."""
    cdef tuple latest = distribution.latest
    if latest is None or memcmp(<const char*><bytes>latest[0], scalars, 24):
        key = scalars[:24]
        latest = distribution.latest = key, table_for(distribution, key)
    return latest[1]


def plan(str name, tuple parameters, dtype):
    """Check a fill on the host, and return its entry's name, the words of an element and the dtype.

    With None for `parameters`, check the dtype alone.
    """
    cdef Distribution distribution = BY_NAME[name]
    cdef Fill request
    cdef Arrays arrays
    memset(&request, 0, sizeof(request))
    kind = distribution.default if dtype is None else as_dtype(dtype)
    distribution.describe(&request, kind)
    if parameters is not None:
        given = read_parameters(&request, parameters, distribution.info.integers, None)
        if given is not None:
            arrays = Arrays(given, None)
            request.arrays, request.count = arrays.over(arrays.own_shape, False, None), arrays.count
        obey(&request, check_parameters(&request))
    cdef const _core.DistributionInfo* info = distribution_info(request.distribution)
    return info.name.decode(), info.words, kind


cdef class Filler:
    """The base of Generator."""

    def __init__(self, Engine engine not None, gpu, threads):
        self._engine = engine
        self.use_device(gpu, threads)

    cdef int use_device(self, gpu, threads) except -1:
        self.ready, self._gpu, self._threads = True, gpu, threads
        if gpu is not None:
            self.launch = <GpuFill><uintptr_t>gpu._entry("fill")
            self.check = <GpuCheck><uintptr_t>gpu._entry("check")
            self.scratch_words = <GpuScratchWords><uintptr_t>gpu._entry("scratch_words")
            self.ordinal = gpu._ordinal
        return 0

    cdef int check_initialised(self) except -1:
        if not self.ready:
            raise TypeError("Generator.__init__ has not been called")
        return 0

    def _use_window(self, uint64_t run, axes):
        """Take the words of common/window.h from now on. Each axis is a length and a stride."""
        assert run and len(axes) <= _core.kMaxWindowAxes
        self.window.run, self.window.axes = run, len(axes)
        for i, (length, stride) in enumerate(axes):
            self.window.length[i], self.window.stride[i] = length, stride

    def _fill(self, str name, tuple parameters, size, dtype, out, stream, table=None, /):
        """The address of `table` replaces the first parameter. For rows, the second is their
        length, and `size` has it too.
        """
        return self.fill(name, parameters, size, dtype, out, stream, table)

    cdef object fill(self, str name, tuple parameters, size, dtype, out, stream, table):
        cdef Distribution distribution = BY_NAME[name]
        cdef Fill request
        cdef Place place = Place(0, 0, False)
        cdef cnp.dtype kind
        cdef Arrays arrays = None
        cdef bint has_rows = distribution.info.has_rows
        memset(&request, 0, sizeof(request))
        self.check_initialised()
        if self.window.axes:
            request.window = &self.window
        gpu = self._gpu
        check_stream(gpu, stream)
        queue = None if stream is None else as_queue(stream, gpu)
        if gpu is not None and (size is not None or out is not None):
            check_ready(gpu)

        known = out  # or a description of it, with the same shape and dtype
        home = None  # the stream on which the output's owner uses it
        if out is None:
            kind = distribution.default if dtype is None else as_dtype(dtype)
        elif gpu is None:
            known = host_array(out)
            place, kind = host_place(known), known.dtype
        else:
            if isinstance(out, DEVICE_ARRAY):
                known = (<Allocation>out)._target
                queue = queue or (<Allocation>out)._queue
            elif not isinstance(out, TARGET):
                known = _foreign.required_target(out, gpu)
            owner, place.ptr, _, place.count, kind, place.fortran, home = <tuple>known
            if owner is not gpu:
                raise ValueError(f"out is on {owner}, but the generator is on {gpu}")
        if out is not None:
            if dtype is not None and as_dtype(dtype) is not kind and kind != dtype:
                raise TypeError("Supplied output array has the wrong type. "
                                f"Expected {np.dtype(dtype)}, got {kind}")
            if size is not None and as_shape(size) != known.shape:
                raise ValueError("size must match out.shape when used together")
        distribution.describe(&request, kind)

        given = read_parameters(&request, parameters, distribution.info.integers, gpu)
        request.columns = request.scalars[1] if has_rows else 1
        if given is None:
            obey(&request, check_parameters(&request))
            if distribution.info.tabulate:
                table = latest_table(distribution, <char*>request.scalars)
                if table is not None:
                    ALIAS.describe(&request, kind)
                    request.scalars[1] = (<CountTable>table).bits
                    request.scalars[2] = (<CountTable>table).offset
            if size is None and out is None:
                return self.draw_one(&request, kind, table)
        else:
            if out is None and size is None and gpu is not None:
                check_ready(gpu)
            if out is not None or size is not None:
                size = as_shape(size) if out is None else known.shape
            arrays = Arrays(given, size[:-1] if has_rows else size)
            size = size if has_rows else arrays.shape

        if out is None and gpu is None:
            out = empty(size, kind)
            place = host_place(out)
        elif out is None:
            out = allocate(DEVICE_ARRAY, as_shape(size), kind, gpu, queue or DEFAULT_QUEUE)
            _, place.ptr, _, place.count, _, place.fortran, home = <tuple>(<Allocation>out)._target

        # Arrays are checked only now, so that an impossible size is refused at once.
        if arrays is not None and not arrays.on_gpu:
            request.arrays = arrays.over(arrays.own_shape, False, None)
            request.count = arrays.count
            obey(&request, check_parameters(&request))
        request.out, request.count = <void*>place.ptr, place.count // request.columns

        handle = (home or 0) if queue is None else (<tuple>queue)[0]
        if table is not None:
            request.scalars[0] = table.address(gpu, handle)
        if gpu is None:
            if arrays is not None:
                if known is not None:
                    arrays.detach_from(known)
                request.arrays = arrays.over(arrays.shape, place.fortran, None)
            self.run_on_cpu(&request)
        elif arrays is None and home in (handle, None) and not self.scratch_needed(&request):
            self.enqueue(&request, handle, queue)
        else:
            with GpuWork(gpu, handle) as work:
                work.follow(out, home)
                self.enqueue_with(work, &request, arrays, place.fortran, queue)
        return out

    cdef object draw_one(self, Fill* request, cnp.dtype kind, table):
        """On the CPU whatever the device: the bits are the same, and nothing waits."""
        cdef One one
        request.out, request.count = &one, 1
        if table is not None:
            request.scalars[0] = table.address(None, 0)
        self._engine.fill_on_cpu(request, 1)
        if kind.type_num == cnp.NPY_FLOAT64:
            return one.float64
        if kind.type_num == cnp.NPY_FLOAT32:
            return one.float32
        if kind.type_num == cnp.NPY_INT64:
            return one.int64
        return item_at(&one, kind, NULL).item()

    cdef int run_on_cpu(self, const Fill* request) except -1:
        return self._engine.fill_on_cpu(request, self._threads)

    cdef uint64_t scratch_needed(self, const Fill* request) noexcept:
        return self.scratch_words(self._engine.stream.engine().index, request)

    cdef int enqueue_with(self, work, Fill* request, Arrays arrays, bint fortran,
                          queue) except -1:
        cdef uint64_t count = request.count
        cdef uintptr_t stream = work.stream
        cdef int broken = _core.kNoRule, code
        if arrays is not None:
            nbytes = count * request.columns * request.item_bytes
            arrays.move_to(work, (<uintptr_t>request.out, nbytes))
            if arrays.on_gpu and arrays.count:
                request.arrays = arrays.over(arrays.own_shape, False, work)
                request.count = arrays.count
                request.scratch = <uint32_t*><uintptr_t>work.scratch(4)
                with nogil:
                    code = self.check(self.ordinal, <void*>stream, request, &broken)
                if code:
                    raise self._gpu._fill_error(code)
                obey(request, broken)
            request.arrays, request.count = arrays.over(arrays.shape, fortran, work), count
        words = self.scratch_needed(request)
        request.scratch = <uint32_t*><uintptr_t>(words and work.scratch(4 * words))
        return self.enqueue(request, stream, queue)

    cdef int enqueue(self, Fill* request, uintptr_t stream, queue) except -1:
        if request.count == 0:
            return 0
        return self._engine.fill_on_gpu(request, self.launch, self._gpu, self.ordinal, stream,
                                        queue)

    cdef int words_on_cpu(self, void* out, uint64_t count) except -1:
        cdef Fill request
        self.check_initialised()
        memset(&request, 0, sizeof(request))
        request.item_bytes, request.columns, request.out, request.count = 4, 1, out, count
        return self._engine.fill_on_cpu(&request, self._threads)

    def _bytes(self, Py_ssize_t length):
        cdef uint32_t last
        result = PyBytes_FromStringAndSize(NULL, length)
        cdef char* data = result
        with self._engine.lock:
            self.words_on_cpu(data, length // 4)
            self.words_on_cpu(&last, length % 4 != 0)
        memcpy(data + length // 4 * 4, &last, length % 4)
        return result
