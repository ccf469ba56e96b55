// Distributions of counts, and mixtures over them. Values are the bits of an int64.
//
// Those with `has_steps` have law(p), from which a table is made for scalar parameters.
#pragma once

#include "count_laws.h"
#include "gamma.h"

namespace rocrand_np {

constexpr double kLargestPoissonMean = 9.223372006484771e18;  // NumPy's: 10 deviations below 2^63

struct Poisson : Sampler<Poisson, uint64_t, 1> {
  static constexpr const char* name = "poisson";
  static constexpr bool has_steps = true;
  static RR_INLINE PoissonLaw<double> law(const Parameters& p) { return {p[0]}; }
  static RR_INLINE void check(Rules& require, const Parameters& p) {
    require(p[0] >= 0, "lam < 0 or lam is NaN");
    require(p[0] <= kLargestPoissonMean, "lam value too large");
    require.room_for(mad(root(p[0]), 10, p[0] + 25));
  }
  template <class V>
  static RR_INLINE PoissonSampler<V> prepare(const Array<V, 1>& p) {
    return PoissonSampler<V>::of(p[0]);
  }
  template <class L, class V>
  static RR_INLINE BitsOf<V> sample(Draws<L>& draws, const PoissonSampler<V>& sampler) {
    return sampler(draws).bits();
  }
};

struct Binomial : Sampler<Binomial, uint64_t, 2> {
  static constexpr const char* name = "binomial";
  static constexpr unsigned integers = 0b01;
  static constexpr bool has_steps = true;
  // A table counts in doubles, so a larger n is given a variance that rules one out.
  static RR_INLINE BinomialLaw<double> law(const Parameters& p) {
    const double n = static_cast<double>(bit_cast<int64_t>(p[0]));
    return {n, n < 0x1p53 ? p[1] : 0.5};
  }
  static RR_INLINE void check(Rules& require, const Parameters& p) {
    require(p[1] >= 0 && p[1] <= 1, "p < 0, p > 1 or p is NaN");
    require(bit_cast<int64_t>(p[0]) >= 0, "n < 0, or n does not fit an int64");
    require.room_for(law(p).n);
  }
  template <class V>
  static RR_INLINE BinomialSampler<V> prepare(const Array<V, 2>& p) {
    return BinomialSampler<V>::of(bit_cast<BitsOf<V>>(p[0]), p[1]);
  }
  template <class L, class V>
  static RR_INLINE BitsOf<V> sample(Draws<L>& draws, const BinomialSampler<V>& sampler) {
    return sampler(draws);
  }
};

struct Hypergeometric : Sampler<Hypergeometric, uint64_t, 3> {
  static constexpr const char* name = "hypergeometric";
  static constexpr unsigned integers = 0b111;
  static constexpr bool has_steps = true;
  template <class V>
  static RR_INLINE HypergeometricLaw<V> prepare(const Array<V, 3>& p) {
    using L = LanesOf<V>;
    const auto whole = bit_cast<Array<typename L::I64, 3>>(p);
    return {L::to_real(whole[0]), L::to_real(whole[2]),
            L::to_real(whole[0]) + L::to_real(whole[1])};
  }
  static RR_INLINE HypergeometricLaw<double> law(const Parameters& p) { return prepare(p); }
  static RR_INLINE void check(Rules& require, const Parameters& p) {
    const auto [good, sample, total] = law(p);
    require(good < 1e9 && total - good < 1e9, "both ngood and nbad must be less than 1000000000");
    require(total >= sample, "ngood + nbad < nsample");
    require(good >= 0, "ngood < 0");
    require(total >= good, "nbad < 0");
    require(sample >= 0, "nsample < 0");
    require.room_for(smaller(good, sample));
  }
  template <class L, class V>
  static RR_INLINE BitsOf<V> sample(Draws<L>& draws, const HypergeometricLaw<V>& law) {
    return to_count(law(draws));
  }
};

// Poisson, at a rate that is gamma.
struct NegativeBinomial : Sampler<NegativeBinomial, uint64_t, 2> {
  static constexpr const char* name = "negative_binomial";
  static RR_INLINE void check(Rules& require, const Parameters& p) {
    require(p[0] > 0, "n <= 0 or n is NaN");
    require(p[1] > 0 && p[1] <= 1, "p <= 0, p > 1 or p is NaN");
    const double odds = (1 - p[1]) / p[1], most = mad(root(p[0]), 10, p[0]);
    require(odds * most <= kLargestPoissonMean, "n too large or p too small");
    require.room_for(mad(odds, 1.5, 1) * (most + 45) * (p[1] < 1));
  }
  template <class V>
  static RR_INLINE ScaledGamma<V> prepare(const Array<V, 2>& p) {
    return {GammaLaw<V>::of(p[0]), (1 - p[1]) / p[1]};
  }
  template <class L, class V>
  static RR_INLINE BitsOf<V> sample(Draws<L>& draws, const ScaledGamma<V>& p) {
    return PoissonSampler<V>::of(at_most(times(p.law(draws), p.scale), kLargestPoissonMean))(draws)
        .bits();
  }
};

// With more than one degree of freedom, one of them carries the shift. With fewer, a Poisson count
// adds to them.
template <class V>
struct NoncentralLaw {
  V df, shift;
  GammaLaw<V> rest;

