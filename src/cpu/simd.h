// The lanes type for the instruction set that this file is compiled for. Its numbers are compiler
// vectors. Intrinsics appear only here, for what those cannot say well.
#pragma once

#include <rocrand_np/math/arithmetic.h>

#include <utility>

#if defined(__x86_64__)
// GCC 12 warns about the deliberately undefined vectors inside its own intrinsics.
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wuninitialized"
#if !defined(__clang__)
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"
#endif
#include <immintrin.h>
#pragma GCC diagnostic pop
#elif defined(__aarch64__)
#include <arm_neon.h>
#endif

// Each instruction set has its own copy, so nothing here may be visible to the linker.
namespace {

using namespace rocrand_np;

#if defined(__AVX512F__)
constexpr int kVectorBytes = 64;
#elif defined(__AVX2__)
constexpr int kVectorBytes = 32;
#else
constexpr int kVectorBytes = 16;
#endif
constexpr int kLanes = kVectorBytes / 4;    // of 32 bits
constexpr int kGroups = kVectorBytes / 16;  // shuffles within 16 bytes are the cheap ones

template <class T, int Bytes = kVectorBytes>
struct VectorOf {
  typedef T type __attribute__((vector_size(Bytes)));
};
template <class T, int Bytes = kVectorBytes>
using Vector = typename VectorOf<T, Bytes>::type;

// Lane i of the result is lane Pick(i) of a followed by b.
template <int (*Pick)(int), int... I>
RR_INLINE Vector<uint32_t> shuffle(Vector<uint32_t> a, Vector<uint32_t> b,
                                   std::integer_sequence<int, I...>) {
#if defined(__clang__)
  return __builtin_shufflevector(a, b, Pick(I)...);
#else
  using F = Vector<float>;  // x86 has more two-source shuffles for floats
  return (Vector<uint32_t>)__builtin_shuffle((F)a, (F)b, Vector<uint32_t>{Pick(I)...});
#endif
}
template <int (*Pick)(int)>
RR_INLINE Vector<uint32_t> shuffle(Vector<uint32_t> a, Vector<uint32_t> b) {
  return shuffle<Pick>(a, b, std::make_integer_sequence<int, kLanes>{});
}

// In each group, alternates runs of `Run` lanes from the lower or upper halves of a and b.
template <int Run, int Upper>
constexpr int zip(int i) {
  return i / 4 * 4 + 2 * Upper + i / Run % 2 * kLanes + (Run == 1 ? i % 4 / 2 : i % 2);
}
// In each group, the even or odd lanes of a and then of b.
template <int Odd>
constexpr int unzip(int i) {
  return i / 4 * 4 + i % 2 * 2 + Odd + i % 4 / 2 * kLanes;
}
// Alternates runs of `Run` lanes from the lower or upper halves of the whole of a and b.
template <int Run, int Upper>
constexpr int weave(int i) {
  return Upper * kLanes / 2 + i / (2 * Run) * Run + i % Run + i / Run % 2 * kLanes;
}
constexpr int swap_pairs(int i) { return i ^ 1; }

// Transposes the 4 x 4 matrix in each group.
RR_INLINE Array<Vector<uint32_t>, 4> transpose(const Array<Vector<uint32_t>, 4>& x) {
  const auto a = shuffle<zip<1, 0>>(x[0], x[1]), b = shuffle<zip<1, 0>>(x[2], x[3]);
  const auto c = shuffle<zip<1, 1>>(x[0], x[1]), d = shuffle<zip<1, 1>>(x[2], x[3]);
  return {{shuffle<zip<2, 0>>(a, b), shuffle<zip<2, 1>>(a, b), shuffle<zip<2, 0>>(c, d),
           shuffle<zip<2, 1>>(c, d)}};
}

// Group g of the result is the 16 bytes at address(g).
template <class Address>
RR_INLINE Vector<uint32_t> load_groups(Address address) {
#if defined(__AVX512F__)
  __m512i v = _mm512_castsi128_si512(load<__m128i>(address(0)));
  v = _mm512_inserti32x4(v, load<__m128i>(address(1)), 1);
  v = _mm512_inserti32x4(v, load<__m128i>(address(2)), 2);
  return (Vector<uint32_t>)_mm512_inserti32x4(v, load<__m128i>(address(3)), 3);
#elif defined(__AVX2__)
  return (Vector<uint32_t>)_mm256_set_m128i(load<__m128i>(address(1)), load<__m128i>(address(0)));
#else
  return load<Vector<uint32_t>>(address(0));
#endif
}

// Group g goes to `to` + g * `stride`.
RR_INLINE void store_groups(uint32_t* to, int stride, Vector<uint32_t> v) {
#if defined(__AVX512F__)
  store(to, _mm512_castsi512_si128((__m512i)v));
  store(to + stride, _mm512_extracti32x4_epi32((__m512i)v, 1));
  store(to + 2 * stride, _mm512_extracti32x4_epi32((__m512i)v, 2));
  store(to + 3 * stride, _mm512_extracti32x4_epi32((__m512i)v, 3));
#elif defined(__AVX2__)
  store(to, _mm256_castsi256_si128((__m256i)v));
  store(to + stride, _mm256_extracti128_si256((__m256i)v, 1));
#else
  (void)stride;
  store(to, v);
#endif
}

// The 64-bit products of the even lanes.
RR_INLINE Vector<uint32_t> multiply_even(Vector<uint32_t> a, Vector<uint32_t> b) {
#if defined(__AVX512F__)
  return (Vector<uint32_t>)_mm512_mul_epu32((__m512i)a, (__m512i)b);
#elif defined(__AVX2__)
  return (Vector<uint32_t>)_mm256_mul_epu32((__m256i)a, (__m256i)b);
#elif defined(__x86_64__)
  return (Vector<uint32_t>)_mm_mul_epu32((__m128i)a, (__m128i)b);
#elif defined(__aarch64__)
  return (Vector<uint32_t>)vmull_u32(vmovn_u64((uint64x2_t)a), vmovn_u64((uint64x2_t)b));
#else
  return (Vector<uint32_t>)(((Vector<uint64_t>)a & 0xffffffffu) *
                            ((Vector<uint64_t>)b & 0xffffffffu));
#endif
}

// Lanes for code that is mostly wide multiplies. Those read the even lanes only, and leaving the
// others idle is cheaper than merging them in.
struct EvenLanes {
  using U32 = Vector<uint32_t>;
  static RR_INLINE void multiply_wide(U32 a, uint32_t b, U32& high, U32& low) {
    low = multiply_even(a, splat<U32>(b));
    high = shuffle<swap_pairs>(low, low);
  }

