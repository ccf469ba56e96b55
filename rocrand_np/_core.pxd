# What the bindings use of the C++ core.
from libc.stdint cimport uint32_t, uint64_t

cdef extern from "common/fill.h" namespace "rocrand_np" nogil:
    enum: kMaxAxes
    enum: kWords, kRandom, kUniform, kNormal, kLogNormal

    enum class Fault:
        none
        negative
        overflow

    struct Field:
        const char* name
        int words, bits

    struct Axis "rocrand_np::Broadcast::Axis":
        uint64_t length
        uint64_t stride[2]

    struct Broadcast:
        const void* data[2]
        int axes
        Axis* axis

    struct Fill:
        int distribution
        void* out
        uint64_t count
        double scalars[2]
        const Broadcast* arrays

cdef extern from "cpu/fill.h" namespace "rocrand_np::cpu" nogil:
    enum: kEngineCount, kMaxStateWords, kWordsPerThread

    struct EngineInfo:
        int index
        const char* name
        const Field* fields
        int field_count, state_words, seed_words, native_words, spacing_bits, subsequence_bits
        void (*seed)(uint32_t*, const uint32_t*) noexcept
        void (*seed_rocrand)(uint32_t*, uint64_t, uint32_t) noexcept
        const char* (*fault)(const uint32_t*) noexcept

    const EngineInfo* engine_info(int)

    cppclass WordStream:
        WordStream(const EngineInfo*) except +
        const EngineInfo* engine()
        void get_state(uint32_t*) except +
        void set_state(const uint32_t*)
        void advance(const uint32_t*, size_t) except +
        void skip(uint64_t) except +
        @staticmethod
        uint32_t next_uint32(void*)
        @staticmethod
        uint64_t next_uint64(void*)
        @staticmethod
        double next_double(void*)
        @staticmethod
        uint64_t next_raw(void*)

    Fault check_parameters(const Fill&)
    void fill(WordStream&, const Fill&, uint64_t first, uint64_t count, int threads) except +

# rr_gpu_fill of gpu/abi.h, which is loaded at run time.
ctypedef int (*GpuFill)(int, void*, int, const uint32_t*, const Fill*) noexcept nogil
