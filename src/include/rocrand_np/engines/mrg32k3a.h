// MRG32k3a: L'Ecuyer, "Good parameters and implementations for combined multiple recursive random
// number generators" (1999).
#pragma once

#include "mrg.h"

namespace rocrand_np {

struct MRG32k3a
    : CombinedMrg<MRG32k3a, ModularRecurrence<4294967087, 0, 1403580, 4294967087 - 810728>,
                  ModularRecurrence<4294944443, 527612, 0, 4294944443 - 1370589>> {
  static constexpr const char* name = "MRG32k3a";
  static constexpr int spacing_bits = 76, subsequence_bits = 114, run_bits = 9;

  // (high 2^32 + low) mod M, where (high + 1) (2^32 - M) is below M.
  template <uint32_t M, class U>
  static RR_INLINE U fold(U high, U low) {
    const U sum = high * (0 - M) + low, less_m = sum - M;
    return less_m < low ? less_m : sum;  // adding 2^32 - M carries if the sum is at least M
  }

  // The next native output, less 1.
  template <class L = Scalar, class U = typename L::U32>
  static RR_INLINE U step(Array<U, 6>& s) {
    const U a_terms[] = {s[1], m1 - s[0]}, b_terms[] = {s[5], m2 - s[3]};
    const uint32_t a_factors[] = {1403580, 810728}, b_factors[] = {527612, 1370589, 0 - m2};
    U high, low;
    L::template dot_wide<2>(a_terms, a_factors, high, low);
    const U a = fold<m1>(high, low);

    L::template dot_wide<2>(b_terms, b_factors, high, low);
    // That is too large to fold in 32 bits, so first take off `high` times m2.
    const U excess = high, more_terms[] = {b_terms[0], b_terms[1], excess};
    L::template dot_wide<3>(more_terms, b_factors, high, low);
    const U b = fold<m2>(high - excess, low);
    s = {{s[1], s[2], a, s[4], s[5], b}};
    return subtract_modulo<m1>(a, b + 1u);
  }

  // A step is stretched so that it reaches both ends of the range.
  template <class L = Scalar, class U = typename L::U32>
  static RR_INLINE U next(Array<U, 6>& s) {
    const U z = step<L>(s);
    U high, low;
    L::multiply_wide(z, kStretch, high, low);
    return z + high;
  }

  static RR_INLINE uint64_t native(uint64_t word) {
    return word + 1 - word * kStretch / ((uint64_t{1} << 32) + kStretch);
  }

  static RR_INLINE State seed_rocrand(uint64_t seed) {
    if (seed == 0) seed = 12345;
    uint32_t a[2], b[2];
    for (int i = 0; i < 2; ++i) {
      const uint32_t half = static_cast<uint32_t>(seed >> 32 * i) ^ 0x55555555u << i;
      const uint64_t high = (half >> 17) * seed, low = (half & 0x1ffff) * seed;
      a[i] = static_cast<uint32_t>(partly_reduce((partly_reduce(high) << 17) + partly_reduce(low)));
      b[i] = ((high % m2 << 17) + low % m2) % m2;
    }
    return {{a[0], a[1], a[0], b[1], b[0], b[1]}};
  }

 private:
  static constexpr uint32_t kStretch = 210;

  // rocRAND's seeding takes this for a remainder, though it may be above m1.
  static RR_INLINE uint64_t partly_reduce(uint64_t x) {
    x = (x >> 32) * (0 - m1) + static_cast<uint32_t>(x);
    return x < m1 ? x : x - m1;
  }
};

}  // namespace rocrand_np