  // The even rows of transpose(x).
  static RR_INLINE Array<U32, 2> rows(const Array<U32, 4>& x) {
    const U32 a = shuffle<unzip<0>>(x[0], x[1]), b = shuffle<unzip<0>>(x[2], x[3]);
    return {{shuffle<unzip<0>>(a, b), shuffle<unzip<1>>(a, b)}};
  }
};

struct Simd : PlainOperations {
  using U32 = Vector<uint32_t>;
  using I32 = Vector<int32_t>;
  using U64 = Vector<uint64_t>;
  using I64 = Vector<int64_t>;
  using F32 = Vector<float>;
  using F64 = Vector<double>;

  template <class F>
  static RR_INLINE F fma(F a, F b, F c) {
    constexpr bool single = sizeof a[0] == 4;
#if defined(__AVX512F__)
    if constexpr (single) return _mm512_fmadd_ps(a, b, c);
    if constexpr (!single) return _mm512_fmadd_pd(a, b, c);
#elif defined(__AVX2__)
    if constexpr (single) return _mm256_fmadd_ps(a, b, c);
    if constexpr (!single) return _mm256_fmadd_pd(a, b, c);
#else
    for (int i = 0; i < (single ? 4 : 2); ++i) a[i] = Scalar::fma(a[i], b[i], c[i]);
    return a;
#endif
  }

  static RR_INLINE F32 to_real(I32 i) { return __builtin_convertvector(i, F32); }
  static RR_INLINE F64 to_real(I64 i) {
#if defined(__x86_64__) && !defined(__AVX512F__)
    // There is no such instruction. Each half becomes an exact double, and their sum rounds once.
    const U64 bits = (U64)i;
    const F64 high = (F64)(bits >> 32 ^ 0x4530000080000000u) - (0x1p84 + 0x1p63 + 0x1p52);
    return high + (F64)((bits & 0xffffffffu) | 0x4330000000000000u);
#else
    return __builtin_convertvector(i, F64);
#endif
  }

  static RR_INLINE F32 clear_bits_to_real(U32 bits, uint32_t mask) {
    return to_real((I32)(~bits & mask));
  }

  static RR_INLINE U64 to_integer(F64 x) { return (U64) __builtin_convertvector(x, I64); }

  static RR_INLINE F32 abs(F32 x) { return (F32)((U32)x & ~0u >> 1); }
  static RR_INLINE F64 abs(F64 x) { return (F64)((U64)x & ~uint64_t{0} >> 1); }

  template <class F>
  static RR_INLINE F sqrt(F x) {
    constexpr bool single = sizeof x[0] == 4;
#if defined(__AVX512F__)
    if constexpr (single) return _mm512_sqrt_ps(x);
    if constexpr (!single) return _mm512_sqrt_pd(x);
#elif defined(__AVX2__)
    if constexpr (single) return _mm256_sqrt_ps(x);
    if constexpr (!single) return _mm256_sqrt_pd(x);
#else
    for (int i = 0; i < (single ? 4 : 2); ++i) x[i] = Scalar::sqrt(x[i]);
    return x;
#endif
  }
  static RR_INLINE F64 floor(F64 x) {
#if defined(__AVX512F__)
    return _mm512_floor_pd(x);
#elif defined(__AVX2__)
    return _mm256_floor_pd(x);
#else
    return F64{Scalar::floor(x[0]), Scalar::floor(x[1])};
#endif
  }

