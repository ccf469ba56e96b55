// Counts from 1 with long tails. They saturate at 2^63 - 1, and above 2^53 they are doubles.
#pragma once

#include "draws.h"

namespace rocrand_np {

constexpr double kLargestExponential = 45.1;  // from 64 bits

struct Geometric : Distribution<Geometric, uint64_t, 1> {
  static constexpr const char* name = "geometric";
  static constexpr Fusion fusion = Fusion::all;
  static RR_INLINE void check(Rules& require, const Parameters& p) {
    require(p[0] > 0 && p[0] <= 1, "p <= 0, p > 1 or p is NaN");
    require.room_for(kLargestExponential / p[0] + 1);
  }
  template <class V>
  static RR_INLINE Array<V, 1> prepare(const Array<V, 1>& p) {
    return {{p[0] < 1 ? -1 / ln_1p(-p[0]) : V{}}};
  }
  template <class L, class V>
  static RR_INLINE BitsOf<V> value(const L&, BitsOf<V> bits, const Array<V, 1>& p) {
    return to_count(mad(exponential<V>(bits), p[0], 1));
  }
};

// A mixture of geometric laws: Kemp, "Efficient generation of logarithmically distributed
// pseudo-random variables" (1981).
struct LogSeries : Sampler<LogSeries, uint64_t, 1> {
  static constexpr const char* name = "logseries";
  static RR_INLINE void check(Rules& require, const Parameters& p) {
    require(p[0] >= 0 && p[0] < 1, "p < 0, p >= 1 or p is NaN");
    require.room_for(kLargestExponential / (1 - p[0]) + 1);
  }
  template <class V>
  static RR_INLINE Array<V, 1> prepare(const Array<V, 1>& p) {
    return {{ln_1p(-p[0])}};
  }
  template <class L, class V>
  static RR_INLINE BitsOf<V> sample(Draws<L>& draws, const Array<V, 1>& p) {
    const auto bits = draws.pair();
    const V x = times(coarse_uniform<V>(bits[0]), p[0]);
    const Mask<V> low = x < -kLn2;  // ln(1 - e^x), by whichever form is precise
    const V ln_q = ln_of_sum(low ? as<V>(1) : V{}, low ? -exp_of(x) : at_least(-exp_m1(x), 1e-300));
    return to_count(1 - exponential<V>(bits[1]) / ln_q);
  }
};

// Devroye, "Non-uniform random variate generation" (1986), page 551. As in NumPy, the law is cut
// off at 2^63.
struct Zipf : Sampler<Zipf, uint64_t, 1> {
  static constexpr const char* name = "zipf";
  static RR_INLINE void check(Rules& require, const Parameters& p) {
    require(p[0] > 1, "a <= 1 or a is NaN");
    require.room_for(exp_of(kLargestExponential / (p[0] - 1)));
  }
  template <class V>
  struct Law {
    V power, inverse, bound;
    ShortExponential<V> proposal;
  };
  template <class V>
  static RR_INLINE Law<V> prepare(const Array<V, 1>& p) {
    const V power = at_most(p[0] - 1, 1000);
    return {power, 1 / power, -exp_m1(-kLn2 * power),
            ShortExponential<V>::up_to(63 * kLn2 * power)};
  }
  template <class L, class V>
  static RR_INLINE BitsOf<V> sample(Draws<L>& draws, const Law<V>& p) {
    return to_count(draws.until_accepted(
        draws.all(), [&](BitsOf<V> first, BitsOf<V> second, V& k, Mask<V> wanted) RR_LAMBDA {
          k = at_least(round_down(exp_of(p.proposal(first) * p.inverse)), 1);
          // The height to beat is v k (1 - (1 + 1/k)^-power), which is at most v power.
          const V v = coarse_uniform<V>(second);
          const Mask<V> doubtful = (k > 1) & (v * p.power > p.bound);
          if (!draws.lanes.rarely(wanted & doubtful)) return doubtful;
          return Mask<V>(doubtful & (v * k * -exp_m1(-p.power * ln_1p(1 / k)) > p.bound));
        }));
  }
};

}  // namespace rocrand_np
