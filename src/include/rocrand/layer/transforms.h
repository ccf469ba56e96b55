// rocRAND's ways from an engine's outputs to reals. They use our own functions, so they give the
// same bits on every device, and agree with rocRAND's up to rounding.
#pragma once

#include "../../rocrand_np/engines.h"
#include "../../rocrand_np/math/angles.h"
#include "../../rocrand_np/math/exp.h"

namespace rocrand_np::roc {

// The square root of a number that is at least 2^-100.
template <class T>
RR_INLINE T root_of_normal(T x) {
#if defined(__CUDA_ARCH__)  // the steps of sqrtf, without its branch for other numbers
  if constexpr (sizeof x == 4) {
    float inverse;
    asm("rsqrt.approx.ftz.f32 %0, %1;" : "=f"(inverse) : "f"(x));
    const float near = x * inverse;
    return mad(mad(-near, near, x), inverse * 0.5f, near);
  }
#endif
  return root(x);
}

// The sine value comes first.
template <class T>
RR_INLINE Array<T, 2> box_muller(T uniform, T angle) {
  const T radius = root_of_normal(mad(ln(uniform), -2, 0x1p-100));
  const Array<T, 2> unit = sine_cosine(angle);
  return {{radius * unit[0], radius * unit[1]}};
}

// Winitzki's approximation to the quantile, which is off by up to 0.007. It cancels near 0, so each
// step must round as rocRAND's does.
template <class T>
RR_INLINE T rough_quantile(T p) {
  constexpr T a = 0.147;
  const T x = mad(p, 2, -1), product = (1 - x) * (1 + x), logarithm = ln(product);
  const T alpha = mad(logarithm, 0.5, 2 / (T(kPi) * a));
  const T size = root(root(times(alpha, alpha) - times(logarithm, 1 / a)) - alpha);
  return product == 0 ? 0 : flip_by(size, x) * 0x1.6a09e6p0f;
}

template <class T>
RR_INLINE T log_normal(T normal, T mean, T stddev) {
  return exp_of(mad(normal, stddev, mean));
}

// A style is a kind of output. Uniforms are in (0, 1].
//
//   word(x)                     what rocrand() returns
//   uniform(x), real(x)         a float and a double from one output
//   fraction(x)                 in [0, 1], for a table
//   pair(T, outputs)            two normals, from pair_inputs<T> outputs
struct Style32 {
  using Output = uint32_t;
  template <class T>
  static constexpr int pair_inputs = sizeof(T) / 2;

  static RR_INLINE unsigned word(Output x) { return x; }
  static RR_INLINE float uniform(Output x) { return mad(static_cast<float>(x), 0x1p-32, 0x1p-32); }
  static RR_INLINE double real(Output x) { return mad(static_cast<double>(x), 0x1p-32, 0x1p-32); }
  static RR_INLINE double real(Output low, Output high) {
    return from_53_bits(uint64_t{high >> 11} << 32 | low);
  }
  static RR_INLINE double fraction(Output x) { return x * 0x1p-32; }

  static RR_INLINE Array<float, 2> pair(float, const Output* x) {
    constexpr float step = 1.46291807e-9f;
    return box_muller(uniform(x[0]), mad(static_cast<float>(x[1]), step, step));
  }
  static RR_INLINE Array<double, 2> pair(double, const Output* x) {
    return box_muller(from_53_bits(x[0] ^ uint64_t{x[1]} << 21),
                      times(from_53_bits(x[2] ^ uint64_t{x[3]} << 21), 2 * kPi));
  }

  static RR_INLINE double from_53_bits(uint64_t bits) {
    return mad(static_cast<double>(static_cast<int64_t>(bits)), 0x1p-53, 0x1p-53);
  }
};

struct Style64 {
  using Output = uint64_t;
  template <class T>
  static constexpr int pair_inputs = sizeof(T) / 4;

  static RR_INLINE unsigned long long word(Output x) { return x; }
  static RR_INLINE float uniform(Output x) { return Style32::uniform(x >> 32); }
  static RR_INLINE double real(Output x) { return Style32::from_53_bits(x >> 11); }
  static RR_INLINE double fraction(Output x) { return x * 0x1p-64; }

  template <class T>
  static RR_INLINE Array<T, 2> pair(T type, const Output* x) {
    uint32_t halves[2 * pair_inputs<T>];
    RR_UNROLL
    for (int i = 0; i < 2 * pair_inputs<T>; ++i) halves[i] = x[i / 2] >> i % 2 * 32;
    return Style32::pair(type, halves);
  }
};

// An output is the native one, from 1 to m1.
template <class E>
struct MrgStyle {
  using Output = uint32_t;
  template <class T>
  static constexpr int pair_inputs = 2;
  static constexpr bool is_31 = same_type<E, MRG31k3p>;

  static RR_INLINE unsigned word(Output z) {
    return static_cast<uint32_t>((z - 1) * (is_31 ? 2.000000001396983862 : 1.000000048661607));
  }
  static RR_INLINE double real(Output z) {
    return times(static_cast<double>(z), is_31 ? 4.656612875245796923e-10 : 2.3283065498378288e-10);
  }
  static RR_INLINE float uniform(Output z) { return static_cast<float>(real(z)); }
  static RR_INLINE double fraction(Output z) { return Style32::fraction(word(z)); }

  template <class T>
  static RR_INLINE Array<T, 2> pair(T, const Output* z) {
    return box_muller<T>(uniform(z[0]), times(T{uniform(z[1])}, 2 * kPi));
  }
};

template <class E>
constexpr bool is_mrg = same_type<E, MRG31k3p> || same_type<E, MRG32k3a>;

template <class E>
RR_INLINE auto style_of() {
  if constexpr (is_mrg<E>) {
    return MrgStyle<E>{};
  } else if constexpr (E::native_words == 2) {
    return Style64{};
  } else {
    return Style32{};
  }
}
template <class E>
using StyleOf = decltype(style_of<E>());

}  // namespace rocrand_np::roc
