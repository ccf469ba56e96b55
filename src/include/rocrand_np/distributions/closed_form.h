// Distributions whose quantile has a closed form. Parameters come in NumPy's order.
#pragma once

#include "../math/angles.h"
#include "distribution.h"
#include "variates.h"

namespace rocrand_np {

template <class T>
struct Exponential : Distribution<Exponential<T>, T, 1> {
  static constexpr const char* name = "exponential";
  static constexpr Fusion fusion = Fusion::all;
  static RR_INLINE void check(Rules& require, const Array<T, 1>& p) {
    require.not_negative(p[0], "scale < 0");
  }
  template <class V>
  static RR_INLINE Array<V, 1> prepare(const Array<V, 1>& p) {
    return {{-p[0]}};
  }
  template <class L, class V>
  static RR_INLINE V value(const L&, BitsOf<V> bits, const Array<V, 1>& p) {
    return -exponential<V>(bits) * p[0];  // this sign cancels one inside
  }
};

template <class T>
struct Rayleigh : Distribution<Rayleigh<T>, T, 1> {
  static constexpr const char* name = "rayleigh";
  static RR_INLINE void check(Rules& require, const Array<T, 1>& p) {
    require.not_negative(p[0], "scale < 0");
  }
  template <class L, class V>
  static RR_INLINE V value(const L&, BitsOf<V> bits, const Array<V, 1>& p) {
    return root(2 * exponential<V>(bits)) * p[0];
  }
};

template <class T>
struct Weibull : Distribution<Weibull<T>, T, 1> {
  static constexpr const char* name = "weibull";
  static RR_INLINE void check(Rules& require, const Array<T, 1>& p) {
    require.not_negative(p[0], "a < 0");
  }
  template <class V>
  static RR_INLINE Array<V, 2> prepare(const Array<V, 1>& p) {
    const V inverse = at_most(1 / p[0], T{ExpConstants<T>::huge});
    return {{p[0] == 0 ? V{} : inverse, p[0] == 0 ? V{} : as<V>(1)}};  // NumPy gives 0 for a = 0
  }
  template <class L, class V>
  static RR_INLINE V value(const L&, BitsOf<V> bits, const Array<V, 2>& p) {
    return exp_of(ln(exponential<V>(bits)) * p[0]) * p[1];
  }
};

template <class T>
struct Pareto : Distribution<Pareto<T>, T, 1> {
  static constexpr const char* name = "pareto";
  static RR_INLINE void check(Rules& require, const Array<T, 1>& p) {
    require.positive(p[0], "a <= 0");
  }
  template <class V>
  static RR_INLINE Array<V, 1> prepare(const Array<V, 1>& p) {
    return {{1 / p[0]}};
  }
  template <class L, class V>
  static RR_INLINE V value(const L&, BitsOf<V> bits, const Array<V, 1>& p) {
    return exp_m1(exponential<V>(bits) * p[0]);
  }
};

template <class T>
struct Power : Distribution<Power<T>, T, 1> {
  static constexpr const char* name = "power";
  static RR_INLINE void check(Rules& require, const Array<T, 1>& p) {
    require.positive(p[0], "a <= 0");
  }
  template <class V>
  static RR_INLINE Array<V, 1> prepare(const Array<V, 1>& p) {
    return {{1 / p[0]}};
  }
  template <class L, class V>
  static RR_INLINE V value(const L&, BitsOf<V> bits, const Array<V, 1>& p) {
    return exp_of(-exponential<V>(~bits) * p[0]);
  }
};

template <class T>
struct Gumbel : Distribution<Gumbel<T>, T, 2> {
  static constexpr const char* name = "gumbel";
  static RR_INLINE void check(Rules& require, const Array<T, 2>& p) {
    require.not_negative(p[1], "scale < 0");
  }
  template <class L, class V>
  static RR_INLINE V value(const L&, BitsOf<V> bits, const Array<V, 2>& p) {
    return mad(-ln(exponential<V>(~bits)), p[1], p[0]);
  }
};

template <class T>
struct Laplace : Distribution<Laplace<T>, T, 2> {
  static constexpr const char* name = "laplace";
  static RR_INLINE void check(Rules& require, const Array<T, 2>& p) {
    require.not_negative(p[1], "scale < 0");
  }
  template <class L, class V>
  static RR_INLINE V value(const L&, BitsOf<V> bits, const Array<V, 2>& p) {
    const V tail = signed_tail<V>(bits);
    return mad(flip_by(ln(2 * magnitude(tail)), tail), p[1], p[0]);
  }
};

template <class T>
struct Logistic : Distribution<Logistic<T>, T, 2> {
  static constexpr const char* name = "logistic";
  static RR_INLINE void check(Rules& require, const Array<T, 2>& p) {
    require.not_negative(p[1], "scale < 0");
  }
  template <class L, class V>
  static RR_INLINE V value(const L&, BitsOf<V> bits, const Array<V, 2>& p) {
    const V tail = signed_tail<V>(bits), near = magnitude(tail);
    return mad(flip_by(ln(near / (1 - near)), tail), p[1], p[0]);
  }
};

template <class T>
struct Cauchy : Distribution<Cauchy<T>, T, 0> {
  static constexpr const char* name = "standard_cauchy";
  static constexpr Fusion fusion = Fusion::all;
  template <class L, class V>
  static RR_INLINE V value(const L&, BitsOf<V> bits, const Array<V, 1>&) {
    return -cot_pi(signed_tail<V>(bits));
  }
};

template <class T>
struct Triangular : Distribution<Triangular<T>, T, 3> {
  static constexpr const char* name = "triangular";
  static RR_INLINE void check(Rules& require, const Array<T, 3>& p) {
    require(!(p[0] > p[1]), "left > mode");
    require(!(p[1] > p[2]), "mode > right");
    require(p[0] != p[2], "left == right");
  }
  template <class V>
  static RR_INLINE Array<V, 5> prepare(const Array<V, 3>& p) {
    const V width = p[2] - p[0];
    return {{p[0], p[2], width, (p[1] - p[0]) / width, (p[2] - p[1]) / width}};
  }
  template <class L, class V>
  static RR_INLINE V value(const L&, BitsOf<V> bits, const Array<V, 5>& p) {
    const auto& [left, right, width, rising, falling] = p.at;
    const V tail = signed_tail<V>(bits);
    const V below = tail > 0 ? tail : 1 + tail, above = tail > 0 ? 1 - tail : -tail;
    const Mask<V> rises = below < rising;
    const V reach = root(rises ? below * rising : above * falling);
    return at_most(at_least(rises ? mad(reach, width, left) : mad(-reach, width, right), left),
                   right);
  }
};

}  // namespace rocrand_np
