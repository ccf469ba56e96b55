"""Reading PyTorch's tensors through DLPack's C exchange interface, which is sooner than through
their array interface.
"""

import sys

import numpy as np

from cpython.pycapsule cimport PyCapsule_GetPointer
from libc.stdint cimport int32_t, int64_t, uint32_t, uintptr_t

from ._dlpack cimport Tensor

from ._dlpack import TYPE_CODES


cdef struct Exchange:
    uint32_t major
    uint32_t minor
    void* older
    void* allocate
    void* export_managed
    void* import_managed
    int (*view)(object, Tensor*) except -1
    int (*current_stream)(int, int32_t, void**) except -1

cdef dict MODULES = sys.modules
cdef dict DTYPES = {
    TYPE_CODES[kind.kind] << 8 | 8 * kind.itemsize: kind for kind in map(np.dtype, "?bBhHiIlLefd")
}
cdef object tensor_type = None
cdef const Exchange* exchange = NULL


cdef bint has_torch() except -1:
    global tensor_type, exchange
    if tensor_type is None and "torch" in MODULES:
        if not hasattr(MODULES["torch"], "compile"):  # it is still being imported
            return False
        tensor_type = MODULES["torch"].Tensor
        capsule = getattr(tensor_type, "__dlpack_c_exchange_api__", None)
        if type(capsule).__name__ == "PyCapsule":
            exchange = <Exchange*>PyCapsule_GetPointer(capsule, "dlpack_exchange_api")
            if exchange.major != 1 or not exchange.view:
                exchange = NULL
    return tensor_type is not None


cpdef bint is_tensor(array) except -1:
    return has_torch() and isinstance(array, tensor_type)


cdef bint on_default_stream(gpu) except -1:
    """Whether PyTorch, whose GPUs are in use, is known to be on the default stream of this one."""
    cdef void* stream
    if not (has_torch() and exchange != NULL):
        return False
    kind, ordinal = gpu._dlpack_device
    exchange.current_stream(kind, ordinal, &stream)
    return stream == NULL


def plain_tensor(array, gpu):
    """The fields of a Target, if this is a C-contiguous tensor that can be filled on that GPU."""
    cdef Tensor tensor
    cdef void* stream
    cdef int64_t size = 1
    cdef int axis
    if not (has_torch() and exchange != NULL and type(array) is tensor_type and array.is_cuda):
        return None
    if array.requires_grad or array.is_sparse:
        return None
    exchange.view(array, &tensor)
    dtype = DTYPES.get(tensor.type_code << 8 | tensor.type_bits)
    if dtype is None or (tensor.device_type, tensor.device_id) != gpu._dlpack_device:
        return None
    for axis in range(tensor.ndim - 1, -1, -1):
        if tensor.shape[axis] != 1 and tensor.strides[axis] != size:
            return None
        size *= tensor.shape[axis]
    exchange.current_stream(tensor.device_type, tensor.device_id, &stream)
    shape = tuple([tensor.shape[axis] for axis in range(tensor.ndim)])
    return gpu, <uintptr_t>tensor.data + tensor.byte_offset, shape, size, dtype, False, <uintptr_t>stream
