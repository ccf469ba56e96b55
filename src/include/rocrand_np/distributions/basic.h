// Words, uniforms and normals.
#pragma once

#include "../math/exp.h"
#include "../math/half.h"
#include "../math/normal_quantile.h"
#include "distribution.h"

namespace rocrand_np {

// The stream itself.
struct Words : Distribution<Words, uint32_t, 0> {
  static constexpr const char* name = "words";
  static constexpr bool is_cheap = true;
  static constexpr Fusion fusion = Fusion::all;
  template <class L, class U, class P>
  static RR_INLINE U value(const L&, U bits, const P&) {
    return bits;
  }
};

// 27 bits of the first word and 26 of the second, as in NumPy's MT19937.
RR_INLINE double double_from_words(uint32_t first, uint32_t second) {
  return Scalar::to_real(int64_t{first >> 5} << 26 | second >> 6) * 0x1p-53;
}

// [0, 1), as NumPy's Generator.random makes it from these words.
template <class T>
struct Random : Distribution<Random<T>, T, 0> {
  static constexpr const char* name = "random";
  static constexpr bool is_cheap = true;
  static constexpr Fusion fusion = Fusion::all;
  template <class L, class P, class V = Value<L, T>>
  static RR_INLINE V value(const L&, Bits<L, T> bits, const P&) {
    if constexpr (sizeof(T) == 4) {
      return L::to_real(bit_cast<typename L::I32>(bits >> 8)) * 0x1p-24f;
    } else if constexpr (sizeof bits == 8) {
      return double_from_words(static_cast<uint32_t>(bits >> 32), static_cast<uint32_t>(bits));
    } else {
      // Vectors convert slowly, so each part goes into the fraction of a double whose last place
      // suits it. Both sums are exact.
      const V high = bit_cast<V>(bits >> 37 | bit_cast<uint64_t>(0x1p25));
      const V low = bit_cast<V>((bits & uint64_t{0xffffffc0}) | bit_cast<uint64_t>(0x1p-7));
      return high - (0x1p25 + 0x1p-7) + low;
    }
  }
};

// [0, 1), from the leading bits, which for a double NumPy's way would not all keep.
template <class T>
struct Fraction : Distribution<Fraction<T>, T, 0> {
  static constexpr const char* name = "fraction";
  template <class L, class P, class U>
  static RR_INLINE Value<L, T> value(const L& lanes, U bits, const P& p) {
    if constexpr (sizeof(T) == 8) bits = (bits >> 37 << 37) | (bits >> 5 & 0xffffffffu);
    return Random<T>::value(lanes, bits, p);
  }
};

// [low, high), or low if the two are equal.
template <class T>
struct Uniform : Distribution<Uniform<T>, T, 2> {
  static constexpr const char* name = "uniform";
  static constexpr bool is_cheap = true;
  static constexpr Fusion fusion = Fusion::all;
  static RR_INLINE void check(Rules& require, const Array<T, 2>& p) {
    require((p[1] - p[0]) * 0 == 0, "high - low range exceeds valid bounds", Rules::overflow);
    require.not_negative(p[1] - p[0], "high - low < 0");
  }
  template <class L, class V>
  static RR_INLINE V value(const L& lanes, Bits<L, T> bits, const Array<V, 2>& p) {
    const V x = mad(Random<T>::value(lanes, bits, p), p[1] - p[0], p[0]);
    // Rounding gives each end half a share. Handing high's to low makes that one whole.
    return x < p[1] ? x : p[0];
  }
};

template <class T>
struct Normal : Distribution<Normal<T>, T, 2> {
  static constexpr const char* name = "normal";
  static constexpr Fusion fusion = Fusion::all;
  static constexpr bool uses_normal_quantile = true;
  static RR_INLINE void check(Rules& require, const Array<T, 2>& p) {
    require.not_negative(p[1], "scale < 0");
  }
  template <class L, class V>
  static RR_INLINE V value(const L& lanes, Bits<L, T> bits, const Array<V, 2>& p) {
    return mad(normal_quantile(lanes, bits), p[1], p[0]);
  }
};

template <class T, bool Moderate = false>
struct LogNormal : Normal<T> {
  static constexpr const char* name = "lognormal";
  using Fast = LogNormal<T, true>;
  static RR_INLINE void check(Rules& require, const Array<T, 2>& p) {
    require.not_negative(p[1], "sigma < 0");
  }
  static RR_INLINE bool is_fast(const Array<T, 2>& p) {
    constexpr T tail = sizeof(T) == 4 ? 6.4 : 9.2;  // no normal reaches it
    return mad(p[1], tail, magnitude(p[0])) < ExpConstants<T>::moderate;
  }
  template <class L, class V>
  static RR_INLINE V value(const L& lanes, Bits<L, T> bits, const Array<V, 2>& p) {
    const V x = Normal<T>::value(lanes, bits, p);
    return Moderate ? Exp<V>::moderate(x) : exp_of(x);
  }
};

// A float16 takes one word, and is worked out in float32.
template <class Self, class Single>
struct Half : Single {
  using Type = uint32_t;
  using Stored = uint16_t;
  using Fast = Self;
  static constexpr bool is_cheap = false;
  static constexpr Fusion fusion = Fusion::philox;
};

// Multiples of 2^-11, so that none rounds to 1.
struct HalfRandom : Half<HalfRandom, Random<float>> {
  template <class L, class U, class P>
  static RR_INLINE U value(const L& lanes, U bits, const P& p) {
    return to_half(times(Random<float>::value(lanes, bits & 0xffe00000u, p), 1));
  }
};

struct HalfUniform : Half<HalfUniform, Uniform<float>> {
  static RR_INLINE void check(Rules& require, const Parameters& p) {
    Uniform::check(require, prepare(p));
  }
  template <class V>
  static RR_INLINE Array<V, 2> prepare(const Array<V, 2>& p) {
    return {{from_half<V>(to_half(p[0])), from_half<V>(to_half(p[1]))}};
  }
  template <class L, class U, class P>
  static RR_INLINE U value(const L& lanes, U bits, const P& p) {
    const U x = to_half(Uniform::value(lanes, bits, p)), high = to_half(p[1]);
    return ((x == high) | (((x | high) & 0x7fffu) == 0)) ? to_half(p[0]) : x;  // -0 equals 0
  }
};

struct HalfNormal : Half<HalfNormal, Normal<float>> {
  template <class L, class U, class P>
  static RR_INLINE U value(const L& lanes, U bits, const P& p) {
    return to_half(Normal::value(lanes, bits, p));
  }
};

}  // namespace rocrand_np
