# cython: auto_pickle=False
"""New arrays, and the life of a GPU's. A small fill takes less time than Python would for them."""

import sys
from collections import namedtuple

import numpy as np

from ._streams import DEFAULT_QUEUE, lasting

from cpython.pyport cimport PY_SSIZE_T_MAX
from cpython.ref cimport Py_INCREF

from ._memory cimport Memory

cnp.import_array()


cdef extern from "numpy/arrayobject.h":
    enum: NPY_MAXDIMS
    object empty_array "PyArray_Empty"(int, cnp.npy_intp*, cnp.dtype, int)

# GPU memory that can be filled. `stream` is the one on which the owner works with it, if it says.
# Cython code reads the fields by position.
Target = namedtuple("Target", "device ptr shape size dtype fortran stream")

cdef object TARGET = Target, NO_BYTES = np.dtype([]), is_finalizing = sys.is_finalizing
cdef object new_tuple = tuple.__new__

# The objects that keep arrays' streams valid. Were an array their only holder, the garbage
# collector could destroy the stream first, and then free the array on it.
cdef dict stream_owners = {}


cdef inline bint is_length(size) except -1:
    return type(size) is int and 0 <= size <= PY_SSIZE_T_MAX


cpdef tuple as_shape(size):
    """NumPy's reading of `size`, and its errors, with nothing allocated."""
    if is_length(size):
        return (size,)
    if type(size) is tuple and 0 < len(size) < 3 and is_length(size[0]) and is_length(size[-1]):
        return size
    return np.empty(size, NO_BYTES).shape


cdef cnp.ndarray empty(size, cnp.dtype dtype):
    """np.empty(size, dtype), in half the time for the usual sizes."""
    cdef tuple shape = as_shape(size)
    cdef cnp.npy_intp[NPY_MAXDIMS] lengths
    cdef Py_ssize_t i
    for i in range(len(shape)):
        lengths[i] = shape[i]
    Py_INCREF(dtype)  # which the array takes
    return empty_array(len(shape), lengths, dtype, 0)


cdef class Allocation:
    """The base of DeviceArray."""

    def __del__(self):
        if self._target is None:
            return
        gpu, ptr, _, size, dtype, _, stream = <tuple>self._target
        if ptr and not (gpu._forked or is_finalizing()):
            (<Memory>gpu._memory).free(ptr, size * (<cnp.dtype>dtype).itemsize, stream, self._lent)
        if stream_owners:
            stream_owners.pop(id(self), None)


cpdef Allocation allocate(type cls, tuple shape, cnp.dtype dtype, gpu, queue, bint fortran=False):
    """A new array of that class. If `queue` is borrowed, it has yet to wait for the array's own."""
    cdef object size = 1
    for length in shape:
        size *= length
    nbytes = size * dtype.itemsize
    if nbytes > PY_SSIZE_T_MAX:
        raise ValueError("array is too big: its size in bytes does not fit in 63 bits")
    home = queue if queue is DEFAULT_QUEUE else lasting(queue, gpu)
    stream, owner = <tuple>home
    cdef Allocation array = Allocation.__new__(cls)
    ptr = (<Memory>gpu._memory).allocate(nbytes, stream) if nbytes else 0
    array._lent, array._queue = home is not queue, home
    if owner is not None:
        stream_owners[id(array)] = owner
    fields = gpu, ptr, shape, size, dtype, fortran and min(shape) > 1, stream
    array._target = new_tuple(TARGET, fields)
    return array
