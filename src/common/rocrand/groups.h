// How rocRAND's host API turns a group of outputs into values.
#pragma once

#include <type_traits>

#include "call.h"

namespace rocrand_np::roc {

RR_INLINE uint32_t half_uniform(uint32_t bits) {
  return to_half(mad(static_cast<float>(static_cast<int32_t>(bits)), 0x1p-16, 0x1p-16));
}

// A standard normal becomes the normal or log-normal asked for.
template <bool Exponentiate, class T>
RR_INLINE T shape(T normal, const Parameters& p) {
  const T mean = sizeof(T) == 4 ? p.mean_float : static_cast<T>(p.mean);
  const T stddev = sizeof(T) == 4 ? p.stddev_float : static_cast<T>(p.stddev);
  return Exponentiate ? log_normal(normal, mean, stddev) : mad(normal, stddev, mean);
}
template <bool Exponentiate>
RR_INLINE uint32_t shape_half(float normal, const Parameters& p) {
  return to_half(shape<Exponentiate>(from_half<float>(to_half(normal)), p));
}

template <Lookup By>
RR_INLINE uint32_t count(double fraction, double uniform, const Parameters& p) {
  if (p.table.size) return look_up<By>(p.table, fraction);
  return rounded_normal(rough_quantile(uniform), p.mean);
}

constexpr bool is_normal(Kind kind) { return kind >= kNormalHalf && kind <= kNormalDouble; }

// `inputs` outputs of a style become `words` words of values. Inverts is for Threefry2x32's
// doubles.
template <class Style, Kind K, bool Inverts>
struct Group {
  using Output = typename Style::Output;
  using Real = Either<K == kUniformDouble || K == kNormalDouble || K == kPoisson, double, float>;
  static constexpr Kind kind = K;
  static constexpr bool may_exponentiate = is_normal(K);
  static constexpr bool is_pair = (K == kNormalFloat || K == kNormalDouble) && !Inverts;
  static constexpr int inputs = is_pair ? Style::template pair_inputs<Real>
                                : K == kUniformDouble && same_type<Style, Style32> ? 2
                                                                                   : 1;
  static constexpr int words = K <= kUniformHalf                   ? sizeof(Output) / 4
                               : K == kNormalHalf || K == kPoisson ? 1
                                                                   : sizeof(Real) / 4 << is_pair;
  using Part = Either<sizeof(Real) == 8 && words >= 2, uint64_t, uint32_t>;
  using Values = Array<Part, 4 * words / sizeof(Part)>;

  template <bool Exponentiate>
  static RR_INLINE Values make(const Output* x, const Parameters& p) {
    if constexpr (K == kWords) {
      return bit_cast<Values>(Style::word(*x));
    } else if constexpr (K == kUniformHalf) {
      Values values = bit_cast<Values>(Style::word(*x));
      RR_UNROLL
      for (uint32_t& two : values.at)
        two = half_uniform(two & 0xffff) | half_uniform(two >> 16) << 16;
      return values;
    } else if constexpr (K == kUniformFloat) {
      return bit_cast<Values>(Style::uniform(*x));
    } else if constexpr (K == kUniformDouble) {
      if constexpr (inputs == 2) return bit_cast<Values>(Style::real(x[0], x[1]));
      return bit_cast<Values>(Style::real(*x));
    } else if constexpr (K == kNormalHalf) {
      constexpr float step = 9.58738e-5f;
      const auto word = Style::word(*x);
      const int32_t first = word & 0xffff, second = word >> 4 * sizeof word & 0xffff;
      const Array<float, 2> pair = box_muller(mad(static_cast<float>(first), 0x1p-16, 0x1p-16),
                                              mad(static_cast<float>(second), step, step));
      return {{shape_half<Exponentiate>(pair[0], p) | shape_half<Exponentiate>(pair[1], p) << 16}};
    } else if constexpr (is_pair) {
      const Array<Real, 2> pair = Style::pair(Real{}, x);
      return {{bit_cast<Part>(shape<Exponentiate>(pair[0], p)),
               bit_cast<Part>(shape<Exponentiate>(pair[1], p))}};
    } else if constexpr (K == kNormalDouble) {
      return bit_cast<Values>(shape<Exponentiate>(rough_quantile(Style::real(*x)), p));
    } else {
      using Plain = Either<sizeof(Output) == 8, Style64, Style32>;
      const Output word = Style::word(*x);
      return {{count<Lookup::alias>(Plain::fraction(word), Plain::real(word), p)}};
    }
  }
};

template <class E, Kind K>
using GroupOf = Group<StyleOf<E>, K, K == kNormalDouble && same_type<E, Threefry2x32_20>>;

// A Sobol coordinate becomes one value, as wide or narrower. The table has cut or widened the
// coordinates to suit, and has shifted them for small integers.
template <Kind K>
struct PointGroup {
  static constexpr bool is_long = K == kUniformDouble || K >= kNormalDouble;
  using Output = Either<is_long, uint64_t, uint32_t>;
  using Real = Either<is_long, double, float>;
  static constexpr bool may_exponentiate = is_normal(K);
  static constexpr int inputs = 1, words = sizeof(Output) / 4;
  using Values = Array<Output, 1>;

  template <bool Exponentiate>
  static RR_INLINE Values make(const Output* x, const Parameters& p) {
    using Style = Either<is_long, Style64, Style32>;
    if constexpr (K == kWords || K == kLongWords) {
      return {{*x}};
    } else if constexpr (K == kUniformHalf) {
      return {{half_uniform(*x >> 16)}};
    } else if constexpr (K == kNormalHalf) {
      return {{shape_half<Exponentiate>(rough_quantile(Style::uniform(*x)), p)}};
    } else if constexpr (K == kPoisson) {
      return {{count<Lookup::cdf>(Style::fraction(*x), Style::real(*x), p)}};
    } else {
      const Real u = is_long ? Style::real(*x) : Style::uniform(*x);
      return bit_cast<Values>(may_exponentiate ? shape<Exponentiate>(rough_quantile(u), p) : u);
    }
  }
};

// Calls f(std::true_type) for log-normals and f(std::false_type) otherwise, so that a loop inside
// has nothing to decide.
#if defined(__CUDACC__) && !defined(__HIP__)
#pragma nv_exec_check_disable
#endif
template <class G, class F>
RR_INLINE auto with_shape(const Parameters& p, F f) {
  if constexpr (G::may_exponentiate) {
    if (p.exponentiate) return f(std::true_type{});
  }
  return f(std::false_type{});
}

template <class G>
RR_INLINE typename G::Values make_group(const typename G::Output* x, const Parameters& p) {
  return with_shape<G>(p, [&](auto exponentiate) RR_LAMBDA {
    return G::template make<decltype(exponentiate)::value>(x, p);
  });
}

}  // namespace rocrand_np::roc
