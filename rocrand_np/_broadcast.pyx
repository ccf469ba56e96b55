# cython: auto_pickle=False
"""Array parameters, which broadcast as in NumPy."""

import numpy as np

from ._core cimport Axis, kMaxAxes

cnp.import_array()


cdef cnp.ndarray as_contiguous(cnp.ndarray array, cnp.dtype dtype):
    if array.dtype != dtype:  # through float64, so that it rounds as a scalar would
        array = array.astype(np.float64, casting="unsafe" if array.dtype == object else "same_kind")
    flags = cnp.NPY_ARRAY_IN_ARRAY | cnp.NPY_ARRAY_FORCECAST
    return cnp.PyArray_FROM_OTF(array, dtype.type_num, flags)


cdef uint64_t stride_of(cnp.ndarray array, int from_end) noexcept:
    """In elements, along the axis that far before the last. 0 where the array repeats."""
    cdef int axis = cnp.PyArray_NDIM(array) - 1 - from_end
    if axis < 0 or cnp.PyArray_DIM(array, axis) == 1:
        return 0
    return <uint64_t>cnp.PyArray_STRIDE(array, axis) // cnp.PyArray_ITEMSIZE(array)


cdef class Arrays:
    """A distribution's two parameters, for an output of `shape` or else of their own."""

    def __init__(self, a, b, dtype, tuple shape):
        self.a, self.b = as_contiguous(a, dtype), as_contiguous(b, dtype)
        both = np.broadcast(self.a, self.b)
        self.own_shape, self.pairs = both.shape, both.size
        self.shape = self.own_shape if shape is None else shape
        fits = [n in (1, m) for n, m in zip(self.own_shape[::-1], self.shape[::-1])]
        if len(self.own_shape) > len(self.shape) or not all(fits):
            raise ValueError(f"Output size {shape} is not compatible with broadcast dimensions "
                             f"of inputs {self.own_shape}.")

    cdef const Broadcast* over(self, tuple shape, bint fortran) except NULL:
        """The layout for an output in that order, with axes merged where they can be."""
        if 0 in shape:  # no element looks; and an empty array's strides mean nothing
            shape = ()
        cdef Axis* axes = self.view.axis
        cdef Axis axis
        cdef int i, from_end, last = 0, ndim = len(shape)
        axes[0].length, axes[0].stride[0], axes[0].stride[1] = 1, 0, 0
        for i in range(ndim):
            from_end = ndim - 1 - i if fortran else i
            axis.length = shape[ndim - 1 - from_end]
            axis.stride[0], axis.stride[1] = stride_of(self.a, from_end), stride_of(self.b, from_end)
            if axes[last].length == 1:
                axes[last] = axis
            elif axis.length == 1 or (axis.stride[0] == axes[last].length * axes[last].stride[0] and
                                      axis.stride[1] == axes[last].length * axes[last].stride[1]):
                axes[last].length *= axis.length
            elif last + 1 < kMaxAxes:
                last += 1
                axes[last] = axis
            else:  # with an element for each of the output's, one axis is enough
                self.a, self.b = [np.array(np.broadcast_to(x, shape), order="F" if fortran else "C")
                                  for x in (self.a, self.b)]
                return self.over(shape, fortran)
        self.view.axes = last + 1
        self.view.data[0], self.view.data[1] = cnp.PyArray_DATA(self.a), cnp.PyArray_DATA(self.b)
        return &self.view

    cdef int detach_from(self, cnp.ndarray out) except -1:
        """A fill writes words over its output before it reads the parameters."""
        self.a, self.b = [x.copy() if np.may_share_memory(x, out) else x for x in (self.a, self.b)]
        return 0
