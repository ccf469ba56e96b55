cpdef bint is_capturing(gpu=*) except -1
cpdef int check_ready(gpu) except -1
