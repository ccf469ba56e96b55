from libc.stdint cimport int32_t, int64_t, uint8_t, uint16_t, uint64_t


cdef struct Tensor:
    void* data
    int32_t device_type
    int32_t device_id
    int32_t ndim
    uint8_t type_code
    uint8_t type_bits
    uint16_t type_lanes
    int64_t* shape
    int64_t* strides
    uint64_t byte_offset
