"""DLPack capsules for a DeviceArray. The structures follow the DLPack 1.0 ABI."""

from cpython.mem cimport PyMem_RawCalloc, PyMem_RawFree
from cpython.pycapsule cimport PyCapsule_GetPointer, PyCapsule_IsValid, PyCapsule_New
from cpython.ref cimport Py_INCREF, Py_XDECREF, PyObject
from libc.stdint cimport int64_t, uint32_t, uint64_t, uintptr_t


cdef extern from "Python.h":
    int Py_IsInitialized() nogil


ctypedef void (*Deleter)(void*) noexcept nogil

cdef struct Legacy:
    Tensor tensor
    void* context
    Deleter deleter

cdef struct Versioned:
    uint32_t major
    uint32_t minor
    void* context
    Deleter deleter
    uint64_t flags
    Tensor tensor

cdef union Managed:
    Legacy legacy
    Versioned versioned

cdef struct Loan:  # the shape and the strides follow it
    Managed managed
    PyObject* array

cdef const char* LEGACY = "dltensor"
cdef const char* VERSIONED = "dltensor_versioned"
cdef uint64_t IS_COPIED = 2
TYPE_CODES = {"i": 0, "u": 1, "f": 2, "b": 6}


cdef void release(PyObject* array) noexcept with gil:
    Py_XDECREF(array)


cdef void end_loan(void* loan) noexcept nogil:
    # A consumer may call this on any thread, and after the interpreter has gone.
    if Py_IsInitialized():
        release((<Loan*>loan).array)
    PyMem_RawFree(loan)


cdef void drop_capsule(object capsule) noexcept:
    # A consumer renames the capsule when it takes the loan over.
    if PyCapsule_IsValid(capsule, LEGACY):
        end_loan(PyCapsule_GetPointer(capsule, LEGACY))
    elif PyCapsule_IsValid(capsule, VERSIONED):
        end_loan(PyCapsule_GetPointer(capsule, VERSIONED))


def export(array, bint versioned, bint copied):
    """A capsule that keeps `array` alive until its consumer is done."""
    cdef Tensor tensor
    tensor.data = <void*><uintptr_t>array.ptr
    tensor.device_type, tensor.device_id = array.__dlpack_device__()
    tensor.ndim, tensor.byte_offset = array.ndim, 0
    tensor.type_code = TYPE_CODES[array.dtype.kind]
    tensor.type_bits, tensor.type_lanes = 8 * array.dtype.itemsize, 1
    shape, strides = array.shape, [x // array.dtype.itemsize for x in array.strides]

    cdef Loan* loan = <Loan*>PyMem_RawCalloc(1, sizeof(Loan) + 2 * tensor.ndim * sizeof(int64_t))
    if not loan:
        raise MemoryError
    tensor.shape = <int64_t*>(loan + 1)
    tensor.strides = tensor.shape + tensor.ndim
    for axis in range(tensor.ndim):
        tensor.shape[axis], tensor.strides[axis] = shape[axis], strides[axis]
    if versioned:
        loan.managed.versioned = Versioned(1, 0, loan, end_loan, IS_COPIED if copied else 0, tensor)
    else:
        loan.managed.legacy = Legacy(tensor, loan, end_loan)
    Py_INCREF(array)
    loan.array = <PyObject*>array
    return PyCapsule_New(loan, VERSIONED if versioned else LEGACY, drop_capsule)
