// The standard variates from which others are made. Each is a quantile at p = (bits + 1/2) / 2^32
// or 2^64, so it rises with the bits and uses all of them in both tails.
#pragma once

#include "../math/exp.h"
#include "../math/log.h"

namespace rocrand_np {

// p in the lower half, and p - 1 in the upper, times `sign`.
template <class V>
RR_INLINE V signed_tail(BitsOf<V> bits, double sign = 1) {
  using L = LanesOf<V>;
  if constexpr (sizeof(NumberOf<V>) == 4) {
    return mad(L::to_real(bit_cast<typename L::I32>(bits)), sign * 0x1p-32, sign * 0x1p-33);
  } else {
    return mad(L::to_real(bit_cast<typename L::I64>(bits)), sign * 0x1p-64, sign * 0x1p-65);
  }
}

// p rounded down to a multiple of 2^-52, which is cheaper.
template <class V>
RR_INLINE V coarse_uniform(BitsOf<V> bits) {
  return bit_cast<V>(bits >> 12 | bit_cast<uint64_t>(1.0)) - 1;
}

// -ln(1 - p). For -ln p, give it ~bits.
template <class V>
RR_INLINE V exponential(BitsOf<V> bits) {
  const V x = signed_tail<V>(bits, -1);
  return -ln_of_sum(x < 0 ? as<V>(1) : V{}, x);
}

// An exponential that is below a limit.
template <class V>
struct ShortExponential {
  V below, above;  // the probabilities on each side

  static RR_INLINE ShortExponential up_to(V limit) { return {-exp_m1(-limit), exp_of(-limit)}; }

  RR_INLINE V operator()(BitsOf<V> bits) const {
    const V tail = signed_tail<V>(bits);
    const Mask<V> far = (tail < 0) & (below > 0.5);
    const V near = times(tail < 0 ? -1 - tail : -tail, below);
    return -ln_of_sum(far ? V{} : as<V>(1), far ? mad(-tail, below, above) : near);
  }
};

}  // namespace rocrand_np
