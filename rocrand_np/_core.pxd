# What the bindings use of the C++ core.
from libc.stdint cimport int64_t, uint32_t, uint64_t
from libcpp cimport bool
from libcpp.vector cimport vector

cdef extern from "common/operations.h" namespace "rocrand_np" nogil:
    enum: kMaxAxes, kMaxWindowAxes
    enum: kOrder, kSample, kNormalize, kCorrelate, kGather
    enum:
        kNoRule "rocrand_np::Rules::none"
        kOverflow "rocrand_np::Rules::overflow"
        kNeedsNext "rocrand_np::Rules::needs_next"
        kFactorPadding "rocrand_np::Correlate::kPadding"

    struct Rules:
        const char* message
        int kind

    struct Field:
        const char* name
        int words, bits

    struct Operand "rocrand_np::Operands::Operand":
        const char* data
        char kind, bytes

    struct Axis "rocrand_np::Operands::Axis":
        uint64_t length
        int64_t* stride

    struct Operands:
        Operand* operand
        int axes
        Axis* axis

    struct Window:
        uint64_t run
        int axes
        uint64_t* length
        uint64_t* stride

    cppclass Checkpoints:
        void* memory
        uint32_t slots
        uint64_t taken
        uint32_t slots_for(uint64_t, uint64_t)

    struct Fill:
        int distribution, item_bytes
        void* out
        uint64_t count, columns, largest
        bool is_signed
        uint64_t* scalars
        const Operands* arrays
        uint32_t* scratch
        const Window* window
        Checkpoints* checkpoints

    cppclass Buckets:
        pass

    Buckets buckets_for(uint64_t, uint64_t*)
    uint64_t bucket_scratch(uint64_t, bool)

    cppclass Order:
        Buckets buckets
        uint64_t* data
        uint64_t length

    cppclass Sample:
        uint64_t* out
        uint64_t count, population
        uint32_t* words
        uint64_t* scratch
        uint64_t scratch_size(bool)

    struct Normalize:
        void* data
        int item_bytes
        uint64_t rows, columns
        double log_factor

    struct Correlate:
        void* out
        int item_bytes
        uint64_t rows, columns
        const double* normals
        const double* factor
        const double* mean
        const uint64_t* pivots

    struct Gather:
        Operands operands
        uint64_t count
        int64_t step

cdef extern from "cpu/operations.h" namespace "rocrand_np::cpu" nogil:
    ctypedef int (*Poll)() except -1
    void operate(int, const void*, Poll, uint64_t threads) except +

cdef extern from "cpu/points.h" namespace "rocrand_np" nogil:
    struct Points:
        const void* table
        uint32_t dimensions
        bool fortran
        uint64_t first, count
        uint32_t last_word

    void fill_points "rocrand_np::cpu::fill_points"(
        const Points&, const Fill&, uint64_t first, uint64_t count, uint64_t threads) except +

cdef extern from "cpu/fill.h" namespace "rocrand_np::cpu" nogil:
    enum: kDistributionCount, kEngineCount, kMaxStateWords, kWordsPerThread

    struct Kernels:
        pass

    struct EngineInfo:
        int index
        const char* name
        const Field* fields
        int field_count, state_words, seed_words, native_words, spacing_bits, subsequence_bits
        uint64_t jump_words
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
        void skip_later(uint64_t)
        uint64_t owed()
        @staticmethod
        uint32_t next_uint32(void*)
        @staticmethod
        uint64_t next_uint64(void*)
        @staticmethod
        double next_double(void*)
        @staticmethod
        uint64_t next_raw(void*)

    struct DistributionInfo:
        const char* name
        char kind
        int stored_bytes, words
        unsigned integers
        bool has_rows, is_slow
        int64_t (*tabulate)(const uint64_t*, double, vector[double]&) except +

    const DistributionInfo* distribution_info(int)
    int check_parameters(const Fill&, Poll) except +
    Rules describe_rule(const Fill&, int)
    void fill(WordStream&, const Fill&, uint64_t first, uint64_t count, uint64_t threads) except +

# The functions of gpu/abi.h, which are loaded at run time.
ctypedef int (*GpuFill)(int, void*, int, const uint32_t*, const Fill*) noexcept nogil
ctypedef uint64_t (*GpuScratchWords)(int, const Fill*) noexcept nogil
ctypedef int (*GpuCheck)(int, void*, const Fill*, int*) noexcept nogil
ctypedef int (*GpuFillPoints)(int, void*, const Points*, const Fill*) noexcept nogil
ctypedef int (*GpuProbeStream)(int, void*) noexcept nogil
ctypedef int (*GpuOperate)(int, void*, int, const void*) noexcept nogil
