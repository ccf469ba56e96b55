cdef bint on_default_stream(gpu) except -1
cpdef bint is_tensor(array) except -1
