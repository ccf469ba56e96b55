// Exact samplers of Poisson, binomial and hypergeometric counts. Small means search from 0, and
// the others use rejection.
#pragma once

#include "draws.h"

namespace rocrand_np {

// A whole number in two parts, which stays exact above 2^53.
template <class V>
struct Count {
  V base, offset;
  RR_INLINE BitsOf<V> bits() const { return to_count(base) + to_count(offset); }
};

// A law has step(k) = {rise, fall}, where P(k + 1) / P(k) = rise / fall. Both sides are scaled by
// each fall, to save dividing.
template <class L, class Law, class V>
RR_INLINE V search_from_zero(Draws<L>& draws, Mask<V> small, const Law& law, V chance_of_zero) {
  constexpr int kMost = 60;  // only rounding gets this far
  return draws.until_accepted(
      small, [&](BitsOf<V> first, BitsOf<V>, V& x, Mask<V> going) RR_LAMBDA {
        V rest = coarse_uniform<V>(first), chance = chance_of_zero, k{};
        x = k;
        RR_NO_UNROLL
        for (int i = 0; i < kMost; ++i) {
          going = going & (rest >= chance);
          if (!draws.lanes.any(going)) break;
          const Array<V, 2> step = law.step(k);
          rest = times(rest - chance, step[1]), chance = times(chance, step[0]), k += 1;
          x = going ? k : x;
        }
        return going;
      });
}

// -ln P(k) - ln(2 pi mean) / 2 for a Poisson law, given k - mean as well. Nothing large cancels.
// Binomial and hypergeometric probabilities are proportional to products of such P.
template <class V>
RR_INLINE V poisson_surprise(V k, V mean, V deviation) {
  using L = LanesOf<V>;
  constexpr int kRows = tables::stirling_errors_rows;
  const V r = (deviation + 1) / mean, inverse = 1 / (k + 1);
  const Array<double, 5> series{{1. / 12, -1. / 360, 1. / 1260, -1. / 1680, 1. / 1188}};
  V stirling = times(inverse, polynomial<L>(inverse * inverse, series));
  if (L::any(k < kRows)) {
    const V known =
        L::gather(tables::stirling_errors(), L::to_integer(((k >= 0) & (k < kRows)) ? k : V{}));
    stirling = k < kRows ? known : stirling;
  }
  return mad(k + 0.5, ln_1p_less_x(at_least(r, -1 + 0x1p-52)), mad(deviation + 0.5, r, stirling));
}

// Hörmann's hat, "The transformed rejection method for generating Poisson random variables" and
// "The generation of binomial random variates" (both 1993).
template <class V>
struct TransformedHat {
  V a, b, centre, squeeze, height;

  // An offset in [least, most]. `test(offset, y)` says where a point at height y is rejected.
  template <class L, class Test>
  RR_INLINE V sample(Draws<L>& draws, Mask<V> large, V least, V most, Test test) const {
    return draws.until_accepted(
        large, [&](BitsOf<V> first, BitsOf<V> second, V& x, Mask<V> wanted) RR_LAMBDA {
          const V u = signed_tail<V>(first), v = coarse_uniform<V>(second) + 0x1p-53;
          const V edge = at_least(0.5 - magnitude(u), 0x1p-60), inverse = 1 / edge;
          x = round_down(mad(mad(a + a, inverse, b), u, centre));
          const Mask<V> outside = (x < least) | (x > most);
          const Mask<V> doubtful = (edge < 0.07) | (v > squeeze);
          if (!draws.lanes.rarely(wanted & doubtful)) return doubtful;
          return Mask<V>(doubtful & (outside | test(x, v * height / mad(a * inverse, inverse, b))));
        });
  }
};

template <class V>
struct PoissonLaw {
  V mean;

  RR_INLINE V variance() const { return mean; }
  RR_INLINE V mode() const { return round_down(mean); }
  RR_INLINE Array<V, 2> step(V k) const { return {{mean, k + 1}}; }

  // Over root(2 pi mean) P(k). The paper's hat is up to 0.6% too low near a mean of 14, and its
  // squeeze as much too high near 31, so these constants leave more room.
  RR_INLINE TransformedHat<V> hat() const {
    const V spread = root(mean), b = mad(spread, 2.53, 0.931);
    return {mad(b, 0.02483, -0.059), b, mean - mode() + 0.43, 0.909 - 3.55 / (b - 2),
            (1.135 + 1.145 / (b - 3.4)) * spread * 0x1.40d931ff62706p+1};
  }

  template <class L>
  RR_INLINE Count<V> operator()(Draws<L>& draws, const TransformedHat<V>& hat) const {
    const Mask<V> large = mean >= 10;
    const V few =
        search_from_zero(draws, !large, *this, draws.lanes.any(!large) ? exp_of(-mean) : V{});
    const V base = mode(), fraction = mean - base;
    const V many = hat.sample(draws, large, -base, as<V>(1e300), [&](V x, V y) RR_LAMBDA {
      return ln(y) > -poisson_surprise(base + x, mean, x - fraction);
    });
    return {large ? base : V{}, large ? many : few};
  }
};

template <class V>
struct BinomialLaw {
  V n, p;

  RR_INLINE V variance() const { return n * p * (1 - p); }
  RR_INLINE V mode() const { return at_most(round_down((n + 1) * p), n); }
  RR_INLINE Array<V, 2> step(V k) const { return {{(n - k) * p, (k + 1) * (1 - p)}}; }

