// The exponential, from correctly rounded operations alone.
#pragma once

#include "../lanes.h"
#include "../tables/exp.h"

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
};
template <>
struct ExpConstants<double> {
  static constexpr int fraction_bits = 52;
  static constexpr double rounder = 0x1.8p52;
  static constexpr double ln2_high = 0x1.62e42fefa39efp-1, ln2_low = 0x1.abc9e3b39803fp-56;
  static constexpr double moderate = 707;
  static constexpr double saturated = 750;
};

template <class T, class L>
class Exp {
  using F = Value<L, T>;
  using U = Bits<L, T>;
  using C = ExpConstants<T>;

  // exp(x) = result * 2^n, with n + rounder in `rounded`.
  static RR_INLINE F reduce(F x, F& rounded) {
    rounded = L::fma(x, splat<F>(T(0x1.71547652b82fep0)), splat<F>(C::rounder));
    const F n = rounded - C::rounder;
    const F r = L::fma(n, splat<F>(-C::ln2_low), L::fma(n, splat<F>(-C::ln2_high), x));
    return L::fma(r, polynomial<L>(r, tables::exp_terms(T{})), splat<F>(T{1}));
  }

  static RR_INLINE F add_to_exponent(F x, F rounded) {
    return bit_cast<F>(bit_cast<U>(x) + (bit_cast<U>(rounded) << C::fraction_bits));
  }

 public:
  // For |x| <= ExpConstants<T>::moderate, where it equals any(x).
  static RR_INLINE F moderate(F x) {
    F rounded;
    const F fraction = reduce(x, rounded);
    return add_to_exponent(fraction, rounded);
  }

  static RR_INLINE F any(F x) {
    const F limit = splat<F>(C::saturated), one = splat<F>(T{1});
    x = x > limit ? limit : x;  // NaN passes both tests
    x = x < -limit ? -limit : x;
    F rounded;
    const F fraction = reduce(x, rounded);
    // 2^n may be out of range, so apply it in two halves.
    const F half = L::fma(rounded - C::rounder, splat<F>(T(0.5)), splat<F>(C::rounder));
    const F rest = rounded - half + C::rounder;
    return fraction * add_to_exponent(one, half) * add_to_exponent(one, rest);
  }
};

}  // namespace rocrand_np
