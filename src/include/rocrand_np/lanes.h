// Every algorithm is written once, over a "lanes" type that supplies its numbers and primitives.
// Scalar, here, has one lane and serves GPU threads and plain C++. The CPU fills pass a type whose
// numbers are SIMD vectors.
#pragma once

#include "config.h"

namespace rocrand_np {

// Primitives that read the same for a number and for a vector of them. GPU lanes replace them.
struct PlainOperations {
  static constexpr bool has_first_block = false;  // of Draws, worked out ahead

  template <class U>
  static RR_INLINE U add(U a, U b) {
    return a + b;
  }

  // Word is the type of one lane.
  template <class Word, class U>
  static RR_INLINE U rotate_left(U x, int by) {
    return x << by | x >> (8 * sizeof(Word) - by);
  }
};

struct Scalar : PlainOperations {
  using U32 = uint32_t;
  using I32 = int32_t;
  using U64 = uint64_t;
  using I64 = int64_t;
  using F32 = float;
  using F64 = double;

  static RR_INLINE F32 fma(F32 a, F32 b, F32 c) { return ::fmaf(a, b, c); }
  static RR_INLINE F64 fma(F64 a, F64 b, F64 c) { return ::fma(a, b, c); }

  // Rounds to nearest.
  static RR_INLINE F32 to_real(I32 i) { return static_cast<F32>(i); }
  static RR_INLINE F64 to_real(I64 i) { return static_cast<F64>(i); }
  // ~bits & mask, for a mask below 2^23.
  static RR_INLINE F32 clear_bits_to_real(U32 bits, uint32_t mask) {
    return to_real(static_cast<I32>(~bits & mask));
  }

  // Rounds toward 0, to the bits of an int64.
  static RR_INLINE U64 to_integer(F64 x) { return static_cast<I64>(x); }

  static RR_INLINE F32 abs(F32 x) { return ::fabsf(x); }
  static RR_INLINE F64 abs(F64 x) { return ::fabs(x); }
  static RR_INLINE F32 sqrt(F32 x) { return ::sqrtf(x); }
  static RR_INLINE F64 sqrt(F64 x) { return ::sqrt(x); }
  static RR_INLINE F64 floor(F64 x) { return ::floor(x); }

  static RR_INLINE bool any(bool mask) { return mask; }
  static RR_INLINE bool rarely(bool mask) { return mask; }

  // Lanes for words that stand in the low halves of 64-bit ones.
  using LowWords = Scalar;
  static RR_INLINE U32 low_word(U64 x) { return static_cast<U32>(x); }
  static RR_INLINE U64 join(U32 high, U32 low) { return U64{high} << 32 | low; }
  static RR_INLINE U64 multiply_low_words(U64 a, U64 b) { return U64{low_word(a)} * low_word(b); }

  static RR_INLINE U64 multiply_high(U64 a, U64 b) {
#if defined(__CUDA_ARCH__)  // NVRTC has no 128-bit integers by default
    return __umul64hi(a, b);
#else
    return static_cast<U64>(__uint128_t{a} * b >> 64);
#endif
  }

  template <class T>
  static RR_INLINE T gather(const T* table, U64 index) {
    return table[index];
  }

  // The two halves of a[0] b[0] + ... + a[N - 1] b[N - 1], which must fit in 64 bits.
  template <int N>
  static RR_INLINE void dot_wide(const U32* a, const uint32_t* b, U32& high, U32& low) {
    uint64_t sum = 0;
#if defined(__CUDA_ARCH__)  // or nvcc may use 64-bit operands, at an instruction more
    if constexpr (N == 1) asm("mul.wide.u32 %0, %1, %2;" : "=l"(sum) : "r"(*a), "r"(*b));
    constexpr int done = N == 1;
#else
    constexpr int done = 0;
#endif
    RR_UNROLL
    for (int i = done; i < N; ++i) sum += uint64_t{a[i]} * b[i];
    high = static_cast<U32>(sum >> 32);
    low = static_cast<U32>(sum);
  }
  static RR_INLINE void multiply_wide(U32 a, uint32_t b, U32& high, U32& low) {
    dot_wide<1>(&a, &b, high, low);
  }

  // One of 16 entries, by the low bits of `index`.
  static RR_INLINE U32 pick(const uint32_t* table, U32 index) { return table[index % 16]; }

  static RR_INLINE Array<F32, 6> look_up(const Row<float, 8>* table, U32 index) {
    const Row<float, 8> row = table[static_cast<I32>(index)];  // signed, so an offset can be folded
    return {{row.at[0], row.at[1], row.at[2], row.at[3], row.at[4], row.at[5]}};
  }
  static RR_INLINE Array<F64, 2> look_up(const Row<double, 2>* table, U64 index) {
    const Row<double, 2> row = table[static_cast<uint32_t>(index)];
    return {{row.at[0], row.at[1]}};
  }
};

// The numbers of lanes type L that hold values of type T, and reals and bits as wide.
template <class L, class T>
struct LaneTypes;
template <class L>
struct LaneTypes<L, uint32_t> {
  using Real = typename L::F32;
  using Value = typename L::U32;
  using Bits = typename L::U32;
};
template <class L>
struct LaneTypes<L, uint64_t> {
  using Real = typename L::F64;
  using Value = typename L::U64;
  using Bits = typename L::U64;
};
template <class L>
struct LaneTypes<L, float> {
  using Real = typename L::F32;
  using Value = typename L::F32;
  using Bits = typename L::U32;
};
template <class L>
struct LaneTypes<L, double> {
  using Real = typename L::F64;
  using Value = typename L::F64;
  using Bits = typename L::U64;
};
template <class L, class T>
using Value = typename LaneTypes<L, T>::Value;
template <class L, class T>
using Bits = typename LaneTypes<L, T>::Bits;

// `x` in every lane. Subtracting zero, unlike adding it, keeps the sign of -0.
template <class V, class T>
RR_INLINE V splat(T x) {
  return x - V{};
}

template <class V>
RR_INLINE V smaller(V a, V b) {
  return a < b ? a : b;
}

// c[0] + c[1] x + c[2] x^2 + ..., with coefficients that are scalars or have x's type.
template <class L, class V, class C, int N>
RR_INLINE V polynomial(V x, const Array<C, N>& c) {
  V sum = splat<V>(c[N - 1]);
  RR_UNROLL
  for (int i = N - 2; i >= 0; --i) sum = L::fma(sum, x, splat<V>(c[i]));
  return sum;
}

}  // namespace rocrand_np
