// Sobol points, in Gray-code order.
#pragma once

#include "config.h"

namespace rocrand_np {

constexpr int kSobolRecordBytes = 22;  // tools/pack_sobol.py gives the format
constexpr int kSobolRows = 65;  // a direction number for each bit of an index, then the shift

// A dimension's column of a table with `stride` columns. Word is uint32_t or uint64_t.
template <class Word>
struct SobolColumn {
  const Word* rows;
  uint32_t stride;

  RR_INLINE Word operator[](uint32_t row) const { return rows[row * stride]; }

  RR_INLINE Word point(uint64_t index) const { return sum(index) ^ (*this)[kSobolRows - 1]; }

  // The point without its shift.
  RR_INLINE Word sum(uint64_t index) const {
    Word x = 0;
    uint32_t row = 0;
    for (uint64_t gray = index ^ index >> 1; gray; gray >>= 1, ++row)
      x ^= gray & 1 ? (*this)[row] : 0;
    return x;
  }
};

// Going 2^k points on, to `index`, flips the direction numbers of this row and, if k > 0, of row
// k - 1. Indices wrap at 2^64.
RR_INLINE uint32_t sobol_row(uint64_t index, int k) {
  const uint64_t bits = index >> k << k | uint64_t{1} << 63;
#if defined(__CUDA_ARCH__)
  return __ffsll(bits) - 1;
#else
  return __builtin_ctzll(bits);
#endif
}

#if RR_HAS_HOST
// Expands a packed dimension into `bits` direction numbers, as 64-bit fractions.
inline void sobol_directions(const uint8_t* record, int bits, uint64_t* directions) {
  int at = 0;
  const auto read = [&](int count) {
    uint64_t value = 0;
    for (int i = 0; i < count; ++i, ++at) value |= uint64_t(record[at / 8] >> at % 8 & 1) << i;
    return value;
  };
  const uint64_t polynomial = read(19);
  const int degree = 63 - __builtin_clzll(polynomial);
  for (int i = 0; i < bits; ++i) {
    uint64_t v = degree == 0  ? uint64_t{1} << (63 - i)
                 : i < degree ? (2 * read(i) + 1) << (63 - i)
                              : directions[i - degree] >> degree;
    for (int back = 1; back <= degree && i >= degree; ++back)
      v ^= directions[i - back] & -(polynomial >> (degree - back) & 1);
    directions[i] = v;
  }
}

// Matousek's linear scramble: each digit gains a random sum of the digits before it. Takes `bits`
// random numbers.
inline void sobol_scramble(const uint64_t* random, int bits, uint64_t* directions) {
  for (int i = 0; i < bits; ++i) {
    uint64_t v = directions[i];
    for (int digit = 0; digit <= i; ++digit)
      v ^= random[digit] >> 1 >> digit & -(directions[i] >> (63 - digit) & 1);
    directions[i] = v >> (64 - bits) << (64 - bits);
  }
}
#endif

}  // namespace rocrand_np
