// The gamma distribution, and those that are made from it.
#pragma once

#include "draws.h"

namespace rocrand_np {

// Marsaglia and Tsang, "A simple method for generating gamma variables" (2000).
template <class V>
struct GammaLaw {
  V shape, d, c;

  static RR_INLINE GammaLaw of(V shape) {
    const V d = shape + (shape < 1 ? as<V>(2. / 3) : as<V>(-1. / 3));
    return {shape, d, (1. / 3) / root(d)};
  }

  // The variate is body exp(-drop / shape). The drop is 0 unless shape < 1, where the variate
  // itself may underflow.
  struct Parts {
    V body, drop;
  };

  template <class L>
  RR_INLINE Parts parts(Draws<L>& draws) const {
    const V body = draws.until_accepted(
        draws.all(), [&](BitsOf<V> first, BitsOf<V> second, V& x, Mask<V> wanted) RR_LAMBDA {
          const V t = times(normal_quantile(draws.lanes, first), c), y = 1 + t, square = t * t;
          x = d * y * (y * y);
          // The log of the chance to accept is -3 d times the integral of s^3 / (1 + s) up to t.
          // Bounding the divisor gives a squeeze that is much tighter than the paper's.
          const Mask<V> doubtful =
              coarse_uniform<V>(second) * at_most(y, 1) < 0.75 * d * square * square;
          if (!draws.lanes.rarely(wanted & doubtful)) return doubtful;
          const V integral = mad(square, mad(t, 1. / 3, -0.5), -ln_1p_less_x(y > 0 ? t : V{}));
          return Mask<V>(doubtful & ((y <= 0) | (exponential<V>(second) < 3 * (d * integral))));
        });
    return {body, draws.exponential(shape < 1)};
  }

  template <class L>
  RR_INLINE V operator()(Draws<L>& draws) const {
    const Parts x = parts(draws);
    if (!draws.lanes.any(shape < 1)) return times(x.body, 1);
    return times(x.body, exp_of(-x.drop / shape));
  }
};

// A variate of the first law over one of the second, right even where both would underflow.
template <class L, class V>
RR_INLINE V gamma_ratio(Draws<L>& draws, const Array<GammaLaw<V>, 2>& laws) {
  const auto x = laws[0].parts(draws), y = laws[1].parts(draws);
  const V least = smaller(laws[0].shape, laws[1].shape);
  if (!draws.lanes.any(least < 1)) return x.body / y.body;
  const V exponent = mad(y.drop, least / laws[1].shape, -times(x.drop, least / laws[0].shape));
  return times(x.body / y.body, exp_of(least < 1 ? exponent / least : V{}));
}

template <class V>
struct ScaledGamma {
  GammaLaw<V> law;
  V scale;
};

struct Gamma : Sampler<Gamma, double, 2> {
  static constexpr const char* name = "gamma";
  static RR_INLINE void check(Rules& require, const Parameters& p) {
    require.not_negative(p[0], "shape < 0");
    require.not_negative(p[1], "scale < 0");
  }
  template <class V>
  static RR_INLINE ScaledGamma<V> prepare(const Array<V, 2>& p) {
    return {GammaLaw<V>::of(p[0]), p[1]};
  }
  template <class L, class V>
  static RR_INLINE V sample(Draws<L>& draws, const ScaledGamma<V>& p) {
    return p.law(draws) * p.scale;
  }
};

struct ChiSquare : Sampler<ChiSquare, double, 1> {
  static constexpr const char* name = "chisquare";
  static RR_INLINE void check(Rules& require, const Parameters& p) {
    require.positive(p[0], "df <= 0");
  }
  template <class V>
  static RR_INLINE GammaLaw<V> prepare(const Array<V, 1>& p) {
    return GammaLaw<V>::of(times(p[0], 0.5));
  }
  template <class L, class V>
  static RR_INLINE V sample(Draws<L>& draws, const GammaLaw<V>& law) {
    return 2 * law(draws);
  }
};

struct StudentT : Sampler<StudentT, double, 1> {
  static constexpr const char* name = "standard_t";
  static RR_INLINE void check(Rules& require, const Parameters& p) { ChiSquare::check(require, p); }
  template <class V>
  static RR_INLINE GammaLaw<V> prepare(const Array<V, 1>& p) {
    return GammaLaw<V>::of(times(at_most(p[0], 1e300), 0.5));  // so that infinity gives a normal
  }
  template <class L, class V>
  static RR_INLINE V sample(Draws<L>& draws, const GammaLaw<V>& law) {
    const V z = draws.normal();
    const auto gamma = law.parts(draws);
    const V x = z * root(law.shape / gamma.body);
    return draws.lanes.any(law.shape < 1) ? x * exp_of(0.5 * gamma.drop / law.shape) : x;
  }
};

struct Beta : Sampler<Beta, double, 2> {
  static constexpr const char* name = "beta";
  static RR_INLINE void check(Rules& require, const Parameters& p) {
    require.positive(p[0], "a <= 0");
    require.positive(p[1], "b <= 0");
  }
  template <class V>
  static RR_INLINE Array<GammaLaw<V>, 2> prepare(const Array<V, 2>& p) {
    return {{GammaLaw<V>::of(p[1]), GammaLaw<V>::of(p[0])}};
  }
  template <class L, class V>
  static RR_INLINE V sample(Draws<L>& draws, const Array<GammaLaw<V>, 2>& laws) {
    const V odds = gamma_ratio(draws, laws), x = 1 / (1 + odds);
    return odds < 1 ? mad(-odds, x, 1) : x;  // near 1, this reaches every double
  }
};

struct FisherF : Sampler<FisherF, double, 2> {
  static constexpr const char* name = "f";
  static RR_INLINE void check(Rules& require, const Parameters& p) {
    require.positive(p[0], "dfnum <= 0");
    require.positive(p[1], "dfden <= 0");
  }
  template <class V>
  static RR_INLINE Array<GammaLaw<V>, 2> prepare(const Array<V, 2>& p) {
    return {{GammaLaw<V>::of(times(p[0], 0.5)), GammaLaw<V>::of(times(p[1], 0.5))}};
  }
  template <class L, class V>
  static RR_INLINE V sample(Draws<L>& draws, const Array<GammaLaw<V>, 2>& laws) {
    return gamma_ratio(draws, laws) * (laws[1].shape / laws[0].shape);
  }
};

// The logarithm of a gamma variate, times a factor that keeps it in range. For Dirichlet's
// distribution with small parameters.
struct LogGamma : Sampler<LogGamma, double, 2> {
  static constexpr const char* name = "log_gamma";
  template <class V>
  static RR_INLINE ScaledGamma<V> prepare(const Array<V, 2>& p) {
    return Gamma::prepare(p);
  }
  template <class L, class V>
  static RR_INLINE V sample(Draws<L>& draws, const ScaledGamma<V>& p) {
    const auto x = p.law.parts(draws);
    return mad(-x.drop, p.scale / p.law.shape, times(ln(x.body), p.scale));
  }
};

}  // namespace rocrand_np
