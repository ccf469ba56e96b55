// Correctly rounded operations that read the same for a number and for lanes of them. Constants
// may stand in for lanes.
//
// A compiler may fuse a product with the sum that it feeds, which changes the bits. So such a
// product is always written with `mad` or `times`.
#pragma once

#include "../lanes.h"

namespace rocrand_np {

// The lanes type L and the number type T of a real V. SIMD code adds its vectors.
template <class V>
struct RealTypes {
  using L = Scalar;
  using T = V;
};
template <class V>
using LanesOf = typename RealTypes<V>::L;
template <class V>
using NumberOf = typename RealTypes<V>::T;
template <class V>
using BitsOf = Bits<LanesOf<V>, NumberOf<V>>;

// What comparing two V gives. Combine them with & | !, which do not branch.
template <class V>
using Mask = decltype(V{} < V{});

// x itself, or a constant in every lane.
template <class V, class X>
RR_INLINE V as(X x) {
  if constexpr (sizeof(X) <= 8) {
    return splat<V>(static_cast<NumberOf<V>>(x));
  } else {
    return x;
  }
}

template <class V, class B, class C>
RR_INLINE V mad(V a, B b, C c) {
  return LanesOf<V>::fma(a, as<V>(b), as<V>(c));
}

template <class V, class B>
RR_INLINE V times(V a, B b) {
  return mad(a, b, 0);
}

template <class V>
RR_INLINE V root(V x) {
  return LanesOf<V>::sqrt(x);
}

template <class V>
RR_INLINE V round_down(V x) {
  return LanesOf<V>::floor(x);
}

template <class V>
RR_INLINE V magnitude(V x) {
  return LanesOf<V>::abs(x);
}

// These two leave NaN as it is.
template <class V, class B>
RR_INLINE V at_most(V x, B limit) {
  return x > as<V>(limit) ? as<V>(limit) : x;
}
template <class V, class B>
RR_INLINE V at_least(V x, B limit) {
  return x < as<V>(limit) ? as<V>(limit) : x;
}

// x, negated where `sign` is negative.
template <class V>
RR_INLINE V flip_by(V x, V sign) {
  constexpr auto bit = Bits<Scalar, NumberOf<V>>{1} << (8 * sizeof(NumberOf<V>) - 1);
  return bit_cast<V>(bit_cast<BitsOf<V>>(x) ^ (bit_cast<BitsOf<V>>(sign) & bit));
}

// A whole double as the bits of an int64, which saturates.
template <class V>
RR_INLINE BitsOf<V> to_count(V x) {
  const auto fits = x < 0x1p63;
  return fits ? LanesOf<V>::to_integer(fits ? x : V{}) : splat<BitsOf<V>>(~uint64_t{0} >> 1);
}

// A long polynomial, as two chains that can run side by side.
template <class V, class C, int N>
RR_INLINE V split_polynomial(V x, const Array<C, N>& c) {
  const V square = x * x;
  V sums[2];
  RR_UNROLL
  for (int i = N - 1; i >= 0; --i)
    sums[i % 2] = i + 2 < N ? mad(sums[i % 2], square, c[i]) : as<V>(c[i]);
  return mad(sums[1], x, sums[0]);
}

}  // namespace rocrand_np
