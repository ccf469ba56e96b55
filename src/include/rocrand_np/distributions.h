// Distributions turn random bits into values and know nothing of engines.
//
// A float takes one word, and a double two, the first in the high half of `bits`. Each
// distribution has
//   value(lanes, bits, a, b)  the value for parameters a and b
//   check(a, b)               what is wrong with the parameters, if anything
//   Fast, is_fast(a, b)       a form that gives the same values sooner, and where it applies
#pragma once

#include "lanes.h"
#include "math/exp.h"
#include "math/normal_quantile.h"

namespace rocrand_np {

enum class Fault { none, negative, overflow };

template <class Self, class T>
struct Distribution {
  using Type = T;
  using Fast = Self;
  static constexpr int words = sizeof(T) / sizeof(uint32_t);
  static constexpr bool uses_normal_quantile = false;
  static RR_INLINE Fault check(T, T) { return Fault::none; }
  static RR_INLINE bool is_fast(T, T) { return true; }
};

// As in NumPy, -0 is negative and NaN is not.
template <class T>
RR_INLINE Fault check_not_negative(T x) {
  const bool sign = bit_cast<Bits<Scalar, T>>(x) >> (8 * sizeof(T) - 1);
  return sign && x <= 0 ? Fault::negative : Fault::none;
}

// The stream itself.
struct Words : Distribution<Words, uint32_t> {
  template <class L, class V = typename L::U32>
  static RR_INLINE V value(const L&, V bits, V, V) {
    return bits;
  }
};

RR_INLINE uint64_t uint64_from_words(uint32_t first, uint32_t second) {
  return uint64_t{first} << 32 | second;
}

// 27 bits of the first word and 26 of the second, as in NumPy's MT19937.
RR_INLINE double double_from_words(uint32_t first, uint32_t second) {
  return Scalar::to_real(int64_t{first >> 5} << 26 | second >> 6) * 0x1p-53;
}

// [0, 1), as NumPy's Generator.random makes it from these words.
template <class T>
struct Random : Distribution<Random<T>, T> {
  template <class L, class V = Value<L, T>>
  static RR_INLINE V value(const L&, Bits<L, T> bits, V, V) {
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

// [low, high), or low if the two are equal.
template <class T>
struct Uniform : Distribution<Uniform<T>, T> {
  static RR_INLINE Fault check(T low, T high) {
    const T width = high - low;
    return width * 0 == 0 ? check_not_negative(width) : Fault::overflow;
  }
  template <class L, class V = Value<L, T>>
  static RR_INLINE V value(const L& lanes, Bits<L, T> bits, V low, V high) {
    const V x = L::fma(Random<T>::value(lanes, bits, low, high), high - low, low);
    // Rounding gives each end half a share. Handing high's to low makes that one whole.
    return x < high ? x : low;
  }
};

template <class T>
struct Normal : Distribution<Normal<T>, T> {
  static constexpr bool uses_normal_quantile = true;
  static RR_INLINE Fault check(T, T scale) { return check_not_negative(scale); }
  template <class L, class V = Value<L, T>>
  static RR_INLINE V value(const L& lanes, Bits<L, T> bits, V loc, V scale) {
    return L::fma(normal_quantile(lanes, bits), scale, loc);
  }
};

template <class T, bool Moderate = false>
struct LogNormal : Normal<T> {
  using Fast = LogNormal<T, true>;
  static RR_INLINE bool is_fast(T mean, T sigma) {
    constexpr T tail = sizeof(T) == 4 ? 6.4 : 9.2;  // no normal reaches it
    return Scalar::fma(sigma, tail, mean < 0 ? -mean : mean) < ExpConstants<T>::moderate;
  }
  template <class L, class V = Value<L, T>>
  static RR_INLINE V value(const L& lanes, Bits<L, T> bits, V mean, V sigma) {
    const V x = Normal<T>::value(lanes, bits, mean, sigma);
    return Moderate ? Exp<T, L>::moderate(x) : Exp<T, L>::any(x);
  }
};

// The bits for one value of type T, from successive words.
template <class T>
RR_INLINE Bits<Scalar, T> join_words(const uint32_t* words) {
  if constexpr (sizeof(T) == 4) {
    return words[0];
  } else {
    return uint64_from_words(words[0], words[1]);
  }
}

// The next value of distribution D from engine E.
template <class D, class E>
RR_INLINE typename D::Type draw(typename E::State& state, typename D::Type a = 0,
                                typename D::Type b = 1) {
  uint32_t words[D::words];
  for (uint32_t& word : words) word = E::next(state);
  return D::value(Scalar{}, join_words<typename D::Type>(words), a, b);
}

}  // namespace rocrand_np
