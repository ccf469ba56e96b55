// rocRAND's in-kernel distributions, for any state of states.h.
#pragma once

#include "../../rocrand_np/distributions/count_laws.h"
#include "states.h"
#include "table.h"

namespace rocrand_np::roc {

template <class T, class S>
RR_INLINE T uniform(S& state) {
  using Style = typename S::Style;
  const auto first = state.next();
  if constexpr (sizeof(T) == 4) {
    return Style::uniform(first);
  } else if constexpr (S::manner == Manner::box_muller && same_type<Style, Style32>) {
    return Style::real(first, state.next());
  } else {
    return Style::real(first);
  }
}

// On the 64-bit Threefrys, some float forms take the low halves of two outputs.
template <class T, bool ForLogNormal = false, class S>
RR_INLINE Array<T, 2> normal_pair(S& state) {
  static_assert(S::manner != Manner::quasi, "Box-Muller pairs would spoil Sobol points");
  constexpr bool low_halves = sizeof(T) == 4 && same_type<typename S::Style, Style64> &&
                              (ForLogNormal || same_type<typename S::Engine, RocThreefry4x64_20>);
  using Style = Either<low_halves, Style32, typename S::Style>;
  typename Style::Output outputs[Style::template pair_inputs<T>];
  RR_UNROLL
  for (auto& output : outputs) output = static_cast<typename Style::Output>(state.next());
  return Style::pair(T{}, outputs);
}

template <class T, class S>
RR_INLINE T normal(S& state) {
  if constexpr (S::manner == Manner::box_muller) {
    T& spare = state.spare(T{});
    Array<T, 2> pair{{spare, bit_cast<T>(~Bits<Scalar, T>{0})}};
    if (bit_cast<Bits<Scalar, T>>(spare) == ~Bits<Scalar, T>{0}) pair = normal_pair<T>(state);
    spare = pair[1];
    return pair[0];
  } else {
    return rough_quantile(uniform<T>(state));
  }
}

// Knuth's method.
template <class S>
RR_INLINE unsigned poisson_by_product(S& state, double rate) {
  const double least = exp_of(-rate);
  unsigned count = 0;
  for (double product = 1; (product *= uniform<double>(state)) > least;) ++count;
  return count;
}

// Atkinson, "The computer generation of Poisson random variables" (1979), method PA.
template <class S>
RR_INLINE unsigned poisson_by_rejection(S& state, double rate) {
  const double beta = kPi / root(3 * rate), alpha = times(beta, rate);
  const double bound = ln((0.767 - 3.36 / rate) / (beta * root(2 * kPi * rate)));
  for (;;) {
    const double u = uniform<double>(state), y = ln((1 - u) / u);
    const double count = round_down((alpha - y) / beta + 0.5);
    if (count < 0) continue;
    const double sum = 1 + exp_of(y), height = y + ln(uniform<double>(state) / (sum * sum));
    if (u < 1 && height <= bound - poisson_surprise(count, rate, count - rate))
      return static_cast<unsigned>(count);
  }
}

// Above a rate of 500, everything is scaled up so that the first term does not underflow.
template <class S>
RR_INLINE unsigned poisson_by_search(S& state, double rate) {
  const double scale = rate > 500 ? 500 : 0;
  const double u = (uniform<double>(state) - 0x1p-33) * exp_of(scale);
  unsigned count = 0;
  for (double term = exp_of(scale - rate), sum = term; u > sum; sum += term)
    term = times(term, rate / ++count);
  return count;
}

template <class S>
RR_INLINE unsigned poisson(S& state, double rate) {
  if (!(rate >= 0)) return 0;
  if constexpr (S::manner == Manner::box_muller) {
    if (rate < 64) return poisson_by_product(state, rate);
    if (rate <= 4000) return poisson_by_rejection(state, rate);
  } else {
    if (rate < 1000) return poisson_by_search(state, rate);
  }
  return rounded_normal(normal<double>(state), rate);
}

// rocRAND searches the CDF on gfx10 and gfx11, for the engines whose normals come by inversion.
RR_INLINE constexpr Lookup usual_lookup([[maybe_unused]] Manner manner) {
#if defined(ROCRAND_NP_DISCRETE)
  return Lookup::ROCRAND_NP_DISCRETE;
#else
#if defined(__amdgcn_processor__)
  constexpr char name[] = __amdgcn_processor__;
  if (manner == Manner::inversion && name[3] == '1' && name[4] <= '1') return Lookup::cdf;
#endif
  return manner == Manner::quasi ? Lookup::cdf : Lookup::alias;
#endif
}

}  // namespace rocrand_np::roc
