// The trigonometric functions that we need, from correctly rounded operations alone.
#pragma once

#include "log.h"

namespace rocrand_np {

// cot(pi s), for 0 < |s| <= 1/2.
template <class V>
RR_INLINE V cot_pi(V s) {
  return mad(-s, s, 0.25) * split_polynomial(s * s, tables::cot_terms(NumberOf<V>{})) / s;
}

// The sine and the cosine, for an angle of a few turns at most.
template <class V>
RR_INLINE Array<V, 2> sine_cosine(V angle) {
  using T = NumberOf<V>;
  using U = BitsOf<V>;
  constexpr T rounder = sizeof(T) == 4 ? 0x1.8p23 : 0x1.8p52, high = kPi;
  constexpr T low = kPi - high + 0x1.1a62633145c07p-53;
  const V rounded = mad(angle, 1 / kPi, rounder), halves = rounded - rounder;  // of a turn
  const V r = mad(halves, -low, mad(halves, -high, angle)), square = r * r;
  const V sign = bit_cast<V>(bit_cast<U>(rounded) << (8 * sizeof(T) - 1));
  return {{flip_by(r, sign) * polynomial<LanesOf<V>>(square, tables::sine_terms(T{})),
           flip_by(polynomial<LanesOf<V>>(square, tables::cosine_terms(T{})), sign)}};
}

template <class V>
RR_INLINE V arc_tangent(V x) {
  const auto steep = magnitude(x) > 1;
  const V t = steep ? 1 / magnitude(x) : magnitude(x);
  const V angle = times(t, split_polynomial(t * t, tables::atan_terms(NumberOf<V>{})));
  return flip_by(steep ? kPi / 2 - angle : angle, x);
}

}  // namespace rocrand_np
