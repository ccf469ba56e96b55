// Jump polynomials for a recurrence of order 3 modulo an odd M below 2^31.
#pragma once

#include "../lanes.h"

namespace rocrand_np {

// x mod M, for x below 2 M.
template <uint32_t M, class U>
RR_INLINE U reduce_once(U x) {
  return smaller<U>(x, x - M);
}

// s[n] = A1 s[n-1] + A2 s[n-2] + A3 s[n-3] mod M.
//
// If x^n = p0 + p1 x + p2 x^2 modulo the characteristic polynomial, then s[k+n] = p0 s[k] +
// p1 s[k+1] + p2 s[k+2]. The p's are kept times 2^32 (Montgomery's form), so no lane divides.
template <uint32_t M, uint32_t A1, uint32_t A2, uint32_t A3>
class ModularRecurrence {
  static RR_INLINE constexpr uint32_t inverse_of_m() {
    uint32_t inverse = M;  // right to 3 bits, and each of Newton's steps doubles that
    for (int i = 0; i < 4; ++i) inverse *= 2 - M * inverse;
    return inverse;
  }

  // a b / 2^32 mod M.
  template <class L, class U = typename L::U32>
  static RR_INLINE U multiply(U a, uint32_t b) {
    constexpr uint32_t inverse = inverse_of_m();
    U high, excess, low;
    L::multiply_wide(a, b, high, low);
    L::multiply_wide(low * inverse, M, excess, low);
    return reduce_once<M>(high - excess + M);
  }

 public:
  static constexpr uint32_t one = (uint64_t{1} << 32) % M;

  // p[0] s[0] + p[1] s[1] + p[2] s[2] mod M.
  template <class L, class U = typename L::U32>
  static RR_INLINE U combine(const U* p, uint32_t s0, uint32_t s1, uint32_t s2) {
    const U sum = reduce_once<M>(multiply<L>(p[0], s0) + multiply<L>(p[1], s1));
    return reduce_once<M>(sum + multiply<L>(p[2], s2));
  }

  static RR_INLINE void compose(const uint32_t* p, const uint32_t* q, uint32_t* product) {
    uint32_t shifted[3][3] = {{q[0], q[1], q[2]}};  // q, x q and x^2 q
    for (int i = 0; i < 2; ++i) {
      const uint64_t top = shifted[i][2];
      shifted[i + 1][0] = top * A3 % M;
      shifted[i + 1][1] = (top * A2 + shifted[i][0]) % M;
      shifted[i + 1][2] = (top * A1 + shifted[i][1]) % M;
    }
    for (int k = 0; k < 3; ++k) {
      product[k] = combine<Scalar>(p, shifted[0][k], shifted[1][k], shifted[2][k]);
    }
  }
};

}  // namespace rocrand_np
