// MRG31k3p: L'Ecuyer and Touzin, "Fast combined multiple recursive generators with multipliers of
// the form a = +-2^q +- 2^r" (2000).
#pragma once

#include "mrg.h"

namespace rocrand_np {

struct MRG31k3p : CombinedMrg<MRG31k3p, ModularRecurrence<2147483647, 0, 1 << 22, 129>,
                              ModularRecurrence<2147462579, 1 << 15, 0, 32769>> {
  static constexpr const char* name = "MRG31k3p";
  static constexpr int spacing_bits = 72, subsequence_bits = 112, run_bits = 7;

  // The next native output, less 1. Both components subtract an estimate of the quotient times the
  // modulus. What is left is below twice the modulus, so arithmetic that wraps at 32 bits is exact.
  template <class L = Scalar, class U = typename L::U32>
  static RR_INLINE U step(Array<U, 6>& s) {
    const U quotient = (s[1] + (s[0] >> 15) + (s[0] >> 22)) >> 9;
    const U a = reduce_once<m1>((s[1] << 22) + s[0] * 129u - quotient * m1);
    const U sum = s[5] + s[3];
    const U b = reduce_once<m2>(reduce_once<m2>((sum << 15) - (sum >> 16) * m2) + s[3]);
    s = {{s[1], s[2], a, s[4], s[5], b}};
    const U difference = a - b - 1u;
    return smaller<U>(difference, difference + m1);
  }

  // A step takes 2^31 - 1 values. Leaving the gap in the middle keeps both ends of the range, and
  // the second component supplies an unbiased 32nd bit.
  template <class L = Scalar, class U = typename L::U32>
  static RR_INLINE U next(Array<U, 6>& s) {
    const U z = step<L>(s);
    return (z + (z >> 30)) << 1 | (s[5] * 0x9E3779B9u) >> 31;
  }

  static RR_INLINE uint64_t native(uint64_t word) { return (word >> 1) + 1 - (word >> 31); }

  static RR_INLINE State seed_rocrand(uint64_t seed) {
    if (seed == 0) seed = 12345;
    const uint64_t x = (static_cast<uint32_t>(seed) ^ 0x55555555u) * seed;
    const uint64_t y = (static_cast<uint32_t>(seed >> 32) ^ 0xAAAAAAAAu) * seed;
    const uint32_t ax = x % m1, ay = y % m1, bx = x % m2, by = y % m2;
    return {{ax, ay, ax, by, bx, by}};
  }
};

}  // namespace rocrand_np
