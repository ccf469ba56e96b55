// The two trigonometric functions that we need, from correctly rounded operations alone.
#pragma once

#include "log.h"

namespace rocrand_np {

// cot(pi s), for 0 < |s| <= 1/2.
template <class V>
RR_INLINE V cot_pi(V s) {
  return mad(-s, s, 0.25) * split_polynomial(s * s, tables::cot_terms(NumberOf<V>{})) / s;
}

template <class V>
RR_INLINE V arc_tangent(V x) {
  const auto steep = magnitude(x) > 1;
  const V t = steep ? 1 / magnitude(x) : magnitude(x);
  const V angle = times(t, split_polynomial(t * t, tables::atan_terms(NumberOf<V>{})));
  return flip_by(steep ? kPi / 2 - angle : angle, x);
}

}  // namespace rocrand_np
