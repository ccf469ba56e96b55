// Continuous distributions with a sampler of their own.
#pragma once

#include "../math/angles.h"
#include "draws.h"

namespace rocrand_np {

// Michael, Schucany and Haas, "Generating random variates using transformations with multiple
// roots" (1976), arranged so that nothing cancels.
struct Wald : Sampler<Wald, double, 2> {
  static constexpr const char* name = "wald";
  static RR_INLINE void check(Rules& require, const Parameters& p) {
    require.positive(p[0], "mean <= 0");
    require.positive(p[1], "scale <= 0");
  }
  template <class V>
  static RR_INLINE Array<V, 2> prepare(const Array<V, 2>& p) {
    return {{p[0], 0.5 * p[0] / p[1]}};
  }
  template <class L, class V>
  static RR_INLINE V sample(Draws<L>& draws, const Array<V, 2>& p) {
    const auto bits = draws.pair();
    const V z = normal_quantile(draws.lanes, bits[0]), y = times(z * z, p[1]);
    const V factor = 1 + y + (y < 1e100 ? root(y * (y + 2)) : y);  // the roots are mean */ factor
    const V u = coarse_uniform<V>(bits[1]);
    return mad(u, factor, u) < 1 ? p[0] * factor : p[0] / factor;
  }
};

// Best and Fisher, "Efficient simulation of the von Mises distribution" (1979), in terms of the
// tangent of half the angle. That keeps its precision for any kappa.
struct VonMises : Sampler<VonMises, double, 2> {
  static constexpr const char* name = "vonmises";
  static RR_INLINE void check(Rules& require, const Parameters& p) {
    require.not_negative(p[1], "kappa < 0");
  }
  template <class V>
  static RR_INLINE Array<V, 4> prepare(const Array<V, 2>& p) {
    const V kappa = at_most(p[1], 1e300), twice = kappa + kappa;
    const V least = 0.5 + 0.25 / (root(mad(kappa, kappa, 0.25)) + kappa);
    return {{p[0], twice, least, root(least / (least + twice))}};
  }
  template <class L, class V>
  static RR_INLINE V sample(Draws<L>& draws, const Array<V, 4>& p) {
    const V mu = p[0], twice_kappa = p[1], least = p[2], spread = p[3];
    const V tangent = draws.until_accepted(
        draws.all(), [&](BitsOf<V> first, BitsOf<V> second, V& t, Mask<V>) RR_LAMBDA {
          t = spread * cot_pi(signed_tail<V>(first));
          const V y = mad(twice_kappa, t * t / mad(t, t, 1), least);
          return coarse_uniform<V>(second) > y * exp_of(1 - y);
        });
    const V angle = mad(arc_tangent(tangent), 2, mu);
    const V turns = round_down(mad(angle, 0.5 / kPi, 0.5));
    return at_most(at_least(mad(turns, -2 * kPi, angle), -kPi), kPi);
  }
};

// Robert, "Simulation of truncated normal variables" (1995). The parameters are low, high, loc and
// scale. About half of the attempts succeed, or more.
struct TruncatedNormal : Sampler<TruncatedNormal, double, 4> {
  static constexpr const char* name = "truncated_normal";
  static RR_INLINE void check(Rules& require, const Parameters& p) {
    require(p[0] < p[1], "low >= high, or a bound is NaN");
    require(p[2] * 0 == 0, "loc is not finite");
    require(p[3] > 0 && p[3] * 0 == 0, "scale <= 0, or is not finite");
  }

  template <class V>
  struct Law {
    V low, high;
    V origin, unit;  // the value is origin + unit x
    V start, end;    // the bounds in deviations, turned so that the far one is positive
    V peak, slack;   // for an interval to one side of loc
    ShortExponential<V> proposal;
  };

  template <class V>
  static RR_INLINE Law<V> prepare(const Array<V, 4>& p) {
    const auto& [low, high, loc, scale] = p.at;
    const Mask<V> turned = high - loc < loc - low;
    const V near = turned ? high : low, unit = turned ? -scale : scale;
    const V start = at_most((near - loc) / unit, 1e300), end = ((turned ? low : high) - loc) / unit;
    const V width = (high - low) / scale, a = at_least(start, 0);
    const V rate = a < 1e100 ? times(a + root(mad(a, a, 4)), 0.5) : a;
    const V peak = 1 / rate, slack = at_least(peak - width, 0);
    return {low,  high,  start < 0 ? loc : near,
            unit, start, end,
            peak, slack, ShortExponential<V>::up_to(rate * width)};
  }

  template <class L, class V>
  static RR_INLINE V sample(Draws<L>& draws, const Law<V>& p) {
    const Mask<V> aside = p.start >= 0, wide = (p.start < 0) & (p.end - p.start > 2.5);
    const V normal =
        draws.until_accepted(wide, [&](BitsOf<V> first, BitsOf<V>, V& x, Mask<V>) RR_LAMBDA {
          x = normal_quantile(draws.lanes, first);
          return (x < p.start) | (x > p.end);
        });
    const V other = draws.until_accepted(
        !wide, [&](BitsOf<V> first, BitsOf<V> second, V& x, Mask<V>) RR_LAMBDA {
          x = mad(coarse_uniform<V>(first), p.end - p.start, p.start);
          V loss = x * x;
          if (draws.lanes.any(aside)) {
            x = aside ? times(p.proposal(first), p.peak) : x;
            loss = aside ? (x - p.peak - p.slack) * (x - p.peak + p.slack) : loss;
          }
          return coarse_uniform<V>(second) > exp_of(-0.5 * loss);
        });
    return at_most(at_least(mad(wide ? normal : other, p.unit, p.origin), p.low), p.high);
  }
};

}  // namespace rocrand_np
