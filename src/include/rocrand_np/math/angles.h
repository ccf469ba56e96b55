// The trigonometric functions that we need, from correctly rounded operations alone.
#pragma once

#include "log.h"

namespace rocrand_np {

// cot(pi s), for 0 < |s| <= 1/2.
template <class V>
RR_INLINE V cot_pi(V s) {
  return mad(-s, s, 0.25) * split_polynomial(s * s, tables::cot_terms(NumberOf<V>{})) / s;
}

// The sine and the cosine, for an angle from 0 to 2 pi. Doubling half the angle's distance from pi
// needs no choice of quadrant. Errors are a few units in the last place of 1.
template <class V>
RR_INLINE Array<V, 2> sine_cosine(V angle) {
  using T = NumberOf<V>;
  const V half = mad(angle, 0.5, -kPi / 2), square = half * half;
  const V sine = half * polynomial<LanesOf<V>>(square, tables::sine_terms(T{}));
  const V cosine = polynomial<LanesOf<V>>(square, tables::cosine_terms(T{}));
  return {{-sine * cosine, mad(sine, sine, -1)}};
}

template <class V>
RR_INLINE V arc_tangent(V x) {
  const auto steep = magnitude(x) > 1;
  const V t = steep ? 1 / magnitude(x) : magnitude(x);
  const V angle = times(t, split_polynomial(t * t, tables::atan_terms(NumberOf<V>{})));
  return flip_by(steep ? kPi / 2 - angle : angle, x);
}

}  // namespace rocrand_np
