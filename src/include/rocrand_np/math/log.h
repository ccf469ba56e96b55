// Logarithms, from correctly rounded operations alone. Each is within 3 units in the last place,
// and takes only arguments whose logarithm is that of a normal number below 2^126 (or 2^1022).
#pragma once

#include "../tables/functions.h"
#include "arithmetic.h"

namespace rocrand_np {

constexpr double kLn2 = 0x1.62e42fefa39efp-1, kPi = 0x1.921fb54442d18p+1;

// y = 2^exponent (1 + f), with 1 + f between the square roots of 1/2 and 2.
template <class V>
struct Octave {
  using T = NumberOf<V>;
  using Word = Bits<Scalar, T>;
  V exponent, scale;  // scale is 2^-exponent

  RR_INLINE explicit Octave(V y) {
    constexpr int fraction_bits = sizeof(T) == 4 ? 23 : 52;
    constexpr T whole = Word{1} << fraction_bits, bias = sizeof(T) == 4 ? 127 : 1023;
    const Word one = bit_cast<Word>(T{1}), start = bit_cast<Word>(T(0x1.6a09ep-1));
    const BitsOf<V> field = (bit_cast<BitsOf<V>>(y) + (one - start)) >> fraction_bits;
    exponent = bit_cast<V>(field | bit_cast<Word>(T{whole})) - (whole + bias);
    scale = bit_cast<V>(2 * one - (field << fraction_bits));
  }

  // The logarithm, with `linear` in place of its term f.
  RR_INLINE V log(V f, V linear) const {
    return mad(exponent, kLn2, mad(f * f, split_polynomial(f, tables::log_terms(T{})), linear));
  }
};

template <class V>
RR_INLINE V ln(V y) {
  const Octave<V> octave(y);
  const V f = mad(y, octave.scale, -1);
  return octave.log(f, f);
}

// ln(whole + x), where `whole` is 0 or 1, without the sum's rounding.
template <class V>
RR_INLINE V ln_of_sum(V whole, V x) {
  const Octave<V> octave(whole + x);
  const V f = mad(x, octave.scale, mad(whole, octave.scale, -1));
  return octave.log(f, f);
}

template <class V>
RR_INLINE V ln_1p(V x) {
  return ln_of_sum(as<V>(1), x);
}

// ln(1 + x) - x, which keeps its precision near 0.
template <class V>
RR_INLINE V ln_1p_less_x(V x) {
  const Octave<V> octave(x + 1);
  const V f = mad(x, octave.scale, octave.scale - 1);
  return octave.log(f, f - x);
}

}  // namespace rocrand_np
