// What every distribution has. It turns a fixed number of words into a value, and knows nothing of
// engines.
//
//   name, words, parameters      the last two are counts
//   Type                         of a value: float, double or the bits of an integer
//   check(require, p)            the rules for parameters p
//   prepare(p)                   what depends on them alone
//   value(lanes, bits, ready)    the value. Two words are joined with the first in the high half
//   Fast, is_fast(p)             a form that gives the same values sooner, and where it applies
//
// Parameters are reals as wide as a value. Those in the mask `integers` carry an int64's bits.
#pragma once

#include "../math/arithmetic.h"

namespace rocrand_np {

enum class Form {
  straight,  // over lanes, without branches
  looping,   // over lanes, with Draws
  single,    // one value at a time
  row,       // looping, and `value` hands several values to a last argument, put(column, value)
};

// The engines with which a GPU kernel is worth its build time.
enum class Fusion { none, philox, all };

// Finds the first rule that parameters break. Rules are numbered in the order that they are stated,
// so none may be skipped.
struct Rules {
  enum Kind { invalid, overflow, needs_next };  // the last: the list's next entry must take over
  static constexpr int none = 255;

  uint64_t largest;  // of the output's type, if that is an integer
  bool is_signed;
  int described = none;  // the rule whose message and kind to keep
  int count = 0, broken = none;
  const char* message = nullptr;
  Kind kind = invalid;

  RR_INLINE void operator()(bool holds, const char* otherwise, Kind as = invalid) {
    if (!holds && broken == none) broken = count;
    if (count++ == described) message = otherwise, kind = as;
  }

  // As in NumPy, NaN passes these two, and -0 is negative.
  template <class T>
  RR_INLINE void not_negative(T x, const char* otherwise) {
    (*this)(!(x <= 0 && bit_cast<Bits<Scalar, T>>(x) >> (8 * sizeof x - 1)), otherwise);
  }
  template <class T>
  RR_INLINE void positive(T x, const char* otherwise) {
    (*this)(!(x <= 0), otherwise);
  }

  RR_INLINE void room_for(double most) {
    (*this)(largest >> 62 || most <= largest,
            "with these parameters, values may not fit the dtype");
  }
};

template <class Self, class T, int N, Form F = Form::straight>
struct Distribution {
  using Type = T;
  using Stored = T;  // narrower, for float16
  using Real = typename LaneTypes<Scalar, T>::Real;
  using Parameters = Array<Real, N ? N : 1>;
  using Fast = Self;
  static constexpr int words = sizeof(T) / sizeof(uint32_t), parameters = N;
  static constexpr int drawing_parameters = N;  // the rest serve `check` alone
  static constexpr unsigned integers = 0;
  static constexpr Form form = F;
  static constexpr Fusion fusion = Fusion::none;
  static constexpr bool uses_normal_quantile = false;  // once, on the element's own bits
  static constexpr bool is_cheap = false;              // beside the engine
  static constexpr bool has_steps = false;             // see counts.h

  static RR_INLINE void check(Rules&, const Parameters&) {}
  static RR_INLINE bool is_fast(const Parameters&) { return true; }
  template <class P>
  static RR_INLINE P prepare(const P& p) {
    return p;
  }
};

template <class D>
using Ready = decltype(D::prepare(typename D::Parameters{}));

RR_INLINE uint64_t uint64_from_words(uint32_t first, uint32_t second) {
  return uint64_t{first} << 32 | second;
}

// The bits for one value, from successive words.
template <class D>
RR_INLINE auto join_words(const uint32_t* words) {
  if constexpr (D::words == 1) {
    return words[0];
  } else if constexpr (D::words == 2) {
    return uint64_from_words(words[0], words[1]);
  } else {
    return Array<uint32_t, 3>{{words[0], words[1], words[2]}};
  }
}

}  // namespace rocrand_np
