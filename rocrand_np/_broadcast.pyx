# cython: auto_pickle=False
"""Array parameters, which broadcast as in NumPy and are read where they lie."""

import numpy as np

from ._foreign import Strided, download, on_gpu

cimport numpy as cnp
from libc.stdint cimport uintptr_t
from libc.string cimport memset

from ._core cimport Axis, kMaxAxes

cnp.import_array()


def address_of(cnp.ndarray array not None, /):
    return <uintptr_t>cnp.PyArray_DATA(array)


cpdef object on_host(cnp.ndarray array):
    """A NumPy array as a Strided."""
    fields = (<uintptr_t>cnp.PyArray_DATA(array), (<object>array).shape, (<object>array).strides,
              array.dtype, None, None, array)
    return tuple.__new__(Strided, fields)


def as_parameter(value, bint integer, gpu):
    """A Python number, or a Strided that the kernels can read on the host or on `gpu`."""
    is_array = cnp.PyArray_Check(value)
    found = None if is_array else on_gpu(value)
    if found is not None:
        is_array = True
        if found.gpu is gpu and found.shape and found.dtype.kind in ("biu" if integer else "biuf"):
            return found
        value = download(found)
    cdef cnp.ndarray array = np.asarray(value)
    cdef cnp.dtype kind = array.dtype
    if cnp.PyArray_NDIM(array) == 0:
        if kind.kind in b"cSU" or value is None:
            raise TypeError(f"a parameter must be a real number, not {value!r}")
        return int(array) if integer else float(array)
    readable = kind.kind in b"biu" or (kind.kind == b"f" and not integer)
    if not (readable and kind.itemsize <= 8 and cnp.PyArray_ISBEHAVED_RO(array)):
        loose = kind.kind == b"O" or (kind.kind == b"f" and not is_array)  # as NumPy reads lists
        array = array.astype(np.int64 if integer else np.float64,
                             casting="unsafe" if loose else "same_kind")
    return on_host(array)


cdef bint lay_out(Operands* view, list arrays, tuple shape, bint fortran) except -1:
    """Describe Strideds broadcast to `shape`, in that order. False if it takes too many axes."""
    memset(view, 0, sizeof(Operands))
    cdef int i, k, at, last = 0, ndim = 0 if 0 in shape else len(shape), count = len(arrays)
    cdef tuple array
    cdef cnp.dtype kind
    for k in range(count):
        if arrays[k] is not None:
            array = <tuple>arrays[k]
            kind = array[3]
            view.operand[k].data = <const char*><uintptr_t>array[0]
            view.operand[k].kind, view.operand[k].bytes = kind.kind, kind.itemsize
    cdef Axis* axes = view.axis
    cdef Axis axis
    cdef bint merges
    axes[0].length = 1
    for i in range(ndim):
        at = i - ndim if fortran else -1 - i
        memset(&axis, 0, sizeof(axis))
        axis.length, merges = shape[at], True
        for k in range(count):
            array = <tuple>arrays[k]
            if array is not None and -at <= len(array[1]) and array[1][at] != 1:
                axis.stride[k] = array[2][at]
            merges &= <uint64_t>axis.stride[k] == axes[last].length * axes[last].stride[k]
        if axes[last].length == 1:
            axes[last] = axis
        elif axis.length == 1 or merges:
            axes[last].length *= axis.length
        elif last + 1 < kMaxAxes:
            last += 1
            axes[last] = axis
        else:
            return False
    view.axes = last + 1
    return True


cdef class Arrays:
    """A distribution's parameters, for an output of `shape` or else of their own."""

    def __init__(self, list arrays, tuple shape):
        cdef tuple array, own = None
        cdef Py_ssize_t i
        self.arrays, self.on_gpu, self.count = arrays, False, 1
        for given in arrays:
            if given is not None:
                array = <tuple>given
                self.on_gpu |= array[4] is not None
                own = array[1] if own in (None, array[1]) else np.broadcast_shapes(own, array[1])
        self.own_shape, self.shape = own, own if shape is None else shape
        fits = len(own) <= len(self.shape)
        for i in range(1, len(own) + 1):
            self.count *= <uint64_t>own[-i]
            fits = fits and own[-i] in (1, self.shape[-i])
        if not fits:
            raise ValueError(f"Output size {shape} is not compatible with broadcast dimensions "
                             f"of inputs {self.own_shape}.")

    cdef const Operands* over(self, tuple shape, bint fortran, work) except NULL:
        """The layout for an output in that order. `work` is given once the arrays are on a GPU."""
        if lay_out(&self.view, self.arrays, shape, fortran):
            return &self.view
        # With an element for each of the output's, one axis is enough.
        for k, array in enumerate(self.arrays):
            if array is not None:
                whole = np.broadcast_to(array.owner if work is None else download(array), shape)
                whole = np.array(whole.T if fortran else whole, order="C")
                array = on_host(whole) if work is None else work.upload(whole)
                if fortran:
                    array = array._replace(shape=shape, strides=array.strides[::-1])
                self.arrays[k] = array
        return self.over(shape, fortran, work)

    cdef int detach_from(self, out) except -1:
        """A fill writes words over its output before it reads the parameters."""
        for k, array in enumerate(self.arrays):
            if array is not None and np.may_share_memory(array.owner, out):
                self.arrays[k] = on_host(array.owner.copy())
        return 0

    cdef int move_to(self, work, tuple written) except -1:
        self.arrays = [array and work.read(array, written) for array in self.arrays]
        return 0