  static RR_INLINE NoncentralLaw of(V df, V nonc) {
    return {df, df > 1 ? root(nonc) : times(nonc, 0.5), GammaLaw<V>::of(mad(df, 0.5, -0.5))};
  }

  template <class L>
  RR_INLINE V operator()(Draws<L>& draws) const {
    const Mask<V> mixed = !(df > 1);
    GammaLaw<V> law = rest;
    Draws<L> for_count = draws.branch(2);
    if (draws.lanes.any(mixed)) {
      const Count<V> count = PoissonSampler<V>::of(mixed ? at_most(shift, 1e300) : V{})(for_count);
      const V shape = mad(df, 0.5, shift < 1e300 ? count.base + count.offset : shift);
      law = GammaLaw<V>::of(mixed ? shape : rest.shape);
    }
    const V z = draws.normal(!mixed) + (mixed ? V{} : shift);
    return mad(law(draws), 2, times(z, z));
  }
};

struct NoncentralChiSquare : Sampler<NoncentralChiSquare, double, 2> {
  static constexpr const char* name = "noncentral_chisquare";
  static RR_INLINE void check(Rules& require, const Parameters& p) {
    require.positive(p[0], "df <= 0");
    require.not_negative(p[1], "nonc < 0");
  }
  template <class V>
  static RR_INLINE NoncentralLaw<V> prepare(const Array<V, 2>& p) {
    return NoncentralLaw<V>::of(p[0], p[1]);
  }
  template <class L, class V>
  static RR_INLINE V sample(Draws<L>& draws, const NoncentralLaw<V>& law) {
    return law(draws);
  }
};

struct NoncentralF : Sampler<NoncentralF, double, 3> {
  static constexpr const char* name = "noncentral_f";
  static RR_INLINE void check(Rules& require, const Parameters& p) {
    FisherF::check(require, {{p[0], p[1]}});
    require.not_negative(p[2], "nonc < 0");
  }
  template <class V>
  struct Laws {
    NoncentralLaw<V> above;
    ScaledGamma<V> below;
  };
  template <class V>
  static RR_INLINE Laws<V> prepare(const Array<V, 3>& p) {
    const V half = times(p[1], 0.5);
    return {NoncentralLaw<V>::of(p[0], p[2]), {GammaLaw<V>::of(half), p[0] / half}};
  }
  template <class L, class V>
  static RR_INLINE V sample(Draws<L>& draws, const Laws<V>& p) {
    const V above = p.above(draws);
    return above / (p.below.law(draws) * p.below.scale);
  }
};

}  // namespace rocrand_np
