// The exponential, from correctly rounded operations alone.
#pragma once

#include "../tables/functions.h"
#include "arithmetic.h"

namespace rocrand_np {

template <class T>
struct ExpConstants;
template <>
struct ExpConstants<float> {
  static constexpr int fraction_bits = 23;
  static constexpr float rounder = 0x1.8p23f;  // adding it leaves an integer in the low bits
  static constexpr float ln2_high = 0x1.62e43p-1f, ln2_low = -0x1.05c61p-29f;
  static constexpr float moderate = 86;    // up to here, results are normal numbers
  static constexpr float saturated = 110;  // from here, they are 0 or infinite
  static constexpr float huge = 1e38f;
};
template <>
struct ExpConstants<double> {
  static constexpr int fraction_bits = 52;
  static constexpr double rounder = 0x1.8p52;
  static constexpr double ln2_high = 0x1.62e42fefa39efp-1, ln2_low = 0x1.abc9e3b39803fp-56;
  static constexpr double moderate = 707;
  static constexpr double saturated = 750;
  static constexpr double huge = 1e308;
};

template <class V>
class Exp {
  using T = NumberOf<V>;
  using C = ExpConstants<T>;

  // exp(x) = (1 + r slope) 2^n, with n + rounder in `rounded`.
  V rounded, r, slope;

  RR_INLINE explicit Exp(V x) : rounded(mad(x, 0x1.71547652b82fep0, T{C::rounder})) {
    const V n = rounded - C::rounder;
    r = mad(n, -C::ln2_low, mad(n, -C::ln2_high, x));
    slope = polynomial<LanesOf<V>>(r, tables::exp_terms(T{}));
  }

  static RR_INLINE V add_to_exponent(V x, V rounded) {
    return bit_cast<V>(bit_cast<BitsOf<V>>(x) + (bit_cast<BitsOf<V>>(rounded) << C::fraction_bits));
  }

 public:
  // For |x| <= ExpConstants<T>::moderate, where it equals exp_of(x).
  static RR_INLINE V moderate(V x) {
    const Exp parts(x);
    return add_to_exponent(mad(parts.r, parts.slope, 1), parts.rounded);
  }

  template <bool LessOne>
  static RR_INLINE V any(V x) {
    const Exp parts(at_least(at_most(x, T{C::saturated}), -C::saturated));
    // 2^n may be out of range, so apply it in two halves.
    const V half = mad(parts.rounded - C::rounder, 0.5, T{C::rounder}), one = as<V>(1);
    const V rest = parts.rounded - half + C::rounder;
    const V most = mad(parts.r, parts.slope, 1) * add_to_exponent(one, half);
    const V result = mad(most, add_to_exponent(one, rest), LessOne ? -1 : 0);
    if constexpr (LessOne)
      return parts.rounded == C::rounder ? times(parts.r, parts.slope) : result;
    return result;
  }
};

template <class V>
RR_INLINE V exp_of(V x) {
  return Exp<V>::template any<false>(x);
}

// exp(x) - 1, which keeps its precision near 0.
template <class V>
RR_INLINE V exp_m1(V x) {
  return Exp<V>::template any<true>(x);
}

}  // namespace rocrand_np