  static RR_INLINE bool any(I64 mask) {
#if defined(__AVX512F__)
    return _mm512_movepi64_mask((__m512i)mask);
#elif defined(__AVX2__)
    return _mm256_movemask_pd((__m256d)mask);
#else
    return mask[0] | mask[1];
#endif
  }
  static RR_INLINE bool rarely(I64 mask) { return any(mask); }

  using LowWords = EvenLanes;
  static RR_INLINE U32 low_word(U64 x) { return (U32)x; }
  static RR_INLINE U64 join(U32 high, U32 low) {
    return (U64)high << 32 | ((U64)low & 0xffffffffu);
  }
  static RR_INLINE U64 multiply_low_words(U64 a, U64 b) {
    return (U64)multiply_even((U32)a, (U32)b);
  }

  static RR_INLINE F64 gather(const double* table, U64 index) {
    F64 x;
    RR_UNROLL
    for (int i = 0; i < kLanes / 2; ++i) x[i] = table[index[i]];
    return x;
  }

  // Gather instructions are slow on most processors, so rows are loaded one by one and transposed.
  // These two take the offset of each lane's row, in elements.
  static RR_INLINE Array<F32, 6> load_rows(const Row<float, 8>* table, const uint32_t* offsets) {
    Array<U32, 4> halves[2];
    RR_UNROLL
    for (int i = 0; i < 8; ++i) {
      halves[i % 2][i / 2] = load_groups([&](int group) {
        return reinterpret_cast<const float*>(table) + offsets[4 * group + i / 2] + i % 2 * 4;
      });
    }
    const Array<U32, 4> c = transpose(halves[0]), d = transpose(halves[1]);
    return {{(F32)c[0], (F32)c[1], (F32)c[2], (F32)c[3], (F32)d[0], (F32)d[1]}};
  }
  static RR_INLINE Array<F64, 2> load_rows(const Row<double, 2>* table, const uint64_t* offsets) {
    const auto* rows = reinterpret_cast<const double*>(table);
    const U32 even = load_groups([&](int group) { return rows + offsets[2 * group]; });
    const U32 odd = load_groups([&](int group) { return rows + offsets[2 * group + 1]; });
    return {{(F64)shuffle<zip<2, 0>>(even, odd), (F64)shuffle<zip<2, 1>>(even, odd)}};
  }

  template <class T, int Width, class U>
  static RR_INLINE auto look_up(const Row<T, Width>* table, U index) {
    alignas(U) Bits<Scalar, T> offsets[sizeof index / sizeof(T)];
    store(offsets, index * Width);
    asm("" : "+m"(offsets));  // loads are cheaper than extracting each lane
    return load_rows(table, offsets);
  }

  template <int N>
  static RR_INLINE void dot_wide(const U32* a, const uint32_t* b, U32& high, U32& low) {
    U64 first{}, second{};
    RR_UNROLL
    for (int i = 0; i < N; ++i) {
      first += (U64)multiply_even(shuffle<zip<1, 0>>(a[i], a[i]), splat<U32>(b[i]));
      second += (U64)multiply_even(shuffle<zip<1, 1>>(a[i], a[i]), splat<U32>(b[i]));
    }
    high = shuffle<unzip<1>>((U32)first, (U32)second);
    low = shuffle<unzip<0>>((U32)first, (U32)second);
  }
  static RR_INLINE void multiply_wide(U32 a, uint32_t b, U32& high, U32& low) {
    dot_wide<1>(&a, &b, high, low);
  }

  static RR_INLINE U32 pick(const uint32_t* table, U32 index) {
#if defined(__AVX512F__)
    return (U32)_mm512_permutexvar_epi32((__m512i)index, load<__m512i>(table));
#elif defined(__AVX2__)
    const __m256 low = _mm256_permutevar8x32_ps(load<__m256>(table), (__m256i)index);
    const __m256 high = _mm256_permutevar8x32_ps(load<__m256>(table + 8), (__m256i)index);
    return (U32)_mm256_blendv_ps(low, high, (__m256)(index << 28));
#else
    for (int i = 0; i < kLanes; ++i) index[i] = Scalar::pick(table, index[i]);
    return index;
#endif
  }
};

}  // namespace

namespace rocrand_np {
template <>
struct RealTypes<Simd::F32> {
  using L = Simd;
  using T = float;
};
template <>
struct RealTypes<Simd::F64> {
  using L = Simd;
  using T = double;
};
}  // namespace rocrand_np
