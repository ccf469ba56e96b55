cpdef int check_ready(gpu) except -1
