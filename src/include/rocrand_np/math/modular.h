// Jump polynomials for a recurrence of order 3 modulo an odd M.
#pragma once

#include "../lanes.h"

namespace rocrand_np {

// x mod M, for x below 2 M.
template <uint32_t M, class U>
RR_INLINE U reduce_once(U x) {
  return smaller<U>(x, x - M);
}

// a - b mod M, for a below M and b up to M.
template <uint32_t M, class U>
RR_INLINE U subtract_modulo(U a, U b) {
  return a < b ? a - b + M : a - b;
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

  // The dot product of N terms, over 2^32, mod M. N above 1 needs M below 2^31.
  template <class L, int N, class U>
  static RR_INLINE U dot(const U* p, const uint32_t* s) {
    constexpr uint32_t inverse = inverse_of_m();
    U high, excess, low;
    L::template dot_wide<N>(p, s, high, low);
    L::multiply_wide(low * inverse, M, excess, low);  // the multiple of M with the same low half
    if constexpr (N == 1) return subtract_modulo<M>(high, excess);
    return reduce_once<M>(reduce_once<M>(high) - excess + M);
  }

 public:
  static constexpr uint32_t modulus = M, one = (uint64_t{1} << 32) % M;

  // (p[0] s[0] + p[1] s[1] + p[2] s[2]) / 2^32 mod M.
  template <class L, class U = typename L::U32>
  static RR_INLINE U combine(const U* p, const uint32_t* s) {
    if constexpr (M < 1u << 31) return dot<L, 3>(p, s);
    U sum = dot<L, 1>(p, s);
    RR_UNROLL
    for (int i = 1; i < 3; ++i) sum = subtract_modulo<M>(sum, M - dot<L, 1>(p + i, s + i));
    return sum;
  }

  static RR_INLINE void compose(const uint32_t* p, const uint32_t* q, uint32_t* product) {
    uint32_t terms[3][3] = {{q[0]}, {q[1]}, {q[2]}};  // column i holds x^i q
    for (int i = 0; i < 2; ++i) {
      const uint64_t top = terms[2][i];
      terms[0][i + 1] = top * A3 % M;
      terms[1][i + 1] = (top * A2 + terms[0][i]) % M;
      terms[2][i + 1] = (top * A1 + terms[1][i]) % M;
    }
    for (int k = 0; k < 3; ++k) product[k] = combine<Scalar>(p, terms[k]);
  }
};

}  // namespace rocrand_np