  // Over P(k) / P(mode).
  RR_INLINE TransformedHat<V> hat() const {
    const V mean = times(n, p), spread = root(variance()), b = mad(spread, 2.53, 1.15),
            inverse = 1 / b;
    return {mad(b, 0.0248, mad(p, 0.01, -0.0873)), b, mean - round_down(mean) + 0.5,
            mad(inverse, -4.2, 0.92), mad(inverse, 5.1, 2.83) * spread};
  }

  // For p up to 1/2.
  template <class L>
  RR_INLINE Count<V> operator()(Draws<L>& draws, const TransformedHat<V>& hat) const {
    const V mean = times(n, p);
    const Mask<V> large = mean >= 10;
    const V few = search_from_zero(draws, !large, *this,
                                   draws.lanes.any(!large) ? exp_of(n * ln_1p(-p)) : V{});
    const V base = round_down(mean), fraction = mean - base;
    const V many = hat.sample(draws, large, -base, n - base, [&](V x, V y) RR_LAMBDA {
      V excess = ln(y), sign = as<V>(1);
      RR_NO_UNROLL
      for (int i = 0; i < 2; ++i, x = round_down(fraction + p), sign = -sign) {  // then the mode
        const V both = poisson_surprise(base + x, mean, x - fraction) +
                       poisson_surprise(n - base - x, n - mean, fraction - x);
        excess = mad(both, sign, excess);
      }
      return excess > 0;
    });
    return {large ? base : V{}, large ? many : few};
  }
};

template <class V>
struct PoissonSampler {
  PoissonLaw<V> law;
  TransformedHat<V> hat;

  static RR_INLINE PoissonSampler of(V mean) { return {{mean}, PoissonLaw<V>{mean}.hat()}; }
  template <class L>
  RR_INLINE Count<V> operator()(Draws<L>& draws) const {
    return law(draws, hat);
  }
};

// For any p, with n as the bits of an int64.
template <class V, class U = BitsOf<V>>
struct BinomialSampler {
  U n;
  V p;
  BinomialLaw<V> rarer;
  TransformedHat<V> hat;

  static RR_INLINE BinomialSampler of(U n, V p) {
    using L = LanesOf<V>;
    const BinomialLaw<V> rarer{L::to_real(bit_cast<typename L::I64>(n)), smaller(p, 1 - p)};
    return {n, p, rarer, rarer.hat()};
  }
  template <class L>
  RR_INLINE U operator()(Draws<L>& draws) const {
    const U count = rarer(draws, hat).bits();
    return p > 0.5 ? n - count : count;
  }
};

template <class V>
struct HypergeometricLaw {
  V good, sample, total;

  RR_INLINE V variance() const {
    return good * (total - good) * sample * (total - sample) /
           at_least(total * total * (total - 1), 1);
  }
  RR_INLINE V mode() const { return round_down((good + 1) * (sample + 1) / (total + 2)); }
  RR_INLINE Array<V, 2> step(V k) const {
    return {{(good - k) * (sample - k), (k + 1) * (total - good - sample + k + 1)}};
  }

  template <class L>
  RR_INLINE V operator()(Draws<L>& draws) const {
    const V marked = smaller(good, total - good), taken = smaller(sample, total - sample);
    const HypergeometricLaw reduced{at_least(marked, taken), smaller(marked, taken), total};
    V k = reduced.draw_reduced(draws);
    k = marked == good ? k : taken - k;
    return taken == sample ? k : good - k;
  }

 private:
  // For sample <= good <= total / 2. Stadlober, "The ratio of uniforms approach for generating
  // discrete random variates" (1990).
  template <class L>
  RR_INLINE V draw_reduced(Draws<L>& draws) const {
    const Mask<V> large = sample > 16;
    V ways = as<V>(1), all_ways = ways;
    for (V i{}; draws.lanes.any((!large) & (i < sample)); i += 1) {
      ways *= i < sample ? total - good - i : as<V>(1);
      all_ways *= i < sample ? total - i : as<V>(1);
    }
    const V few = search_from_zero(draws, !large, *this, ways / all_ways);
    const V at_mode = draws.lanes.any(large) ? surprise(mode()) : V{};
    const V centre = good * sample / total + 0.5;
    const V width = mad(root(variance() + 0.5), 1.7155277699214135, 0.8989161620588988);
    const V many = draws.until_accepted(
        large, [&](BitsOf<V> first, BitsOf<V> second, V& k, Mask<V>) RR_LAMBDA {
          const V u = coarse_uniform<V>(second) + 0x1p-53;
          k = round_down(mad(signed_tail<V>(first) / u, width, centre));
          const Mask<V> outside = (k < 0) | (k > sample);
          return outside | (u * u > exp_of(at_mode - surprise(outside ? V{} : k)));
        });
    return large ? many : few;
  }

  // Over the four cells of the contingency table.
  RR_INLINE V surprise(V k) const {
    V sum{}, row = sample, column = good;
    RR_NO_UNROLL
    for (int cell = 0; cell < 4; ++cell) {
      const V mean = row * column / total;
      sum += poisson_surprise(k, mean, k - mean);
      k = row - k;
      const V next = total - column;
      column = row, row = next;
    }
    return sum;
  }
};

}  // namespace rocrand_np
